import * as THREE from "three";
import { colours, TimeChart } from "../shell/chart";
import { card, choice, fold, h } from "../shell/dom";
import { LibraryError, refusalOf, type Settings } from "../shell/library";
import { Readouts, shown } from "../shell/readouts";
import { clear, Stage } from "../shell/stage";
import { layOut, type Tab } from "../shell/tabs";
import { fromState, toState, type Work } from "../shell/work";
import { Bench } from "../systems/bench";
import { loadSystems } from "../systems/module";
import { dragStart } from "../systems/drag-start";
import { extent, PathChart } from "../systems/path-chart";
import { Framing, hint } from "../systems/scenery";
import { firstSettings, joined, kinds, parted } from "./kinds";

type Facts = { period: number | null; critical: number; reach: number };

const columns = ["position", "velocity", "rest", "force", "energy", "damping", "plastic"];

export async function start(panel: HTMLElement, work: Work): Promise<Tab> {
  const library = await loadSystems();
  const stage = new Stage("A joint with a spring that can yield");
  const framing = new Framing(stage);
  const scene = new THREE.Group();
  const caption = hint("Drag the blue part. Beyond the green, it yields.");
  const overlay = h("div");
  stage.scene.add(scene);
  stage.element.append(overlay, caption);
  /** Each kind keeps its settings while the other shows. */
  let settingsOf: Record<string, Settings> = {};
  const switcher = choice("Kind of joint", { prismatic: "Slide", revolute: "Hinge" }, (name) => {
    // Only a link can hold settings that are refused.
    if (refusalOf(() => (joint = mount(name, settingsOf[name])))) joint = mount(name);
    switcher.element.querySelector<HTMLElement>(`[value=${name}]`)?.focus({ preventScroll: true });
  });

  /** The units differ, so each kind has controls and charts of its own. */
  function mount(name: string, given = firstSettings(name)) {
    const kind = kinds[name];
    const { scale, unit } = kind;
    const mechanism = kind.mechanism();
    const pose = { position: 0, rest: 0, elastic: 0, reach: 1 };
    const [readouts, derived] = [new Readouts(), new Readouts()];
    const bench = new Bench<Facts>(library, {
      name,
      columns,
      labels: { inertia: kind.inertia, yield_displacement: "Yields at" },
      started({ period, critical, reach }, settings) {
        pose.elastic = Number(settings.yield_displacement);
        if (!transport.held) pose.reach = reach || 1;
        const set = "permanent_set" in settings;
        controls.disable(
          set ? { rest_offset: "permanent_set takes its place, until that is emptied" } : {},
        );
        derived.show({
          Period: shown(period, "s"),
          Critical: shown(critical, kind.dampingUnit, 3),
        });
      },
    });
    const { controls, history, transport } = bench;

    const loop = new PathChart({
      description: `${kind.load} against position`,
      xLabel: `position, ${unit}`,
      yLabel: kind.loadUnit,
    });
    const motion = new TimeChart(history, {
      lines: [
        { column: "rest", label: "rest position", colour: colours.orange, scale },
        { column: "position", label: "position", colour: colours.blue, scale },
      ],
      unit,
      span: 12,
    });
    const energy = new TimeChart(history, {
      lines: [
        { column: "energy", label: "in the joint", colour: colours.green },
        { column: "damping", label: "damped", colour: colours.purple },
        { column: "plastic", label: "spent yielding", colour: colours.orange },
      ],
      unit: "J",
      span: 12,
    });

    const cards = [
      card(
        "Joint",
        bench.presets(kind.presets),
        controls.group("inertia", "stiffness", "damping", "yield_displacement", "rest_offset"),
        derived.element,
      ),
      card(
        "Start",
        controls.group("position", "velocity", "permanent_set"),
        fold("Steps", controls.rest(["duration", "rate", "accuracy"])),
      ),
      card("Now", readouts.element),
    ];
    bench.changed = () => {
      settingsOf[name] = bench.settings;
      work.keep(toState({ kind: name, ...joined(settingsOf) }));
    };
    bench.start(given); // If this is refused, the joint that shows is left as it is.

    cards[0].firstElementChild?.after(switcher.element);
    panel.className = kind.layout;
    clear(scene);
    scene.add(mechanism.group);
    framing.show(...mechanism.framing);
    switcher.show(name);
    overlay.replaceChildren(transport.overlay.element);
    layOut(panel, {
      view: [stage.element, transport.element],
      charts: [
        card(`${kind.load} against position`, loop.element),
        card("Motion", motion.element),
        card("Energy", energy.element),
      ],
      side: cards,
    });

    // The loop is drawn in the first swings, so it outlasts the history.
    let outline = { x: new Float64Array(), y: new Float64Array() };

    function show() {
      pose.position = bench.value("position");
      pose.rest = bench.value("rest");
      if (!transport.held) pose.reach = Math.max(pose.reach, Math.abs(pose.position));
      mechanism.move(pose);
      stage.invalidate();
      if (history.column("t")[0] === 0) {
        const x = history.column("position").map((value) => value * scale);
        outline = { x, y: history.column("force").slice() };
      }
      const [x, y] = [pose.position * scale, bench.value("force")];
      const [across, up] = [extent(outline.x, x), extent(outline.y, y)];
      loop.draw({ ...outline, dots: [[x, y]], across, up });
      readouts.show({
        Position: shown(x, unit, 3),
        Rest: shown(pose.rest * scale, unit, 3),
        [kind.load]: shown(y, kind.loadUnit, 3),
        Energy: shown(bench.value("energy"), "J", 3),
        Damped: shown(bench.value("damping"), "J", 3),
        Yielding: shown(bench.value("plastic"), "J", 3),
      });
    }

    function frame(now: number) {
      if (bench.frame(now)) show();
      stage.render();
      motion.draw();
      energy.draw();
    }
    return { bench, mechanism, pose, frame };
  }

  let joint: ReturnType<typeof mount>;
  work.attach((state) => {
    const { kind = "prismatic", ...rest } = fromState(state);
    if (!Object.hasOwn(kinds, kind)) throw new LibraryError(`there is no joint '${kind}'`, "kind");
    const [before, all] = [settingsOf, parted(rest)];
    settingsOf = all;
    try {
      joint = mount(kind, all[kind]);
    } catch (error) {
      settingsOf = before;
      throw error;
    }
  });
  const setTaken = () =>
    joint.pose.elastic > 0 ? { permanent_set: joint.bench.value("rest").toFixed(5) } : undefined;
  dragStart(
    stage,
    () => joint.bench,
    () => [joint.mechanism.grip],
    ({ point }) => {
      const [{ mechanism }, pose] = [joint, { ...joint.pose }];
      // The drag goes on from the set that the joint has taken, in the run or in this drag.
      return (shift) => ({
        position: mechanism.dragged(pose, point, shift).toPrecision(3),
        velocity: "0",
        ...setTaken(),
      });
    },
    setTaken,
  );
  return { frame: (now) => joint.frame(now) };
}
