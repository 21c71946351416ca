import { MathUtils } from "three";
import { colours, TimeChart } from "../shell/chart";
import { card, fold } from "../shell/dom";
import { Readouts, shown } from "../shell/readouts";
import { layOut, type Tab } from "../shell/tabs";
import type { Work } from "../shell/work";
import { Bench } from "../systems/bench";
import { loadSystems } from "../systems/module";
import { dragStart } from "../systems/drag-start";
import { PathChart } from "../systems/path-chart";
import { hint } from "../systems/scenery";
import { ChainView, travel } from "./view";

/** Frequencies, Hz. */
type Facts = { lowest: number; highest: number; mode: number | null };

const presets = {
  "First mode": { mode: "1" },
  "One mass": { masses: "1" },
  "Highest mode": { masses: "5", mode: "5" },
  Plucked: { masses: "5", pluck: "1" },
  Damped: { damping: "0.5" },
  "A wave": { masses: "40", pluck: "20", k: "30" },
};

export async function start(panel: HTMLElement, work: Work): Promise<Tab> {
  const view = new ChainView();
  const [readouts, frequencies] = [new Readouts(), new Readouts()];
  let reach = 1;

  const bench: Bench<Facts> = new Bench<Facts>(await loadSystems(), {
    name: "chain",
    columns: ["x1", "energy", "dissipated", "drift"],
    labels: { k: "Spring constant", mass: "Mass of each", pluck: "Pluck mass" },
    complete(changes) {
      if (changes.mode) return { pluck: "", ...changes };
      if (changes.pluck) return { mode: "", ...changes };
      const { mode, pluck } = bench.settings;
      const outgrown = Number(changes.masses) < Number(mode ?? pluck);
      return outgrown ? { mode: "", pluck: "", ...changes } : changes;
    },
    started({ lowest, highest, mode }, { masses, amplitude }) {
      // The scale stays as it is under a drag.
      if (!transport.held) reach = Math.abs(Number(amplitude)) || 1;
      view.build(Number(masses));
      frequencies.show({
        Lowest: shown(lowest, "Hz"),
        Highest: shown(highest, "Hz"),
        "This mode": mode === null ? null : shown(mode, "Hz"),
      });
    },
  });
  const { controls, history, transport } = bench;

  dragStart(
    view.stage,
    () => bench,
    () => view.handles,
    ({ object }) => {
      const index = view.handles.findIndex((grip) => grip === object);
      const [from, limit] = [bench.more[index], reach];
      return ({ x }) => ({
        pluck: `${index + 1}`,
        amplitude: MathUtils.clamp(from + (x * limit) / travel, -limit, limit).toPrecision(3),
      });
    },
  );

  const shape = new PathChart({
    description: "The displacement of each mass",
    xLabel: "mass",
    yLabel: "m",
    wholeX: true,
  });
  const trace = new TimeChart(history, {
    lines: [{ column: "x1", label: "displacement", colour: colours.orange }],
    unit: "m",
    span: 10,
  });
  const energy = new TimeChart(history, {
    lines: [
      { column: "energy", label: "in the chain", colour: colours.green },
      { column: "dissipated", label: "lost to damping", colour: colours.purple },
    ],
    unit: "J",
    span: 10,
  });

  view.stage.element.append(transport.overlay.element, hint("Drag a mass to pluck it"));
  panel.classList.add("wide");
  layOut(panel, {
    view: [view.stage.element, transport.element],
    charts: [
      card("Displacement along the chain", shape.element),
      card("The first mass", trace.element),
      card("Energy", energy.element),
    ],
    side: [
      card("Chain", bench.presets(presets), controls.group("masses", "k", "mass", "damping")),
      card(
        "Start",
        controls.group("amplitude", "mode", "pluck"),
        fold("Steps", controls.rest(["duration", "rate", "accuracy"])),
      ),
      card("Now", readouts.element),
      card("Normal modes", frequencies.element),
    ],
  });
  bench.keepIn(work, presets["First mode"]);

  return {
    frame(now) {
      if (bench.frame(now)) {
        const y = [0, ...bench.more, 0];
        view.move(bench.more, reach);
        shape.draw({
          x: y.map((_, i) => i),
          y,
          dots: Array.from(bench.more, (value, i) => [i + 1, value]),
          across: [0, y.length - 1],
          up: [-1.1 * reach, 1.1 * reach],
        });
        readouts.show({
          Energy: shown(bench.value("energy"), "J"),
          Lost: shown(bench.value("dissipated"), "J"),
          Drift: `${(100 * bench.value("drift")).toFixed(3).replace("-", "−")} %`,
        });
      }
      view.stage.render();
      trace.draw();
      energy.draw();
    },
  };
}
