// Keeps recordings and their fits through a reload. They are too large for the address. Each browser
// tab has its own, and a new one begins with the latest.

import { delMany, getMany, keys, setMany } from "idb-keyval";
import type { Settings } from "../shell/library";
import { newId, recall, store } from "../shell/storage";
import type { Fitted } from "./fitting";
import type { NamedBytes } from "./types";

/** An export, and how to read it. */
export interface Source {
  files: NamedBytes[];
  reading: Settings;
}

export interface Notes {
  known: Settings;
  fitted?: Fitted;
}

/** Other browser tabs may show the older ones. */
const mostKept = 5;

/** Version 0.1 kept one recording, with no id. */
const keysOf = (id: string) =>
  ["recording", "fit"].map((what) => `hooke.1.${what}${id && `.${id}`}`);

export class Shelf {
  private id =
    recall<string>("sessionStorage", "recording") ??
    recall<string>("localStorage", "recording") ??
    "";
  /** The files that are kept under that id. */
  private files?: NamedBytes[];
  private queue = Promise.resolve();

  /** `failed` hears that the browser would not keep something. */
  constructor(private readonly failed: () => void) {}

  async recall(): Promise<[Source?, Notes?]> {
    try {
      const [source, notes] = (await getMany(keysOf(this.id))) as [
        Source?,
        (Notes & Partial<Source>)?,
      ];
      if (!source) return [];
      this.files ??= source.files;
      store("sessionStorage", "recording", this.id);
      return [{ ...source, reading: notes?.reading ?? source.reading }, notes];
    } catch {
      return [];
    }
  }

  /** The files are written only once. What is said of them is written together, beside them. */
  keep(source: Source, notes: Notes): Promise<void> {
    const isNew = source.files !== this.files;
    if (isNew) this.turnTo(`${Date.now()}-${newId()}`, source.files);
    const [ofFiles, ofNotes] = keysOf(this.id);
    return this.try(async () => {
      const kept = (await keys<string>())
        .filter((key) => key.startsWith("hooke.1.recording"))
        .sort();
      const entries: [string, unknown][] = [[ofNotes, { ...notes, reading: source.reading }]];
      if (!kept.includes(ofFiles)) entries.push([ofFiles, source]);
      await setMany(entries);
      const old = isNew ? kept.slice(0, 1 - mostKept) : [];
      await delMany(old.flatMap((key) => [key, key.replace("recording", "fit")]));
    });
  }

  clear(): Promise<void> {
    const gone = keysOf(this.id);
    this.turnTo("none");
    return this.try(() => delMany(gone));
  }

  private turnTo(id: string, files?: NamedBytes[]): void {
    [this.id, this.files] = [id, files];
    for (const shelf of ["sessionStorage", "localStorage"] as const) store(shelf, "recording", id);
  }

  /** One at a time, in order. */
  private try(action: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(action).catch(() => this.failed()));
  }
}
