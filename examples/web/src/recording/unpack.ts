// Opens zips and .xlsx workbooks. What their tables mean is for the library's reader to say.

import { unzipSync, type UnzipFileInfo } from "fflate";
import { largest, mostFiles } from "./limits";
import type { NamedBytes } from "./types";
import { sheetsOf } from "./workbook";

export interface Unpacked {
  /** As in readers/unpacked.hpp. */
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
  const byPath = new Map(entries.map(({ name, bytes }) => [name, bytes]));
  if (!byPath.has("xl/workbook.xml")) return { packing: "archive", entries };
  try {
    return { packing: "workbook", entries: sheetsOf(byPath) };
  } catch (error) {
    throw new Error(`the workbook cannot be read: ${(error as Error).message}`);
  }
}
