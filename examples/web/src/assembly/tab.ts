import create from "@wasm/assembly.js";
import { colours, TimeChart } from "../shell/chart";
import { card, h, message, setText, setWarnings } from "../shell/dom";
import { Library } from "../shell/library";
import { Readouts, shown } from "../shell/readouts";
import { layOut, type Tab } from "../shell/tabs";
import type { Work } from "../shell/work";
import { Bench } from "../systems/bench";
import { Desk } from "../systems/desk";
import "./assembly.css";
import { keysCard } from "./keys";
import { ModeList } from "./modes";
import type { Facts, Worst } from "./types";
import { AssemblyView } from "./view";

// The quarter car reads its road from another file, which the page cannot do.
const examples = import.meta.glob<string>(["../../../assembly/*.toml", "!**/quarter_car.toml"], {
  query: "?raw",
  import: "default",
  eager: true,
});

const { blue, orange, green, purple } = colours;
/** How long the charts look back, in seconds of watching. */
const span = { run: 30, mode: 6 };

export async function start(panel: HTMLElement, work: Work): Promise<Tab> {
  const view = new AssemblyView();
  const [readouts, refusal, warnings] = [
    new Readouts(),
    message(),
    h("div", { class: "warnings" }),
  ];
  const [title, watched] = [h("h2", { "data-name": "Title" }), h("h2")];
  const caveat = h("p", { class: "note" });
  const modes = new ModeList((mode) => {
    if (controls.change({ mode }, refusal)) transport.play(true);
  });
  const extremes = new Readouts();
  const worstCard = card("The worst so far", extremes.element);
  let hasCoils = false;
  let ofFile: string[] = [];

  const bench: Bench<Facts> = new Bench<Facts>(await Library.load(create), {
    name: "assembly",
    columns: ["energy", "dissipated", "supplied", "stress", "gap", "x", "y", "z"],
    labels: { count: "Modes to list" },
    started({ figure, speed, duration, ...facts }, { mode }) {
      hasCoils = figure.coils.length > 0;
      view.build(figure, bench.more);
      modes.show(facts.modes, mode);
      transport.suggest(speed);
      for (const chart of charts)
        chart.span = mode ? span.mode * speed : Math.min(duration || Infinity, span.run * speed);
      const first = figure.bodies[0]?.name ?? `${figure.coils[0]?.name ?? "no coil"}’s end`;
      setText(watched, `Motion of ${first}`);
      setText(
        caveat,
        mode
          ? "A mode has no size of its own. Its stresses and energy are those of the size drawn."
          : "",
      );
      ofFile = facts.warnings.map(({ message }) => message);
    },
  });
  const { controls, history, transport } = bench;

  const chart = (unit: string, scale: number, ...lines: string[][]) =>
    new TimeChart(history, {
      lines: lines.map(([column, colour, label = column]) => ({ column, label, colour, scale })),
      unit,
      span: span.run,
    });
  const charts = [
    chart("mm", 1e3, ["x", orange], ["y", green], ["z", blue]),
    chart("MPa", 1e-6, ["stress", purple, "highest in any coil"]),
    chart("mJ", 1e3, ["energy", green, "held"], ["dissipated", purple, "lost"], ["supplied", blue]),
  ];
  const desk = new Desk(panel, bench, work, {
    label: "The assembly’s file",
    examples,
    first: "valve_spring.toml",
    pages: {
      Motion: [
        h("section", { class: "card" }, watched, charts[0].element),
        card("Shear stress", charts[1].element),
        card("Energy", charts[2].element),
      ],
    },
  });

  view.stage.element.append(transport.overlay.element);
  layOut(panel, {
    view: [view.stage.element, transport.element],
    charts: desk.pages,
    side: [
      h("section", { class: "card" }, title, desk.picker, warnings),
      keysCard(),
      worstCard,
      card("Play", modes.element, refusal, controls.group("count")),
      card("Now", readouts.element, caveat),
    ],
  });
  work.listen(() => setText(title, desk.name));
  desk.begin();

  return {
    frame(now) {
      if (bench.frame(now)) {
        const worst = bench.library.call<Worst | null>("worst");
        worstCard.hidden = !worst || !hasCoils;
        extremes.show({
          "Peak stress": worst && shown(worst.stress / 1e6, "MPa"),
          "Least gap": worst && shown(worst.gap && 1e3 * worst.gap, "mm", 2),
          Turns: worst && ((worst.gap ?? 1) < 0 ? "have touched" : "stay apart"),
        });
        setWarnings(warnings, [
          ...ofFile,
          ...(worst?.warnings ?? []).map(({ message }) => message),
        ]);
        view.scale.include(
          worst?.stress ??
            Math.max(bench.value("stress"), ...history.column("stress", transport.speed)),
        );
        view.move(bench.more);
        readouts.show({
          Stress: hasCoils ? shown(bench.value("stress") / 1e6, "MPa") : null,
          Gap: hasCoils ? shown(1e3 * bench.value("gap"), "mm", 3) : null,
          Energy: shown(1e3 * bench.value("energy"), "mJ"),
          Lost: shown(1e3 * bench.value("dissipated"), "mJ"),
        });
      }
      view.stage.render();
      if (desk.page === "Motion") for (const one of charts) one.draw();
    },
  };
}
