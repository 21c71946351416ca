// The coil and the cord.

import * as THREE from "three";
import { Tube } from "../shell/tube";
import type { Pose } from "./pose";
import type { Run } from "./types";

/** A thinner wire would vanish on a projector, m. */
const thinnest = 0.0016;
/** An ideal spring has no turns of its own. */
const idealTurns = 28;

export class Line extends THREE.Group {
  private readonly coil: Tube;
  private readonly cord: Tube;
  private readonly turns: number;
  private readonly radius: number;
  private readonly hand: number;
  private readonly cordLength: number;

  constructor({ settings, facts }: Run) {
    super();
    this.turns = Math.min(facts.coil?.turns ?? idealTurns, 300);
    this.radius = Number(settings.coil_diameter) / 2;
    this.hand = settings.hand === "left" ? -1 : 1;
    this.cordLength = Number(settings.cord_length);
    const wire = Math.max(facts.coil?.wire_diameter ?? 0, thinnest);
    const steel = new THREE.MeshPhongMaterial({
      color: 0x4d5866,
      shininess: 60,
      specular: 0x888888,
    });
    this.coil = new Tube(Math.ceil(18 * this.turns) + 1, wire / 2, steel);
    this.cord = new Tube(17, thinnest / 2, new THREE.MeshLambertMaterial({ color: 0xc2410c }));
    this.cord.visible = this.cordLength > 0;
    this.add(this.coil, this.cord);
  }

  show(pose: Pose): void {
    this.wind(pose);
    this.hang(pose.nodes[pose.nodes.length - 1].position, pose.eyebolt);
  }

  /** Winds the wire around the nodes, turning as they do, and bends its ends in to the axis. */
  private wind({ nodes }: Pose): void {
    const { points } = this.coil;
    const axis = new THREE.CatmullRomCurve3(nodes.map(({ position }) => position));
    const [up, out, attitude] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Quaternion()];
    points.forEach((point, i) => {
      const way = i / (points.length - 1);
      const segment = Math.min(Math.floor(way * (nodes.length - 1)), nodes.length - 2);
      const [above, below] = [nodes[segment], nodes[segment + 1]];
      attitude.slerpQuaternions(above.attitude, below.attitude, way * (nodes.length - 1) - segment);
      up.subVectors(above.position, below.position).normalize();
      const angle = -2 * Math.PI * this.hand * this.turns * way;
      out.set(Math.cos(angle), Math.sin(angle), 0).applyQuaternion(attitude);
      out.addScaledVector(up, -out.dot(up));
      const taper = Math.min(1, 2.5 * this.turns * Math.min(way, 1 - way));
      axis.getPoint(way, point).add(out.setLength(this.radius * taper));
    });
    this.coil.update();
  }

  /** A slack cord bows out in a parabola of about its own length. */
  private hang(from: THREE.Vector3, to: THREE.Vector3): void {
    const chord = from.distanceTo(to);
    const spare = Math.max(this.cordLength - chord, 0);
    const bow = Math.sqrt((3 * chord * spare) / 8 + (spare * spare) / 4);
    this.cord.points.forEach((point, i, { length }) => {
      const way = i / (length - 1);
      point.lerpVectors(from, to, way).x += 4 * bow * way * (1 - way);
    });
    this.cord.update();
  }
}
