// Answers one request, on a thread of its own. job.ts is the other side.

import create from "@wasm/phone.js";
import { Library } from "../shell/library";
import type { JobMessage, JobRequest } from "./job";

const send = (message: JobMessage) => postMessage(message);

onmessage = async ({ data }: MessageEvent<JobRequest>) => {
  try {
    const library = await Library.load(create);
    library.onReport((text) => send({ report: JSON.parse(text) }));
    const value = library.call(data.command, data.settings, data.body);
    send({ value, numbers: library.numbers().slice() });
  } catch (error) {
    send({ error: error instanceof Error ? error.message : `${error}` });
  }
};
