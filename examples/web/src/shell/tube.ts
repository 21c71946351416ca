import * as THREE from "three";

const sides = 6;
const around = Array.from({ length: sides }, (_, i) => (2 * Math.PI * i) / sides);
const [cosines, sines] = [around.map(Math.cos), around.map(Math.sin)];

/** A wire through points that move. Set `points`, then call `update`. */
export class Tube extends THREE.Mesh {
  readonly points: THREE.Vector3[];

  constructor(
    count: number,
    public radius: number,
    material: THREE.Material,
  ) {
    super(new THREE.BufferGeometry(), material);
    this.points = Array.from({ length: count }, () => new THREE.Vector3());
    const corners: number[] = [];
    for (let a = 0; a < (count - 1) * sides; a++) {
      const b = a - (a % sides) + ((a + 1) % sides);
      corners.push(a, b, a + sides, b, b + sides, a + sides);
    }
    for (let side = 1, last = (count - 1) * sides; side < sides - 1; side++)
      corners.push(0, side + 1, side, last, last + side, last + side + 1);
    this.geometry.setIndex(corners);
    for (const name of ["position", "normal"]) {
      const values = new THREE.BufferAttribute(new Float32Array(3 * sides * count), 3);
      this.geometry.setAttribute(name, values.setUsage(THREE.DynamicDrawUsage));
    }
    this.frustumCulled = false;
  }

  /** Colours the wire at one of its points. The material must take its vertices' colours. */
  paint(point: number, { r, g, b }: THREE.Color): void {
    const colours = (this.geometry.attributes.color ??= new THREE.Float32BufferAttribute(
      3 * sides * this.points.length,
      3,
    ));
    for (let side = 0; side < sides; side++) colours.setXYZ(point * sides + side, r, g, b);
    colours.needsUpdate = true;
  }

  update(): void {
    const { points, radius } = this;
    const { position, normal } = this.geometry.attributes;
    const [along, v, out] = [new THREE.Vector3(), new THREE.Vector3(), new THREE.Vector3()];
    const u = new THREE.Vector3(0.6, 0.48, 0.64);
    points.forEach((point, i) => {
      along.subVectors(points[i + 1] ?? point, points[i - 1] ?? point).normalize();
      u.addScaledVector(along, -u.dot(along)).normalize();
      v.crossVectors(along, u);
      for (let side = 0; side < sides; side++) {
        out.copy(u).multiplyScalar(cosines[side]).addScaledVector(v, sines[side]);
        normal.setXYZ(i * sides + side, out.x, out.y, out.z);
        out.multiplyScalar(radius).add(point);
        position.setXYZ(i * sides + side, out.x, out.y, out.z);
      }
    });
    position.needsUpdate = normal.needsUpdate = true;
  }
}
