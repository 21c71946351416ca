// The controls of a tab. The library judges each change, and its message appears beside the cause.

import { h, setText, setWarnings, tell } from "./dom";
import { LibraryError, refusalOf, type Settings, type Warning } from "./library";
import { Control, words, type Row } from "./rows";
import { asSetting } from "./typed";
import { reword, type Field } from "./wording";

export class Controls {
  readonly fields = new Map<string, Field>();
  private readonly made = new Map<string, Control>();
  /** What was typed and refused. It stays in its field, marked, until it is mended. */
  private readonly refused = new Map<string, string>();
  private inForce: Settings = {};
  /** Where the last action was refused. */
  private told?: HTMLElement;
  /** The key whose change is being applied. */
  private entering?: string;
  /** The key under which each warning stands, by its code. */
  private homes = new Map<string, string | undefined>();

  /**
   * `apply` starts a run with the changes and calls `show`, or throws a LibraryError and leaves the
   * last run alone. An empty value unsets its key. `labels` replace keys that say too little, and
   * `prefix` tells these fields' names from those of other controls in the tab.
   */
  constructor(
    rows: Row[],
    private readonly apply: (changes: Settings) => void,
    labels: Record<string, string> = {},
    private readonly prefix = "",
  ) {
    for (const row of rows)
      this.fields.set(row.key, { row, label: labels[row.key] ?? words(row.key) });
  }

  /** The controls of these keys, in this order. */
  group(...keys: string[]): HTMLElement {
    return h("div", { class: "controls" }, ...keys.map((key) => this.make(key).element));
  }

  /** The controls that are in no group yet, so that a new row of a table is never left out. */
  rest(except: string[] = []): HTMLElement {
    const keys = [...this.fields.keys()];
    return this.group(...keys.filter((key) => !this.made.has(key) && !except.includes(key)));
  }

  /** @throws Error if no table has the key. */
  field(key: string): Field {
    const field = this.fields.get(key);
    if (!field) throw new Error(`no table has the key ${key}`);
    return field;
  }

  /** Shows the values in force. */
  show(settings: Settings): void {
    this.inForce = settings;
    for (const [key, made] of this.made) if (!this.refused.has(key)) made.show(settings[key]);
  }

  /** Shows only the controls whose key passes. */
  filter(wanted: (key: string) => boolean): void {
    for (const [key, { element }] of this.made) element.hidden = !wanted(key);
    this.forget((key) => !wanted(key));
  }

  /** Disables the controls that have no effect, each with its reason, and enables the others. */
  disable(reasons: Settings): void {
    for (const [key, made] of this.made) made.disable(reasons[key] && this.say(reasons[key]));
    this.forget((key) => key in reasons);
  }

  /** Gives up refused values, as when a preset has replaced them. */
  forget(which: (key: string) => boolean = () => true): void {
    for (const key of this.refused.keys()) if (which(key)) this.accept(key);
  }

  /** Returns whether the library took the changes. */
  change(changes: Settings, beside: HTMLElement): boolean {
    const taken = this.attempt(() => this.apply(changes), beside);
    if (taken) this.forget((key) => key in changes);
    return taken;
  }

  /** If the library refuses the action, says why in `beside`. */
  attempt(action: () => void, beside: HTMLElement): boolean {
    this.hush();
    const error = refusalOf(action);
    if (error) tell((this.told = beside), this.say(error.message, error.key));
    return !error;
  }

  /** The same for an action that rests on the values shown, which waits until none is refused. */
  proceed(action: () => void, beside: HTMLElement): boolean {
    const labels = [...this.refused.keys()].map((key) => `“${this.field(key).label}”`);
    return this.attempt(() => {
      if (labels.length > 0) throw new LibraryError(`Mend ${labels.join(" and ")} first.`, "");
      action();
    }, beside);
  }

  /** A message of the library, in the words and units of these controls. */
  say(message: string, blamed = ""): string {
    return reword(message, this.fields, blamed);
  }

  /**
   * Shows each warning under the field whose change brought it, or else under the one that it is
   * `about`, by its code, whose unit it takes. If neither is in sight, it goes `elsewhere`.
   */
  warn(warnings: Warning[], about: Settings, elsewhere: HTMLElement): void {
    const shows = (key = "") =>
      this.made.get(key)?.element.matches(":not([hidden], details:not([open]) *)");
    const homeOf = (code: string) =>
      [this.homes.has(code) ? this.homes.get(code) : this.entering, about[code]].find(shows);
    this.homes = new Map(warnings.map(({ code }) => [code, homeOf(code)]));
    const textsAt = (key?: string) =>
      warnings
        .filter(({ code }) => this.homes.get(code) === key)
        .map(({ code, message }) => this.say(message, about[code]));
    for (const [key, made] of this.made) setWarnings(made.warnings, textsAt(key));
    setWarnings(elsewhere, textsAt());
  }

  private make(key: string): Control {
    const { row, label } = this.field(key);
    const made = new Control(row, label, this.prefix + key, (typed) => {
      this.hush();
      if (!this.enter(key, typed)) return made.message.scrollIntoView({ block: "nearest" });
      made.warnings.scrollIntoView({ block: "nearest" });
      // A value may have been refused only because of this one.
      for (const [other, waiting] of [...this.refused]) this.enter(other, waiting);
    });
    made.element.addEventListener("keydown", (event) => event.key === "Escape" && this.accept(key));
    this.made.set(key, made);
    return made;
  }

  private enter(key: string, typed: string): boolean {
    const [{ row }, made] = [this.field(key), this.made.get(key)];
    this.entering = key;
    const error = refusalOf(() => this.apply({ [key]: asSetting(typed, row) }));
    this.entering = undefined;
    if (!error || row.choices.length > 0) this.accept(key);
    if (!error || !made) return true;
    setText(made.message, this.say(error.message, error.key));
    if (row.choices.length > 0) {
      this.told = made.message;
    } else {
      this.refused.set(key, typed);
      made.input.ariaInvalid = "true";
    }
    return false;
  }

  /** Puts the value in force back into a field. */
  private accept(key: string): void {
    const made = this.made.get(key);
    this.refused.delete(key);
    made?.show(this.inForce[key]);
    made?.input.removeAttribute("aria-invalid");
    made?.message.replaceChildren();
  }

  private hush(): void {
    this.told?.replaceChildren();
    this.told = undefined;
  }
}
