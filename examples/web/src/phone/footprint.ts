// The path of the centre of mass, seen from above.

import { colours } from "../shell/chart";
import { card, h } from "../shell/dom";
import type { History } from "../shell/history";

const span = 30;
const size = 180;

/** The least of 1, 2 and 5 times a power of ten that is at least `value`. */
function roundUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 2, 5].find((step) => step * decade >= value) ?? 10);
}

export class Footprint {
  readonly element: HTMLElement;
  private readonly canvas = h("canvas", { role: "img", "aria-label": "The path from above" });
  private drawn = -1;

  constructor(private readonly history: History) {
    this.canvas.width = this.canvas.height = 2 * size;
    this.canvas.style.width = `${size}px`;
    this.element = card("Footprint", this.canvas);
  }

  draw(): void {
    const pen = this.canvas.getContext("2d");
    if (!pen || this.drawn === this.history.version) return;
    this.drawn = this.history.version;
    const [xs, ys] = ["X", "Y"].map((name) => this.history.column(name, span));
    const reach = xs.reduce((most, x, i) => Math.max(most, Math.hypot(x, ys[i])), 0.005);
    const radius = size / 2 - 4;
    const scale = radius / roundUp(reach);

    pen.reset();
    pen.setTransform(2, 0, 0, 2, size, size);
    pen.strokeStyle = "#dde3ea";
    for (const ring of [radius / 2, radius]) pen.arc(0, 0, ring, 0, 2 * Math.PI);
    pen.lineTo(-radius, 0);
    pen.moveTo(0, -radius);
    pen.lineTo(0, radius);
    pen.stroke();
    pen.font = "12px system-ui, sans-serif";
    pen.fillStyle = "#566272";
    pen.fillText("X", radius - 12, -4);
    pen.fillText("Y", 4, 14 - radius);
    pen.textAlign = "right";
    pen.fillText(`${+(100 * roundUp(reach)).toPrecision(1)} cm`, size / 2, size / 2 - 8);

    // The path fades with age, a piece at a time.
    pen.strokeStyle = colours.orange;
    const piece = Math.ceil(xs.length / 12);
    for (let from = 0; from < xs.length; from += piece) {
      pen.globalAlpha = Math.min(1, 0.1 + ((from + piece) / xs.length) ** 2);
      pen.beginPath();
      for (let i = from; i <= from + piece && i < xs.length; i++)
        pen.lineTo(scale * xs[i], -scale * ys[i]);
      pen.stroke();
    }
    pen.fillStyle = colours.ink;
    pen.beginPath();
    pen.arc(scale * xs[xs.length - 1], -scale * ys[ys.length - 1], 3.5, 0, 2 * Math.PI);
    pen.fill();
  }
}
