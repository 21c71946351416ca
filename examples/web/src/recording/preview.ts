// The chart of a recording, one axis at a time, with the fitted model over it.

import { axis, colours, fittedPlot, legend, timeAxis } from "../shell/chart";
import { choice, h } from "../shell/dom";
import { words } from "../shell/rows";
import { bulk, draw, type Trace } from "./channels";
import type { Mode } from "./types";

/** How many periods a close view shows. */
const closely = 8;

const unitOf = ({ sensor }: Trace) => (sensor === "gyroscope" ? "rad/s" : "m/s²");
const nameOf = (trace: Trace) => `${words(trace.sensor)} ${"xyz"[trace.axis]}`;

export class Preview {
  readonly element: HTMLElement;
  private readonly area = h("div", { class: "plot", role: "img" });
  private readonly which = h("select", { "aria-label": "Axis to show" });
  private readonly key = h("div");
  private readonly parts = choice(
    "Part to show",
    { all: "All", start: "Start", end: "End" },
    (part) => {
      this.part = part;
      this.draw();
    },
  );
  private recorded: Trace[] = [];
  private fitted: Trace[] = [];
  private motion: Mode | null = null;
  private part = "all";
  private readonly plot = fittedPlot(this.area, {
    padding: [6, 14, 0, 0],
    scales: { x: { time: false, range: () => this.times() }, y: { range: () => this.values() } },
    axes: [timeAxis(), axis({ space: 26 })],
    series: [{}, { show: true, width: 0, points: { show: false } }],
    hooks: { draw: [() => this.trace()] },
  });

  constructor() {
    this.which.addEventListener("change", () => this.draw());
    const row = h("div", { class: "row" }, this.which, this.parts.element);
    this.element = h("div", { class: "preview" }, row, this.key, this.area);
  }

  /** The first sensor's liveliest axis shows first. */
  show(recorded: Trace[], motion: Mode | null): void {
    [this.recorded, this.motion] = [recorded, motion];
    const swings = recorded.map((trace) => {
      const [low, high] = bulk(trace, ...(motion?.window ?? []));
      return trace.sensor === recorded[0].sensor ? high - low : -1;
    });
    this.which.replaceChildren(
      ...recorded.map((trace) => new Option(`${nameOf(trace)}, ${unitOf(trace)}`)),
    );
    this.which.selectedIndex = swings.indexOf(Math.max(...swings));
    this.parts.element.hidden = motion === null;
    this.draw();
  }

  overlay(fitted: Trace[]): void {
    this.fitted = fitted;
    this.draw();
  }

  private get shown(): Trace | undefined {
    return this.recorded[this.which.selectedIndex];
  }

  private get model(): Trace | undefined {
    const { shown } = this;
    return shown && this.fitted.find((trace) => nameOf(trace) === nameOf(shown));
  }

  private times(): [number, number] {
    const { motion, part } = this;
    const times = this.shown?.times ?? [0, 1];
    if (!motion || part === "all") return [times[0], times[times.length - 1]];
    const [[from, to], span] = [motion.window, closely / motion.frequency[0]];
    return part === "start" ? [from, Math.min(from + span, to)] : [Math.max(to - span, from), to];
  }

  private values(): [number, number] {
    const [low, high] = this.shown ? bulk(this.shown, ...this.times()) : [0, 1];
    const margin = 0.12 * (high - low) || 1;
    return [low - margin, high + margin];
  }

  private draw(): void {
    if (!this.shown) return;
    const entries = [{ label: "recorded", colour: colours.orange }];
    if (this.model) entries.push({ label: "fitted", colour: colours.blue });
    this.key.replaceChildren(legend(entries));
    this.area.ariaLabel = `${nameOf(this.shown)}, ${entries.map(({ label }) => label).join(" and ")}`;
    this.parts.show(this.part);
    this.plot.setData([this.times(), this.values()]);
  }

  private trace(): void {
    if (this.shown) draw(this.plot, this.shown, "dots", colours.orange);
    if (this.model) draw(this.plot, this.model, "line", colours.blue);
  }
}
