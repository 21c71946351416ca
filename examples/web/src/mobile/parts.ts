// The shapes and finishes of a mobile's parts, each in its own axes.

import * as THREE from "three";
import { paint, vector, wire } from "../systems/scenery";

type Triple = [number, number, number];

/** As wasm/systems/mobile.hpp writes it. `hook` is in the axes of the parent. */
export type Part = {
  name: string;
  parent: number | null;
  hook: Triple;
  eye: Triple;
  cordLength: number;
  cordColour: string;
  colour: string;
  finish: "matte" | "gloss" | "metal" | "glass";
  hole: number;
} & ({ shape: string; extent: Triple } | { diameter: number; rod: Triple[] });

let reflections: THREE.Texture | undefined;

/** What a polished ball would show of a room with a window. */
function polish(): THREE.Texture {
  if (reflections) return reflections;
  const canvas = new OffscreenCanvas(128, 128);
  const context = canvas.getContext("2d");
  if (context) {
    const light = context.createRadialGradient(46, 42, 2, 60, 60, 70);
    const greys = ["#ffffff", "#ffffff", "#dcdcdc", "#f4f4f4", "#a2a2a2", "#777777", "#cccccc"];
    greys.forEach((grey, i) => light.addColorStop(i / (greys.length - 1), grey));
    context.fillStyle = light;
    context.fillRect(0, 0, 128, 128);
  }
  reflections = new THREE.CanvasTexture(canvas);
  reflections.colorSpace = THREE.SRGBColorSpace;
  return reflections;
}

function material({ colour, finish }: Part): THREE.Material {
  if (finish === "metal") return new THREE.MeshMatcapMaterial({ color: colour, matcap: polish() });
  if (finish === "matte") return paint(colour, { specular: "#000000" });
  const glass = finish === "glass" ? { transparent: true, opacity: 0.65 } : {};
  return paint(colour, { specular: "#999999", shininess: 120, ...glass });
}

/** Along z, with a bore. */
function cylinder(diameter: number, hole: number, length: number): THREE.BufferGeometry {
  const face = new THREE.Shape().absarc(0, 0, diameter / 2, 0, 2 * Math.PI);
  if (hole > 0) face.holes.push(new THREE.Path().absarc(0, 0, hole / 2, 0, 2 * Math.PI, true));
  const options = { depth: length, bevelEnabled: false, curveSegments: 24 };
  return new THREE.ExtrudeGeometry(face, options).translate(0, 0, -length / 2);
}

function solid(shape: string, [x, y, z]: Triple, hole: number): THREE.BufferGeometry {
  if (shape === "sphere") return new THREE.SphereGeometry(x / 2, 28, 18);
  if (shape === "rod") return cylinder(x, hole, z);
  if (shape === "disc") return cylinder(x, hole, y).rotateX(Math.PI / 2);
  if (shape === "ring") return new THREE.TorusGeometry((x - y) / 2, y / 2).rotateX(Math.PI / 2);
  return new THREE.BoxGeometry(x, y, z);
}

/** No wire is drawn with a radius below `finest`, at which it would vanish. */
export function meshOf(part: Part, finest: number): THREE.Mesh {
  const look = material(part);
  const eye = vector(...part.eye);
  const mesh = new THREE.Mesh(undefined, look);
  const top = vector();
  if ("rod" in part) {
    const points = part.rod.map((point) => vector(...point));
    const distinct = points.filter((point, i) => i === 0 || !point.equals(points[i - 1]));
    mesh.geometry = wire(distinct, Math.max(part.diameter / 2, 1.6 * finest));
  } else {
    mesh.geometry = solid(part.shape, part.extent, part.hole);
    top.fromArray(part.extent).divideScalar(2).min(eye);
  }
  const rise = eye.distanceTo(top);
  if (rise > 1e-6) {
    const loop = new THREE.TorusGeometry(rise / 2, finest, 5, 16).rotateY(Math.PI / 2);
    const centre = eye.lerp(top, 0.5);
    mesh.add(new THREE.Mesh(loop.translate(centre.x, centre.y, centre.z), look));
  }
  return mesh;
}
