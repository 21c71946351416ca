// Charts, drawn by uPlot.

import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { h } from "./dom";
import type { History } from "./history";

/** Told apart with any colour vision. */
export const colours = {
  blue: "#1565c0",
  orange: "#e06c00",
  green: "#00916e",
  purple: "#9c5bb5",
  grey: "#8792a0",
  ink: "#1b2430",
};

function tickLabel(tick: number): string {
  const value = +tick.toPrecision(6);
  const long = value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-4);
  return (long ? value.toExponential() : `${value}`).replace("+", "").replaceAll("-", "−");
}

export function axis(more: uPlot.Axis = {}): uPlot.Axis {
  const font = "12px system-ui, sans-serif";
  const faint = { stroke: "#e9edf2", width: 1 };
  const values = (_: uPlot, ticks: number[]) => ticks.map(tickLabel);
  // An upright axis is as wide as its longest label.
  const size = (_: uPlot, labels: string[] | null) =>
    Math.max(36, 12 + 7 * Math.max(0, ...(labels ?? []).map(({ length }) => length)));
  const ticks = { ...faint, size: 4 };
  const text = { font, labelFont: font, labelSize: 16, stroke: "#566272", gap: 3 };
  return { ...text, grid: faint, ticks, values, space: 36, size, ...more };
}

export const timeAxis = () =>
  axis({ size: 24, space: 70, values: (_, ticks) => ticks.map((t) => `${+t.toPrecision(9)} s`) });

/** A plot that fills its element, whose size the stylesheet sets. */
export function fittedPlot(element: HTMLElement, options: Partial<uPlot.Options>): uPlot {
  const fixed = { width: 300, height: 150, legend: { show: false }, cursor: { show: false } };
  const plot = new uPlot({ series: [], ...fixed, ...options }, undefined, element);
  new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height } = element;
    if (width > 0) plot.setSize({ width, height });
  }).observe(element);
  return plot;
}

export interface Line {
  /** Of the history. */
  column: string;
  label: string;
  colour: string;
  /** Multiplies the column, to give the unit shown. */
  scale?: number;
  /** Drawn against a second axis, on the right. */
  right?: boolean;
}

export interface ChartOptions {
  lines: Line[];
  unit: string;
  rightUnit?: string;
  /** How many seconds show. */
  span: number;
}

export function legend(entries: { label: string; colour: string }[]): HTMLElement {
  const items = entries.map(({ label, colour }) => {
    const item = h("span", {}, label);
    item.style.setProperty("--colour", colour);
    return item;
  });
  return h("div", { class: "legend" }, ...items);
}

/** Columns of a history against time. */
export class TimeChart {
  readonly element: HTMLElement;
  /** Draws more on the plot, after the lines. */
  decorate?: (plot: uPlot) => void;
  /** More values that the left axis must reach. */
  include: number[] = [];
  /** How many seconds show. */
  span: number;
  private readonly plot: uPlot;
  private drawn = -1;

  constructor(
    private readonly history: History,
    private readonly options: ChartOptions,
  ) {
    const { lines, unit, rightUnit } = options;
    this.span = options.span;
    const area = h("div", { class: "plot", role: "img" });
    const shown = lines.map(({ label }) => label).join(", ");
    // uPlot makes up a range for a single point, so the times come from the history.
    const times = (): uPlot.Range.MinMax => {
      const from = history.column(history.names[0], this.span)[0] ?? 0;
      return [from, from + this.span];
    };
    const describe = ({ scales: { x } }: uPlot) => {
      const [from, to] = [x.min, x.max].map((time) => +(time ?? 0).toPrecision(3));
      area.ariaLabel = `${shown} against time, from ${from} to ${to} s`;
    };
    this.element = h("div", { class: "chart" }, legend(lines), area);
    const padded = (...values: number[]): uPlot.Range.MinMax => {
      const [low, high] = [Math.min(...values), Math.max(...values)];
      const margin = Math.max(0.08 * (high - low), 1e-3);
      return [low - margin, high + margin];
    };
    const right = axis({ scale: "right", side: 1, label: rightUnit, grid: { show: false } });
    this.plot = fittedPlot(area, {
      padding: [6, rightUnit ? 0 : 12, 0, 0],
      scales: {
        x: { time: false, range: times },
        y: { range: (_, low, high) => padded(low, high, ...this.include) },
        right: { range: (_, low, high) => padded(low, high, -low, -high) },
      },
      axes: [
        timeAxis(),
        axis({ label: unit, space: 26 }),
        ...(rightUnit ? [{ ...right, space: 26 }] : []),
      ],
      series: [
        {},
        ...lines.map((line) => ({
          stroke: line.colour,
          width: 1.6,
          scale: line.right ? "right" : "y",
          points: { show: false },
          pxAlign: 0,
        })),
      ],
      hooks: { draw: [describe, (plot) => this.decorate?.(plot)] },
    });
  }

  /** Call once a frame; it draws only what has changed, unless forced. */
  draw(force = false): void {
    const { history, options } = this;
    if (this.element.hidden || (this.drawn === history.version && !force)) return;
    this.drawn = history.version;
    this.plot.setData([
      history.column(history.names[0], this.span).slice(),
      ...options.lines.map(({ column, scale = 1 }) =>
        history.column(column, this.span).map((value) => value * scale),
      ),
    ]);
  }
}
