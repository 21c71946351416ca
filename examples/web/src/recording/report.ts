// What a recording and its fit show, in the words and units of the rig's controls.

import type { Controls } from "../shell/controls";
import { fold, h } from "../shell/dom";
import { Readouts, shown, withSigma } from "../shell/readouts";
import type { Estimate, Fit, Inspection, Mode } from "./types";

function list(values: Record<string, string | null>): HTMLElement {
  const readouts = new Readouts();
  readouts.show(values);
  return readouts.element;
}

export function motionReport({ modes }: Inspection): HTMLElement[] {
  if (modes.length === 0) return [];
  const [motion, ...others] = modes;
  const during = ({ window }: Mode) => `${window[0].toFixed(1)} to ${window[1].toFixed(1)} s`;
  const values: Record<string, string | null> = {
    Frequency: withSigma(motion.frequency, "Hz"),
    Q: motion.driven ? null : motion.q ? withSigma(motion.q) : "no decay shows",
    Decay: withSigma(motion.decay, "/s"),
    [motion.driven ? "Driven motion" : "Free motion"]: during(motion),
  };
  others.forEach((mode, i) => {
    const name = mode.driven ? `Driven, ${during(mode)}` : `Mode ${i + 2}`;
    const decay = mode.driven ? "" : `, decaying at ${withSigma(mode.decay, "/s")}`;
    values[name] = withSigma(mode.frequency, "Hz") + decay;
  });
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
