// The controls of a tab. The library judges each change, and its message appears beside the cause.

import { h, message, setText } from "./dom";
import { LibraryError, type Settings } from "./library";
import { control, words, type Control, type Row } from "./rows";

export class Controls {
  /** For a refusal that belongs to no control. */
  readonly message = message();
  private readonly made = new Map<string, Control>();

  /**
   * `apply` starts a run with the changes and calls `show`, or throws a LibraryError and leaves the
   * last run alone. An empty value unsets its key. `labels` replace keys that say too little.
   */
  constructor(
    private readonly rows: Row[],
    private readonly apply: (changes: Settings) => void,
    private readonly labels: Record<string, string> = {},
  ) {}

  /** The controls of these keys, in this order. */
  group(...keys: string[]): HTMLElement {
    return h("div", { class: "controls" }, ...keys.map((key) => this.make(key).element));
  }

  /** The controls that are in no group yet, so that a new row of a table is never left out. */
  rest(except: string[] = []): HTMLElement {
    const keys = this.rows.map(({ key }) => key);
    return this.group(...keys.filter((key) => !this.made.has(key) && !except.includes(key)));
  }

  /** Shows the values in force. */
  show(settings: Settings): void {
    for (const [key, made] of this.made) made.show(settings[key]);
  }

  /** Shows only the controls whose key passes. */
  filter(wanted: (key: string) => boolean): void {
    for (const [key, { element }] of this.made) element.hidden = !wanted(key);
  }

  /** Returns whether the library took the changes. */
  change(changes: Settings, beside?: HTMLElement): boolean {
    return this.attempt(() => this.apply(changes), beside);
  }

  /** If the library refuses the action, says why: in `beside`, or at the control that it blames. */
  attempt(action: () => void, beside?: HTMLElement): boolean {
    if (beside) setText(beside, "");
    setText(this.message, "");
    for (const made of this.made.values()) {
      setText(made.message, "");
      made.input.removeAttribute("aria-invalid");
    }
    try {
      action();
      return true;
    } catch (error) {
      if (!(error instanceof LibraryError)) throw error;
      const blamed = this.made.get(error.key);
      const visible = blamed?.element.checkVisibility() ? blamed.message : undefined;
      blamed?.input.setAttribute("aria-invalid", "true");
      setText(beside ?? visible ?? this.message, error.message);
      return false;
    }
  }

  private make(key: string): Control {
    const row = this.rows.find((candidate) => candidate.key === key);
    if (!row) throw new Error(`no table has the key ${key}`);
    const made: Control = control(row, this.labels[key] ?? words(key), (typed) =>
      this.change({ [key]: typed }, made.message),
    );
    this.made.set(key, made);
    return made;
  }
}
