// The tabs and the frame loop. A tab starts when it is first opened, and stands still while hidden.

import { button, h } from "./dom";

export interface Tab {
  /** Called once an animation frame while the tab shows, with the time in seconds. */
  frame(now: number): void;
}

export interface TabEntry {
  id: string;
  title: string;
  load(): Promise<{ start(panel: HTMLElement): Promise<Tab> }>;
}

/** The usual page: a view with its transport, charts, and a column of controls. */
export function layOut(panel: HTMLElement, parts: Record<"view" | "charts" | "side", Node[]>) {
  panel.replaceChildren(
    h("div", { class: "view card" }, ...parts.view),
    h("div", { class: "charts" }, ...parts.charts),
    h("div", { class: "side" }, ...parts.side),
  );
}

export function showTabs(entries: TabEntry[]): void {
  const tabs = entries.map((entry, index) => ({
    entry,
    started: false,
    running: undefined as Tab | undefined,
    handle: button(entry.title, () => choose(index), { role: "tab", "aria-controls": entry.id }),
    panel: h("div", { id: entry.id, role: "tabpanel", "aria-label": entry.title }),
  }));
  let current = 0;

  async function open(index: number) {
    current = index;
    tabs.forEach(({ handle, panel }, i) => {
      handle.setAttribute("aria-selected", `${i === index}`);
      handle.tabIndex = i === index ? 0 : -1;
      panel.hidden = i !== index;
    });
    const tab = tabs[index];
    tab.handle.scrollIntoView({ block: "nearest", inline: "center" });
    if (tab.started) return;
    tab.started = true;
    tab.panel.append(h("p", { class: "note" }, "Loading…"));
    try {
      tab.running = await (await tab.entry.load()).start(tab.panel);
      tab.panel.dataset.ready = "";
    } catch (error) {
      tab.panel.replaceChildren(h("p", { class: "message" }, `This tab cannot start: ${error}`));
      throw error;
    }
  }

  function choose(index: number) {
    const fragment = index === 0 ? "" : `#${entries[index].id}`;
    history.replaceState(null, "", location.pathname + location.search + fragment);
    void open(index);
  }

  function followAddress() {
    const named = entries.findIndex(({ id }) => location.hash === `#${id}`);
    void open(Math.max(named, 0));
  }

  const list = document.querySelector("nav");
  list?.append(...tabs.map(({ handle }) => handle));
  list?.addEventListener("keydown", ({ key }) => {
    const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    choose((to + tabs.length) % tabs.length);
    tabs[current].handle.focus();
  });
  document.querySelector("main")?.append(...tabs.map(({ panel }) => panel));
  addEventListener("hashchange", followAddress);
  followAddress();

  requestAnimationFrame(function loop(now) {
    requestAnimationFrame(loop);
    tabs[current].running?.frame(now / 1000);
  });
}
