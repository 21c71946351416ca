// Puts what the controls have set into a mobile's file.

import type { Settings } from "../shell/library";

const heading = /^[ \t]*\[[ \t]*["']?room["']?[ \t]*\].*\n?/m;
const nextHeading = /^[ \t]*\[/m;

const lines = (settings: Settings) =>
  Object.entries(settings)
    .map(([key, value]) => `${key} = ${isNaN(Number(value)) ? `"${value}"` : value}\n`)
    .join("");

/** The text with the room that is in force. `written` is the room that the text describes. */
export function withRoom(text: string, written: Settings, inForce: Settings): string {
  const keys = Object.keys(written).filter((key) => inForce[key] !== written[key]);
  const only = (some: string[]) => Object.fromEntries(some.map((key) => [key, inForce[key]]));
  if (keys.length === 0) return text;
  const whole = text.replace(/\n?$/, "\n");
  const found = heading.exec(whole);
  const start = found ? found.index + found[0].length : 0;
  const end = start + (nextHeading.exec(whole.slice(start))?.index ?? whole.length);
  const [before, table, after] = [whole.slice(0, start), whole.slice(start, end), whole.slice(end)];
  if (found) {
    const replaced = RegExp(`^[ \\t]*["']?(${keys.join("|")})["']?[ \\t]*=.*\\n`, "gm");
    return before + lines(only(keys)) + table.replace(replaced, "") + after;
  }
  // Above the first heading, a room may be given in braces or by dotted keys.
  const top = table.replace(/^[ \t]*["']?room["']?[ \t]*[.=].*\n/gm, "");
  return `${top}${after}\n[room]\n${lines(only(top === table ? keys : Object.keys(written)))}`;
}
