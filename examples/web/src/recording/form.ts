// Controls whose values are only checked when they are typed, and are used later by a worker.

import { Controls } from "../shell/controls";
import type { Library, Settings } from "../shell/library";
import type { Row } from "../shell/rows";

export class Form {
  readonly controls: Controls;
  /** Those that were given, in SI. */
  settings: Settings = {};

  /** `library` is the phone's module, and `changed` hears of the keys that the user changes. */
  constructor(
    private readonly library: Library,
    rows: Row[],
    labels: Record<string, string>,
    changed: (keys: string[]) => void,
  ) {
    const optional = rows.map((row) => ({ ...row, optional: true }));
    const apply = (changes: Settings) => {
      this.set({ ...this.settings, ...changes });
      changed(Object.keys(changes));
    };
    this.controls = new Controls(optional, apply, labels, "fit_");
  }

  /** @throws LibraryError */
  set(settings: Settings): void {
    const given = Object.entries(settings).filter(([, value]) => value !== "");
    const all = this.library.call<{ settings: Settings }>("fit.check", Object.fromEntries(given));
    this.settings = Object.fromEntries(given.map(([key]) => [key, all.settings[key]]));
    this.controls.show(this.settings);
  }
}
