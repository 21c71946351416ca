// The replies of wasm/assembly.cpp, in SI.

import type { Warning } from "../shell/library";

export interface Figure {
  /** The size of the marks for anchors. */
  mark: number;
  anchors: number;
  /** With the half edges of the box that has its inertia. */
  bodies: { name: string; half: [number, number, number] }[];
  /** With the diameter of its wire, and how many points each segment's wire has. */
  coils: { name: string; wire: number; points: number[] }[];
}

export interface Mode {
  frequency: number;
  /** Its damping ratio; null for a mode of the rig without its damping. Those come first. */
  ratio: number | null;
  /** Those with the most of its kinetic energy first. */
  parts: { name: string; share: number }[];
}

export interface Facts {
  figure: Figure;
  modes: Mode[];
  /** At which to watch it. */
  speed: number;
  duration: number;
  warnings: Warning[];
}

/** Of the run so far, between its samples too. A mode has none. */
export interface Worst {
  gap: number | null;
  stress: number;
  warnings: Warning[];
}
