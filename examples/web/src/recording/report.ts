// What a recording and its fit show, in the words and units of the rig's controls.

import type { Controls } from "../shell/controls";
import { fold, h } from "../shell/dom";
import { Readouts, shown, withSigma } from "../shell/readouts";
import type { Estimate, Fit, Inspection } from "./types";

function list(values: Record<string, string | null>): HTMLElement {
  const readouts = new Readouts();
  readouts.show(values);
  return readouts.element;
}

export function motionReport({ motion }: Inspection): HTMLElement[] {
  if (!motion) return [];
  const [from, to] = motion.window.map((time) => time.toFixed(1));
  const values = {
    Frequency: withSigma(motion.frequency, "Hz"),
    Q: motion.q ? withSigma(motion.q) : "no decay shows",
    Decay: withSigma(motion.decay, "/s"),
    "Free motion": `${from} to ${to} s`,
  };
  return [list(values)];
}

export function fitReport({ estimates, perMass, residuals }: Fit, rig: Controls): HTMLElement[] {
  const entries = (some: Estimate[]) =>
    Object.fromEntries(
      some.map(({ key, value }) => {
        const { row, label } = rig.field(key);
        return [label, withSigma(value, row.unit, row.scale)];
      }),
    );
  const isChief = ({ key, determined }: Estimate) =>
    key === "spring_k" || (determined && /^(spring_|[cd]_)/.test(key));
  const misses = residuals
    .slice(0, 3)
    .flatMap((share, i) => (share === null ? [] : `${"xyz"[i]} ${shown(100 * share, "", 2)}%`));
  const others = estimates.filter((estimate) => !isChief(estimate));
  const guessed = estimates.some(({ key, determined }) => key === "spring_k" && !determined);
  return [
    list({
      ...entries(estimates.filter(isChief)),
      "k over moving mass": perMass.determined ? withSigma(perMass.value, "/s²") : null,
      Residual: misses.join(", "),
    }),
    h(
      "p",
      { class: "note" },
      guessed
        ? "The spring constant rests on guesses, such as the spring’s mass. Weigh the spring to narrow it."
        : "",
    ),
    fold(
      "Other values that the data determine",
      list(entries(others.filter((one) => one.determined))),
    ),
    fold("Values that rest on guesses", list(entries(others.filter((one) => !one.determined)))),
  ];
}
