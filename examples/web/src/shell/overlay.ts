import { h, setText } from "./dom";

/** Frame time, steps a second, and microseconds a step with its sampling, over half a second. */
export class Overlay {
  readonly element = h("div", { class: "overlay" });
  private sums = { time: 0, frames: 0, steps: 0, work: 0 };
  private last = -Infinity;

  count(now: number, steps: number, work: number): void {
    const { sums } = this;
    const elapsed = now - this.last;
    this.last = now;
    if (elapsed > 2) return;
    sums.time += elapsed;
    sums.frames += 1;
    sums.steps += steps;
    sums.work += work;
    if (sums.time < 0.5) return;
    const frame = ((1e3 * sums.time) / sums.frames).toFixed(1);
    const rate = Math.round(sums.steps / sums.time).toLocaleString("en");
    const cost = sums.steps > 0 ? ((1e6 * sums.work) / sums.steps).toFixed(2) : "–";
    setText(this.element, `${frame} ms/frame · ${rate} steps/s · ${cost} µs/step`);
    this.sums = { time: 0, frames: 0, steps: 0, work: 0 };
  }
}
