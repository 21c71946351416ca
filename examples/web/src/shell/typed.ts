// Between what a field holds and what the library reads.

import { LibraryError } from "./library";
import type { Row } from "./rows";

/** A decimal comma becomes a point, and a bare number takes the field's unit. @throws LibraryError */
export function asSetting(typed: string, { key, unit, choices }: Row): string {
  if (choices.length > 0) return typed;
  const grouped = /^([-+−]?[1-9]\d{0,2}),(\d{3})(?![\d.,]|e[-+−]?\d)/i.exec(typed);
  if (grouped) {
    const [, high, low] = grouped;
    const doubt = `which could mean ${high}.${low} or ${high}${low}; type one of those`;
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
