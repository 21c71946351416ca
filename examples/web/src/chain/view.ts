// Blocks on a track between two walls. At rest they are one unit apart.

import * as THREE from "three";
import { colours } from "../shell/chart";
import { clear, Stage } from "../shell/stage";
import { block, coil, Framing, handle, steel, tint, vector } from "../systems/scenery";

const side = 0.26;
/** How far the largest displacement is drawn, so that neighbours never meet. */
export const travel = 0.32;

export class ChainView {
  readonly stage = new Stage("Masses on springs between two walls");
  handles: THREE.Mesh[] = [];
  private blocks: THREE.Mesh[] = [];
  private springs: THREE.Mesh[] = [];
  private readonly group = new THREE.Group();
  private readonly framing = new Framing(this.stage);

  constructor() {
    this.stage.scene.add(this.group);
  }

  build(masses: number): void {
    if (masses === this.blocks.length) return;
    clear(this.group);
    const span = masses + 1;
    // A long chain is seen from afar, so its parts grow taller and deeper.
    const bulk = Math.max(1, span / 5) ** 0.75;
    const size = 1.25 * side * bulk;
    const [shape, metal] = [coil(1 - side, 0.085, masses > 20 ? 4 : 9), steel()];
    this.springs = Array.from({ length: span }, () => new THREE.Mesh(shape, metal));
    for (const spring of this.springs) spring.scale.set(1, bulk, bulk);
    this.blocks = Array.from({ length: masses }, (_, i) =>
      block(vector(side, size, size), i === 0 ? colours.orange : colours.blue),
    );
    this.handles = this.blocks.map((mass, i) => {
      const grip = handle(0.3);
      grip.scale.set(1, bulk, bulk);
      mass.add(grip);
      const mark = new THREE.Mesh(new THREE.PlaneGeometry(0.02, 2 * size), tint(colours.ink, 0.35));
      mark.position.set(i + 1, 0, -0.499 * size);
      this.group.add(mark);
      return grip;
    });
    const wall = (x: number) =>
      block(vector(side, 2 * size, 2 * size), "#9aa5b3", vector(x, 0, size / 2));
    const track = vector(span + side, 2 * size, 0.2 * size);
    this.group.add(...this.springs, ...this.blocks, wall(0), wall(span));
    this.group.add(block(track, "#d5dce5", vector(span / 2, 0, -0.61 * size)));
    const centre = vector(span / 2, 0, 0.3 * size);
    this.framing.show(centre, 1.14 * (span + side), 4 * size, vector(0, -1, 0.3));
  }

  /** `reach` is the displacement that is drawn as `travel`. */
  move(displacements: Float64Array, reach: number): void {
    const place = (i: number) => i + (travel * (displacements[i - 1] ?? 0)) / reach;
    this.blocks.forEach((mass, i) => (mass.position.x = place(i + 1)));
    this.springs.forEach((spring, i) => {
      spring.position.x = place(i) + side / 2;
      spring.scale.x = Math.max(place(i + 1) - place(i) - side, 0.01) / (1 - side);
    });
    this.stage.invalidate();
  }
}
