// Long work in a Web Worker, with its progress bar, its Cancel button and its message.

import { button, h, message, setText } from "../shell/dom";
import type { Arguments } from "../shell/library";

export interface JobRequest {
  command: string;
  settings?: Arguments;
  body: string | Uint8Array;
}

interface Result<Value> {
  value: Value;
  numbers: Float64Array;
}

export type JobMessage<Value = unknown> =
  { report: { fraction: number; text: string } } | { error: string } | Result<Value>;

export class Job {
  readonly message = message();
  private readonly bar = h("progress", { "aria-label": "Progress" });
  private readonly busy = h(
    "div",
    { class: "row", hidden: "" },
    this.bar,
    button("Cancel", () => this.cancel()),
  );
  readonly element = h("div", {}, this.busy, this.message);
  private worker?: Worker;

  /** Replaces any work under way. `done` also gets the pieces of text that were reported. */
  run<Value>(request: JobRequest, done: (result: Result<Value>, pieces: Blob[]) => void): void {
    this.cancel();
    const pieces: Blob[] = [];
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.cancel("The worker could not start; reload the page.");
    worker.onmessage = ({ data }: MessageEvent<JobMessage<Value>>) => {
      if (this.worker !== worker) return;
      if ("report" in data) {
        this.bar.value = data.report.fraction;
        if (data.report.text) pieces.push(new Blob([data.report.text]));
      } else if ("error" in data) {
        this.cancel(data.error);
      } else {
        this.cancel();
        done(data, pieces);
      }
    };
    worker.postMessage(request);
    this.worker = worker;
    this.bar.removeAttribute("value");
    this.busy.hidden = false;
  }

  cancel(why = ""): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.busy.hidden = true;
    setText(this.message, why);
  }
}
