// What has been done in one tab. Its state is a query string, which is stored, shown in the address
// and can be undone. The empty state is the tab as it first opens. A state that the user has made
// is also a piece in the tab's folder, and only further changes of that very piece replace it there.

import { button } from "./dom";
import { Folder, type Piece } from "./folder";
import { LibraryError, refusalOf, type Settings } from "./library";
import { dismiss, notify } from "./notice";
import { newId, recall, store } from "./storage";

const mostSteps = 30;
/** Changes of the same keys that come closer together than this are one step, ms. */
const oneGesture = 1500;

/** `own` is the id of the state's piece, or empty. */
type Step = { state: string; own: string };

/**
 * `line` names the work that a state belongs to: a link that is opened begins a new one. `seen` has
 * the time of each piece as this browser tab last knew it.
 */
export type Kept = Step & { line: string; seen: Record<string, number> };

/** Version 0.1 had no pieces, and its steps were bare states. */
type Stored = Pick<Kept, "state" | "line"> & Partial<Kept>;
type StoredSteps = Record<"undo" | "redo", (Step | string)[]>;

export const toState = (settings: Settings) =>
  `${new URLSearchParams({ version: "1", ...settings })}`;

/** @throws LibraryError */
export function fromState(state: string): Settings {
  const { version = "1", ...settings } = Object.fromEntries(new URLSearchParams(state));
  if (version === "1") return settings;
  throw new LibraryError(`its version is ${version}, but this page reads version 1`, "version");
}

function changedKeys(from: string, to: string): string[] {
  const [a, b] = [new URLSearchParams(from), new URLSearchParams(to)];
  return [...a.keys(), ...b.keys()].filter((key) => a.get(key) !== b.get(key));
}

/** An example that has not been changed needs no keeping. */
function isOwn(state: string): boolean {
  const keys = [...new URLSearchParams(state).keys()];
  return (
    keys.some((key) => !["version", "file", "page", "mode", "count"].includes(key)) ||
    (state !== "" && !keys.includes("file"))
  );
}

export class Work {
  readonly folder: Folder;
  readonly kept: Kept;
  readonly steps: Record<"undo" | "redo", Step[]>;
  private readonly listeners: (() => void)[] = [];
  /** As the tab last reported it, which it does for the empty state too. */
  private reported = "";
  private last = { keys: [] as string[], time: -Infinity };
  private restore?: (state: string) => void;
  private restoring = false;
  /** Is set during a replacement, which is one step however many changes it makes. */
  private whole?: { stepped: boolean };
  /** A link that came before the tab had started. */
  private waiting?: { state: string; line: string };
  private unkept = false;

  /** A piece that is no file takes its first name from `title`. */
  constructor(
    private readonly id: string,
    private readonly title: string,
  ) {
    this.folder = new Folder(id);
    const [here, latest] = (["sessionStorage", "localStorage"] as const).map((shelf) => {
      const stored = recall<Stored>(shelf, id);
      if (!stored || stored.own !== undefined) return stored;
      const piece = this.pieceFor(stored.state);
      const filed = { ...stored, own: piece?.id ?? "", seen: piece && { [piece.id]: piece.time } };
      if (piece) store(shelf, id, filed);
      return filed;
    });
    const { state = "", line = newId(), own = "", seen = {} } = here ?? latest ?? {};
    this.kept = { state, line, own, seen };
    const { undo = [], redo = [] } = recall<StoredSteps>("sessionStorage", `${id}.steps`) ?? {};
    const stepOf = (one: Step | string) =>
      typeof one === "string" ? { state: one, own: "" } : one;
    this.steps = { undo: undo.map(stepOf), redo: redo.map(stepOf) };
    this.rescue();
    addEventListener("storage", () => this.rescue());
  }

  get attached(): boolean {
    return this.restore !== undefined;
  }

  /** Of the piece that shows, if it is one. */
  get name(): string | undefined {
    return this.folder.get(this.kept.own)?.name;
  }

  /** Hears of each change of the state, its steps or its name. */
  listen(listener: () => void): void {
    this.listeners.push(listener);
  }

  changed(): void {
    for (const listener of this.listeners) listener();
  }

  /** Call once the tab is built. `restore` shows a state, or throws a LibraryError. */
  attach(restore: (state: string) => void): void {
    this.restore = restore;
    if (!this.show(this.kept, "The stored work")) this.show({ state: "", own: "" });
    if (this.waiting) this.open(this.waiting.state, this.waiting.line);
    this.save();
  }

  /** The tab calls this after each change. One that only changes the view is no step to undo. */
  keep(state: string, isStep = true): void {
    const keys = changedKeys(this.reported, state);
    this.reported = state;
    if (this.restoring || keys.length === 0) return;
    if (isStep) {
      const time = performance.now();
      const same = keys.every((key) => this.last.keys.includes(key));
      if (this.whole || !same || time - this.last.time > oneGesture) this.step(this.present());
      this.last = { keys, time };
    }
    this.kept.state = state;
    if (isStep && !this.whole) this.file();
    this.save();
  }

  /** Does something that begins other work, and offers to undo it with these words, if any. */
  replace(what: string, action: () => void): void {
    const [before, name, whole] = [this.kept.state, this.name, { stepped: false }];
    this.whole = whole;
    try {
      action();
    } finally {
      this.whole = undefined;
      this.last.time = -Infinity;
    }
    if (!whole.stepped) return;
    this.take(this.pieceFor(this.kept.state));
    this.save();
    if (what && before)
      notify(
        `${what} ${name ? `It is kept in My work, as ${name}. ` : ""}`,
        button("Undo that", () => this.go("undo")),
      );
  }

  /** Opens a link. One from the history that belongs to this work is older, and is passed over. */
  open(state: string, line = newId(), what = "The link has replaced your work."): void {
    if (line === this.kept.line) return;
    if (!this.attached) return void (this.waiting = { state, line });
    const [before, reported] = [this.present(), this.reported];
    this.replace(what, () => {
      if (!this.show({ ...before, state }, "The link")) return;
      if (state !== "") this.kept.line = line;
      if (this.reported !== reported) this.step(before);
    });
    this.save();
  }

  openPiece(id: string): void {
    const [piece, before] = [this.folder.get(id), this.present()];
    if (!piece || !this.show({ state: piece.state, own: id }, piece.name)) return;
    if (before.own !== id || before.state !== this.kept.state) this.step(before);
    this.last.time = -Infinity;
    this.take(piece);
    this.save();
  }

  go(way: "undo" | "redo"): void {
    const [step, present] = [this.steps[way].pop(), this.present()];
    if (step === undefined) return;
    dismiss();
    this.last.time = -Infinity;
    if (this.show(step)) this.steps[way === "undo" ? "redo" : "undo"].push(present);
    if (step.own && step.own === present.own) this.file();
    this.save();
  }

  private present(): Step {
    return { state: this.kept.state, own: this.kept.own };
  }

  private step(step: Step): void {
    if (this.whole?.stepped) return;
    if (this.whole) this.whole.stepped = true;
    dismiss();
    const { undo, redo } = this.steps;
    if (undo.push(step) > mostSteps) undo.shift();
    redo.length = 0;
  }

  private show({ state, own }: Step, source = "That state"): boolean {
    this.restoring = true;
    const error = refusalOf(() => this.restore?.(state));
    this.restoring = false;
    if (error) notify(`${source} cannot be opened: ${error.message}`);
    else Object.assign(this.kept, { state: state && this.reported, own });
    return !error;
  }

  /** The piece that holds a state, which is made if need be. */
  private pieceFor(state: string): Piece | undefined {
    if (!isOwn(state)) return undefined;
    const name = new URLSearchParams(state).get("file") ?? this.title;
    return this.folder.holding(state) ?? this.folder.add(name, state);
  }

  private take(piece?: Piece): void {
    this.kept.own = piece?.id ?? "";
    if (piece) this.kept.seen[piece.id] = piece.time;
  }

  /** If another browser tab has changed the piece that shows here, this form of it is kept too. */
  private rescue(): void {
    const { folder, kept } = this;
    const piece = folder.get(kept.own);
    if (!piece || piece.time === kept.seen[piece.id]) return;
    const same = folder.holding(kept.state);
    if (same) this.take(same);
    else this.file();
    store("sessionStorage", this.id, kept);
    this.changed();
  }

  /** Writes the state to its piece, or beside it if another browser tab has changed that. */
  private file(): void {
    const { folder, kept } = this;
    const old = folder.get(kept.own);
    if (!old && !isOwn(kept.state)) return;
    const forks = old !== undefined && old.time !== kept.seen[old.id];
    let piece: Piece | undefined;
    if (!old) piece = this.pieceFor(kept.state);
    else piece = forks ? folder.add(old.name, kept.state) : folder.update(old, kept.state);
    if (piece) this.take(piece);
    if (piece && forks)
      notify(
        `${old.name} was changed in another tab, so this is kept beside it, as ${piece.name}.`,
      );
    if (!piece && !this.unkept)
      notify("The browser will not keep this. Save the file or the address, or delete old work.");
    this.unkept = !piece;
  }

  private save(): void {
    store("sessionStorage", this.id, this.kept);
    store("localStorage", this.id, this.kept);
    store("sessionStorage", `${this.id}.steps`, this.steps);
    this.changed();
  }
}
