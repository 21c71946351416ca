// A recording from a real phone: what it shows by itself, and the fit of a model to it.

import type { Controls } from "../shell/controls";
import { button, card, fold, h, setText } from "../shell/dom";
import { bytesOf, fileButton } from "../shell/files";
import { Job } from "../shell/job";
import { LibraryError, type Library, type Settings } from "../shell/library";
import type { Row } from "../shell/rows";
import { reword } from "../shell/wording";
import { tracesOf, type Trace } from "./channels";
import { Fitting } from "./fitting";
import { Form } from "./form";
import { largest } from "./limits";
import { Preview } from "./preview";
import "./recording.css";
import { motionReport } from "./report";
import { Shelf, type Source } from "./shelf";
import { spawn } from "./spawn";
import type { Inspection, Request } from "./types";

/** The phone's tab, as a recording needs it. */
export interface Simulator {
  library: Library;
  rig: Controls;
  /** Draws the traces over the run, which starts at their time `zero`. */
  compare(traces: Trace[], zero: number): void;
  /** Turns to the chart of this sensor. */
  watch(sensor: string): void;
  /** @throws LibraryError */
  open(link: string): void;
}

const sizes = ["phone_length", "phone_width", "phone_thickness"];
const held = ["spring_mass", "spring_length", "cord_length", "gravity", ...sizes];
const labels = { phone_mass: "Mass that hung", zero: "Released at", cord_length: "Cord length" };

/** Advice that is meant for a C++ program, and what the page offers in its place. */
const advice: [RegExp, string][] = [
  [/ Use `measure` for its period.*/, " Its frequency and Q are above."],
  [/see what inspect finds, and /, ""],
  [/with from and to/, "with `from` and `to`"],
  [/; `measure` gives the frequency at zero amplitude/, ""],
  [/, or give `measure` a `column`.*/, ""],
  [/`read_dataset`/, "hooke-measure"],
  [/reading_unit or scale/, "`reading_unit` or `scale`"],
];

const namesOf = (files: Source["files"] = []) => files.map(({ name }) => name).join(", ");

export class RecordingCard {
  readonly element: HTMLElement;
  private readonly reading: Form;
  private readonly known: Form;
  private readonly fitting: Fitting;
  private readonly preview = new Preview();
  private readonly job = new Job<Request>(spawn, (message, key) => this.refused(message, key));
  private readonly shelf = new Shelf(() =>
    setText(this.unkept, "The browser will not keep this through a reload."),
  );
  private readonly summary = h("p", { class: "note recorded", role: "status" });
  private readonly unkept = h("p", { class: "warning" });
  private readonly findings = h("div");
  private readonly loaded = h("div", { hidden: "" });
  private readonly remove = button("Remove", () => this.clear(), { hidden: "" });
  private readonly options: HTMLDetailsElement;
  /** The recording that shows. */
  private source?: Source;
  private traces: Trace[] = [];
  /** The files that were given last, which may yet need to be told how to be read. */
  private offered: Source["files"] = [];
  /** The window with which the recording that shows was read. */
  private window: Settings = {};
  /** The read that is under way, with what to do if it is refused. */
  private attempt?: { files: Source["files"]; otherwise?: () => void };
  private readonly back = button("", () => this.withdraw(), { hidden: "" });

  constructor(
    panel: HTMLElement,
    private readonly simulator: Simulator,
  ) {
    const { library, rig } = simulator;
    const [reading, ...others] = library.call<Row[][]>("fit.tables");
    const keys = ["phone_mass", "model", "from", "to", "zero", ...held];
    const known = others.flat().filter(({ key }) => keys.includes(key));
    this.reading = new Form(library, reading, {}, () =>
      this.read({ files: this.offered, reading: this.reading.settings }),
    );
    this.known = new Form(library, known, labels, (changed) => this.knownChanged(changed));
    this.fitting = new Fitting({
      rig,
      say: (message, key) => this.say(message, key),
      request: (beside) => this.fitRequest(beside),
      shown: (model) => {
        this.preview.overlay(model);
        this.keepNotes();
      },
      apply: (link, zero, beside) => {
        if (!rig.attempt(() => simulator.open(link), beside)) return;
        this.known.controls.change({ zero: `${zero}` }, beside);
        simulator.watch(this.traces[0].sensor);
      },
    });

    const { controls } = this.known;
    const mass = controls.group("phone_mass");
    mass.querySelector("input:not([type])")?.setAttribute("placeholder", "needed");
    this.loaded.append(
      ...[
        this.summary,
        this.unkept,
        this.preview.element,
        this.findings,
        mass,
        this.fitting.element,
      ],
      fold("What else is known", controls.group(...held, "model")),
      fold("Times", controls.group("from", "to", "zero")),
    );
    this.options = fold("", this.reading.controls.rest(), this.back);
    this.options.hidden = true;
    const choose = fileButton("Choose a file…", panel, (files) => void this.take(files));
    choose.picker.multiple = true;
    const help = h(
      "span",
      { class: "note" },
      "or drop the phone’s export here: zip, xlsx, xls, CSV or JSON",
    );
    const row = h("div", { class: "row" }, choose.element, help, this.remove);
    this.element = card("Fit a recording", row, this.job.element, this.loaded, this.options);
    this.element.classList.add("recording");
    void this.recall();
  }

  private async recall(): Promise<void> {
    const [source, notes] = await this.shelf.recall();
    if (!source || this.offered.length > 0) return;
    this.offered = source.files;
    this.reading.set(source.reading);
    this.known.set(notes?.known ?? {});
    const then = () => this.fitting.show(notes?.fitted);
    // Version 0.1 stored a window even if it was refused.
    this.read(source, then, () => {
      this.known.set({ ...this.known.settings, from: "", to: "" });
      this.read(source, then);
    });
  }

  private async take(files: File[]): Promise<void> {
    try {
      if (files.reduce((sum, { size }) => sum + size, 0) > largest && files.length > 1)
        throw new Error(`Together, these files are over the limit of ${largest / 1e6} MB.`);
      const read = async (file: File) => ({ name: file.name, bytes: await bytesOf(file, largest) });
      this.offered = await Promise.all(files.map(read));
    } catch (error) {
      return this.job.cancel((error as Error).message);
    }
    this.reading.set({});
    this.reading.controls.forget();
    this.read({ files: this.offered, reading: {} });
  }

  /** If the source is refused, the recording that shows stays. */
  private read(source: Source, then?: () => void, otherwise?: () => void): void {
    const isNew = !then && source.files !== this.source?.files;
    const times: Settings = isNew ? { from: "", to: "", zero: "" } : {};
    const given = Object.entries({ ...source.reading, ...this.known.settings, ...times });
    const settings = Object.fromEntries(given.filter(([, value]) => value));
    this.attempt = { files: source.files, otherwise };
    this.nameOptions();
    this.job.run<Inspection>(
      { command: "inspect", files: source.files, settings },
      ({ value, numbers }) => {
        this.source = source;
        this.window = { from: settings.from ?? "", to: settings.to ?? "" };
        this.nameOptions();
        this.known.set({ ...this.known.settings, ...times });
        this.show(value, numbers);
        if (isNew) this.fitting.show();
        if (isNew) this.simulator.watch(this.traces[0].sensor);
        then?.();
        this.knownChanged([]);
      },
    );
  }

  /** Says whose the reading options are. While they are another file's, there is a way back. */
  private nameOptions(): void {
    const [heading, shown] = [this.options.querySelector("summary"), this.source?.files];
    if (heading) setText(heading, `How to read ${namesOf(this.offered)}`);
    this.options.hidden = false;
    this.back.hidden = !shown || shown === this.offered;
    setText(this.back, `Go back to ${namesOf(shown)}`);
  }

  /** Gives up files that were refused, for the recording that shows. */
  private withdraw(): void {
    if (!this.source) return;
    this.job.cancel();
    this.offered = this.source.files;
    this.reading.set(this.source.reading);
    this.reading.controls.forget();
    this.nameOptions();
  }

  private show(found: Inspection, numbers: Float64Array): void {
    const names = namesOf(this.source?.files);
    const counts = found.channels.map(
      ({ count, sensor }) => `${count} ${sensor.replace("_", " ")} readings`,
    );
    setText(this.summary, `${names}: ${counts.join(", ")}.`);
    const warnings = found.warnings.map(({ message }) =>
      h("p", { class: "warning" }, this.say(message)),
    );
    this.findings.replaceChildren(...motionReport(found), ...warnings);
    this.loaded.hidden = this.remove.hidden = false;
    this.traces = tracesOf(found.channels, numbers);
    this.preview.show(this.traces, found.modes[0] ?? null);
  }

  private clear(): void {
    this.job.cancel();
    [this.source, this.traces, this.offered] = [undefined, [], []];
    this.fitting.show();
    this.loaded.hidden = this.remove.hidden = this.options.hidden = true;
    this.simulator.compare([], 0);
    void this.shelf.clear();
  }

  private knownChanged(keys: string[]): void {
    if (!this.source) return;
    if (keys.includes("from") || keys.includes("to")) this.read(this.source);
    this.simulator.compare(
      this.traces,
      Number(this.known.settings.zero ?? this.traces[0].times[0]),
    );
    this.keepNotes();
  }

  private keepNotes(): void {
    if (!this.source) return;
    this.fitting.check(this.fitSettings);
    const known = { ...this.known.settings, ...this.window };
    void this.shelf.keep(this.source, { known, fitted: this.fitting.fitted });
  }

  private get fitSettings() {
    const all = Object.entries({ ...this.source?.reading, ...this.known.settings });
    return Object.fromEntries(all.filter(([key]) => key !== "zero").sort());
  }

  private fitRequest(beside: HTMLElement): Request | undefined {
    const ready = this.known.controls.proceed(() => {
      if (this.known.settings.phone_mass) return;
      throw new LibraryError(
        "First enter the mass that hung on the spring: the phone, with whatever held it.",
        "",
      );
    }, beside);
    if (ready && this.source)
      return { command: "fit", files: this.source.files, settings: this.fitSettings };
  }

  private refused(message: string, key: string): string {
    const said = this.say(message, key);
    const named = [...this.reading.controls.fields.values()].some(({ label }) =>
      said.includes(`“${label}”`),
    );
    const { files, otherwise } = this.attempt ?? {};
    const untried = Object.keys(this.reading.settings).length === 0;
    this.options.open ||= named;
    if (!named && untried && files !== this.source?.files) this.withdraw();
    if (otherwise) queueMicrotask(otherwise);
    return `${namesOf(files)}: ${said}`;
  }

  private say(message: string, key = ""): string {
    const all = [this.simulator.rig, this.known.controls, this.reading.controls];
    const plain = advice.reduce((text, [old, now]) => text.replace(old, now), message);
    return reword(plain, new Map(all.flatMap(({ fields }) => [...fields])), key);
  }
}
