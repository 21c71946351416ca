// One control, made from one row of a parameter table.

import { h, message, setText } from "./dom";
import { inField } from "./typed";

/** As wasm/table.hpp writes it. The suggested `low` and `high`, and the valid `least` and `most`, are
 * in `si`, of which one `unit` is `scale`. */
export interface Row {
  key: string;
  help: string;
  unit: string;
  si: string;
  scale: number;
  low: number;
  high: number;
  least: number;
  most: number;
  whole: boolean;
  optional: boolean;
  choices: string[];
}

export function words(key: string): string {
  return key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
}

let controlsMade = 0;

export class Control {
  readonly element: HTMLElement;
  readonly message = message();
  readonly warnings = h("div");
  /** The field that holds the value. */
  readonly input: HTMLInputElement | HTMLSelectElement;
  private readonly slider?: HTMLInputElement;
  private readonly reason = h("p", { class: "note" });

  /** `send` gets what was typed, slid or chosen. */
  constructor(
    private readonly row: Row,
    label: string,
    name: string,
    send: (typed: string) => void,
  ) {
    const id = `control-${++controlsMade}`;
    this.message.id = `${id}-message`;
    const attributes = { id, name, "aria-describedby": this.message.id };
    const element = h("div", { class: "control", title: row.help, "data-key": name });
    element.append(h("label", { for: id }, label));

    if (row.choices.length > 0) {
      const options = row.choices.map((choice) => new Option(words(choice), choice));
      if (row.optional) options.unshift(new Option("Auto", ""));
      element.append((this.input = h("select", attributes, ...options)));
    } else {
      const input = h("input", { ...attributes, autocomplete: "off", spellcheck: "false" });
      if (row.optional) input.placeholder = "auto";
      input.addEventListener("input", () => this.fit());
      const slider = sliderOf(row, label);
      slider.addEventListener("input", () => {
        input.value = slider.value;
        send(slider.value);
      });
      element.append(slider, input, h("span", { class: "unit" }, row.unit));
      [this.input, this.slider] = [input, slider];
    }
    this.input.addEventListener("change", () => send(this.input.value.trim()));
    element.append(this.message, this.warnings, this.reason);
    this.element = element;
  }

  /** Takes the library's text of a value, or nothing if it is not set. */
  show(value: string | undefined): void {
    const { input, slider, row } = this;
    input.value = slider && value !== undefined ? inField(Number(value), row) : (value ?? "");
    if (slider) slider.value = input.value;
    this.fit();
  }

  /** With no reason, the control is in use. */
  disable(reason = ""): void {
    for (const one of [this.input, this.slider ?? this.input]) one.disabled = reason !== "";
    setText(this.reason, reason && `No effect: ${reason}.`);
  }

  /** A long value takes room from the slider. */
  private fit(): void {
    this.element.style.setProperty("--letters", `${Math.min(this.input.value.length, 16)}`);
  }
}

function sliderOf(row: Row, label: string): HTMLInputElement {
  const [low, high] = [row.low / row.scale, row.high / row.scale].map((x) => +x.toPrecision(6));
  const step = row.whole ? 1 : 10 ** Math.floor(Math.log10((high - low) / 50));
  // A slider's values count from its low end, which is made a whole number of steps.
  const min = +(Math.ceil(low / step - 1e-6) * step).toPrecision(6);
  const range = { min: `${min}`, max: `${high}`, step: `${+step.toPrecision(1)}` };
  return h("input", { type: "range", ...range, "aria-label": `${label}, slider` });
}
