// A system that is written in a file: its examples, its editor, and the pages of its tab.

import { button, card, choice, download, h, message, setText, tell } from "../shell/dom";
import { bytesOf, fileButton } from "../shell/files";
import { LibraryError, refusalOf, type Settings } from "../shell/library";
import { words } from "../shell/rows";
import { fromState, toState, type Work } from "../shell/work";
import type { Bench } from "./bench";
import "./desk.css";
import { Editor } from "./editor";

/** Of a file, in bytes. The address must have room for it. */
const largest = 200_000;

export interface DeskOptions {
  /** Of the editor. */
  label: string;
  /** Their texts, by path. */
  examples: Record<string, string>;
  /** The name of the one to begin with. */
  first: string;
  /** Pages beside the file's, by their titles. The first is the one that shows the motion. */
  pages: Record<string, HTMLElement[]>;
  /** Is called after an edit has been taken. */
  edited?(): void;
  /** The text to save, with whatever the controls have set over it. */
  saved?(text: string): string;
}

export class Desk<Facts> {
  readonly picker: HTMLElement;
  readonly pager: HTMLElement;
  readonly pages: HTMLElement[];
  /** The example or the file from which the text came. */
  private source = "";
  private readonly examples: Map<string, string>;
  private readonly editor: Editor;
  private readonly choices;
  private readonly sheets: Record<string, HTMLElement[]>;
  private readonly note = message();
  private readonly fault = message();
  private readonly label = h("p", { class: "note", "data-name": "Kept" });

  constructor(
    private readonly panel: HTMLElement,
    private readonly bench: Bench<Facts>,
    private readonly work: Work,
    private readonly options: DeskOptions,
  ) {
    const paths = Object.entries(options.examples);
    this.examples = new Map(paths.map(([path, text]) => [path.replace(/.*\//, ""), text]));
    this.editor = new Editor(
      options.label,
      () => this.keep(),
      () => this.submit(),
    );

    const open = fileButton("Open a file…", panel, ([file]) => void this.openFile(file));
    const save = button("Save the file", () => {
      const { text } = this.editor;
      download(
        this.name.replace(/(\.\w+)?$/, (ending) => ending || ".toml"),
        new Blob([options.saved?.(text) ?? text]),
      );
    });
    work.folder.reserved = [...this.examples.keys()];
    work.listen(() => setText(this.label, work.name ? `Kept in My work, as ${work.name}` : ""));
    const row = h(
      "div",
      { class: "row" },
      open.element,
      save,
      h("span", { class: "note" }, "The view follows as you type."),
    );
    const [first, ...others] = Object.entries(options.pages);
    const file = card(options.label, row, this.note, this.editor.element);
    this.sheets = Object.fromEntries([first, ["File", [file]], ...others]);
    this.pages = Object.values(this.sheets).flat();

    const titles = Object.keys(this.sheets).map((title) => [title, title]);
    const names = [...this.examples.keys()].map((name) => [name, words(name.replace(".toml", ""))]);
    this.choices = {
      page: choice("Page", Object.fromEntries(titles), (page) => this.turn(page)),
      example: choice("Example", Object.fromEntries(names), (name) => this.openExample(name)),
    };
    this.pager = this.choices.page.element;
    this.picker = h(
      "div",
      { class: "examples" },
      this.choices.example.element,
      this.label,
      this.fault,
    );
    panel.classList.add("desk");
  }

  get name(): string {
    return this.work.name ?? this.source;
  }

  get page(): string {
    return this.panel.dataset.page ?? "";
  }

  /** Whether the editor holds a text that is not the one that runs. */
  get behind(): boolean {
    return this.editor.text !== this.bench.body;
  }

  /** Call once the tab is laid out. */
  begin(): void {
    this.panel.firstElementChild?.after(this.pager);
    this.bench.changed = () => this.keep();
    this.work.attach((state) => {
      const { file = this.options.first, text, draft, page, ...settings } = fromState(state);
      const body = text ?? this.examples.get(file);
      if (body === undefined) throw new LibraryError(`there is no example '${file}'`, "file");
      this.open(file, body, settings);
      this.turn(page);
      if (draft === undefined) return;
      this.editor.text = draft;
      this.submit();
    });
  }

  /** @throws LibraryError, and then nothing has changed. */
  private open(name: string, text: string, settings: Settings = {}): void {
    requireSmall(text);
    this.bench.open({ ...settings, file: name }, text);
    this.put(name, text);
  }

  private put(name: string, text: string): void {
    [this.source, this.editor.text] = [name, text];
    for (const note of [this.note, this.fault]) setText(note, "");
    this.keep();
  }

  private openExample(name: string): void {
    const open = () => this.open(name, this.examples.get(name) ?? "");
    const untouched = this.editor.text === this.examples.get(this.source);
    this.work.replace(untouched ? "" : "The example has replaced your file.", open);
  }

  private async openFile(file: File): Promise<void> {
    this.turn("File");
    try {
      const decoded = this.bench.library.call<string>("text", {}, await bytesOf(file, largest));
      const text = decoded.replace(/\r\n?/g, "\n"); // As the editor will hold it.
      this.work.replace(`${file.name} has replaced the file.`, () => {
        if (!refusalOf(() => this.open(file.name, text))) return;
        this.put(file.name, text);
        this.submit();
      });
    } catch (error) {
      tell(this.note, (error as Error).message);
    }
  }

  private submit(): void {
    const { bench, editor } = this;
    const error = refusalOf(() => {
      requireSmall(editor.text);
      bench.start({ ...bench.settings, file: this.name }, editor.text);
      this.options.edited?.();
    });
    editor.mark(error?.message.replace("the catalogue command", "the Catalogue page") ?? "");
    setText(this.fault, error ? "The file has a mistake, so this is its last good form." : "");
    this.keep();
  }

  private turn(wanted = ""): void {
    const titles = Object.keys(this.sheets);
    const page = titles.includes(wanted) ? wanted : titles[0];
    this.choices.page.show(page);
    this.panel.dataset.page = page;
    for (const [title, cards] of Object.entries(this.sheets))
      for (const one of cards) one.hidden = title !== page;
    this.keep(false);
  }

  private keep(isStep = true): void {
    const { bench, editor, source: name } = this;
    const example = this.examples.get(name);
    this.choices.example.show(editor.text === example ? name : "");
    const state = {
      ...bench.settings,
      file: name,
      page: this.page,
      ...(bench.body !== example && { text: bench.body }),
      ...(this.behind && editor.text.length <= largest && { draft: editor.text }),
    };
    this.work.keep(toState(state), isStep);
  }
}

function requireSmall(text: string): void {
  if (text.length <= largest) return;
  throw new LibraryError(`The file is over the limit of ${largest / 1e6} MB.`, "file");
}
