// A recording from a real phone, drawn over the simulated sensor.

import type uPlot from "uplot";
import { button, card, h, setText } from "../shell/dom";
import { warningList } from "./facts";
import { Job } from "./job";
import { axisColours, type Motion } from "./motion";
import type { Session } from "./session";
import type { Recording } from "./types";

const largest = 100e6;
const chartOf: Record<string, string> = {
  accelerometer: "sensor",
  linear_acceleration: "linear",
  gyroscope: "gyro",
};

/** Draws readings as dots, a few to a pixel at most. Time `zero` of the recording is t = 0. */
function drawDots(plot: uPlot, times: Float64Array, values: Float64Array, zero: number): void {
  const { ctx: pen, bbox } = plot;
  const size = 2.5 * devicePixelRatio;
  const { min = 0, max = 0 } = plot.scales.x;
  const stride = Math.ceil(
    (times.length * (max - min)) / (times[times.length - 1] - times[0]) / 3000,
  );
  const after = (time: number) => {
    let [low, high] = [0, times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (times[middle] < time) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const [first, last] = [after(zero + min), after(zero + max)];
  for (let i = Math.ceil(first / stride) * stride; i < last; i += stride) {
    const y = plot.valToPos(values[i], "y", true);
    if (y < bbox.top || y > bbox.top + bbox.height) continue;
    pen.fillRect(plot.valToPos(times[i] - zero, "x", true) - size / 2, y - size / 2, size, size);
  }
}

/** The span of all but the outermost hundredth, so that a knock does not flatten the chart. */
function bulk(values: Float64Array): number[] {
  const sorted = values.slice().sort();
  const tail = Math.floor(sorted.length / 200);
  return [sorted[tail], sorted[sorted.length - 1 - tail]];
}

export function recordingCard(session: Session, motion: Motion, panel: HTMLElement): HTMLElement {
  const job = new Job();
  const picker = h("input", { type: "file", hidden: "" });
  const zero = h("input", { name: "zero", inputmode: "decimal", size: "6" });
  const [summary, warnings] = [h("p", { class: "note recorded", role: "status" }), h("div")];
  const shift = h("label", { class: "row" }, "Released at", zero, "s of the recording");
  const loaded = h("div", { hidden: "" }, summary, shift, warnings, button("Remove", remove));

  function remove() {
    for (const chart of Object.values(motion.charts)) {
      chart.decorate = undefined;
      chart.include = [];
    }
    loaded.hidden = true;
    motion.withoutGravity = false;
    motion.select(session.chart);
  }

  function show(name: string, recording: Recording, numbers: Float64Array) {
    remove();
    let taken = 0;
    for (const { sensor, count, axes } of recording.channels) {
      const take = () => numbers.subarray(taken, (taken += count));
      const [times, ...xyz] = [take(), take(), take(), take()];
      const chart = motion.charts[chartOf[sensor]];
      chart.include = xyz.filter((_, i) => axes[i]).flatMap(bulk);
      chart.decorate = (plot) => {
        plot.ctx.save();
        plot.ctx.globalAlpha = 0.45;
        xyz.forEach((values, i) => {
          plot.ctx.fillStyle = axisColours[i];
          if (axes[i]) drawDots(plot, times, values, Number(zero.value.replace(",", ".")) || 0);
        });
        plot.ctx.restore();
      };
    }
    const [first] = recording.channels;
    const held = recording.channels.map((c) => `${c.count} ${c.sensor.replace("_", " ")} readings`);
    setText(summary, `${name}: ${held.join(", ")}, drawn as dots.`);
    warnings.replaceChildren(...warningList(recording.warnings));
    zero.value = `${+numbers[0].toFixed(3)}`;
    loaded.hidden = false;
    motion.withoutGravity = first.sensor === "linear_acceleration";
    motion.select(first.sensor === "gyroscope" ? "gyro" : "sensor");
    session.change({});
  }

  async function read(file: File | undefined) {
    if (!file) return;
    element.scrollIntoView({ block: "nearest" });
    if (file.size > largest) return job.cancel(`${file.name} is over ${largest / 1e6} MB.`);
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return job.cancel(`${file.name} cannot be read. Is it a folder?`);
    job.run<Recording>({ command: "recording", body: new Uint8Array(bytes) }, (result) =>
      show(file.name, result.value, result.numbers),
    );
  }

  zero.addEventListener("input", () => motion.draw(true));
  picker.addEventListener("change", () => {
    void read(picker.files?.[0]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!panel.hidden && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (panel.hidden || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    void read(event.dataTransfer.files[0]);
  });

  const help = "Drop a CSV from phyphox, Physics Toolbox or Sensor Logger on the page.";
  const choose = button("Choose a file…", () => picker.click());
  const parts = [h("p", { class: "note" }, help), choose, picker, job.element, loaded];
  const element = card("Compare with a recording", ...parts);
  return element;
}
