// The list from which the run, or any mode, is chosen to play.

import { button, h } from "../shell/dom";
import { shown } from "../shell/readouts";
import type { Mode } from "./types";

function describe({ frequency, ratio, parts }: Mode): string[] {
  const pitch = frequency > 0 ? shown(frequency, "Hz") : (ratio ?? 0) > 1 ? "creeps" : "free";
  const chief = parts.filter(({ share }, i) => i === 0 || share >= 0.05).slice(0, 3);
  if (ratio !== null)
    return [
      pitch,
      `${chief[0]?.name ?? ""}, damping ratio ${ratio < 1e-4 ? ratio.toFixed(4) : ratio.toPrecision(3)}`,
    ];
  return [pitch, chief.map(({ name, share }) => `${name} ${Math.round(100 * share)}%`).join(", ")];
}

export class ModeList {
  readonly element = h("div", { class: "modes", role: "group", "aria-label": "What to play" });

  /** `pick` gets a mode's number, or nothing for the run. */
  constructor(private readonly pick: (mode: string) => void) {}

  show(modes: Mode[], playing = ""): void {
    const entry = (value: string, ...cells: string[]) => {
      const made = button("", () => this.pick(value), { "aria-pressed": `${value === playing}` });
      made.append(...cells.flatMap((cell) => [h("span", {}, cell), " "]));
      return made;
    };
    const undamped = modes.filter(({ ratio }) => ratio === null).length;
    const title = (i: number) => (i < undamped ? `Mode ${i + 1}` : `Damped ${i + 1 - undamped}`);
    const focused = this.element.contains(document.activeElement);
    this.element.replaceChildren(
      entry("", "The run", "", "from the file’s start"),
      ...modes.map((mode, i) => entry(`${i + 1}`, title(i), ...describe(mode))),
    );
    if (focused) this.element.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }
}
