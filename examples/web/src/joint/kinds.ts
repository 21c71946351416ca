// What differs between the two kinds of joint.

import type { Settings } from "../shell/library";
import { hinge, slide, type Mechanism } from "./mechanisms";

export interface Kind {
  mechanism(): Mechanism;
  layout: "wide" | "tall";
  /** The first is where the kind starts. */
  presets: Record<string, Settings>;
  inertia: string;
  load: string;
  /** A position in SI, times `scale`, is in `unit`. */
  scale: number;
  unit: string;
  loadUnit: string;
  dampingUnit: string;
}

const crease = { inertia: "2", stiffness: "80", damping: "4", yield_displacement: "20°" };

export const kinds: Record<string, Kind> = {
  prismatic: {
    mechanism: slide,
    layout: "wide",
    presets: {
      "Struck hard": {
        inertia: "4",
        stiffness: "60",
        damping: "1.2",
        yield_displacement: "0.25",
        velocity: "2",
      },
      Elastic: { inertia: "4", position: "0.5" },
      Damped: { inertia: "4", damping: "3", position: "0.5" },
      Critical: { inertia: "4", damping: "40", position: "0.5" },
    },
    inertia: "Mass",
    load: "Force",
    scale: 100,
    unit: "cm",
    loadUnit: "N",
    dampingUnit: "N s/m",
  },
  revolute: {
    mechanism: hinge,
    layout: "tall",
    presets: {
      Folded: { ...crease, position: "110°" },
      "Only bent": { ...crease, position: "15°" },
      Flicked: { ...crease, velocity: "7" },
    },
    inertia: "Moment of inertia",
    load: "Torque",
    scale: 180 / Math.PI,
    unit: "°",
    loadUnit: "N m",
    dampingUnit: "N m s/rad",
  },
};

export const firstSettings = (name: string) => Object.values(kinds[name].presets)[0];

/** The settings of both kinds as one, with keys such as `revolute.damping`. */
export function joined(all: Record<string, Settings>): Settings {
  const entries = Object.entries(all).flatMap(([name, settings]) =>
    Object.entries(settings).map(([key, value]) => [`${name}.${key}`, value]),
  );
  return Object.fromEntries(entries);
}

/** Undoes `joined`. */
export function parted(settings: Settings): Record<string, Settings> {
  const all: Record<string, Settings> = {};
  for (const [path, value] of Object.entries(settings)) {
    const [name, key] = path.split(".");
    if (key && Object.hasOwn(kinds, name)) all[name] = { ...all[name], [key]: value };
  }
  return all;
}
