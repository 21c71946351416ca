// The fit of a recording: its button, its progress, its result, and Apply.

import type { Controls } from "../shell/controls";
import { button, h, message, setText } from "../shell/dom";
import { Job } from "../shell/job";
import { tracesOf, type Trace } from "./channels";
import { fitReport } from "./report";
import { spawn } from "./spawn";
import type { Fit, Request } from "./types";

export interface Fitted {
  value: Fit;
  numbers: Float64Array;
  /** The settings that it was made with, as text. */
  basis: string;
}

export interface FitHost {
  /** The controls of the rig, whose words and units the result takes. */
  rig: Controls;
  say(message: string, key?: string): string;
  /** What to fit. Returns nothing if it cannot be done yet, and says why in `beside`. */
  request(beside: HTMLElement): Request | undefined;
  /** Hears of each new result, or that there is none. */
  shown(model: Trace[]): void;
  apply(link: string, zero: number, beside: HTMLElement): void;
}

export class Fitting {
  readonly element: HTMLElement;
  fitted?: Fitted;
  private readonly job: Job<Request>;
  private readonly report = h("div", { class: "fitted" });
  private readonly stale = h("p", { class: "warning" });
  private readonly refusal = message();
  private readonly apply = button("Apply to the rig", () => this.applyToRig(), { hidden: "" });

  constructor(private readonly host: FitHost) {
    this.job = new Job(spawn, host.say);
    const row = h(
      "div",
      { class: "row" },
      button("Fit", () => this.fit(), { class: "primary" }),
      this.apply,
    );
    this.element = h("div", {}, row, this.job.element, this.refusal, this.stale, this.report);
  }

  show(fitted?: Fitted): void {
    const { host, report } = this;
    this.job.cancel();
    this.fitted = fitted;
    this.apply.hidden = !fitted;
    for (const part of [this.stale, this.refusal, report]) part.replaceChildren();
    host.shown(fitted ? tracesOf(fitted.value.channels, fitted.numbers) : []);
    if (!fitted) return;
    const warnings = fitted.value.warnings.filter(({ code }) => code !== "undetermined");
    report.append(
      ...fitReport(fitted.value, host.rig),
      ...warnings.map(({ message }) => h("p", { class: "warning" }, host.say(message))),
    );
  }

  /** Says whether the result is out of date. */
  check(settings: object): void {
    const stale = this.fitted && this.fitted.basis !== JSON.stringify(settings);
    setText(this.stale, stale ? "This fit was made with other values. Press Fit to renew it." : "");
  }

  private fit(): void {
    const request = this.host.request(this.refusal);
    if (!request) return;
    this.job.run<Fit>(request, (result) => {
      this.show({ ...result, basis: JSON.stringify(request.settings) });
      this.report.firstElementChild?.scrollIntoView({ block: "nearest" });
    });
  }

  private applyToRig(): void {
    if (this.fitted) this.host.apply(this.fitted.value.link, this.fitted.numbers[0], this.refusal);
  }
}
