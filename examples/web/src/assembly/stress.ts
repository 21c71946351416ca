// The colours of stress, and their key.

import * as THREE from "three";
import { h, setText } from "../shell/dom";
import { shown } from "../shell/readouts";

/** From none to the most. They grow lighter and warmer, so that any colour vision can order them. */
const ramp = ["#27348b", "#8a2b8f", "#d5395f", "#f57d15", "#f2c200"];
const stops = ramp.map((colour) => new THREE.Color(colour));

/** A shorter scale would show rounding errors as stress, Pa. */
const least = 1e3;

export class StressScale {
  private readonly label = h("span", { "data-name": "Top of the scale" });
  private readonly bar = h("span", { class: "ramp" });
  readonly element = h("div", { class: "stress" }, "stress: 0", this.bar, this.label);
  /** Pa */
  private top = least;

  constructor() {
    this.bar.style.background = `linear-gradient(to right, ${ramp.join(", ")})`;
  }

  reset(): void {
    this.top = least;
  }

  /** The scale reaches the highest stress of the run so far. */
  include(stress: number): void {
    this.top = Math.max(this.top, stress);
    setText(this.label, shown(this.top / 1e6, "MPa", 3));
  }

  colour(stress: number, into: THREE.Color): THREE.Color {
    const place = Math.min(stress / this.top, 1) * (stops.length - 1);
    const below = Math.min(Math.floor(place), stops.length - 2);
    return into.lerpColors(stops[below], stops[below + 1], place - below);
  }
}
