// The first chart, with its four views.

import { bulk, draw, type Trace } from "../recording/channels";
import { colours, TimeChart, type Line } from "../shell/chart";
import { card, choice } from "../shell/dom";
import type { Session } from "./session";

const { blue, orange, green, purple } = colours;
const degrees = 180 / Math.PI;
const axisColours = [orange, blue, green];

function xyz(columns: string[], label: string): Line[] {
  return columns.map((column, i) => ({ column, label: label + "xyz"[i], colour: axisColours[i] }));
}

const views = {
  disp: {
    unit: "stretch, cm",
    rightUnit: "angle, °",
    lines: [
      { column: "x", label: "stretch", colour: blue, scale: 100 },
      { column: "alpha", label: "swing α", colour: orange, scale: degrees, right: true },
      { column: "beta", label: "swing β", colour: green, scale: degrees, right: true },
      { column: "tilt", label: "tilt", colour: purple, scale: degrees, right: true },
    ],
  },
  acc: { unit: "m/s²", lines: xyz(["ax", "ay", "az"], "world ") },
  sensor: { unit: "with g, m/s²", lines: xyz(["accX", "accY", "accZ"], "phone ") },
  linear: { unit: "without g, m/s²", lines: xyz(["linX", "linY", "linZ"], "phone ") },
  gyro: { unit: "rad/s", lines: xyz(["gyroX", "gyroY", "gyroZ"], "about phone ") },
};

const titles = {
  disp: "Displacement",
  acc: "Acceleration",
  sensor: "Accelerometer",
  gyro: "Gyroscope",
};

const chartOf: Record<string, string> = {
  accelerometer: "sensor",
  linear_acceleration: "linear",
  gyroscope: "gyro",
};

export class Motion {
  readonly element: HTMLElement;
  private readonly charts: Record<string, TimeChart> = {};
  /** Whether the accelerometer's view leaves gravity out, to match a recording that does. */
  private withoutGravity = false;
  private readonly switch = choice("Chart", titles, (view) => this.select(view));

  constructor(private readonly session: Session) {
    for (const [name, view] of Object.entries(views))
      this.charts[name] = new TimeChart(session.history, { ...view, span: 20 });
    const plots = Object.values(this.charts).map(({ element }) => element);
    this.element = card("Motion", this.switch.element, ...plots);
    this.element.classList.add("motion");
    session.listen(() => this.select(session.chart));
  }

  select(view: string): void {
    this.session.chart = view;
    this.switch.show(view);
    const shown = view === "sensor" && this.withoutGravity ? "linear" : view;
    for (const [name, { element }] of Object.entries(this.charts)) element.hidden = name !== shown;
    this.draw(true);
  }

  /** Draws a recording as dots over the simulated sensors. Its time `zero` is the run's start. */
  compare(traces: Trace[], zero: number): void {
    for (const [name, chart] of Object.entries(this.charts)) {
      const own = traces.filter(({ sensor }) => chartOf[sensor] === name);
      chart.include = own.flatMap((trace) => bulk(trace));
      chart.decorate = (plot) =>
        own.forEach((trace) => draw(plot, trace, "dots", axisColours[trace.axis], zero));
    }
    this.withoutGravity = traces[0]?.sensor === "linear_acceleration";
    this.select(this.session.chart);
  }

  draw(force = false): void {
    for (const chart of Object.values(this.charts)) chart.draw(force);
  }
}
