// Opens zips, and parses the XML in a workbook. What they hold is for the library's reader to say.

import { unzipSync, type UnzipFileInfo } from "fflate";
import { SaxesParser } from "saxes";
import { largest, mostFiles } from "./limits";
import type { NamedBytes } from "./types";

export interface Unpacked {
  /** One file of any kind but a zip, the files of a zip or a folder, or the XML of a workbook. */
  packing: "none" | "archive" | "workbook";
  entries: { name: string; bytes: Uint8Array | string }[];
}

const isZip = ({ bytes: [p, k, kind] }: NamedBytes) => p === 0x50 && k === 0x4b && kind <= 5;

function unzip(bytes: Uint8Array, filter: (file: UnzipFileInfo) => boolean) {
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    throw new Error(`the zip is damaged, cut short or locked: ${(error as Error).message}`);
  }
}

/**
 * Each element, before its children: its name, its own text, the names and values of its attributes,
 * and an empty name. A NUL ends each of these. It is empty unless the XML is sound.
 */
function elementsOf(xml: Uint8Array): string {
  const parser = new SaxesParser();
  const words: string[] = [];
  const texts: number[] = []; // The places of the texts of the elements that are open.
  parser.on("opentag", ({ name, attributes }) => {
    texts.push(words.length + 1);
    words.push(name, "", [...Object.entries(attributes).flat(), ""].join("\0"));
  });
  parser.on("closetag", () => texts.pop());
  for (const kind of ["text", "cdata"] as const)
    parser.on(kind, (more) => texts.length && (words[texts[texts.length - 1]] += more));
  try {
    parser.write(new TextDecoder().decode(xml)).close();
    return `${words.join("\0")}\0`;
  } catch {
    return "";
  }
}

/** Several files are taken as an export that has been unzipped. @throws Error */
export function unpack(files: NamedBytes[]): Unpacked {
  if (files.length > 1) return { packing: "archive", entries: files };
  if (!isZip(files[0])) return { packing: "none", entries: files };

  // No file is unzipped to more than its stated size.
  const { bytes } = files[0];
  const listed: UnzipFileInfo[] = [];
  unzip(bytes, (file) => !listed.push(file));
  const size = listed.reduce((sum, file) => sum + file.originalSize, 0);
  if (size > largest) throw new Error(`unzipped, it is over the limit of ${largest / 1e6} MB`);
  if (listed.length > mostFiles) throw new Error(`it holds over the limit of ${mostFiles} files`);

  const entries = Object.entries(unzip(bytes, () => true)).map(([path, bytes]) => ({
    name: path.replaceAll("\\", "/"),
    bytes,
  }));
  if (!entries.some(({ name }) => name === "xl/workbook.xml"))
    return { packing: "archive", entries };
  const xml = entries.filter(({ name }) => /^xl\/.*\.(xml|rels)$/.test(name));
  return {
    packing: "workbook",
    entries: xml.map(({ name, bytes }) => ({ name, bytes: elementsOf(bytes) })),
  };
}
