// Tuning to 2:1 by linear theory.

import type { Controls } from "../shell/controls";
import { button, card, h, message, setText } from "../shell/dom";
import { knobs, searchPanel, settingText } from "./search";
import type { Session } from "./session";

export function tuningCard(session: Session, controls: Controls): HTMLElement {
  const [refusal, result] = [message(), h("p", { class: "note tuned", role: "status" })];
  const tune = (knob: string) => {
    const before = session.run.settings[knob];
    session.tune(knob);
    const { settings, facts } = session.run;
    const setting = settingText(controls.field(knob), Number(settings[knob]));
    const kept = settings[knob] === before ? " This knob can bring it no nearer." : "";
    setText(result, `${setting} gives a ratio of ${facts.ratio.toFixed(4)}.${kept}`);
  };
  const buttons = Object.entries(knobs).map(([knob, label]) =>
    button(label, () => {
      setText(result, "");
      controls.proceed(() => tune(knob), refusal);
    }),
  );
  session.listen(() => setText(result, ""));
  const row = h("div", { class: "row presets" }, ...buttons);
  return card("Tune to 2:1", row, refusal, result, ...searchPanel(session, controls));
}
