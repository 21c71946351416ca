import { colours, TimeChart } from "../shell/chart";
import { button, card, choice, fold, h, setText } from "../shell/dom";
import type { Warning } from "../shell/library";
import { Readouts, shown } from "../shell/readouts";
import { words } from "../shell/rows";
import { layOut, type Tab } from "../shell/tabs";
import { Bench, loadSystems } from "../systems/bench";
import { hint } from "../systems/scenery";
import { Editor } from "./editor";
import "./mobile.css";
import type { Part } from "./parts";
import { Pusher } from "./push";
import { MobileView } from "./view";

type Facts = { title: string; parts: Part[]; warnings: Warning[] };

const files = import.meta.glob<string>("../../../mobile/*.toml", {
  query: "?raw",
  import: "default",
  eager: true,
});
const examples = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [path.replace(/.*\//, ""), text]),
);

const degrees = 180 / Math.PI;
const gustKeys = ["draught", "intensity", "eddy_size", "seed"];

export async function start(panel: HTMLElement): Promise<Tab> {
  const library = await loadSystems();
  const view = new MobileView();
  const readouts = new Readouts();
  const title = h("h2", { "data-name": "Title" });
  const warnings = h("div");
  const sheet = h("pre", { class: "sheet", tabindex: "0" });
  const writeSheet = () => setText(sheet, library.call<string>("sheet"));

  const bench = new Bench<Facts>(library, {
    name: "mobile",
    columns: ["kinetic", "energy", "air", "turn", "tip", "load"],
    labels: { intensity: "Gusts", level: "Arms level", push: "Push the lowest" },
    started(facts, { air }) {
      view.build(facts.parts);
      pusher.list(facts.parts);
      controls.filter((key) => air === "room" || !gustKeys.includes(key));
      setText(title, facts.title);
      warnings.replaceChildren(
        ...facts.warnings.map(({ message }) => h("p", { class: "warning" }, message)),
      );
      writeSheet();
    },
  });
  const { controls, history, transport } = bench;
  const pusher = new Pusher(view, (blow) => bench.disturb("push", blow));

  // A file's own [room] would be hidden by the controls' settings, so a new text drops them.
  const editor: Editor = new Editor((text) =>
    controls.attempt(() => bench.start({ file: bench.settings.file }, text), editor.message),
  );
  const names = Object.keys(examples).map((file) => [file, words(file.replace(".toml", ""))]);
  const picker = choice("Example", Object.fromEntries(names), open);
  function open(file: string) {
    picker.show(file);
    editor.open(file, examples[file]);
    controls.attempt(() => bench.start({ file }, examples[file]));
  }

  const chart = (unit: string, scale: number, ...lines: [string, string, string][]) => {
    const made = new TimeChart(history, {
      lines: lines.map(([column, label, colour]) => ({ column, label, colour, scale })),
      unit,
      span: 30,
    });
    made.include = [0];
    return made;
  };
  const charts = {
    Speeds: chart(
      "cm/s",
      100,
      ["air", "air", colours.blue],
      ["tip", "fastest tip", colours.orange],
    ),
    Turning: chart("°/s", degrees, ["turn", "top arm", colours.purple]),
    Energy: chart(
      "µJ",
      1e6,
      ["kinetic", "kinetic", colours.orange],
      ["energy", "all, above rest", colours.green],
    ),
  };

  const update = h("div", { class: "row" }, button("Add the worst loads so far", writeSheet));
  const pages: Record<string, HTMLElement[]> = {
    motion: Object.entries(charts).map(([name, { element }]) => card(name, element)),
    file: [card("The mobile’s file", editor.element)],
    sheet: [card("The builder’s sheet", sheet, update)],
  };
  const pager = choice("Page", { motion: "Motion", file: "File", sheet: "Builder’s sheet" }, turn);
  function turn(page: string) {
    pager.show(page);
    panel.dataset.page = page;
    for (const [name, cards] of Object.entries(pages))
      for (const one of cards) one.hidden = name !== page;
  }

  const caption = hint("Drag from a piece and let go to push it");
  view.stage.element.append(transport.overlay.element, caption);
  layOut(panel, {
    view: [view.stage.element, transport.element],
    charts: Object.values(pages).flat(),
    side: [
      h("section", { class: "card" }, title, picker.element, warnings, controls.message),
      card("Push a piece", pusher.element, fold("Start", controls.group("push", "swing", "level"))),
      card("Air", controls.group("air", ...gustKeys), fold("The room", controls.rest())),
      card("Now", readouts.element),
    ],
  });
  panel.firstElementChild?.after(pager.element);
  turn("motion");
  open(Object.keys(examples)[0]);

  return {
    frame(now) {
      if (bench.frame(now)) {
        library.call("air", {}, new Uint8Array(view.probes.buffer));
        view.move(bench.more, library.numbers());
        pusher.draw();
        readouts.show({
          "Air speed": shown(100 * bench.value("air"), "cm/s", 3),
          "Top turn": shown(degrees * bench.value("turn"), "°/s", 3),
          "Tip speed": shown(100 * bench.value("tip"), "cm/s", 3),
          Ceiling: shown(bench.value("load"), "N"),
          Energy: shown(1e6 * bench.value("energy"), "µJ", 3),
        });
      }
      view.stage.render();
      if (!pages.motion[0].hidden) for (const one of Object.values(charts)) one.draw();
    },
  };
}
