// A three.js scene with +Z up, which orbits, zooms and pans, and is drawn only when it has changed.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { button, h, message } from "./dom";

export class Stage {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  /** For what the library says against a drag. */
  readonly message = message();
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(30, 1, 0.01, 100);
  readonly orbit: OrbitControls;
  private readonly renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
  /** Frames whatever there is to see now. By default, Reset view frames what was framed last. */
  find?: () => void;
  private stale = true;
  private framed?: () => void;
  /** Whether the user has moved the camera since it was last sent home. */
  private turned = false;

  constructor(description: string) {
    this.canvas = this.renderer.domElement;
    this.canvas.tabIndex = 0;
    this.canvas.role = "img";
    this.canvas.ariaLabel = `${description}. Arrow keys pan, with Shift they orbit; + and − zoom.`;
    const reset = button(
      "Reset view",
      () => {
        this.turned = false;
        (this.find ?? this.framed)?.();
      },
      { class: "home" },
    );
    this.element = h("div", { class: "stage" }, this.canvas, reset, this.message);

    const sky = new THREE.HemisphereLight(0xffffff, 0x8d96a3, 2);
    sky.position.set(0, 0, 1);
    const sun = new THREE.DirectionalLight(0xffffff, 1.8);
    sun.position.set(-1, -2, 2);
    this.scene.add(sky, sun);

    this.camera.up.set(0, 0, 1);
    this.orbit = new OrbitControls(this.camera, this.canvas);
    this.orbit.maxPolarAngle = Math.PI / 2; // It stays above the floor.
    this.canvas.style.touchAction = "pan-y"; // A swipe up or down scrolls the page.
    this.orbit.keyRotateSpeed = 10;
    this.orbit.listenToKeyEvents(this.canvas);
    this.orbit.addEventListener("change", () => this.invalidate());
    this.orbit.addEventListener("start", () => (this.turned = true));
    this.canvas.addEventListener("keydown", ({ key }) => {
      const factor = { "+": 0.9, "=": 0.9, "-": 1 / 0.9 }[key];
      if (factor === undefined) return;
      this.camera.position.lerpVectors(this.orbit.target, this.camera.position.clone(), factor);
      this.orbit.update();
    });
    new ResizeObserver(() => this.resize()).observe(this.element);
  }

  /**
   * Looks at `centre` so that `radius` around it fills the height. It looks from the direction `from`,
   * unless the user has turned the view.
   */
  frame(centre: THREE.Vector3, radius: number, from = new THREE.Vector3(0.35, -1, 0.18)): void {
    this.framed = () => this.frame(centre, radius, from);
    const way = this.turned ? this.camera.position.clone().sub(this.orbit.target) : from;
    const distance = radius / Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    this.camera.position.copy(way).setLength(distance).add(centre);
    this.camera.near = distance / 100;
    this.camera.far = distance * 100;
    this.camera.updateProjectionMatrix();
    this.orbit.minDistance = distance / 30;
    this.orbit.maxDistance = distance * 20;
    this.orbit.target.copy(centre);
    this.orbit.update();
    this.invalidate();
  }

  /** The ray under a pointer. */
  ray({ clientX, clientY }: { clientX: number; clientY: number }): THREE.Raycaster {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const at = new THREE.Vector2((clientX - left) / width, (top - clientY) / height);
    const caster = new THREE.Raycaster();
    caster.setFromCamera(at.multiplyScalar(2).add(new THREE.Vector2(-1, 1)), this.camera);
    return caster;
  }

  invalidate(): void {
    this.stale = true;
  }

  /** Call once a frame. */
  render(): void {
    if (this.stale) this.renderer.render(this.scene, this.camera);
    this.stale = false;
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.invalidate();
    this.render();
  }
}

/** Empties a group, and frees what its meshes hold on the graphics card. */
export function clear(group: THREE.Object3D): void {
  group.traverse((part) => {
    if (!(part instanceof THREE.Mesh || part instanceof THREE.Line)) return;
    part.geometry.dispose();
    for (const material of [part.material].flat()) material.dispose();
  });
  group.clear();
}
