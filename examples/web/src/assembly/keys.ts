// The keys of an assembly's file, taken from the manual's tables so that the two cannot differ.

import ofFile from "../../../../docs/hooke-assembly.md?raw";
import ofParameters from "../../../../docs/parameters.md?raw";
import { card, fold, h, type Child } from "../shell/dom";

/** The headings of a file, by the titles of their tables of parameters. */
const headings: Record<string, string> = {
  Anchor: "[anchor.NAME]",
  Body: "[body.NAME]",
  Coil: "[coil.NAME]",
  "Coil in an assembly": "[coil.NAME]",
  "Massless spring": "[spring.NAME]",
  Joint: "[joint.NAME]",
  Force: "[force.NAME]",
  Run: "[run]",
};

/** The cells of the first table after a line that begins so, without its header. */
function tableAfter(page: string, start: string): string[][] {
  const table = /(^\|.*\n)+/m.exec(page.slice(page.indexOf(`\n${start}`)))?.[0] ?? "";
  const rows = table.trim().split("\n").slice(2);
  return rows.map((row) =>
    row
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

/** Code stays code, and a link becomes its words. */
function marked(text: string): Child[] {
  const parts = text.replace(/\[([^[\]]*)\]\([^)]*\)/g, "$1").split("`");
  return parts.map((part, i) => (i % 2 ? h("code", {}, part) : part));
}

export function keysCard(): HTMLElement {
  const lists = new Map<string, HTMLElement>();
  const add = (heading: string, keys: string, meaning: string) => {
    const list = lists.get(heading) ?? h("dl");
    lists.set(heading, list);
    list.append(h("dt", {}, ...marked(keys)), h("dd", {}, ...marked(meaning)));
  };
  let under: string[] = [];
  for (const [named, keys, meaning] of tableAfter(ofFile, "| Heading | Key |")) {
    under = named.match(/\[.*?\]/g) ?? under;
    for (const heading of under) if (heading !== "[run]") add(heading, keys, meaning);
  }
  for (const [title, heading] of Object.entries(headings)) {
    for (const [key, unit, usual, valid, , meaning] of tableAfter(ofParameters, `### ${title}\n`)) {
      const choices = valid.startsWith("`") ? `: ${valid}` : "";
      const preset =
        title === "Run" || !usual
          ? ""
          : usual === "required"
            ? "; required"
            : `; by default ${usual}`;
      add(heading, unit ? `${key}, ${unit}` : key, meaning + choices + preset);
    }
  }
  const units = marked('A bare number is SI or radians. A unit needs quotes, as in `"20 cm"`.');
  const folds = [...lists].map(([heading, list]) => fold(heading, list));
  const element = card("Keys", h("p", { class: "note" }, ...units), ...folds);
  element.classList.add("keys");
  return element;
}
