// What follows from the setup: the frequencies and their ratio.

import { card, h, setText } from "../shell/dom";
import { Readouts, shown } from "../shell/readouts";
import type { Session } from "./session";

/** It stands over the view, which is always in sight. */
export function ratioLine(session: Session): HTMLElement {
  const ratio = h("output", { "aria-label": "Ratio" });
  const formula = [h("i", {}, "f"), h("sub", {}, "r"), " / 2", h("i", {}, "f"), h("sub", {}, "s")];
  const headline = h("p", { class: "ratio" }, ...formula, " = ", ratio);
  session.listen(({ facts }) => {
    setText(ratio, facts.ratio.toFixed(4));
    headline.classList.toggle("tuned", Math.abs(facts.ratio - 1) < 0.005);
  });
  return headline;
}

export function factsCard(session: Session): HTMLElement {
  const readouts = new Readouts();
  const hertz = (value: number | null) => (value === null ? null : shown(value, "Hz"));
  session.listen(({ facts }) => {
    const { coil } = facts;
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
  return card("Small oscillations", readouts.element);
}
