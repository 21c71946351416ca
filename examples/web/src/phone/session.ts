// The phone's last good run, which every part of the tab shares.

import { History } from "../shell/history";
import { refusalOf, type Library, type Settings } from "../shell/library";
import { Transport, type Tick } from "../shell/transport";
import type { Work } from "../shell/work";
import type { Run, Tables } from "./types";

export type Form = "polar" | "cartesian";

export class Session {
  readonly tables: Tables;
  readonly history: History;
  readonly transport: Transport;
  /** Hears that a link has replaced the whole setup. */
  opened = () => {};
  run!: Run;
  private view = "disp";
  private readonly listeners: ((run: Run) => void)[] = [];

  constructor(
    private readonly library: Library,
    private readonly work: Work,
  ) {
    this.tables = library.call("tables");
    this.history = new History(this.tables.columns);
    this.transport = new Transport({
      tick: (request) => {
        const tick = library.call<Tick>("tick", request);
        this.history.append(library.numbers());
        return tick;
      },
      reset: () => this.change({}),
    });
  }

  /** The chart view. Changing it does not restart the run. */
  get chart(): string {
    return this.view;
  }

  set chart(view: string) {
    if (view === this.view) return;
    this.view = view;
    this.work.keep(this.link(), false);
  }

  get form(): Form {
    return "dx" in this.run.settings ? "cartesian" : "polar";
  }

  /** Hears of each new run. */
  listen(listener: (run: Run) => void): void {
    this.listeners.push(listener);
  }

  /**
   * Opens a query string. Keys that are not known are left out, and the answer then says which.
   * @throws LibraryError, as do the methods below.
   */
  open(query: string): string {
    const plain = (key: string) => key.replaceAll("_", "").toLowerCase();
    const unknown: string[] = [];
    let pairs = query.split("&");
    for (;;) {
      const error = refusalOf(() => this.begin(this.library.call("open", {}, pairs.join("&"))));
      if (!error) break;
      const known = pairs.filter((pair) => plain(pair.split("=")[0]) !== plain(error.key));
      const isUnknown = error.message.startsWith("there is no key") && known.length < pairs.length;
      if (!isUnknown || known.length === 0 || unknown.push(error.message) > 20) throw error;
      pairs = known;
    }
    this.opened();
    return unknown.length > 0 ? `Part of the link was left out: ${unknown.join("; ")}` : "";
  }

  change(changes: Settings): void {
    this.begin(this.library.call("change", { ...changes, chart1: this.chart }));
  }

  tune(knob: string): void {
    this.change({ [knob]: `${this.library.call<number>("tune", { knob })}` });
  }

  /** The query string of the run, with any changes. */
  link(changes: Settings = {}): string {
    return this.library.call("link", { chart1: this.chart, ...changes });
  }

  /** The start that has the centre of mass at a point, and how that looks. */
  place([x, y, z]: number[], form = this.form): { start: Settings; pose: Float64Array } {
    const start = this.library.call<Settings>("place", { x, y, z, form });
    return { start, pose: this.library.numbers() };
  }

  /** Those of the last two samples. */
  poses(): [Float64Array, Float64Array] {
    this.library.call("poses");
    const both = this.library.numbers();
    return [both.subarray(0, both.length / 2), both.subarray(both.length / 2)];
  }

  private begin(run: Run): void {
    this.run = run;
    this.view = run.settings.chart1;
    this.history.clear();
    this.history.append(this.library.numbers());
    this.transport.restarted();
    for (const listener of this.listeners) listener(run);
    this.work.keep(this.link());
  }
}
