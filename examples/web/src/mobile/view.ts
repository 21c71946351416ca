// The mobile under its ceiling, and streaks that show the air.

import * as THREE from "three";
import { colours } from "../shell/chart";
import { clear, Stage } from "../shell/stage";
import { Framing, handle, paint, rod, stretch, vector } from "../systems/scenery";
import { meshOf, type Part } from "./parts";

/** A streak is as long as the air goes in this time, s. */
const streakTime = 0.5;

export class MobileView {
  readonly stage = new Stage("A hanging mobile");
  /** One for each piece, with the index of its part in `userData.part`. */
  handles: THREE.Mesh[] = [];
  meshes: THREE.Mesh[] = [];
  /** The points at which to show the air. */
  probes = new Float64Array();
  /** The larger of its width and height, m. */
  size = 1;
  private parts: Part[] = [];
  private cords: THREE.Mesh[] = [];
  private streaks = new THREE.BufferGeometry();
  private readonly group = new THREE.Group();
  private readonly framing = new Framing(this.stage);

  constructor() {
    this.stage.scene.add(this.group);
  }

  /** The camera stays where it is unless the mobile has another size. */
  build(parts: Part[]): void {
    const reach = (part: Part): THREE.Vector2 => {
      const above = part.parent === null ? new THREE.Vector2() : reach(parts[part.parent]);
      const down = part.cordLength + vector(...part.eye).length() - part.hook[2];
      return above.add(new THREE.Vector2(Math.abs(part.hook[0]), down));
    };
    const corner = parts.reduce((most, part) => {
      const own = "extent" in part ? Math.max(...part.extent) / 2 : 0;
      return most.max(reach(part).addScalar(own));
    }, new THREE.Vector2());
    const [width, height] = [2 * corner.x, corner.y];
    const size = (this.size = Math.max(width, height));

    clear(this.group);
    this.parts = parts;
    this.meshes = parts.map((part) => meshOf(part, size / 1000));
    this.cords = parts.map(({ cordColour }) =>
      rod(
        size / 1200,
        paint(`#${new THREE.Color(cordColour).multiplyScalar(0.45).getHexString()}`),
      ),
    );
    this.handles = parts.flatMap((part, index) => {
      if (!("extent" in part)) return [];
      const grip = handle(Math.max(Math.max(...part.extent) / 2, size / 30));
      grip.userData.part = index;
      this.meshes[index].add(grip);
      return grip;
    });
    const rose = rod(size / 40, paint("#b9c2cd"));
    stretch(rose, vector(), vector(0, 0, size / 120));
    this.group.add(...this.meshes, ...this.cords, rose, this.makeStreaks(width, height));

    this.framing.follow(
      vector(0, 0, -0.54 * height),
      1.14 * width,
      1.3 * height,
      vector(0.1, -1, 0.1),
    );
  }

  /** `poses` has a position and a quaternion for each part, and `air` a velocity for each probe. */
  move(poses: Float64Array, air: Float64Array): void {
    const { meshes, probes } = this;
    meshes.forEach((mesh, i) => {
      mesh.position.fromArray(poses, 7 * i);
      mesh.quaternion.fromArray(poses, 7 * i + 3);
    });
    this.parts.forEach(({ parent, hook, eye }, i) => {
      const from = parent === null ? vector() : meshes[parent].localToWorld(vector(...hook));
      stretch(this.cords[i], from, meshes[i].localToWorld(vector(...eye)));
    });
    const ends = this.streaks.attributes.position;
    for (let i = 0; i < ends.count; i++) {
      const at = 3 * (i >> 1);
      const end = vector().fromArray(probes, at);
      end.addScaledVector(vector().fromArray(air, at), ((i % 2) - 0.5) * streakTime);
      ends.setXYZ(i, end.x, end.y, end.z);
    }
    ends.needsUpdate = true;
    this.stage.invalidate();
  }

  private makeStreaks(width: number, height: number): THREE.LineSegments {
    const count = 90;
    // Steps by these irrational shares of the box fill it evenly, with no pattern.
    const spread = (i: number, step: number) => ((i * step) % 1) - 0.5;
    const points = Array.from({ length: count }, (_, i) => [
      width * spread(i, 0.8191725),
      0.5 * width * spread(i, 0.6710436),
      height * (spread(i, 0.5497005) - 0.5),
    ]);
    this.probes = Float64Array.from(points.flat());
    const blue = new THREE.Color(colours.blue).toArray();
    const shades = points.flatMap(() => [...blue, 0, ...blue, 0.45]);
    this.streaks = new THREE.BufferGeometry()
      .setAttribute("position", new THREE.Float32BufferAttribute(6 * count, 3))
      .setAttribute("color", new THREE.Float32BufferAttribute(shades, 4));
    const look = new THREE.LineBasicMaterial({ vertexColors: true, transparent: true });
    const lines = new THREE.LineSegments(this.streaks, look);
    lines.frustumCulled = false;
    return lines;
  }
}
