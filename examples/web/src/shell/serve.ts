// Answers one request, on a thread of its own. job.ts is the other side.

import type { JobMessage, JobRequest } from "./job";
import { Library, LibraryError, type ModuleFactory } from "./library";

const send = (message: JobMessage) => postMessage(message);

/** `prepare` may do work of its own, and returns what to ask the module. */
export function serve<Request = JobRequest>(
  create: ModuleFactory,
  prepare: (request: Request, library: Library) => JobRequest,
): void {
  onmessage = async ({ data }: MessageEvent<Request>) => {
    try {
      const library = await Library.load(create);
      library.onReport((text) => send({ report: JSON.parse(text) }));
      const { command, settings, body } = prepare(data, library);
      const value = library.call(command, settings, body);
      send({ value, numbers: library.numbers().slice() });
    } catch (error) {
      const key = error instanceof LibraryError ? error.key : "";
      send({ error: error instanceof Error ? error.message : `${error}`, key });
    }
  };
}
