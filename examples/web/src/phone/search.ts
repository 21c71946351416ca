// The search for the real resonance, with full runs.

import type { Controls } from "../shell/controls";
import { button, h, setText, setWarnings } from "../shell/dom";
import { Job } from "../shell/job";
import type { Settings } from "../shell/library";
import { shown } from "../shell/readouts";
import type { Field } from "../shell/wording";
import { Scan } from "./scan";
import type { Session } from "./session";
import { spawn } from "./spawn";
import type { Search } from "./types";

export const knobs = { spring_k: "By spring", cord_length: "By cord", nuts_per_side: "By nuts" };

function valueText({ row }: Field, value: number, digits = 4): string {
  return row.whole ? `${value}` : shown(value / row.scale, row.unit, digits);
}

export const settingText = (field: Field, value: number) =>
  `${field.label} ${valueText(field, value)}`;

function verdictOf({ build, error, linear }: Search, knob: Field): string {
  const theory = linear === null ? "" : ` Linear theory says ${valueText(knob, linear)}.`;
  if (!build) return `No setting in this range gives an exchange.${theory}`;
  const margin = knob.row.whole ? "" : ` Build it to within ${valueText(knob, error, 2)}.`;
  const exchange = `η = ${build.eta.toFixed(3)} and transfer = ${build.transfer.toFixed(3)}`;
  return `${settingText(knob, build.knob)}: ${exchange}, in ${build.time.toFixed(1)} s.${margin}${theory}`;
}

export function searchPanel(session: Session, controls: Controls): HTMLElement[] {
  const knob = h("select", { name: "knob", "aria-label": "Knob to scan" });
  knob.append(...Object.keys(knobs).map((key) => new Option(controls.field(key).label, key)));
  const job = new Job(spawn, (message, key) => controls.say(message, key));
  const [verdict, warnings] = [h("p", { class: "note verdict", role: "status" }), h("div")];
  const scan = new Scan();

  // A search holds for as long as nothing but its knob has changed, and any nudge that it gave.
  let searched = { key: knob.value, rests: [""], changes: {} as Settings };
  const allBut = (key: string, changes: Settings = {}) =>
    session.link({ ...changes, [key]: "", chart1: "" });
  session.listen(() => {
    if (searched.rests.includes(allBut(searched.key))) return;
    job.cancel();
    result.hidden = true;
  });

  const applySetting = () => {
    if (controls.proceed(() => session.change(searched.changes), job.message))
      session.transport.play(true);
  };
  const apply = button("Apply", applySetting, { class: "primary" });
  const conclusion = h("div", { class: "row" }, verdict, apply);
  const result = h("div", { hidden: "" }, conclusion, warnings, scan.element);

  function show(key: string, found: Search) {
    const field = controls.field(key);
    searched.changes = { ...found.start, [key]: `${found.build?.knob}` };
    searched.rests.push(allBut(key, found.start));
    setText(verdict, verdictOf(found, field));
    setWarnings(
      warnings,
      found.warnings.map(({ message }) => controls.say(message, key)),
    );
    apply.hidden = !found.build;
    result.hidden = false;
    scan.show(found, field.row.scale);
    result.scrollIntoView({ block: "nearest" });
  }

  function search() {
    const key = knob.value;
    searched = { key, rests: [allBut(key)], changes: {} };
    result.hidden = true;
    const request = { command: "search", settings: { knob: key }, body: session.link() };
    job.run<Search>(request, ({ value }) => show(key, value));
  }

  const find = button("Find the real resonance", () => controls.proceed(search, job.message));
  find.title = "Runs the full model from this start, for the most complete exchange of energy";
  return [h("div", { class: "row presets" }, find, knob), job.element, result];
}
