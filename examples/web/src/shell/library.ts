// The page's side of wasm/bridge.hpp.

interface WasmModule {
  HEAPU8: Uint8Array;
  UTF8ToString(pointer: number): string;
  onReport?: (text: string) => void;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _hooke_call(bytes: number, head: number, body: number): number;
  _hooke_numbers(): number;
  _hooke_number_count(): number;
}

export type ModuleFactory = () => Promise<WasmModule>;
export type Settings = Record<string, string>;
export type Arguments = Record<string, string | number>;

export interface Warning {
  code: string;
  message: string;
}

/** What the library refused. `key` is the parameter at fault, or empty. */
export class LibraryError extends Error {
  constructor(
    message: string,
    readonly key: string,
  ) {
    super(message);
  }
}

/** What the library says against an action; nothing if it goes through. */
export function refusalOf(action: () => void): LibraryError | undefined {
  try {
    action();
  } catch (error) {
    if (error instanceof LibraryError) return error;
    throw error;
  }
}

const encoder = new TextEncoder();

export class Library {
  private constructor(private readonly module: WasmModule) {}

  /** Each call gives an instance with a memory of its own. */
  static async load(create: ModuleFactory): Promise<Library> {
    return new Library(await create());
  }

  /** @throws LibraryError */
  call<Reply>(command: string, settings: Arguments = {}, body: string | Uint8Array = ""): Reply {
    const { module } = this;
    const words = [command, ...Object.entries(settings).flat()];
    const head = encoder.encode(
      words.map((w) => `${w}`.replaceAll("\0", "\ufffd") + "\0").join(""),
    );
    const bytes = typeof body === "string" ? encoder.encode(body) : body;
    const pointer = module._malloc(head.length + bytes.length);
    if (pointer === 0) throw new LibraryError("there is not enough memory for that", "");
    module.HEAPU8.set(head, pointer);
    module.HEAPU8.set(bytes, pointer + head.length);
    const text = module.UTF8ToString(module._hooke_call(pointer, head.length, bytes.length));
    module._free(pointer);
    const reply = JSON.parse(text) as { value: Reply } | { error: string; key: string };
    if ("error" in reply) throw new LibraryError(reply.error, reply.key);
    return reply.value;
  }

  /** The doubles of the last reply: a view that is good until the next call. */
  numbers(): Float64Array {
    const { module } = this;
    return new Float64Array(
      module.HEAPU8.buffer,
      module._hooke_numbers(),
      module._hooke_number_count(),
    );
  }

  /** Hears what a long request says while it works. */
  onReport(listener: (text: string) => void): void {
    this.module.onReport = listener;
  }
}
