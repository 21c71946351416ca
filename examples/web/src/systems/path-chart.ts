// A chart of one quantity against another, on which the path may cross itself.

import type uPlot from "uplot";
import { axis, colours, fittedPlot } from "../shell/chart";
import { h } from "../shell/dom";

export interface Path {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** The points to mark. */
  dots: [number, number][];
  /** What the axes must reach. */
  across: [number, number];
  up: [number, number];
}

export interface PathOptions {
  description: string;
  xLabel: string;
  yLabel: string;
  /** Both axes have the same scale. */
  square?: boolean;
  /** The older part of the path is paler. */
  fading?: boolean;
  wholeX?: boolean;
}

/** The least and the greatest of the values, `also` and 0, with a margin. */
export function extent(values: Float64Array, also = 0): [number, number] {
  const low = values.reduce((a, b) => Math.min(a, b), Math.min(also, 0));
  const high = values.reduce((a, b) => Math.max(a, b), Math.max(also, 0));
  const margin = 0.08 * (high - low) || 1;
  return [low - margin, high + margin];
}

export class PathChart {
  readonly element: HTMLElement;
  private readonly plot: uPlot;
  private path: Path = { x: [], y: [], dots: [], across: [-1, 1], up: [-1, 1] };

  constructor(private readonly options: PathOptions) {
    const area = h("div", { class: "plot", role: "img", "aria-label": options.description });
    this.element = h("div", { class: options.square ? "chart square" : "chart" }, area);
    const incrs = options.wholeX ? { incrs: [1, 2, 5, 10, 20, 50] } : {};
    this.plot = fittedPlot(area, {
      padding: [6, 12, 0, 0],
      scales: { x: { time: false } },
      axes: [
        axis({ label: options.xLabel, size: 24, space: 50, ...incrs }),
        axis({ label: options.yLabel, space: options.square ? 50 : 26 }),
      ],
      series: [{}, {}],
      hooks: { draw: [() => this.trace()], setSize: [() => queueMicrotask(() => this.draw())] },
    });
  }

  draw(path = this.path): void {
    const { plot } = this;
    this.path = path;
    const aspect = this.options.square ? plot.bbox.width / plot.bbox.height || 1 : 1;
    const range = ([low, high]: number[], factor: number) => {
      const more = ((high - low) * Math.max(factor - 1, 0)) / 2;
      return { min: low - more, max: high + more };
    };
    plot.batch(() => {
      plot.setData([path.across, [null, null]], false);
      plot.setScale("x", range(path.across, aspect));
      plot.setScale("y", range(path.up, 1 / aspect));
      plot.redraw(false);
    });
  }

  private trace(): void {
    const { ctx, bbox, scales } = this.plot;
    const { x, y, dots } = this.path;
    const share = (value: number, { min = 0, max = 1 }: uPlot.Scale) => (value - min) / (max - min);
    const left = (value: number) => bbox.left + bbox.width * share(value, scales.x);
    const top = (value: number) => bbox.top + bbox.height * (1 - share(value, scales.y));
    ctx.save();
    ctx.strokeStyle = colours.blue;
    ctx.lineWidth = 1.6 * devicePixelRatio;
    ctx.lineJoin = "round";
    const stretches = this.options.fading ? 12 : 1;
    const end = (stretch: number) => Math.floor(((x.length - 1) * stretch) / stretches);
    for (let stretch = 0; stretch < stretches; stretch++) {
      ctx.globalAlpha = 0.15 + 0.85 * ((stretch + 1) / stretches) ** 2;
      ctx.beginPath();
      for (let i = end(stretch); i <= end(stretch + 1); i++) ctx.lineTo(left(x[i]), top(y[i]));
      ctx.stroke();
    }
    ctx.fillStyle = colours.orange;
    for (const [across, up] of dots) {
      ctx.beginPath();
      ctx.arc(left(across), top(up), (dots.length > 30 ? 2.5 : 4.5) * devicePixelRatio, 0, 7);
      ctx.fill();
    }
    ctx.restore();
  }
}
