// Long work in a Web Worker, with its progress bar, its Cancel button and its message.

import { button, h, message, tell } from "./dom";
import type { Arguments } from "./library";

export interface JobRequest {
  command: string;
  settings?: Arguments;
  body?: string;
}

interface Result<Value> {
  value: Value;
  numbers: Float64Array;
}

export type JobMessage<Value = unknown> =
  { report: { fraction: number; text: string } } | { error: string; key: string } | Result<Value>;

export class Job<Request = JobRequest> {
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

  /** `spawn` starts a worker that calls `serve`, and `say` puts its refusal into words. */
  constructor(
    private readonly spawn: () => Worker,
    private readonly say: (message: string, key: string) => string,
  ) {}

  /** Replaces any work under way. `done` also gets the pieces of text that were reported. */
  run<Value>(request: Request, done: (result: Result<Value>, pieces: Blob[]) => void): void {
    this.cancel();
    const pieces: Blob[] = [];
    const worker = this.spawn();
    worker.onerror = () => this.cancel("The worker could not be loaded. Try again.");
    worker.onmessage = ({ data }: MessageEvent<JobMessage<Value>>) => {
      if (this.worker !== worker) return;
      if ("report" in data) {
        this.bar.value = data.report.fraction;
        if (data.report.text) pieces.push(new Blob([data.report.text]));
      } else if ("error" in data) {
        this.cancel(this.say(data.error, data.key));
      } else {
        this.cancel();
        done(data, pieces);
      }
    };
    worker.postMessage(request);
    this.worker = worker;
    this.bar.removeAttribute("value");
    this.busy.hidden = false;
    this.busy.scrollIntoView({ block: "nearest" });
  }

  cancel(why = ""): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.busy.hidden = true;
    tell(this.message, why);
  }
}
