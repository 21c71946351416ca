// The tabs and the frame loop. A tab starts when it is first opened, and stands still while hidden.

import { Address } from "./address";
import { button, h } from "./dom";
import { showFolder } from "./folder-dialog";
import { dismiss } from "./notice";
import { Work } from "./work";

export interface Tab {
  /** Called once an animation frame while the tab shows, with the time in seconds. */
  frame(now: number): void;
}

export interface TabEntry {
  id: string;
  title: string;
  load(): Promise<{ start(panel: HTMLElement, work: Work): Promise<Tab> }>;
}

/** The usual page: a view with its transport, a column of controls, and charts. */
export function layOut(panel: HTMLElement, parts: Record<"view" | "charts" | "side", Node[]>) {
  panel.replaceChildren(
    h("div", { class: "view card" }, ...parts.view),
    h("div", { class: "charts" }, ...parts.charts),
    h("div", { class: "side" }, ...parts.side),
  );
}

/** A browser remembers a script that failed to load, so only a reload fetches it again. */
async function reloadIfReachable(): Promise<void> {
  const reply = await fetch(location.pathname, { method: "HEAD", cache: "no-store" }).catch(
    () => {},
  );
  if (reply?.ok) location.reload();
}

export function showTabs(entries: TabEntry[]): void {
  const address = new Address(entries.map(({ id }) => id));
  const tabs = entries.map((entry, index) => ({
    entry,
    status: "new" as "new" | "started" | "failed",
    running: undefined as Tab | undefined,
    work: new Work(entry.id, entry.title),
    handle: button(entry.title, () => choose(index), { role: "tab", "aria-controls": entry.id }),
    panel: h("div", { id: entry.id, role: "tabpanel", "aria-label": entry.title }),
  }));
  let current = 0;
  tabs.forEach(({ work }, index) => work.listen(() => index === current && showWork()));

  const mine = button("My work", () => showFolder(tabs[current].entry.title, tabs[current].work));
  const undo = button("Undo", () => tabs[current].work.go("undo"));
  const redo = button("Redo", () => tabs[current].work.go("redo"));
  const afresh = button("Start afresh", () =>
    tabs[current].work.open("", undefined, "This tab is back at its defaults."),
  );

  /** Until a tab has started, the address may hold a link that it has yet to open. */
  function showWork() {
    const { attached, kept, steps } = tabs[current].work;
    mine.disabled = !attached;
    undo.disabled = !attached || steps.undo.length === 0;
    redo.disabled = !attached || steps.redo.length === 0;
    afresh.disabled = !attached || kept.state === "";
    if (attached) address.replace(current, kept);
  }

  async function open(index: number) {
    current = index;
    tabs.forEach(({ handle, panel }, i) => {
      handle.setAttribute("aria-selected", `${i === index}`);
      handle.tabIndex = i === index ? 0 : -1;
      panel.hidden = i !== index;
    });
    const tab = tabs[index];
    tab.handle.scrollIntoView({ block: "nearest", inline: "center" });
    showWork();
    if (tab.status === "failed") await reloadIfReachable();
    if (tab.status !== "new") return;
    tab.status = "started";
    tab.panel.append(h("p", { class: "note" }, "Loading…"));
    try {
      tab.running = await (await tab.entry.load()).start(tab.panel, tab.work);
      tab.panel.dataset.ready = "";
    } catch (error) {
      tab.status = "failed";
      reportError(error);
      const why = h("p", { class: "message" }, `This tab cannot start: ${error}`);
      tab.panel.replaceChildren(h("div", {}, why, button("Try again", reloadIfReachable)));
    }
  }

  function choose(index: number) {
    if (index !== current) address.push(index, tabs[index].work.kept);
    dismiss();
    void open(index);
  }

  function followAddress() {
    const { tab, states, line } = address.read();
    dismiss();
    current = tab;
    for (const [index, state] of states) tabs[index].work.open(state, line);
    void open(tab);
  }

  const list = document.querySelector("nav");
  list?.append(...tabs.map(({ handle }) => handle));
  list?.after(h("div", { class: "row" }, mine, undo, redo, afresh));
  list?.addEventListener("keydown", ({ key }) => {
    const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    choose((to + tabs.length) % tabs.length);
    tabs[current].handle.focus();
  });
  document.querySelector("main")?.append(...tabs.map(({ panel }) => panel));
  addEventListener("popstate", followAddress);
  addEventListener("online", () => tabs[current].status === "failed" && reloadIfReachable());
  followAddress();

  requestAnimationFrame(function loop(now) {
    requestAnimationFrame(loop);
    tabs[current].running?.frame(now / 1000);
  });
}
