// The text of a mobile's file, with its lines numbered.

import { button, download, h, message, setText } from "../shell/dom";

export class Editor {
  readonly element: HTMLElement;
  /** For the library's refusal of the text. */
  readonly message = message();
  private readonly area = h("textarea", {
    "aria-label": "The mobile’s file",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  });
  private readonly gutter = h("div", { class: "gutter", "aria-hidden": "true" });
  private name = "";
  private waiting?: number;

  /** `apply` returns whether the library took the text. */
  constructor(private readonly apply: (text: string) => boolean) {
    const { area, gutter } = this;
    area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
    area.addEventListener("input", () => {
      this.number();
      clearTimeout(this.waiting);
      this.waiting = window.setTimeout(() => this.submit(), 500);
    });
    const save = button("Save the file", () => download(this.name, new Blob([area.value])));
    const note = h("span", { class: "note" }, "The mobile follows as you type.");
    this.element = h(
      "div",
      { class: "editor" },
      h("div", { class: "text" }, gutter, area),
      this.message,
      h("div", { class: "row" }, save, note),
    );
  }

  open(name: string, text: string): void {
    clearTimeout(this.waiting);
    this.name = name;
    this.area.value = text;
    this.area.removeAttribute("aria-invalid");
    setText(this.message, "");
    this.number();
  }

  private submit(): void {
    this.area.ariaInvalid = `${!this.apply(this.area.value)}`;
    this.number(Number(/, line (\d+)/.exec(this.message.textContent ?? "")?.[1]));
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
