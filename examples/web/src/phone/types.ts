// The replies of wasm/phone.cpp, in SI.

import type { Settings, Warning } from "../shell/library";
import type { Row } from "../shell/rows";

export interface Tables {
  rig: Row[];
  start: Row[];
  run: Row[];
  /** Of the rows that a run gives. They are named as in the CSV. */
  columns: string[];
  /** The defaults of the keys that a link leaves out. */
  drive: Settings;
  nutGap: number;
  nutHeight: number;
}

export interface Facts {
  /** The frequencies of small oscillations. */
  bounce: number;
  swing: number;
  rock: number | null;
  twist: number | null;
  surge: number | null;
  ratio: number;
  deSousa: number;
  depth: number;
  mass: number;
  step: number;
  coil: { wire_diameter: number; turns: number; yaw: number } | null;
  /** Of the centre of mass at the start. */
  position: [number, number, number];
  warnings: Warning[];
}

export interface Run {
  settings: Settings;
  facts: Facts;
  /** Why each key that has no effect has none. */
  idle: Settings;
}

export interface Trial {
  knob: number;
  eta: number;
  transfer: number;
  time: number;
  failed: boolean;
}

export interface Search {
  /** The setting to build, and how far it may be off. */
  build: Trial | null;
  error: number;
  /** The start of the runs, if it had to be nudged. */
  start: Settings;
  linear: number | null;
  scan: Trial[];
  warnings: Warning[];
}
