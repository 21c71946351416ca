// The builder's sheet, which says when it is out of date.

import { button, card, download, h, setText } from "../shell/dom";

export class Sheet {
  readonly element: HTMLElement;
  private readonly text = h("pre", { class: "sheet", tabindex: "0" });
  private readonly caveat = h("p", { class: "warning", role: "status" });
  /** The time of the run up to which its loads are in the sheet, s. */
  private written = 0;

  /** `make` gives the sheet with the loads so far, and `time` the time of the run. */
  constructor(
    private readonly make: () => string,
    private readonly time: () => number,
  ) {
    const whole = () =>
      [this.caveat, this.text]
        .map((part) => part.textContent)
        .join("\n")
        .trimStart();
    const buttons = [
      button("Add the worst loads so far", () => this.write()),
      button("Print", () => print()),
      button("Save the sheet", () => download("sheet.txt", new Blob([whole()]))),
    ];
    const row = h("div", { class: "row" }, ...buttons);
    this.element = card("The builder’s sheet", row, this.caveat, this.text);
  }

  write(): void {
    this.written = this.time();
    setText(this.text, this.make());
  }

  /** `behind` is whether the file has changed in a way that the mobile has not followed. */
  check(behind: boolean): void {
    const overtaken = this.written > 0 && this.time() > this.written;
    const loads = `its worst loads are those of the first ${this.written.toFixed(1)} s, and the run has gone on`;
    const why = behind ? "it is of the last good form of the file" : overtaken ? loads : "";
    setText(this.caveat, why && `This sheet is out of date: ${why}.`);
  }
}
