// Keeps the recording and its fit through a reload. They are too large for the address.

import { delMany, getMany, set } from "idb-keyval";
import type { Settings } from "../shell/library";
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

const keys = { source: "hooke.1.recording", notes: "hooke.1.fit" };

export class Shelf {
  /** `failed` hears that the browser would not keep something. */
  constructor(private readonly failed: () => void) {}

  async recall(): Promise<[Source?, Notes?]> {
    try {
      return (await getMany([keys.source, keys.notes])) as [Source?, Notes?];
    } catch {
      return [];
    }
  }

  keep(what: { source: Source } | { notes: Notes }): Promise<void> {
    return this.try(() =>
      "source" in what ? set(keys.source, what.source) : set(keys.notes, what.notes),
    );
  }

  clear(): Promise<void> {
    return this.try(() => delMany(Object.values(keys)));
  }

  private async try(action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch {
      this.failed();
    }
  }
}
