import { colours, TimeChart } from "../shell/chart";
import { card, fold, h, setText, setWarnings } from "../shell/dom";
import type { Settings, Warning } from "../shell/library";
import { Readouts, shown } from "../shell/readouts";
import { layOut, type Tab } from "../shell/tabs";
import type { Work } from "../shell/work";
import { Bench } from "../systems/bench";
import { Desk } from "../systems/desk";
import { loadSystems } from "../systems/module";
import { hint } from "../systems/scenery";
import "./mobile.css";
import type { Part } from "./parts";
import { Pusher } from "./push";
import { withRoom } from "./room";
import { Sheet } from "./sheet";
import { MobileView } from "./view";

/** `room` is as the file has it, before the controls. */
type Facts = { title: string; parts: Part[]; room: Settings; warnings: Warning[] };

const examples = import.meta.glob<string>("../../../mobile/*.toml", {
  query: "?raw",
  import: "default",
  eager: true,
});

const degrees = 180 / Math.PI;
const gustKeys = ["draught", "intensity", "eddy_size", "seed"];

export async function start(panel: HTMLElement, work: Work): Promise<Tab> {
  const library = await loadSystems();
  const view = new MobileView();
  const readouts = new Readouts();
  const title = h("h2", { "data-name": "Title" });
  const warnings = h("div", { class: "warnings" });
  const catalogue = h("pre", { class: "sheet", tabindex: "0" });
  const sheet = new Sheet(
    () => library.call("sheet"),
    () => bench.value("t"),
  );
  /** The rooms that the last two files described. */
  let rooms: Settings[] = [];

  const bench: Bench<Facts> = new Bench<Facts>(library, {
    name: "mobile",
    columns: ["kinetic", "energy", "air", "turn", "tip", "load"],
    labels: { intensity: "Gusts", level: "Arms level", push: "Push the lowest" },
    started(facts, { air }) {
      view.build(facts.parts);
      pusher.list(facts.parts);
      controls.filter((key) => air === "room" || !gustKeys.includes(key));
      const noAir = "there is no air";
      controls.disable(air === "vacuum" ? { air_density: noAir, viscosity: noAir } : {});
      rooms = [rooms.at(-1) ?? facts.room, facts.room];
      setText(catalogue, library.call<string>("catalogue"));
      setText(title, facts.title);
      setWarnings(
        warnings,
        facts.warnings.map(({ message }) => message),
      );
      sheet.write();
    },
  });
  const { controls, history, transport } = bench;
  const pusher = new Pusher(view, (blow, beside) => bench.disturb("push", blow, beside));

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

  const desk: Desk<Facts> = new Desk(panel, bench, work, {
    label: "The mobile’s file",
    examples,
    first: "cascade.toml",
    pages: {
      Motion: Object.entries(charts).map(([name, { element }]) => card(name, element)),
      "Builder’s sheet": [sheet.element],
      Catalogue: [card("What a file can name", catalogue)],
    },
    saved: (text) => withRoom(text, rooms[1], bench.inForce),
    // A control stands over the file, until that very key of the file's [room] is edited.
    edited() {
      const [before, now] = rooms;
      const kept = Object.entries(bench.settings).filter(([key]) => before[key] === now[key]);
      if (kept.length < Object.keys(bench.settings).length) bench.start(Object.fromEntries(kept));
    },
  });

  const caption = hint("Drag from a piece and let go to push it");
  view.stage.element.append(transport.overlay.element, caption);
  layOut(panel, {
    view: [view.stage.element, transport.element],
    charts: desk.pages,
    side: [
      h("section", { class: "card" }, title, desk.picker, warnings),
      card("Push a piece", pusher.element, fold("Start", controls.group("push", "swing", "level"))),
      card("Air", controls.group("air", ...gustKeys), fold("The room", controls.rest())),
      card("Now", readouts.element),
    ],
  });
  desk.begin();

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
      sheet.check(desk.behind);
      if (desk.page === "Motion") for (const one of Object.values(charts)) one.draw();
    },
  };
}
