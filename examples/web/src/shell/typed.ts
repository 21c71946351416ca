// Between what a field holds and what the library reads.

import { LibraryError } from "./library";
import type { Row } from "./rows";

/** Of the ways to read a number, the only one in the field's usual range, or else its valid one. */
function onlyReading(readings: string[], row: Row): string | undefined {
  for (const [low, high] of [
    [row.low, row.high],
    [row.least, row.most],
  ]) {
    const fitting = readings.filter((text) => {
      const value = Number(text.replace("−", "-"));
      const si = value * row.scale;
      return si >= low && si <= high && (!row.whole || Number.isInteger(value));
    });
    if (fitting.length > 0) return fitting.length === 1 ? fitting[0] : undefined;
  }
}

/** A decimal comma becomes a point, and a bare number takes the field's unit. @throws LibraryError */
export function asSetting(typed: string, row: Row): string {
  const { key, unit, choices } = row;
  if (choices.length > 0) return typed;
  const grouped = /^([-+−]?[1-9]\d{0,2}),(\d{3})(?![\d.,]|e[-+−]?\d)\s*([^]*)$/i.exec(typed);
  if (grouped) {
    const [, high, low, after] = grouped;
    const readings = [`${high}.${low}`, `${high}${low}`];
    const only = after === "" || after === unit ? onlyReading(readings, row) : undefined;
    if (only) return asSetting(only, row);
    const doubt = `which could mean ${readings.join(" or ")}; type one of those`;
    throw new LibraryError(`${key} is ${high},${low}, ${doubt}`, key);
  }
  const text = typed.replace(/^([-+−]?\d*),(?!\d*[.,])/, "$1.");
  const bare = /^[-+−]?(\d+\.?\d*|\.\d+)(e[-+−]?\d+)?$/i.test(text);
  return bare && unit ? `${text} ${unit}` : text;
}

/** In the field's unit. What was typed comes back whole, and what was computed has five digits. */
export function inField(si: number, { scale, whole }: Row): string {
  const value = +(si / scale).toPrecision(14);
  const typed = whole || +value.toPrecision(10) === value;
  return `${typed ? value : +value.toPrecision(5)}`;
}
