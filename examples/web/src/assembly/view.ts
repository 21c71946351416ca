// An assembly in 3D. It reads what wasm/assembly/figure.hpp puts.

import * as THREE from "three";
import { colours } from "../shell/chart";
import { clear, Stage } from "../shell/stage";
import { Tube } from "../shell/tube";
import { block, Framing, paint, vector } from "../systems/scenery";
import { StressScale } from "./stress";
import type { Figure } from "./types";

/** A body whose moments are all the same is drawn as a ball, with a band that shows its turning. */
function bodyOf([x, y, z]: number[]): THREE.Mesh {
  if (Math.max(x, y, z) > 1.001 * Math.min(x, y, z))
    return block(vector(2 * x, 2 * y, 2 * z), colours.green);
  const radius = x * Math.sqrt(5 / 3);
  const band = new THREE.Mesh(new THREE.TorusGeometry(radius, radius / 20), paint(colours.ink));
  const ball = new THREE.Mesh(new THREE.SphereGeometry(radius, 28, 18), paint(colours.green));
  return ball.add(band.rotateY(Math.PI / 2));
}

export class AssemblyView {
  readonly stage = new Stage("An assembly of bodies and springs");
  readonly scale = new StressScale();
  private readonly group = new THREE.Group();
  private readonly framing = new Framing(this.stage);
  private solids: THREE.Mesh[] = [];
  /** With how many points each segment has. */
  private coils: { tube: Tube; counts: number[] }[] = [];
  private links = new THREE.BufferGeometry();

  constructor() {
    this.stage.scene.add(this.group);
    this.stage.element.append(this.scale.element);
    this.stage.find = () => this.framing.show(...this.outline());
  }

  /** `first` is the first state. The camera stays where it is unless that has another size or place. */
  build({ mark, anchors, bodies, coils }: Figure, first: Float64Array): void {
    clear(this.group);
    const anchor = () => block(vector(4 * mark, 4 * mark, mark / 2), "#9aa5b3");
    this.solids = [
      ...Array.from({ length: anchors }, anchor),
      ...bodies.map(({ half }) => bodyOf(half)),
    ];
    const look = () => new THREE.MeshPhongMaterial({ vertexColors: true, shininess: 60 });
    this.coils = coils.map(({ wire, points }) => {
      // Neighbouring segments share a point.
      const count = points.reduce((sum, own) => sum + own - 1, 1);
      return { tube: new Tube(count, wire / 2, look()), counts: points };
    });
    this.links = new THREE.BufferGeometry();
    const lines = new THREE.LineSegments(
      this.links,
      new THREE.LineBasicMaterial({ color: colours.ink }),
    );
    lines.frustumCulled = false;
    this.group.add(...this.solids, ...this.coils.map(({ tube }) => tube), lines);
    this.scale.reset();
    this.scale.element.hidden = coils.length === 0;
    this.move(first);

    const size = new THREE.Box3().setFromObject(this.group, true).getSize(vector());
    // A smaller anchor or a finer wire would vanish.
    for (const solid of this.solids.slice(0, anchors))
      solid.scale.setScalar(Math.max(1, size.length() / (60 * mark)));
    for (const { tube } of this.coils) tube.radius = Math.max(tube.radius, size.length() / 900);
    this.move(first);
    this.framing.follow(...this.outline());
  }

  /** How to frame the rig as it is now. */
  private outline(): Parameters<Framing["show"]> {
    const box = new THREE.Box3().setFromObject(this.group, true);
    const size = box.getSize(vector());
    const [width, height] = [Math.hypot(size.x, size.y), size.z + 0.3 * size.y];
    return [box.getCenter(vector()), 1.35 * width, 1.3 * height, vector(0.35, -1, 0.22)];
  }

  move(numbers: Float64Array): void {
    let at = 0;
    for (const solid of this.solids) {
      solid.position.fromArray(numbers, at);
      solid.quaternion.fromArray(numbers, at + 3);
      at += 7;
    }
    const colour = new THREE.Color();
    for (const { tube, counts } of this.coils) {
      let point = 0;
      for (const count of counts) {
        this.scale.colour(numbers[at++], colour);
        for (let i = 0; i < count; i++, at += 3) {
          tube.points[point + i].fromArray(numbers, at);
          tube.paint(point + i, colour);
        }
        point += count - 1;
      }
      tube.update();
    }
    // A point that is no number parts one line from the next.
    const ends: number[] = [];
    for (; at + 3 < numbers.length; at += 3) {
      if (!isNaN(numbers[at] + numbers[at + 3])) ends.push(...numbers.subarray(at, at + 6));
    }
    const position = (this.links.attributes.position ??= new THREE.Float32BufferAttribute(ends, 3));
    position.array.set(ends);
    position.needsUpdate = true;
    this.stage.invalidate();
  }
}
