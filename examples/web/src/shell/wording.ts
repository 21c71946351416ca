// The library speaks of keys and SI units. The page speaks of its fields' labels and units.

import type { Row } from "./rows";

export interface Field {
  row: Row;
  label: string;
}

const number = String.raw`-?\d+(?:\.\d+)?(?:e[-+]?\d+)?`;
const names = /(`[a-z_]+`|\b[a-z][a-z_]*\b)/;

/** Gives the numbers that are in a row's SI unit in its field's unit. */
function inUnitOf({ si, unit, scale }: Row, text: string): string {
  if (si === unit) return text;
  const spelt = `${si.replace("^", "\\^")}(?![\\w/^])`;
  const quantity = new RegExp(`((?:${number} (?:to|and at most) )?${number}) ${spelt}`, "g");
  const convert = (value: string) => `${+(Number(value) / scale).toPrecision(5)}`;
  const suffix = unit === "°" ? unit : ` ${unit}`;
  return text
    .replace(quantity, (_, all: string) => all.replace(RegExp(number, "g"), convert) + suffix)
    .replace(RegExp(`(number in|unit must be) ${spelt}(?! or deg)`), `$1 ${unit}`);
}

/** Many keys are everyday words too, and are keys only in backquotes or where a value follows. */
function isKey(word: string, before: string, after: string): boolean {
  if (/^`|_|^(alpha|beta|[dv][xyz])$/.test(word) || after.startsWith(" = ")) return true;
  return /(^|: )$/.test(before) && /^ (is|and|would|must|cannot) /.test(after);
}

/** `blamed` is the key that the library named as the cause, if any. */
export function reword(message: string, fields: Map<string, Field>, blamed = ""): string {
  // What was typed is quoted, and stays as it was.
  const [, key, typed, tail] = /^(\w+)( is '[^]*', but )([^]*)$/.exec(message) ?? [];
  const quoted = fields.get(key);
  const plain = (quoted ? tail : message)
    .replace(/; a bare number is in .*/, "")
    .replace(/ \(\S+° to \S+°\)/, "");

  // Each stretch of the text belongs to the field that was named last.
  let field = quoted ?? fields.get(blamed);
  let [done, stretch] = [quoted ? quoted.label + typed : "", ""];
  const converted = () => (field ? inUnitOf(field.row, stretch) : stretch);
  plain.split(names).forEach((piece, i, pieces) => {
    const named = i % 2 ? fields.get(piece.replaceAll("`", "")) : undefined;
    if (named && isKey(piece, done + stretch, pieces.slice(i + 1, i + 4).join(""))) {
      done += converted();
      done += done === "" ? named.label : `“${named.label}”`;
      [field, stretch] = [named, ""];
    } else {
      stretch += piece;
    }
  });
  return done + converted();
}
