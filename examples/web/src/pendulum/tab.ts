import { MathUtils } from "three";
import { colours, TimeChart } from "../shell/chart";
import { card, h } from "../shell/dom";
import type { Settings } from "../shell/library";
import { Readouts, shown } from "../shell/readouts";
import { layOut, type Tab } from "../shell/tabs";
import type { Work } from "../shell/work";
import { Bench } from "../systems/bench";
import { loadSystems } from "../systems/module";
import { dragStart } from "../systems/drag-start";
import { extent, PathChart } from "../systems/path-chart";
import { hint, vector } from "../systems/scenery";
import { PendulumView } from "./view";

const presets = {
  Rosette: { angle: "50°" },
  Planar: { mode: "planar", angle: "50°" },
  Conical: { mode: "conical", angle: "40°" },
  Foucault: { mode: "foucault", rotation_rate: "0.05" },
  Panthéon: { mode: "foucault", length: "67", mass: "28", angle: "3°" },
  "Slack string": { line: "string", angle: "120°", speed: "1" },
};

export async function start(panel: HTMLElement, work: Work): Promise<Tab> {
  const view = new PendulumView();
  const readouts = new Readouts();
  const slack = h("div", { class: "slack" }, "SLACK");
  let rig: Settings = {};
  let period = 0;
  let highest = -1;

  const bench = new Bench<{ period: number }>(await loadSystems(), {
    name: "pendulum",
    columns: ["x", "y", "z", "speed", "energy", "Lz", "tension", "slack", "dissipated", "total"],
    labels: { azimuth: "Direction", speed: "Sideways speed", rotation_rate: "Earth’s rotation" },
    complete: (changes) => (changes.mode ? { speed: "", ...changes } : changes),
    started(facts, settings) {
      [rig, period, highest] = [settings, facts.period, -1];
      controls.filter((key) =>
        ["latitude", "rotation_rate"].includes(key) ? rig.mode === "foucault" : true,
      );
      const launched = rig.mode === "free" || rig.mode === "foucault";
      controls.disable(launched ? {} : { speed: `the ${rig.mode} mode sets its own` });
      // The turning Earth changes the angular momentum.
      conserved.element.hidden = rig.mode === "foucault";
      energyAlone.element.hidden = !conserved.element.hidden;
    },
  });
  const { controls, history, transport } = bench;

  dragStart(
    view.stage,
    () => bench,
    () => [view.handle],
    () => {
      const from = view.bob.position.clone();
      return (shift) => {
        const { x, y, z } = view.onSphere(shift.add(from), from);
        const inDegrees = (angle: number) => `${MathUtils.radToDeg(angle).toFixed(1)}°`;
        return {
          angle: inDegrees(Math.atan2(Math.hypot(x, y), -z)),
          azimuth: inDegrees(Math.atan2(y, x)),
        };
      };
    },
  );

  const rosette = new PathChart({
    description: "The path of the bob, seen from above",
    xLabel: "east, m",
    yLabel: "north, m",
    square: true,
    fading: true,
  });
  const energy = {
    column: "total",
    label: "energy + losses",
    colour: colours.green,
  };
  const energyAlone = new TimeChart(history, { lines: [energy], unit: "J", span: 20 });
  const conserved = new TimeChart(history, {
    lines: [
      energy,
      { column: "Lz", label: "angular momentum", colour: colours.purple, right: true },
    ],
    unit: "J",
    rightUnit: "kg m²/s",
    span: 20,
  });
  const tension = new TimeChart(history, {
    lines: [{ column: "tension", label: "tension", colour: colours.blue }],
    unit: "N",
    span: 20,
  });
  tension.include = [0];

  view.stage.element.append(transport.overlay.element, slack, hint("Drag the bob, and let it go"));
  panel.className = "tall";
  layOut(panel, {
    view: [view.stage.element, transport.element],
    charts: [
      card("From above", rosette.element),
      card("What is conserved", conserved.element, energyAlone.element),
      card("The line", tension.element),
    ],
    side: [
      card("Start", bench.presets(presets), controls.group("mode", "angle", "azimuth", "speed")),
      card("Pendulum", controls.group("line"), controls.rest()),
      card("Now", readouts.element),
    ],
  });
  bench.keepIn(work, presets.Rosette);

  function show() {
    const length = Number(rig.length);
    const bob = vector(bench.value("x"), bench.value("y"), bench.value("z"));
    const [x, y] = [history.column("x"), history.column("y")];
    const radius = extent(x.map((east, i) => Math.hypot(east, y[i])))[1];
    highest = Math.max(highest, bob.z / length);
    if (!transport.held) view.frame(highest > -0.55);
    view.move(bob.clone().divideScalar(length), rig.line === "string", history, length);
    const both: [number, number] = [-radius, radius];
    rosette.draw({ x, y, dots: [[bob.x, bob.y]], across: both, up: both });
    // The room above keeps the two level lines apart.
    conserved.include = energyAlone.include = [0, 1.5 * bench.value("total")];
    slack.hidden = bench.value("slack") === 0;
    readouts.show({
      Energy: shown(bench.value("energy"), "J", 7),
      Lz: shown(bench.value("Lz"), "kg m²/s", 5),
      Tension: shown(bench.value("tension"), "N"),
      Speed: shown(bench.value("speed"), "m/s", 3),
      "Small swing": shown(period, "s"),
      Snaps: rig.line === "string" ? shown(bench.value("dissipated"), "J") : null,
    });
  }

  return {
    frame(now) {
      if (bench.frame(now)) show();
      view.stage.render();
      conserved.draw();
      energyAlone.draw();
      tension.draw();
    },
  };
}
