// Drags things on a stage, by mouse or by touch, in the plane that faces the camera.

import * as THREE from "three";
import type { Stage } from "./stage";

/** Its radius, px. */
const fingertip = 24;

export interface Draggable {
  /** What can be taken hold of. */
  targets(): THREE.Object3D[];
  grab(hit: THREE.Intersection): void;
  /** `shift` is the way from the point that was grabbed, m. */
  move(shift: THREE.Vector3): void;
  release(cancelled: boolean): void;
}

export function enableDrag(stage: Stage, thing: Draggable): void {
  const { element, canvas } = stage;
  let hold: { pointer: number; from: THREE.Vector3; plane: THREE.Plane } | undefined;

  /** What is under the pointer or, failing that, within a fingertip of it. */
  function under({ clientX, clientY, pointerType }: PointerEvent) {
    const hitAt = (x: number, y: number) =>
      stage
        .ray({ clientX: clientX + x, clientY: clientY + y })
        .intersectObjects(thing.targets())
        .at(0);
    let hit = hitAt(0, 0);
    for (let radius = 4; !hit && pointerType === "touch" && radius <= fingertip; radius += 4) {
      for (let i = 0; !hit && i < radius; i++) {
        const angle = (2 * Math.PI * i) / radius;
        hit = hitAt(radius * Math.cos(angle), radius * Math.sin(angle));
      }
    }
    return hit;
  }

  const grab = (event: PointerEvent) => {
    const hit = hold || event.button !== 0 || event.target !== canvas ? undefined : under(event);
    if (hold || hit) event.stopPropagation(); // The orbit must not hear of it.
    if (!hit) return;
    const normal = stage.camera.getWorldDirection(new THREE.Vector3());
    const plane = new THREE.Plane().setFromNormalAndCoplanarPoint(normal, hit.point);
    const from = stage.ray(event).ray.intersectPlane(plane, new THREE.Vector3()) ?? hit.point;
    hold = { pointer: event.pointerId, from, plane };
    element.setPointerCapture(event.pointerId);
    thing.grab(hit);
  };
  element.addEventListener("pointerdown", grab, { capture: true });

  // A finger that holds something must not scroll the page.
  element.addEventListener("touchstart", (event) => hold && event.preventDefault(), {
    passive: false,
  });

  element.addEventListener("pointermove", (event) => {
    if (hold?.pointer === event.pointerId) {
      const at = stage.ray(event).ray.intersectPlane(hold.plane, new THREE.Vector3());
      if (at) thing.move(at.sub(hold.from));
    } else if (event.buttons === 0) {
      element.classList.toggle("grabbable", under(event) !== undefined);
    }
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, (event) => {
      if (hold?.pointer !== event.pointerId) return;
      hold = undefined;
      thing.release(type === "pointercancel");
    });
  }
}
