// The phone with its case, nuts and eyebolt, in phone axes about the centre of mass.

import * as THREE from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Settings } from "../shell/library";
import type { Tables } from "./types";

function part(geometry: THREE.BufferGeometry, color: number, y = 0, z = 0): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshPhongMaterial({ color, shininess: 50 }));
  mesh.position.set(0, y, z);
  return mesh;
}

/** A slab whose corners are rounder than its edges. */
function slab(width: number, length: number, thickness: number): THREE.BufferGeometry {
  const corner = Math.min(width, length) / 8;
  const box = new RoundedBoxGeometry(width, length, 4 * corner, 4, corner);
  return box.scale(1, 1, thickness / (4 * corner));
}

function rod(radius: number, from: number, to: number, color: number): THREE.Mesh {
  const geometry = new THREE.CylinderGeometry(radius, radius, Math.abs(to - from), 12);
  return part(geometry, color, (from + to) / 2);
}

/** The sensor's x and y axes, on the screen. */
function axes(size: number, z: number): THREE.Mesh[] {
  return [0, -Math.PI / 2].flatMap((turn) => {
    const shaft = new THREE.PlaneGeometry(size / 16, size).translate(0, size * 0.47, 0);
    const head = new THREE.CircleGeometry(size / 7, 3, Math.PI / 2).translate(0, size, 0);
    return [shaft, head].map((shape) => part(shape.rotateZ(turn), 0xffffff, 0, z));
  });
}

export function makeBody(settings: Settings, { nutGap, nutHeight }: Tables): THREE.Group {
  const value = (key: string) => Number(settings[key]);
  const [width, length, thickness] = ["width", "length", "thickness"].map((s) =>
    value(`phone_${s}`),
  );
  const [edge, nuts] = [length / 2, value("nuts_per_side")];
  const eye = edge + value("attachment_offset");
  const steel = 0x7b8694;
  const body = new THREE.Group().add(
    part(slab(width, length, thickness), 0x232b36),
    part(slab(0.91 * width, length - 0.09 * width, 0.1 * thickness), 0x2f80dd, 0, 0.47 * thickness),
    part(new THREE.CircleGeometry(0.03 * width, 16), 0x11161d, 0.88 * edge, 0.54 * thickness),
    ...axes(0.28 * Math.min(width, length), 0.54 * thickness),
    rod(0.0012, edge, eye, steel),
    part(new THREE.TorusGeometry(0.004, 0.001, 8, 20), steel, eye),
  );

  const cased = value("case_mass") > 0;
  if (cased) body.add(part(slab(width + 0.007, length + 0.007, thickness), 0xe8862a, 0, -0.001));
  for (const side of cased || nuts > 0 ? [1, -1] : []) {
    const stack = edge + nutGap;
    body.add(rod(0.005, side * edge, side * stack, cased ? 0xe8862a : steel));
    body.add(rod(0.003, side * stack, side * (stack + nuts * nutHeight + 0.002), steel));
    for (let i = 0; i < nuts; i++) {
      const hexagon = new THREE.CylinderGeometry(
        0.0085,
        0.0085,
        0.88 * nutHeight,
        6,
      ).toNonIndexed();
      hexagon.rotateY(0.4 * i).computeVertexNormals();
      body.add(part(hexagon, 0xb9a25a, side * (stack + (i + 0.5) * nutHeight)));
    }
  }

  if (settings.model === "point") {
    const mass = part(new THREE.SphereGeometry(Math.max(0.011, 0.7 * thickness)), 0xe06c00);
    for (const { material } of body.children as THREE.Mesh[])
      Object.assign(material, { transparent: true, opacity: 0.3 });
    body.add(mass);
  }
  return body;
}
