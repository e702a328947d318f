/** Discrete oriented polytopes (k-DOPs): convex shapes that are given by how far they reach in fixed directions. */
import type { Vec3 } from "../../intents/geometry.ts";
import { furthestOf } from "../collision/convex.ts";
import { add, cross, dot, norm, scale, unit } from "../kinematics/transform.ts";

const STEPS = [-1, 0, 1];

/** From the centre of a cube to its faces, edges and corners. */
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z): Vec3 => [x, y, z])))
  .filter((direction) => norm(direction) > 0).map(unit);

/** The extents of the least 26-DOP that holds some points. */
export const dopAround = (points: readonly Vec3[]): number[] =>
  DIRECTIONS.map((direction) => dot(furthestOf(points, direction), direction));

/** The points at which three of a DOP's planes meet, and which no other plane cuts off. */
export function cornersOfDop(extents: readonly number[]): Vec3[] {
  const planes = DIRECTIONS.map((normal, index) => ({ normal, extent: extents[index]! }));
  const corners = new Map<string, Vec3>();
  for (const [i, a] of planes.entries()) {
    for (const [j, b] of planes.slice(0, i).entries()) {
      for (const c of planes.slice(0, j)) {
        const bc = cross(b.normal, c.normal), ca = cross(c.normal, a.normal), ab = cross(a.normal, b.normal);
        const volume = dot(a.normal, bc);
        if (Math.abs(volume) < 1e-6) continue;
        const point = scale(add(add(scale(bc, a.extent), scale(ca, b.extent)), scale(ab, c.extent)), 1 / volume);
        if (planes.some(({ normal, extent }) => dot(point, normal) > extent + 1e-9)) continue;
        corners.set(point.map((value) => Math.round(value * 1e7)).join(), point);
      }
    }
  }
  return [...corners.values()];
}
