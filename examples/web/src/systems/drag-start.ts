import type * as THREE from "three";
import { enableDrag } from "../shell/drag";
import type { Settings } from "../shell/library";
import type { Stage } from "../shell/stage";
import type { Bench } from "./bench";

/**
 * Lets the start be set by dragging: the run waits there until it is let go.
 * `grab` returns what turns the way dragged into settings.
 */
export function dragStart<Facts>(
  stage: Stage,
  bench: () => Bench<Facts>,
  targets: () => THREE.Object3D[],
  grab: (hit: THREE.Intersection) => (shift: THREE.Vector3) => Settings,
): void {
  let before: Settings;
  let settingsAt: ReturnType<typeof grab>;
  enableDrag(stage, {
    targets,
    grab(hit) {
      before = bench().settings;
      settingsAt = grab(hit);
      bench().transport.held = true;
    },
    move: (shift) => bench().controls.change(settingsAt(shift), stage.message),
    release(cancelled) {
      if (cancelled) bench().start(before);
      bench().transport.held = false;
    },
  });
}
