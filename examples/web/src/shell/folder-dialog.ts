// "My work": the list in which a tab's pieces are opened, renamed and deleted.

import { button, h, showDialog } from "./dom";
import type { Piece } from "./folder";
import type { Work } from "./work";

export function showFolder(title: string, work: Work): void {
  const { folder } = work;
  const list = h("div", { class: "pieces" });
  /** They can be brought back for as long as the list is open. */
  const deleted = new Map<string, Piece>();
  const order = folder.list().map(({ id }) => id);

  function row(id: string): HTMLElement[] {
    const change = (action: () => void) => () => {
      action();
      work.changed();
      element.replaceWith(...row(id));
    };
    const [piece, gone] = [folder.get(id), deleted.get(id)];
    const element = h("div", { class: "row piece" });
    if (piece) {
      const name = h("input", { "aria-label": "Name", value: piece.name, maxlength: "80" });
      name.addEventListener("change", () => {
        folder.rename(id, name.value);
        name.value = folder.get(id)?.name ?? "";
        work.changed();
      });
      const open = () => {
        dialog.close();
        work.openPiece(id);
      };
      const remove = change(() => {
        deleted.set(id, folder.get(id) ?? piece);
        folder.remove(id);
      });
      const time = new Date(piece.time).toLocaleString(undefined, {
        dateStyle: "medium",
        timeStyle: "short",
      });
      const when = h("span", { class: "note" }, id === work.kept.own ? "open now" : time);
      element.append(name, when, button("Open", open), button("Delete", remove));
    } else if (gone) {
      const restore = change(() => folder.put(gone));
      element.append(h("span", {}, `${gone.name} is deleted.`), button("Bring it back", restore));
    }
    return [element];
  }

  list.append(...order.flatMap(row));
  const help = order.length
    ? "This browser keeps whatever you change. Type over a name to rename it."
    : "Nothing yet. Whatever you change in this tab is kept here.";
  const heading = h("h3", {}, `My work: ${title}`);
  const dialog = showDialog("My work", heading, h("p", { class: "note" }, help), list);
}
