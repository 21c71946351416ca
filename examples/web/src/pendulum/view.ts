// The bob, its line and its trail, inside the sphere that it moves on. The line is one unit long.

import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { colours } from "../shell/chart";
import type { History } from "../shell/history";
import { Stage } from "../shell/stage";
import { Framing, handle, paint, rod, steel, stretch, tint, vector } from "../systems/scenery";

const floor = -1.15;
const trailPoints = 900;
const [fresh, old] = [new THREE.Color(colours.blue), new THREE.Color("#dbe5f2")];

function circle(radius: number, z: number): THREE.Vector3[] {
  const at = (angle: number) => vector(radius * Math.cos(angle), radius * Math.sin(angle), z);
  return Array.from({ length: 97 }, (_, i) => at((i * Math.PI) / 48));
}

function line(points: THREE.Vector3[], opacity: number): THREE.Line {
  return new THREE.Line(
    new THREE.BufferGeometry().setFromPoints(points),
    new THREE.LineBasicMaterial({ color: colours.grey, transparent: true, opacity }),
  );
}

function scenery(): THREE.Object3D[] {
  const parallels = [30, 60, 90, 120, 150]
    .map(THREE.MathUtils.degToRad)
    .map((angle) => line(circle(Math.sin(angle), -Math.cos(angle)), 0.3));
  const meridians = [0, 1, 2, 3].map((i) =>
    line(circle(1, 0), 0.18)
      .rotateZ((i * Math.PI) / 4)
      .rotateX(Math.PI / 2),
  );
  const ticks = circle(1, floor)
    .filter((_, i) => i % 4 === 0)
    .map((end, i) => line([end, end.clone().lerp(vector(0, 0, floor), i % 6 ? 0.08 : 1)], 0.7));
  const plate = new THREE.Mesh(new THREE.CircleGeometry(1, 96), tint("#c9d3df", 0.4));
  plate.position.z = floor - 0.002;
  const pivot = new THREE.Mesh(new THREE.SphereGeometry(0.025), paint(colours.ink));
  return [...parallels, ...meridians, ...ticks, line(circle(1, floor), 0.7), plate, pivot];
}

export class PendulumView {
  readonly stage = new Stage("A bob that swings in any direction");
  readonly bob = new THREE.Mesh(new THREE.SphereGeometry(0.06, 32, 20), paint(colours.orange));
  readonly handle = handle(0.14);
  private readonly rod = rod(0.0075, steel());
  private readonly string = new THREE.Mesh(new THREE.BufferGeometry(), paint("#7a5c3a"));
  private readonly shadow = new THREE.Mesh(new THREE.CircleGeometry(0.06), tint(colours.ink, 0.25));
  private readonly trail = new Line2(
    new LineGeometry().setPositions(new Float32Array(3 * trailPoints)),
    new LineMaterial({ vertexColors: true, linewidth: 2, transparent: true, depthWrite: false }),
  );
  private readonly framing = new Framing(this.stage);
  private whole?: boolean;

  constructor() {
    this.trail.geometry.setColors(new Float32Array(3 * trailPoints));
    this.trail.frustumCulled = false;
    this.trail.renderOrder = 1;
    this.bob.add(this.handle);
    this.stage.scene.add(...scenery(), this.bob, this.rod, this.string, this.shadow, this.trail);
  }

  /** `whole` shows all of the sphere, and not just its lower half. */
  frame(whole: boolean): void {
    if (whole === this.whole) return;
    this.whole = whole;
    const centre = vector(0, 0, whole ? -0.3 : -0.5);
    this.framing.show(centre, 2.2, whole ? 3.1 : 2.3, vector(0.2, -1, 0.42));
  }

  /** The point of the sphere that is seen at `point`, on the same side as `near`; or the nearest. */
  onSphere(point: THREE.Vector3, near: THREE.Vector3): THREE.Vector3 {
    const eye = this.stage.camera.position;
    const sight = new THREE.Ray(eye, point.clone().sub(eye).normalize());
    const middle = sight.closestPointToPoint(vector(), vector());
    const depth = Math.sqrt(Math.max(1 - middle.lengthSq(), 0));
    const behind = near.dot(near.clone().sub(eye)) > 0;
    return middle.addScaledVector(sight.direction, behind ? depth : -depth).normalize();
  }

  move(bob: THREE.Vector3, onString: boolean, history: History, length: number): void {
    this.bob.position.copy(bob);
    this.shadow.position.set(bob.x, bob.y, floor + 0.002);
    this.rod.visible = !onString;
    this.string.visible = onString;
    stretch(this.rod, vector(), bob);
    if (onString) {
      const sag = vector(0, 0, -Math.sqrt(Math.max(1 - bob.lengthSq(), 0)));
      const curve = new THREE.QuadraticBezierCurve3(vector(), sag.addScaledVector(bob, 0.5), bob);
      this.string.geometry.dispose();
      this.string.geometry = new THREE.TubeGeometry(curve, 20, 0.0045, 5);
    }

    this.drawTrail(history, length);
    this.stage.invalidate();
  }

  /** From its pale old end to the bob, so that the new lies over the old. */
  private drawTrail(history: History, length: number): void {
    const [x, y, z] = ["x", "y", "z"].map((name) => history.column(name).slice(1 - trailPoints));
    const { geometry } = this.trail;
    const { instanceStart, instanceEnd, instanceColorStart, instanceColorEnd } =
      geometry.attributes;
    const at = (i: number) =>
      i < x.length ? vector(x[i], y[i], z[i]).divideScalar(length) : this.bob.position;
    const shade = new THREE.Color();
    for (let i = 0; i < x.length; i++) {
      instanceStart.setXYZ(i, ...at(i).toArray());
      instanceEnd.setXYZ(i, ...at(i + 1).toArray());
      const { r, g, b } = shade.lerpColors(fresh, old, (x.length - i) / trailPoints);
      instanceColorStart.setXYZ(i, r, g, b);
      instanceColorEnd.setXYZ(i, r, g, b);
    }
    instanceStart.needsUpdate = instanceColorStart.needsUpdate = true;
    geometry.instanceCount = x.length;
  }
}
