import { Quaternion, Vector3 } from "three";

export interface Placement {
  position: Vector3;
  attitude: Quaternion;
}

export interface Pose {
  slack: boolean;
  phone: Placement;
  eyebolt: Vector3;
  /** In the room. The others are as seen from it. */
  hook: Vector3;
  /** Of the spring, from the hook down. */
  nodes: Placement[];
}

/** Reads what wasm/phone/pose.hpp puts, a `share` of the way from one pose to the next. */
export function readPose(from: Float64Array, to = from, share = 1): Pose {
  const numbers = from.map((value, i) => value + share * (to[i] - value));
  const placement = (at: number) => ({
    position: new Vector3().fromArray(numbers, at),
    attitude: new Quaternion().fromArray(numbers, at + 3).normalize(),
  });
  return {
    slack: to[0] > 0,
    phone: placement(1),
    eyebolt: new Vector3().fromArray(numbers, 8),
    hook: new Vector3().fromArray(numbers, 11),
    nodes: Array.from({ length: (numbers.length - 14) / 7 }, (_, i) => placement(14 + 7 * i)),
  };
}
