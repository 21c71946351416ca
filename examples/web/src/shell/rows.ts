// One control, made from one row of a parameter table.

import { h, message } from "./dom";

/** As wasm/table.hpp writes it. `low` and `high` are in SI, of which one `unit` is `scale`. */
export interface Row {
  key: string;
  help: string;
  unit: string;
  scale: number;
  low: number;
  high: number;
  whole: boolean;
  optional: boolean;
  choices: string[];
}

export interface Control {
  element: HTMLElement;
  message: HTMLElement;
  /** The field that holds the value. */
  input: HTMLInputElement | HTMLSelectElement;
  /** Takes the library's text of a value, or nothing if it is not set. */
  show(value: string | undefined): void;
}

export function words(key: string): string {
  return key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
}

let controlsMade = 0;

/** `send` gets what was typed, with the unit beside the field if it had none of its own. */
export function control(row: Row, label: string, send: (typed: string) => void): Control {
  const id = `control-${++controlsMade}`;
  const note = message();
  note.id = `${id}-message`;
  const attributes = { id, name: row.key, "aria-describedby": note.id };
  const name = h("label", { for: id }, label);
  const element = h("div", { class: "control", title: row.help, "data-key": row.key }, name);

  if (row.choices.length > 0) {
    const input = h("select", attributes, ...row.choices.map((c) => new Option(words(c), c)));
    input.addEventListener("change", () => send(input.value));
    element.append(input, note);
    return { element, message: note, input, show: (value) => (input.value = value ?? "") };
  }

  const input = h("input", { ...attributes, autocomplete: "off", spellcheck: "false" });
  if (row.optional) input.placeholder = "auto";
  const [low, high] = [row.low / row.scale, row.high / row.scale].map((x) => +x.toPrecision(6));
  const step = row.whole ? 1 : 10 ** Math.floor(Math.log10((high - low) / 50));
  const slider = h("input", {
    type: "range",
    min: `${low}`,
    max: `${high}`,
    step: `${step}`,
    "aria-label": `${label}, slider`,
  });
  const submit = (typed: string) =>
    send(/^[-+−\d.e ]*[\d.]$/i.test(typed) ? typed + row.unit : typed);
  input.addEventListener("change", () => submit(input.value.trim()));
  slider.addEventListener("input", () => submit(slider.value));
  element.append(slider, input, h("span", { class: "unit" }, row.unit), note);
  return {
    element,
    message: note,
    input,
    show(value) {
      input.value = value === undefined ? "" : `${+(Number(value) / row.scale).toPrecision(5)}`;
      slider.value = input.value;
    },
  };
}
