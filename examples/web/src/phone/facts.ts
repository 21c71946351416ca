// What follows from the setup: frequencies, their ratio, and warnings.

import { card, h, setText } from "../shell/dom";
import type { Warning } from "../shell/library";
import { Readouts, shown } from "../shell/readouts";
import type { Session } from "./session";

export function warningList(warnings: Warning[]): HTMLElement[] {
  return warnings.map(({ message }) => h("p", { class: "warning" }, message));
}

export function factsCard(session: Session): HTMLElement {
  const ratio = h("output", { "aria-label": "Ratio" });
  const formula = [h("i", {}, "f"), h("sub", {}, "r"), " / 2", h("i", {}, "f"), h("sub", {}, "s")];
  const headline = h("p", { class: "ratio" }, ...formula, " = ", ratio);
  const readouts = new Readouts();
  const hertz = (value: number | null) => (value === null ? null : shown(value, "Hz"));
  session.listen(({ facts }) => {
    const { coil } = facts;
    setText(ratio, facts.ratio.toFixed(4));
    headline.classList.toggle("tuned", Math.abs(facts.ratio - 1) < 0.005);
    readouts.show({
      Bounce: hertz(facts.bounce),
      Swing: hertz(facts.swing),
      Rocking: hertz(facts.rock),
      Twist: hertz(facts.twist),
      Surge: hertz(facts.surge),
      "de Sousa f": shown(facts.deSousa),
      Depth: shown(100 * facts.depth, "cm"),
      Load: shown(1e3 * facts.mass, "g"),
      Wire: coil && shown(1e3 * coil.wire_diameter, "mm", 3),
      Turns: coil && shown(coil.turns, "", 3),
      "Static yaw": coil && shown((180 / Math.PI) * coil.yaw, "°", 3),
      Step: shown(1e3 * facts.step, "ms", 3),
    });
  });
  return card("Small oscillations", headline, readouts.element);
}
