// The replies of wasm/phone.cpp, in SI.

import type { Settings, Warning } from "../shell/library";
import type { Row } from "../shell/rows";

export interface Tables {
  rig: Row[];
  start: Row[];
  run: Row[];
  /** Of the rows that a run gives. They are named as in the CSV. */
  columns: string[];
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
}

export interface Trial {
  knob: number;
  /** The exchange η, or under damping the transfer. */
  share: number;
  time: number;
  failed: boolean;
}

export interface Search {
  best: Trial;
  damped: boolean;
  linear: number | null;
  scan: Trial[];
  warnings: Warning[];
}

export interface Recording {
  channels: { sensor: string; count: number; axes: boolean[] }[];
  warnings: Warning[];
}
