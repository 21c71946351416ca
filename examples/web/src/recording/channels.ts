// The readings of a sensor, and how they are drawn on a plot.

import type uPlot from "uplot";
import type { ChannelHead } from "./types";

/** One axis of one sensor. */
export interface Trace {
  sensor: string;
  axis: number;
  times: Float64Array;
  values: Float64Array;
}

export function tracesOf(channels: ChannelHead[], numbers: Float64Array): Trace[] {
  let taken = 0;
  return channels.flatMap(({ sensor, count, axes }) => {
    const take = () => numbers.subarray(taken, (taken += count));
    const times = take();
    return axes
      .map((_, axis) => ({ sensor, axis, times, values: take() }))
      .filter((_, i) => axes[i]);
  });
}

/** The index of the first time that is not before `time`. */
function indexAt(times: Float64Array, time: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The span of all but the outermost hundredth, so that a knock does not flatten a chart. */
export function bulk({ times, values }: Trace, from = -Infinity, to = Infinity): [number, number] {
  const sorted = values.slice(indexAt(times, from), indexAt(times, to) + 1).sort();
  const tail = Math.floor(sorted.length / 200);
  return [sorted[tail] ?? 0, sorted[sorted.length - 1 - tail] ?? 0];
}

/** Draws a few readings to a pixel at most. Time `zero` of the trace is the plot's 0. */
export function draw(plot: uPlot, trace: Trace, style: "dots" | "line", colour: string, zero = 0) {
  const { ctx: pen, bbox } = plot;
  const { times, values } = trace;
  const { min = 0, max = 0 } = plot.scales.x;
  const [first, last] = [indexAt(times, zero + min), indexAt(times, zero + max)];
  const stride = Math.ceil((last - first) / 3000) || 1;
  const size = 2.5 * devicePixelRatio;
  pen.save();
  pen.beginPath();
  pen.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  pen.clip();
  pen.beginPath();
  pen.fillStyle = pen.strokeStyle = colour;
  pen.globalAlpha = style === "dots" ? 0.5 : 1;
  pen.lineWidth = 1.2 * devicePixelRatio;
  for (let i = Math.ceil(first / stride) * stride; i < last; i += stride) {
    const [x, y] = [plot.valToPos(times[i] - zero, "x", true), plot.valToPos(values[i], "y", true)];
    if (style === "dots") pen.fillRect(x - size / 2, y - size / 2, size, size);
    else pen.lineTo(x, y);
  }
  pen.stroke();
  pen.restore();
}
