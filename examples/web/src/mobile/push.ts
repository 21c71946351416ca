// Pushes a piece: by drawing an arrow from it, or with buttons.

import * as THREE from "three";
import { colours } from "../shell/chart";
import { button, h, message } from "../shell/dom";
import { enableDrag } from "../shell/drag";
import { rod, stretch, tint, vector } from "../systems/scenery";
import type { Part } from "./parts";
import type { MobileView } from "./view";

/** m/s: of a button's push, of an arrow as long as the mobile is large, and of the hardest. */
const speeds = { button: 0.25, arrow: 2, most: 1 };

export class Pusher {
  readonly element: HTMLElement;
  private readonly pieces = h("select", { "aria-label": "Piece to push" });
  private readonly shaft = rod(0.003, tint(colours.orange, 1));
  private readonly head = new THREE.Mesh(new THREE.ConeGeometry(0.011, 0.03), this.shaft.material);
  private readonly arrow = new THREE.Group().add(this.shaft, this.head);
  /** `at` is in the axes of the part. */
  private hold?: { part: number; at: THREE.Vector3; shift: THREE.Vector3 };

  constructor(
    private readonly view: MobileView,
    private readonly send: (blow: Record<string, number>, beside: HTMLElement) => void,
  ) {
    const { stage } = view;
    stage.scene.add(this.arrow);
    enableDrag(stage, {
      targets: () => view.handles,
      grab: ({ object, point }) => {
        const part = object.userData.part as number;
        const mesh = view.meshes[part];
        mesh.geometry.computeBoundingBox();
        const at = mesh.worldToLocal(point.clone());
        mesh.geometry.boundingBox?.clampPoint(at, at);
        this.hold = { part, at, shift: vector() };
        this.pieces.value = `${part}`;
      },
      move: (shift) => {
        this.hold?.shift.copy(shift).clampLength(0, (view.size * speeds.most) / speeds.arrow);
        this.draw();
      },
      release: (cancelled) => {
        const { hold } = this;
        this.hold = undefined;
        this.draw();
        if (!hold || cancelled) return;
        this.push(
          hold.part,
          hold.shift.multiplyScalar(speeds.arrow / view.size),
          hold.at,
          stage.message,
        );
      },
    });

    const refusal = message();
    const turns = { Left: 0.5, Right: -0.5, Away: 0, Nearer: 1 };
    const buttons = Object.entries(turns).map(([label, turn]) =>
      button(label, () => {
        const way = stage.camera.getWorldDirection(vector()).setZ(0).setLength(speeds.button);
        this.push(
          Number(this.pieces.value),
          way.applyAxisAngle(vector(0, 0, 1), turn * Math.PI),
          vector(),
          refusal,
        );
      }),
    );
    this.element = h("div", {}, h("div", { class: "row push" }, this.pieces, ...buttons), refusal);
  }

  list(parts: Part[]): void {
    const chosen = this.pieces.selectedOptions[0]?.text;
    this.hold = undefined;
    this.pieces.replaceChildren(
      ...parts.flatMap(({ name, ...part }, i) =>
        "extent" in part ? new Option(name, `${i}`, false, name === chosen) : [],
      ),
    );
  }

  /** Keeps the arrow on its piece. */
  draw(): void {
    const { hold, view, shaft, head } = this;
    this.arrow.visible = hold !== undefined && hold.shift.lengthSq() > 0;
    view.stage.invalidate();
    if (!hold) return;
    const from = view.meshes[hold.part].localToWorld(hold.at.clone());
    shaft.scale.setScalar(view.size);
    head.scale.setScalar(view.size);
    stretch(shaft, from, head.position.addVectors(from, hold.shift));
    head.quaternion.copy(shaft.quaternion);
  }

  private push(
    part: number,
    { x: vx, y: vy, z: vz }: THREE.Vector3,
    at: THREE.Vector3,
    beside: HTMLElement,
  ): void {
    this.send({ part, vx, vy, vz, atx: at.x, aty: at.y, atz: at.z }, beside);
  }
}
