import type * as THREE from "three";
import { enableDrag } from "../shell/drag";
import type { Settings } from "../shell/library";
import type { Stage } from "../shell/stage";
import type { Bench } from "./bench";

/**
 * Lets the start be set by dragging: the run waits there until it is let go.
 * `grab` returns what turns the way dragged into settings, and `outcome` gives any that follow from
 * the start that those make.
 */
export function dragStart<Facts>(
  stage: Stage,
  bench: () => Bench<Facts>,
  targets: () => THREE.Object3D[],
  grab: (hit: THREE.Intersection) => (shift: THREE.Vector3) => Settings,
  outcome?: () => Settings | undefined,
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
    move(shift) {
      const { controls } = bench();
      const more = controls.change(settingsAt(shift), stage.message) && outcome?.();
      if (more) controls.change(more, stage.message);
    },
    release(cancelled) {
      if (cancelled) bench().start(before);
      bench().transport.held = false;
    },
  });
}
