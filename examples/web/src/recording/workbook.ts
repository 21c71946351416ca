// The sheets of an unzipped .xlsx workbook as text with tabs. This gives what readers/xlsx.cpp does,
// whose XML library has no build for the browser.

import { SaxesParser } from "saxes";
import { largest } from "./limits";

type Attributes = Record<string, string>;
/** Hears of an element when it closes, with its own text and the names of those around it. */
type Visitor = (name: string, attributes: Attributes, text: string, within: string[]) => void;

const mostColumns = 1000;

/** Without its namespace prefix, which some writers use. */
const local = (name: string) => name.slice(name.indexOf(":") + 1);

function walk(xml: Uint8Array | undefined, visit: Visitor): void {
  if (!xml) return;
  const parser = new SaxesParser();
  const within: string[] = [];
  let text = "";
  parser.on("opentag", ({ name }) => {
    within.push(local(name));
    text = "";
  });
  for (const kind of ["text", "cdata"] as const) parser.on(kind, (more) => (text += more));
  parser.on("closetag", ({ name, attributes }) => {
    within.pop();
    visit(local(name), attributes, text, within);
  });
  parser.write(new TextDecoder().decode(xml)).close();
}

/** A string is one piece, or runs in different styles. Hints on how to say it are left out. */
const isPiece = (name: string, within: string[]) => name === "t" && !within.includes("rPh");

function sharedStrings(xml?: Uint8Array): string[] {
  const strings = [""];
  walk(xml, (name, _, text, within) => {
    if (isPiece(name, within)) strings[strings.length - 1] += text;
    if (name === "si") strings.push("");
  });
  return strings.slice(0, -1);
}

/** From 1: `AB7` is in column 28. 0 if there is no reference. */
function columnOf(reference = ""): number {
  const letters = [...reference.replace(/[^A-Z]/g, "")];
  return letters.reduce((column, letter) => 26 * column + letter.charCodeAt(0) - 64, 0);
}

/** Each row is on the line of its number. `spend` hears how many characters are about to be made. */
function sheetText(xml: Uint8Array, shared: string[], spend: (size: number) => void): string {
  let [sheet, line, value] = ["", "", ""];
  let [row, column, tabs] = [0, 0, 0];
  walk(xml, (name, { r, t }, text, within) => {
    if (name === "v" || isPiece(name, within)) value += text;
    if (name === "c") {
      column = Math.max(column + 1, columnOf(r));
      const cell = value && (t === "s" ? shared[+value] : t === "b" ? `${value === "1"}` : value);
      value = "";
      if (cell === undefined) throw new Error("a cell's text is missing");
      if (cell === "") return;
      if (column > mostColumns) throw new Error(`it has more than ${mostColumns} columns`);
      spend(column - tabs + cell.length);
      line += "\t".repeat(column - 1 - tabs) + cell.replace(/[\t\r\n]/g, " ");
      tabs = column - 1;
    } else if (name === "row" && within.at(-1) === "sheetData") {
      const skipped = Math.max(Number(r) - row - 1 || 0, 0);
      spend(skipped);
      sheet += `${"\n".repeat(skipped)}${line}\n`;
      [row, line, column, tabs] = [row + skipped + 1, "", 0, 0];
    }
  });
  return sheet;
}

/** `files` are by their paths in the zip. @throws Error */
export function sheetsOf(files: Map<string, Uint8Array>): { name: string; bytes: string }[] {
  const shared = sharedStrings(files.get("xl/sharedStrings.xml"));
  const paths = new Map<string, string>();
  walk(files.get("xl/_rels/workbook.xml.rels"), (_, { Id, Target = "" }) =>
    paths.set(Id, decodeURI(new URL(Target, "file:///xl/").pathname.slice(1))),
  );
  let room = largest;
  const spend = (size: number) => {
    if ((room -= size) < 0) throw new Error(`its cells are over the limit of ${largest / 1e6} MB`);
  };
  const sheets: { name: string; bytes: string }[] = [];
  walk(files.get("xl/workbook.xml"), (name, attributes) => {
    const id = Object.entries(attributes).find(([key]) => local(key) === "id")?.[1];
    const xml = name === "sheet" && files.get(paths.get(id ?? "") ?? "");
    if (!xml) return;
    spend(xml.length / 2); // Many sheets may name the same file.
    sheets.push({ name: attributes.name, bytes: sheetText(xml, shared, spend) });
  });
  return sheets;
}
