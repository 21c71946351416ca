// The cards that set the model, the start and the rig.

import { Controls } from "../shell/controls";
import { button, card, choice, fold, h, message } from "../shell/dom";
import type { Settings } from "../shell/library";
import type { Row } from "../shell/rows";
import type { Form, Session } from "./session";

const list = (keys: string) => keys.split(" ");
const forms = { polar: list("stretch alpha beta"), cartesian: list("dx dy dz") };
const turning = list("tilt_x tilt_y yaw rock rock_y spin");
const calibration = list("calibration reference_load reference_gravity");
const wire = list("wire_diameter turns");
const coil = list("segments coil_diameter hand material initial_tension top_twist eye_twist");
const alloy = list("young_modulus shear_modulus density");
const linear = list("c_radial c_transverse c_rotation");
const quadratic = list("d_radial d_transverse d_rotation");
const elastic = [...coil, ...alloy, ...calibration, ...wire, "c_twist", "spring_start"];
/** The other models take their spring from a wire that is given. */
const helixOnly = list("segments hand top_twist eye_twist c_twist spring_start");

const labels: Record<string, string> = {
  alpha: "Angle α",
  beta: "Angle β",
  dx: "Offset X",
  dy: "Offset Y",
  dz: "Offset Z",
  vx: "Velocity X",
  vy: "Velocity Y",
  vz: "Velocity Z",
  rock: "Rocking rate x",
  rock_y: "Rocking rate y",
  spring_k: "Spring constant",
  cord_length: "Cord length",
  nuts_per_side: "Nuts per side",
  attachment_offset: "Eyebolt height",
  young_modulus: "Young’s modulus",
  c_radial: "Linear, along",
  c_transverse: "Linear, across",
  c_rotation: "Linear, rotation",
  c_twist: "Linear, twist",
  d_radial: "Quadratic, along",
  d_transverse: "Quadratic, across",
  d_rotation: "Quadratic, rotation",
  rate: "Sample rate",
  drive_amplitude: "Hook’s amplitude",
  drive_frequency: "Hook’s frequency",
  drive_axis: "Hook’s axis",
};

const models = {
  elastic: "Elastic spring",
  light: "Light helix",
  rigid: "Rigid body",
  point: "Point mass",
};
const hasHelix = (model?: string): boolean => model === "elastic" || model === "light";
const rigs = { bare: "Bare phone", lab: "Lab phone", case: "Case and nuts" };
const starts = {
  bounce: "Bounce",
  bounce_nudge: "Bounce, nudged",
  swing: "Swing",
  mixed: "Mixed",
  rocking: "Rocking",
  sideways: "Sideways",
};

/** The keys that belong to another model, law or form. The others are disabled while they are idle. */
function foreignKeys(settings: Settings): string[] {
  const { model, damping } = settings;
  return [
    ...("dx" in settings ? forms.polar : forms.cartesian),
    ...("turns" in settings ? calibration : wire),
    ...(hasHelix(model) ? [] : "turns" in settings ? helixOnly : elastic),
    ...(model === "light" ? ["segments", "spring_start"] : []),
    ...(model === "point" ? [...turning, "c_rotation", "d_rotation"] : []),
    ...(damping === "linear" || damping === "both" ? [] : linear),
    ...(damping === "quadratic" || damping === "both" ? [] : quadratic),
    ...(damping === "none" ? ["c_twist"] : []),
  ];
}

export function settingsCards(session: Session) {
  const { rig, start, run } = session.tables;
  const controls = new Controls([...rig, ...start, ...run], (c) => session.change(c), labels);
  const [modelNote, startNote, rigNote, wireNote] = [message(), message(), message(), message()];
  const warnings = h("div");
  const presets = (
    key: string,
    names: Record<string, string>,
    note: HTMLElement,
    replaced: Row[],
  ) => {
    const buttons = Object.entries(names).map(([name, label]) =>
      button(label, () => {
        if (controls.change({ [key]: name }, note))
          controls.forget((one) => replaced.some((row) => row.key === one));
      }),
    );
    return [h("div", { class: "row presets" }, ...buttons), note];
  };

  const model = choice("Model", models, (name) => controls.change({ model: name }, modelNote));
  const form = choice("Form of the start", { polar: "Polar", cartesian: "Cartesian" }, (name) => {
    const same = () => session.place(session.run.facts.position, name as Form).start;
    controls.attempt(() => session.change(same()), startNote);
  });
  const source = choice("Wire", { solved: "Wire from k and mass", given: "Wire given" }, (name) => {
    const found = name === "given" ? (session.run.facts.coil ?? session.run.settings) : null;
    const changes = {
      wire_diameter: `${found?.wire_diameter ?? ""}`,
      turns: `${found?.turns ?? ""}`,
    };
    controls.change(changes, wireNote);
  });
  const helix = fold(
    "The coil",
    controls.group(...coil),
    source.element,
    wireNote,
    controls.group(...calibration, ...wire, ...alloy),
  );
  const sensor = rig.map(({ key }) => key).filter((key) => /^(sensor|mount|bias|gyro)_/.test(key));

  const cards = {
    model: card("Model", model.element, modelNote, warnings),
    start: card(
      "Start",
      ...presets("start", starts, startNote, start),
      form.element,
      controls.group(...forms.polar, ...forms.cartesian),
      fold("Velocity, tilt and spin", controls.group("vx", "vy", "vz", ...turning, "spring_start")),
    ),
    rig: card(
      "Rig",
      ...presets("preset", rigs, rigNote, rig),
      controls.group(...list("spring_k spring_length cord_length phone_mass nuts_per_side")),
      fold("Damping", controls.group("damping", ...linear, "c_twist", ...quadratic)),
      fold("Shake the hook", controls.group("drive_amplitude", "drive_frequency", "drive_axis")),
      helix,
      fold("The sensor", controls.group(...sensor)),
      fold("Integration", controls.group("integrator", "step", "rate", "tolerance")),
    ),
  };
  helix.before(fold("Masses, sizes and gravity", controls.rest(["duration", "accuracy"])));

  session.opened = () => controls.forget();
  session.listen(({ settings, facts, idle }) => {
    const foreign = foreignKeys(settings);
    // A link leaves out the drive of a still hook.
    controls.show({ ...session.tables.drive, ...settings });
    controls.filter((key) => !foreign.includes(key));
    controls.disable(idle);
    model.show(settings.model);
    form.show(session.form);
    source.show("turns" in settings ? "given" : "solved");
    helix.hidden = !hasHelix(settings.model) && !("turns" in settings);
    const pull = session.form === "polar" ? "stretch" : "dz";
    controls.warn(
      facts.warnings.filter(({ code }) => code !== "ignored"),
      { slack: pull, wire_stress: pull, nut_stack: "nuts_per_side", absurd_spring: "spring_k" },
      warnings,
    );
  });
  return { controls, ...cards };
}
