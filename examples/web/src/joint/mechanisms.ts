// The slide and the hinge, each with marks for its rest position and the range in which it is elastic.

import * as THREE from "three";
import { colours } from "../shell/chart";
import { block, coil, handle, paint, rod, steel, stretch } from "../systems/scenery";
import { tint, vector, wire } from "../systems/scenery";

/** In metres or radians. `reach` is the farthest from 0 that must fit. */
export interface Pose {
  position: number;
  rest: number;
  elastic: number;
  reach: number;
}

export interface Mechanism {
  group: THREE.Group;
  grip: THREE.Object3D;
  /** The centre, width and height of the view, and the direction to its camera. */
  framing: [THREE.Vector3, number, number, THREE.Vector3];
  move(pose: Pose): void;
  /** The position after the point `from` is dragged by `shift`. */
  dragged(pose: Pose, from: THREE.Vector3, shift: THREE.Vector3): number;
}

/** The spring's far end is on a shoe, which slips along the track when it yields. */
export function slide(): Mechanism {
  const [springLength, wall] = [2.7, -4.2];
  const body = block(vector(0.7, 0.7, 0.9), colours.blue, vector(0, 0, 0.45));
  const shoe = block(vector(0.2, 0.6, 0.5), colours.orange, vector(0, 0, 0.25));
  const spring = new THREE.Mesh(coil(springLength - 0.45, 0.17, 14), steel());
  const [cylinder, piston] = [rod(0.09, paint("#566272")), rod(0.03, steel())];
  stretch(cylinder, vector(wall, 0, 0.73), vector(-1.7, 0, 0.73));
  const band = new THREE.Mesh(new THREE.PlaneGeometry(1, 1.3), tint(colours.green, 0.25));
  const mark = new THREE.Mesh(new THREE.PlaneGeometry(0.04, 1.3), tint(colours.orange, 1));
  const zero = new THREE.Mesh(new THREE.PlaneGeometry(0.02, 1.3), tint(colours.ink, 0.6));
  zero.position.z = 0.002;
  const grip = handle(0.65);
  const group = new THREE.Group().add(body.add(grip), shoe, spring, cylinder, piston);
  group.add(band, mark, zero, block(vector(6.2, 1.4, 0.1), "#d5dce5", vector(-1.3, 0, -0.051)));
  group.add(block(vector(0.3, 1.4, 1.15), "#9aa5b3", vector(wall - 0.05, 0, 0.575)));
  return {
    group,
    grip,
    framing: [vector(-1.3, 0, 0.3), 7.2, 2.3, vector(0, -1, 0.36)],
    move({ position, rest, elastic, reach }) {
      const [x, r] = [position / reach, rest / reach];
      body.position.x = x;
      shoe.position.x = r - springLength;
      spring.position.set(shoe.position.x + 0.1, 0, 0.28);
      spring.scale.x = 1 + (x - r) / (springLength - 0.45);
      stretch(piston, vector(-2, 0, 0.73), vector(x, 0, 0.73));
      mark.position.set(r, 0, 0.006);
      const [low, high] = [Math.max(r - elastic / reach, -4), Math.min(r + elastic / reach, 1.75)];
      band.visible = elastic > 0;
      band.position.set((low + high) / 2, 0, 0.004);
      band.scale.x = high - low || 1;
    },
    dragged: ({ position, reach }, _, { x }) =>
      THREE.MathUtils.clamp(position + x * reach, -1.3 * reach, 1.3 * reach),
  };
}

/** A flap, which at 0 lies in line with its base and folds upwards. */
export function hinge(): Mechanism {
  const leaf = (x: number, colour: string) => block(vector(1, 0.8, 0.04), colour, vector(x, 0, 0));
  const grip = handle(0.5);
  const flap = new THREE.Group().add(leaf(0.52, colours.blue).add(grip));
  const mark = new THREE.Group().add(rod(0.012, tint(colours.orange, 1)));
  stretch(mark.children[0], vector(0, -0.42, 0), vector(1.12, -0.42, 0));
  const pin = rod(0.045, steel());
  stretch(pin, vector(0, -0.52, 0), vector(0, 0.44, 0));
  const band = new THREE.Mesh(new THREE.BufferGeometry(), tint(colours.green, 0.2));
  band.position.y = -0.42;
  mark.add(band.rotateX(Math.PI / 2));
  const spring = new THREE.Mesh(new THREE.BufferGeometry(), steel());
  const dial = Array.from({ length: 24 }, (_, i) => {
    const tick = rod(0.005, tint(colours.grey, 1));
    const at = (r: number) =>
      vector(r * Math.cos((i * Math.PI) / 12), -0.42, r * Math.sin((i * Math.PI) / 12));
    stretch(tick, at(i % 6 ? 1.07 : 1), at(1.12));
    return tick;
  });
  let drawn = -1;
  return {
    group: new THREE.Group().add(flap, mark, pin, spring, leaf(-0.52, "#9aa5b3"), ...dial),
    grip,
    framing: [vector(0, -0.3, 0), 2.5, 2.65, vector(0.3, -1, 0.22)],
    move({ position, rest, elastic }) {
      flap.rotation.y = -position;
      mark.rotation.y = -rest;
      const half = Math.min(elastic, Math.PI);
      if (half !== drawn) {
        band.geometry.dispose();
        band.geometry = new THREE.CircleGeometry(1.12, 48, -half, 2 * half);
        drawn = half;
      }
      const spiral = Array.from({ length: 81 }, (_, i) => {
        const share = i / 80;
        const angle = position + (1 - share) * (6 * Math.PI + rest - position);
        const r = 0.045 + 0.25 * share;
        return vector(r * Math.cos(angle), -0.46, r * Math.sin(angle));
      });
      spring.geometry.dispose();
      spring.geometry = wire(spiral, 0.011);
    },
    dragged(_, from, shift) {
      const to = flap.localToWorld(vector(Math.max(Math.hypot(from.x, from.z), 0.3)));
      const way = from.clone().add(shift);
      const turn = Math.atan2(to.x * way.z - to.z * way.x, to.x * way.x + to.z * way.z);
      return turn - flap.rotation.y;
    },
  };
}
