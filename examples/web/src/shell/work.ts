// What has been done in one tab. Its state is a query string, which is stored, shown in the address
// and can be undone. The empty state is the tab as it first opens.

import { button } from "./dom";
import { LibraryError, refusalOf, type Settings } from "./library";
import { dismiss, notify } from "./notice";
import { recall, store } from "./storage";

const mostSteps = 30;
/** Changes of the same keys that come closer together than this are one step, ms. */
const oneGesture = 1500;

/** `line` names the work that a state belongs to: a link that is opened begins a new one. */
export type Kept = { state: string; line: string };

const newLine = () => Math.random().toString(36).slice(2);

export const toState = (settings: Settings) =>
  `${new URLSearchParams({ version: "1", ...settings })}`;

/** @throws LibraryError */
export function fromState(state: string): Settings {
  const { version = "1", ...settings } = Object.fromEntries(new URLSearchParams(state));
  if (version === "1") return settings;
  throw new LibraryError(`its version is ${version}, but this page reads version 1`, "version");
}

function changedKeys(from: string, to: string): string[] {
  const [a, b] = [new URLSearchParams(from), new URLSearchParams(to)];
  return [...a.keys(), ...b.keys()].filter((key) => a.get(key) !== b.get(key));
}

export class Work {
  kept: Kept;
  readonly steps: { undo: string[]; redo: string[] };
  /** As the tab last reported it, which it does for the empty state too. */
  private reported = "";
  private last = { keys: [] as string[], time: -Infinity };
  private restore?: (state: string) => void;
  private restoring = false;
  /** Is set during a replacement, which is one step however many changes it makes. */
  private whole?: { stepped: boolean };
  /** A link that came before the tab had started. */
  private waiting?: Kept;

  constructor(
    private readonly id: string,
    private readonly changed: () => void,
  ) {
    const stored = recall<Kept>("sessionStorage", id) ?? recall<Kept>("localStorage", id);
    this.kept = stored ?? { state: "", line: newLine() };
    this.steps = recall("sessionStorage", `${id}.steps`) ?? { undo: [], redo: [] };
  }

  get attached(): boolean {
    return this.restore !== undefined;
  }

  /** Call once the tab is built. `restore` shows a state, or throws a LibraryError. */
  attach(restore: (state: string) => void): void {
    this.restore = restore;
    if (!this.show(this.kept.state, "The stored work")) this.show("");
    if (this.waiting) this.open(this.waiting.state, this.waiting.line);
    this.save();
  }

  /** The tab calls this after each change. One that only changes the view is no step to undo. */
  keep(state: string, isStep = true): void {
    const keys = changedKeys(this.reported, state);
    this.reported = state;
    if (this.restoring || keys.length === 0) return;
    if (isStep) {
      const time = performance.now();
      const same = keys.every((key) => this.last.keys.includes(key));
      if (this.whole || !same || time - this.last.time > oneGesture) this.step(this.kept.state);
      this.last = { keys, time };
    }
    this.kept.state = state;
    this.save();
  }

  /** Does something that replaces work, and offers to undo it with these words, if there are any. */
  replace(what: string, action: () => void): void {
    const [before, whole] = [this.kept.state, { stepped: false }];
    this.whole = whole;
    try {
      action();
    } finally {
      this.whole = undefined;
      this.last.time = -Infinity;
    }
    if (what && before && whole.stepped)
      notify(
        `${what} `,
        button("Undo that", () => this.go("undo")),
      );
  }

  /** Opens a link. One from the history that belongs to this work is older, and is passed over. */
  open(state: string, line = newLine(), what = "The link has replaced your work."): void {
    if (line === this.kept.line) return;
    if (!this.attached) return void (this.waiting = { state, line });
    const before = { state: this.kept.state, reported: this.reported };
    this.replace(what, () => {
      if (!this.show(state, "The link")) return;
      if (state !== "") this.kept.line = line;
      if (this.reported !== before.reported) this.step(before.state);
    });
    this.save();
  }

  go(way: "undo" | "redo"): void {
    const [state, present] = [this.steps[way].pop(), this.kept.state];
    if (state === undefined) return;
    dismiss();
    this.last.time = -Infinity;
    if (this.show(state)) this.steps[way === "undo" ? "redo" : "undo"].push(present);
    this.save();
  }

  private step(state: string): void {
    if (this.whole?.stepped) return;
    if (this.whole) this.whole.stepped = true;
    dismiss();
    const { undo, redo } = this.steps;
    if (undo.push(state) > mostSteps) undo.shift();
    redo.length = 0;
  }

  private show(state: string, source = "That state"): boolean {
    this.restoring = true;
    const error = refusalOf(() => this.restore?.(state));
    this.restoring = false;
    if (error) notify(`${source} cannot be opened: ${error.message}`);
    else this.kept.state = state && this.reported;
    return !error;
  }

  private save(): void {
    store("sessionStorage", this.id, this.kept);
    store("localStorage", this.id, this.kept);
    store("sessionStorage", `${this.id}.steps`, this.steps);
    this.changed();
  }
}
