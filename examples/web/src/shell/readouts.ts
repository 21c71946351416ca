import { h, setText } from "./dom";

/** A number to so many significant digits, with its unit. */
export function shown(value: number | null, unit = "", digits = 4): string {
  if (value === null) return "–";
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-4 || size >= 1e7)
      ? value.toExponential(size < 1 ? 1 : digits - 1).replace("+", "")
      : size >= 10 ** digits
        ? value.toFixed(0)
        : value.toPrecision(digits);
  return text.replaceAll("-", "−") + (unit === "" || unit === "°" ? unit : ` ${unit}`);
}

/** A value to the second digit of its standard uncertainty. */
export function withSigma([value, sigma]: [number, number | null], unit = "", scale = 1): string {
  if (!sigma) return shown(value / scale, unit);
  const decimals = Math.min(Math.max(1 - Math.floor(Math.log10(sigma / scale)), 0), 12);
  const both = [value, sigma].map((one) => (one / scale).toFixed(decimals)).join(" ± ");
  return `${both.replace("-", "−")} ${unit}`.trim();
}

/** A list of named values. */
export class Readouts {
  readonly element = h("dl", { class: "readouts" });
  private readonly cells = new Map<string, { row: HTMLElement; value: HTMLElement }>();

  /** Adds the names that are new, and hides those whose value is null. */
  show(values: Record<string, string | null>): void {
    for (const [name, text] of Object.entries(values)) {
      let cell = this.cells.get(name);
      if (!cell) {
        const value = h("dd", { "data-name": name });
        cell = { row: h("div", {}, h("dt", {}, name), value), value };
        this.cells.set(name, cell);
        this.element.append(cell.row);
      }
      cell.row.hidden = text === null;
      setText(cell.value, text ?? "");
    }
  }
}
