// The chart of a search: the exchange and its time, against the knob.

import type uPlot from "uplot";
import { axis, colours, fittedPlot, legend } from "../shell/chart";
import { h } from "../shell/dom";
import type { Search } from "./types";

const entries = [
  { label: "η", colour: colours.blue },
  { label: "transfer", colour: colours.purple },
  { label: "time", colour: colours.orange },
  { label: "linear 2:1", colour: colours.grey },
  { label: "build", colour: colours.green },
];

export class Scan {
  private readonly area = h("div", { class: "plot", role: "img", "aria-label": "The scan" });
  readonly element = h("div", {}, legend(entries), this.area);
  private marks: [number, string][] = [];
  private readonly plot = fittedPlot(this.area, {
    padding: [8, 0, 0, 0],
    scales: {
      x: { time: false },
      y: { range: [0, 1.05] },
      time: { range: (_, __, most) => [0, 1.05 * most || 1] },
    },
    axes: [
      axis({ size: 24, space: 50 }),
      axis({ size: 36, space: 24 }),
      axis({ scale: "time", side: 1, size: 30, space: 24, label: "s", grid: { show: false } }),
    ],
    series: [
      {},
      { stroke: colours.blue, width: 1.6, points: { show: true, size: 4 } },
      { stroke: colours.purple, width: 1.6, points: { show: false } },
      { stroke: colours.orange, width: 1.6, points: { show: false }, scale: "time" },
    ],
    hooks: { drawAxes: [(plot) => this.mark(plot)] },
  });

  /** `scale` is the knob's everyday unit, in SI. */
  show({ scan, build, linear }: Search, scale: number): void {
    this.marks = build ? [[build.knob / scale, colours.green]] : [];
    if (linear !== null) this.marks.unshift([linear / scale, colours.grey]);
    this.plot.setData([
      scan.map(({ knob }) => knob / scale),
      scan.map(({ eta, failed }) => (failed ? null : eta)),
      scan.map(({ transfer, failed }) => (failed ? null : transfer)),
      scan.map(({ time, failed }) => (failed ? null : time)),
    ]);
  }

  private mark(plot: uPlot): void {
    const { ctx: pen, bbox } = plot;
    pen.save();
    for (const [knob, colour] of this.marks) {
      pen.fillStyle = colour;
      const x = plot.valToPos(knob, "x", true);
      pen.fillRect(x - devicePixelRatio, bbox.top, 2 * devicePixelRatio, bbox.height);
    }
    pen.restore();
  }
}
