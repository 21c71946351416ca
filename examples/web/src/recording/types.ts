// What the worker of recordings is asked, and the replies of wasm/recording.cpp, in SI.

import type { Settings, Warning } from "../shell/library";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Request {
  command: "inspect" | "fit";
  files: NamedBytes[];
  settings: Settings;
}

/** A value and its standard uncertainty. */
export type Measured = [number, number | null];

/** Its numbers come apart from the reply: its times, and then its x, its y and its z. */
export interface ChannelHead {
  sensor: string;
  count: number;
  axes: boolean[];
}

export interface Mode {
  frequency: Measured;
  decay: Measured;
  q: Measured | null;
  /** A drive holds it up, or makes it grow. */
  driven: boolean;
  window: [number, number];
}

export interface Inspection {
  channels: ChannelHead[];
  /** The main motion first; none if nothing oscillates. */
  modes: Mode[];
  warnings: Warning[];
}

export interface Estimate {
  key: string;
  value: Measured;
  determined: boolean;
}

export interface Fit {
  /** The model's readings. */
  channels: ChannelHead[];
  /** For each axis of each channel, as a share of the signal. */
  residuals: (number | null)[];
  estimates: Estimate[];
  perMass: Estimate;
  /** Of the setup that replays the fit. */
  link: string;
  warnings: Warning[];
}
