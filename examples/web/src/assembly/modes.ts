// The list from which the run, or any mode, is chosen to play.

import { button, h } from "../shell/dom";
import { shown } from "../shell/readouts";
import type { Mode } from "./types";

function describe({ frequency, parts }: Mode): string[] {
  const chief = parts.filter(({ share }, i) => i === 0 || share >= 0.05).slice(0, 3);
  const shares = chief.map(({ name, share }) => `${name} ${Math.round(100 * share)}%`);
  return [frequency > 0 ? shown(frequency, "Hz") : "free", shares.join(", ")];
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
    const focused = this.element.contains(document.activeElement);
    this.element.replaceChildren(
      entry("", "The run", "", "from the file’s start"),
      ...modes.map((mode, i) => entry(`${i + 1}`, `Mode ${i + 1}`, ...describe(mode))),
    );
    if (focused) this.element.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }
}
