// The text of a file, with its lines numbered.

import { h, message, setText } from "../shell/dom";

export class Editor {
  readonly element: HTMLElement;
  private readonly message = message();
  private readonly area = h("textarea", {
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  });
  private readonly gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  private waiting?: number;

  /** `typed` hears of each keystroke, and `paused` of a pause in the typing. */
  constructor(label: string, typed: () => void, paused: () => void) {
    const { area, gutter } = this;
    area.ariaLabel = label;
    area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
    area.addEventListener("input", () => {
      this.number();
      clearTimeout(this.waiting);
      this.waiting = window.setTimeout(paused, 500);
      typed();
    });
    const text = h("div", { class: "text" }, gutter, area);
    this.element = h("div", { class: "editor" }, text, this.message);
  }

  get text(): string {
    return this.area.value;
  }

  set text(text: string) {
    clearTimeout(this.waiting);
    this.area.value = text;
    this.mark("");
  }

  /** Shows why the text is refused, and the line that this names; or nothing. */
  mark(refusal: string): void {
    setText(this.message, refusal);
    this.area.ariaInvalid = `${refusal !== ""}`;
    this.number(Number(/, line (\d+)/.exec(refusal)?.[1]));
  }

  private number(faulty = 0): void {
    const numbers = this.area.value.split("\n").map((_, i) => `${i + 1}\n`);
    this.gutter.replaceChildren(numbers.join(""));
    if (faulty > 0) {
      const [before, after] = [numbers.slice(0, faulty - 1), numbers.slice(faulty)];
      this.gutter.replaceChildren(before.join(""), h("mark", {}, `${faulty}`), after.join(""));
    }
    this.gutter.scrollTop = this.area.scrollTop;
  }
}
