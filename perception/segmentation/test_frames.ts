/** Synthetic frames of boxes on a table, for tests. The table's frame has x to the right, y away and z up. */
import { rotate, type Rotation, unrotate } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { seeded } from "../../intents/random.ts";

export interface TestBox {
  readonly min: Vec3;
  readonly max: Vec3;
  readonly colour: Vec3 | ((point: Vec3) => Vec3);
}

export const RED: Vec3 = [210, 55, 50], GREEN: Vec3 = [60, 160, 80], BLUE: Vec3 = [50, 110, 220];
const TABLE: TestBox = { min: [-2, -2, -1], max: [2, 2, 0], colour: [180, 170, 155] };

/** `at` is the middle of its underside. */
export function box([x, y, z]: Vec3, [dx, dy, dz]: Vec3, colour: TestBox["colour"]): TestBox {
  return { min: [x - dx / 2, y - dy / 2, z], max: [x + dx / 2, y + dy / 2, z + dz], colour };
}

export const cube = (at: Vec3, colour: Vec3): TestBox => box(at, [0.04, 0.04, 0.04], colour);

export function openBox([x, y, z]: Vec3, [dx, dy, dz]: Vec3, colour: Vec3, wall = 0.005): TestBox[] {
  return [
    box([x, y, z], [dx, dy, wall], colour),
    ...[1, -1].flatMap((side) => [
      box([x + side * (dx - wall) / 2, y, z], [wall, dy, dz], colour),
      box([x, y + side * (dy - wall) / 2, z], [dx, wall, dz], colour),
    ]),
  ];
}

/** The depth at which a ray enters a box, and the axis of that face. */
function hit({ min, max }: TestBox, eye: Vec3, ray: Vec3): [number, number] {
  let enters = 0, leaves = Infinity, face = 0;
  for (let axis = 0; axis < 3; axis++) {
    const a = (min[axis]! - eye[axis]!) / ray[axis]!, b = (max[axis]! - eye[axis]!) / ray[axis]!;
    if (Math.min(a, b) > enters) enters = Math.min(a, b), face = axis;
    leaves = Math.min(leaves, Math.max(a, b));
  }
  return [enters < leaves ? enters : Infinity, face];
}

/** Each object is a box or several. `truth` numbers them from 1. `noise` is the depth's deviation at 1 m. */
export function frameOf(
  objects: readonly (TestBox | readonly TestBox[])[],
  { pitch = 55, range = 0.7, noise = 0.0015, width = 320, height = 240, focal = 600 } = {},
) {
  const sin = Math.sin(pitch * Math.PI / 180), cos = Math.cos(pitch * Math.PI / 180), rng = seeded(1);
  const eye: Vec3 = [0, -range * cos, range * sin], axes: Rotation = [[1, 0, 0], [0, -sin, -cos], [0, cos, -sin]];
  const intrinsics = { width, height, fx: focal, fy: focal, cx: (width - 1) / 2, cy: (height - 1) / 2 };
  const boxes = [TABLE, ...objects].flatMap((object, label) => [object].flat().map((solid) => ({ solid, label })));
  const depth = new Float32Array(width * height), colour = new Uint8Array(3 * depth.length);
  const truth = new Uint16Array(depth.length);
  for (let pixel = 0; pixel < depth.length; pixel++) {
    const ray = rotate(axes, [
      (pixel % width - intrinsics.cx) / focal,
      (Math.floor(pixel / width) - intrinsics.cy) / focal,
      1,
    ]);
    let nearest = Infinity;
    for (const { solid, label } of boxes) {
      const [z, face] = hit(solid, eye, ray);
      if (z >= nearest) continue;
      nearest = z, truth[pixel] = label, depth[pixel] = z + noise * z * z * 2 * (rng() + rng() + rng() - 1.5);
      const paint = typeof solid.colour === "function"
        ? solid.colour([z * ray[0], eye[1] + z * ray[1], eye[2] + z * ray[2]])
        : solid.colour;
      for (let c = 0; c < 3; c++) colour[3 * pixel + c] = paint[c]! * (0.6 + 0.2 * face) + 4 * rng();
    }
  }
  return { image: { intrinsics, colour, depth }, truth, table: { normal: unrotate(axes, [0, 0, 1]), offset: eye[2] } };
}
