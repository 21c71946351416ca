// The 3D view, in which the phone can be dragged to a new start.

import * as THREE from "three";
import type { Controls } from "../shell/controls";
import { h } from "../shell/dom";
import { enableDrag } from "../shell/drag";
import type { Settings } from "../shell/library";
import { clear, Stage } from "../shell/stage";
import { makeBody } from "./body";
import { Line } from "./line";
import { readPose, type Pose } from "./pose";
import type { Session } from "./session";
import type { Run } from "./types";

function makeSupport(size: number): THREE.Object3D[] {
  const beam = new THREE.Mesh(
    new THREE.BoxGeometry(0.3 * size, 0.1 * size, 0.016 * size).translate(
      0,
      0,
      0.008 * size + 0.007,
    ),
    new THREE.MeshLambertMaterial({ color: 0xaab4c0 }),
  );
  const hook = new THREE.Mesh(
    new THREE.TorusGeometry(0.004, 0.001, 8, 20).rotateX(Math.PI / 2).translate(0, 0, 0.003),
    new THREE.MeshLambertMaterial({ color: 0x7b8694 }),
  );
  const floor = new THREE.PolarGridHelper(0.3 * size, 4, 3, 64, 0xc3ccd8, 0xc3ccd8);
  floor.rotateX(Math.PI / 2).position.z = -size;
  return [beam, hook, floor];
}

export class View {
  readonly stage = new Stage("The phone on its spring");
  private readonly rig = new THREE.Group();
  private readonly flag = h("div", { class: "slack", hidden: "" }, "SLACK");
  private readonly marker = new THREE.Mesh(
    new THREE.SphereGeometry(0.01),
    new THREE.MeshLambertMaterial({ color: 0xffc400, depthTest: false, transparent: true }),
  );
  /** What moves with the hook. */
  private hanging = new THREE.Group();
  private body = new THREE.Group();
  private line?: Line;
  /** The height that the camera was last set to show, m. */
  private framed = 0;
  private sample = { time: 0, seen: 0 };

  constructor(
    private readonly session: Session,
    private readonly controls: Controls,
  ) {
    const { stage } = this;
    stage.scene.add(this.rig, this.marker);
    stage.element.append(
      session.transport.overlay.element,
      this.flag,
      h("div", { class: "hint" }, "Drag the phone to set its start"),
    );
    session.listen((run) => this.build(run));
    this.enableDrag();
  }

  /** Between samples, as in slow motion, the picture moves on from the last but one to the last. */
  follow(now: number): void {
    const { transport, run } = this.session;
    if (transport.time !== this.sample.time) this.sample = { time: transport.time, seen: now };
    const since = now - this.sample.seen + 1 / 60;
    const share = Math.min(1, since * transport.speed * Number(run.settings.rate));
    this.show(readPose(...this.session.poses(), share));
  }

  private build(run: Run): void {
    const size = 1.15 * run.facts.depth + Number(run.settings.phone_length) / 2 + 0.06;
    clear(this.rig);
    this.body = makeBody(run.settings, this.session.tables);
    this.line = new Line(run);
    const [beam, hook, floor] = makeSupport(size);
    this.hanging = new THREE.Group().add(this.body, this.line, beam, hook);
    this.rig.add(this.hanging, floor);
    this.marker.position.fromArray(run.facts.position);
    this.marker.scale.setScalar(size);
    this.show(readPose(...this.session.poses()));
    if (Math.abs(size - this.framed) < 0.08 * size) return;
    this.framed = size;
    this.stage.frame(new THREE.Vector3(0, 0, -0.51 * this.framed), 0.64 * this.framed);
  }

  private show(pose: Pose): void {
    this.hanging.position.copy(pose.hook);
    this.body.position.copy(pose.phone.position);
    this.body.quaternion.copy(pose.phone.attitude);
    this.line?.show(pose);
    this.flag.hidden = !pose.slack;
    this.stage.invalidate();
  }

  private enableDrag(): void {
    const { session, controls } = this;
    const from = new THREE.Vector3();
    let start: Settings | undefined;
    const attempt = (action: () => void) => controls.attempt(action, this.stage.message);
    enableDrag(this.stage, {
      targets: () => [this.body],
      grab: () => {
        session.transport.held = true;
        from.copy(this.body.position);
        start = undefined;
      },
      move: (shift) =>
        attempt(() => {
          const placed = session.place(shift.add(from).toArray());
          start = placed.start;
          this.show(readPose(placed.pose));
          this.marker.position.copy(shift);
        }),
      release: (cancelled) => {
        session.transport.held = false;
        this.marker.position.fromArray(session.run.facts.position);
        this.show(readPose(...session.poses()));
        if (start && !cancelled) controls.change(start, this.stage.message);
      },
    });
  }
}
