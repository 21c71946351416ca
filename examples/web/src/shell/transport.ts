// Play, pause, reset and speed. The library's clock does the pacing, in wasm/player.hpp.

import { button, h, message, setText } from "./dom";
import { Overlay } from "./overlay";

export type TickRequest = { speed: number; resumed: number };

export interface Tick {
  /** Simulated seconds. */
  time: number;
  /** Taken in this frame, in `work` seconds. */
  steps: number;
  work: number;
  speed: number;
  lagging: boolean;
  ended: boolean;
  failure: string;
}

export interface Playable {
  tick(request: TickRequest): Tick;
  reset(): void;
}

const usualSpeeds = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 100, 1000];

export class Transport {
  readonly overlay = new Overlay();
  readonly element: HTMLElement;
  /** Stops the run without pausing it, as during a drag. */
  held = false;
  time = 0;

  private playing = true;
  private ended = false;
  private suggested = 0;
  private lastTick = -Infinity;
  private readonly toggle = button("Pause", () => this.play(!this.playing || this.ended), {
    class: "primary",
  });
  private readonly speeds = h("select", { "aria-label": "Speed" });
  private readonly clock = h("span", { class: "clock" });
  private readonly lag = h("span", { class: "lag" });
  private readonly failure = message();

  constructor(private readonly run: Playable) {
    this.suggest(1);
    const reset = button("Reset", () => this.reset());
    const parts = [this.toggle, reset, this.speeds, this.clock, this.lag, this.failure];
    this.element = h("div", { class: "transport" }, ...parts);
    this.restarted();
  }

  get speed(): number {
    return Number(this.speeds.value);
  }

  get running(): boolean {
    return this.playing && !this.held && !this.ended;
  }

  /** Plays at the speed that suits a new run. The user's choice stands while that is the same. */
  suggest(speed: number): void {
    if (speed === this.suggested) return;
    this.suggested = speed;
    const slow =
      speed < 1 ? [0.25, 0.5, 1, 2, 5, 10].map((by) => +(by * speed).toPrecision(3)) : [];
    const speeds = [...new Set([...slow, ...usualSpeeds])].sort((a, b) => a - b);
    const chosen = +speed.toPrecision(3);
    this.speeds.replaceChildren(
      ...speeds.map((s) => new Option(`${s}×`, `${s}`, false, s === chosen)),
    );
    this.show();
  }

  play(playing: boolean): void {
    if (playing && this.ended) this.reset();
    this.playing = playing;
    this.show();
  }

  /** Call when a new run has taken the place of the old. */
  restarted(): void {
    this.time = 0;
    this.ended = false;
    this.lastTick = -Infinity;
    setText(this.failure, "");
    this.show();
  }

  /** Call once a frame. Returns whether the run was moved on. */
  frame(now: number): boolean {
    if (!this.running) {
      this.lastTick = -Infinity;
      this.overlay.count(now, 0, 0);
      return false;
    }
    // A second with no frame means that the tab was hidden, and no time is owed for it.
    const tick = this.run.tick({ speed: this.speed, resumed: Number(now - this.lastTick > 1) });
    this.lastTick = now;
    this.time = tick.time;
    this.ended = tick.ended;
    this.overlay.count(now, tick.steps, tick.work);
    setText(this.failure, tick.failure);
    this.show(tick);
    return true;
  }

  private reset(): void {
    this.run.reset();
    this.restarted();
  }

  private show(tick?: Tick): void {
    setText(this.toggle, this.playing && !this.ended ? "Pause" : "Play");
    const decimals = Math.min(Math.max(2, Math.ceil(1 - Math.log10(this.suggested))), 12);
    setText(this.clock, `t = ${this.time.toFixed(decimals)} s`);
    const achieved = tick?.lagging ? Number(tick.speed.toPrecision(2)) : undefined;
    setText(this.lag, achieved === undefined ? "" : `running at ${achieved}× real time`);
  }
}
