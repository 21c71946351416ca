// One system of a module at work: its settings, its controls, its transport and its history.

import { Controls } from "../shell/controls";
import { button, h, message } from "../shell/dom";
import { History } from "../shell/history";
import type { Library, Settings } from "../shell/library";
import type { Row } from "../shell/rows";
import { Transport, type Tick } from "../shell/transport";
import { fromState, toState, type Work } from "../shell/work";
import "./systems.css";

export interface System<Facts> {
  /** As the module's commands have it. */
  name: string;
  /** Of a row, after the time. */
  columns: string[];
  labels?: Record<string, string>;
  /** The changes, with any others that they call for. */
  complete?(changes: Settings): Settings;
  /** Hears of each new run, with the settings in force. */
  started(facts: Facts, settings: Settings): void;
}

export class Bench<Facts> {
  readonly history: History;
  readonly controls: Controls;
  readonly transport: Transport;
  /** Hears of each new run, after the system. */
  changed = () => {};
  /** All that are in force, as the library has them. */
  inForce: Settings = {};
  /** The last that the library took. */
  private given: Settings = {};
  private text = "";
  /** The time from which the ticks count. */
  private since = 0;
  private present = new Float64Array();
  private stale = true;

  constructor(
    readonly library: Library,
    private readonly system: System<Facts>,
  ) {
    this.history = new History(["t", ...system.columns]);
    this.controls = new Controls(
      library.call<Row[][]>(`${system.name}.tables`).flat(),
      (changes) => this.start({ ...this.given, ...(system.complete?.(changes) ?? changes) }),
      system.labels,
    );
    this.transport = new Transport({
      tick: (request) => {
        const tick = library.call<Tick>("tick", request);
        this.history.append(library.numbers());
        return { ...tick, time: this.since + tick.time };
      },
      reset: () => this.start(this.given),
    });
  }

  get settings(): Settings {
    return this.given;
  }

  /** The file of the run, if the system has one. */
  get body(): string {
    return this.text;
  }

  /** Makes the settings the tab's work, and starts from them, or else from `first`. */
  keepIn(work: Work, first: Settings): void {
    this.changed = () => work.keep(toState(this.given));
    work.attach((state) => this.open(state ? fromState(state) : first));
  }

  /** Replaces all the settings, and any that were refused. @throws LibraryError */
  open(settings: Settings, body = this.body): void {
    this.start(settings, body);
    this.controls.forget();
  }

  /** @throws LibraryError, and then the last run goes on. */
  start(settings: Settings, body = this.body): void {
    const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== ""));
    const reply = this.library.call<{ settings: Settings; facts: Facts }>(
      `${this.system.name}.start`,
      given,
      body,
    );
    [this.given, this.text, this.since, this.stale] = [given, body, 0, true];
    this.inForce = reply.settings;
    this.look();
    this.history.clear();
    this.history.append(this.present.subarray(0, this.history.names.length));
    this.controls.show(reply.settings);
    this.transport.restarted();
    this.system.started(reply.facts, reply.settings);
    this.changed();
  }

  /** Sends a command that disturbs the run, and answers with the time. */
  disturb(command: string, settings: Record<string, number>, beside: HTMLElement): void {
    this.controls.attempt(
      () => (this.since = this.library.call<number>(command, settings)),
      beside,
    );
    this.stale = true;
  }

  /** Buttons, each of which replaces all the settings. */
  presets(presets: Record<string, Settings>): HTMLElement {
    const refusal = message();
    const buttons = Object.entries(presets).map(([name, settings]) =>
      button(name, () => this.controls.attempt(() => this.open(settings), refusal)),
    );
    return h("div", { class: "row", role: "group", "aria-label": "Presets" }, ...buttons, refusal);
  }

  /** Call once a frame. Returns whether there is anything new to show. */
  frame(now: number): boolean {
    const moved = this.transport.frame(now) || this.stale;
    this.stale = false;
    if (moved) this.look();
    return moved;
  }

  /** A column's present value. */
  value(column: string): number {
    return this.present[this.history.names.indexOf(column)];
  }

  /** What the module gives for the view, after the present row. */
  get more(): Float64Array {
    return this.present.subarray(this.history.names.length);
  }

  private look(): void {
    this.library.call("show");
    this.present = this.library.numbers().slice();
  }
}
