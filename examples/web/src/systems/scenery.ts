// Pieces of scenery that the views share.

import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { h } from "../shell/dom";
import type { Stage } from "../shell/stage";

export const vector = (x = 0, y = 0, z = 0) => new THREE.Vector3(x, y, z);

/** Keeps a colour bright on the side that faces away from the light. */
const glow = (emissive: string) => ({ emissive, emissiveIntensity: 0.22 });

export const paint = (color: string, more: THREE.MeshPhongMaterialParameters = {}) =>
  new THREE.MeshPhongMaterial({
    color,
    specular: "#333333",
    shininess: 50,
    ...glow(color),
    ...more,
  });

export const steel = () => paint("#7d8896", { specular: "#aaaaaa" });

/** A colour that ignores the light, and lets what is behind it show. */
export const tint = (color: string, opacity: number) =>
  new THREE.MeshBasicMaterial({
    color,
    opacity,
    transparent: true,
    depthWrite: false,
    side: THREE.DoubleSide,
  });

export function block(size: THREE.Vector3, colour: string, at = vector()): THREE.Mesh {
  const corner = 0.1 * Math.min(size.x, size.y, size.z);
  const shape = new RoundedBoxGeometry(size.x, size.y, size.z, 2, corner);
  const mesh = new THREE.Mesh(shape, paint(colour));
  mesh.position.copy(at);
  return mesh;
}

/** Unseen, and larger than what it stands for, so that a finger can hit it. */
export function handle(radius: number): THREE.Mesh {
  const mesh = new THREE.Mesh(new THREE.SphereGeometry(radius, 10, 8));
  mesh.visible = false;
  return mesh;
}

export function wire(points: THREE.Vector3[], radius: number): THREE.TubeGeometry {
  return new THREE.TubeGeometry(new THREE.CatmullRomCurve3(points), points.length, radius, 6);
}

/** A helix along x, from 0 to `length`, whose ends come in to its axis. */
export function coil(length: number, radius: number, turns: number): THREE.TubeGeometry {
  const count = 16 * turns;
  const points = Array.from({ length: count + 1 }, (_, i) => {
    const r = radius * Math.min(1, i / 5, (count - i) / 5);
    const angle = (i * Math.PI) / 8;
    return vector((length * i) / count, r * Math.cos(angle), r * Math.sin(angle));
  });
  return wire(points, radius / 9);
}

/** A cylinder for `stretch`. */
export function rod(radius: number, material: THREE.Material): THREE.Mesh {
  const shape = new THREE.CylinderGeometry(radius, radius, 1, radius > 0.01 ? 16 : 6);
  return new THREE.Mesh(shape.translate(0, 0.5, 0), material);
}

export function stretch(mesh: THREE.Object3D, from: THREE.Vector3, to: THREE.Vector3): void {
  const way = to.clone().sub(from);
  mesh.position.copy(from);
  mesh.scale.y = Math.max(way.length(), 1e-9);
  mesh.quaternion.setFromUnitVectors(vector(0, 1, 0), way.normalize());
}

/** Keeps a width and a height in view, whatever the shape of the stage. */
export class Framing {
  private apply?: () => void;
  private shown = { centre: vector(), width: 0, height: 0 };

  constructor(private readonly stage: Stage) {
    let width = 0;
    // A phone's height changes as it scrolls, which must not undo the orbit.
    new ResizeObserver(() => {
      if ([0, width].includes(stage.element.clientWidth)) return;
      width = stage.element.clientWidth;
      this.apply?.();
    }).observe(stage.element);
  }

  show(centre: THREE.Vector3, width: number, height: number, from: THREE.Vector3): void {
    this.shown = { centre, width, height };
    this.apply = () => {
      const { clientWidth, clientHeight } = this.stage.element;
      const aspect = clientWidth / clientHeight || 1;
      // A wide stage takes a longer lens, so that its ends are not distorted.
      this.stage.camera.fov = 24 / Math.max(aspect, 1);
      this.stage.frame(centre, Math.max(height, width / aspect) / 2, from);
    };
    this.apply();
  }

  /** The same, but the camera stays if it shows nearly that already. */
  follow(centre: THREE.Vector3, width: number, height: number, from: THREE.Vector3): void {
    const { shown } = this;
    const changes = [centre.distanceTo(shown.centre), width - shown.width, height - shown.height];
    if (Math.max(...changes.map(Math.abs)) > 0.05 * Math.max(width, height))
      this.show(centre, width, height, from);
  }
}

export const hint = (text: string) => h("div", { class: "hint" }, text);
