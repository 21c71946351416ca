// Tuning to 2:1: by linear theory, and by a search with full runs.

import type { Controls } from "../shell/controls";
import { button, card, h, message, setText } from "../shell/dom";
import { shown } from "../shell/readouts";
import { warningList } from "./facts";
import { Job } from "./job";
import { Scan } from "./scan";
import type { Session } from "./session";
import { labels } from "./settings";
import type { Search } from "./types";

const knobs = { spring_k: "By spring", cord_length: "By cord", nuts_per_side: "By nuts" };

export function tuningCard(session: Session, controls: Controls): HTMLElement {
  const note = message();
  const buttons = Object.entries(knobs).map(([knob, label]) =>
    button(label, () => controls.attempt(() => session.tune(knob), note)),
  );
  session.listen(() => setText(note, ""));
  const row = h("div", { class: "row presets" }, ...buttons);
  return card("Tune to 2:1", row, note, ...searchPanel(session, controls));
}

function searchPanel(session: Session, controls: Controls): HTMLElement[] {
  const knob = h("select", { name: "knob", "aria-label": "Knob to scan" });
  knob.append(...Object.keys(knobs).map((key) => new Option(labels[key], key)));
  const [job, scan] = [new Job(), new Scan()];
  const [verdict, warnings] = [h("p", { class: "note verdict", role: "status" }), h("div")];
  let best = {};
  const apply = button("Apply", () => controls.change(best, job.message), { class: "primary" });
  const conclusion = h("div", { class: "row" }, verdict, apply);
  const result = h("div", { hidden: "" }, scan.element, conclusion, warnings);

  // A search holds for as long as nothing but its knob has changed.
  let searched = { key: knob.value, rest: "" };
  const allBut = (key: string) =>
    JSON.stringify({ ...session.run.settings, [key]: "", chart1: "" });
  session.listen(() => {
    if (allBut(searched.key) === searched.rest) return;
    job.cancel();
    result.hidden = true;
  });

  const find = button("Find the real resonance", () => {
    const key = knob.value;
    const row = session.tables.rig.find((candidate) => candidate.key === key);
    if (!row) return;
    const said = (value: number) => (row.whole ? `${value}` : shown(value / row.scale, row.unit));
    searched = { key, rest: allBut(key) };
    result.hidden = true;
    job.run<Search>(
      { command: "search", settings: { knob: key }, body: session.link() },
      ({ value }) => {
        const { knob: setting, share, time } = value.best;
        const theory = value.linear === null ? "" : ` Linear theory says ${said(value.linear)}.`;
        const measure = value.damped ? "transfer" : "η";
        const exchange = `${measure} = ${share.toFixed(3)} in ${time.toFixed(1)} s`;
        best = { [key]: `${setting}` };
        setText(verdict, `${labels[key]} ${said(setting)}: ${exchange}.${theory}`);
        warnings.replaceChildren(...warningList(value.warnings));
        result.hidden = false;
        scan.show(value, row.scale);
      },
    );
  });
  find.title = "Runs the full model from this start, for the most complete exchange of energy";
  return [h("div", { class: "row presets" }, find, knob), job.element, result];
}
