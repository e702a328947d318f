/** Tells the pixels that show the arm, or what it holds. */
import { type Convex, type ConvexShape, extentAlong } from "../../../arm/collision/convex.ts";
import { apply, IDENTITY, rotate, scale, unit } from "../../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../../intents/geometry.ts";
import type { Cloud } from "./cloud.ts";

/** A shape, and how far outside it a point is still taken to be on it, in metres. */
export interface PaddedShape extends Convex {
  readonly padding: number;
}

/** The directions of a 26-DOP. The axes come first. */
const DIRECTIONS = [
  ...IDENTITY.rotation,
  ...[1, -1].flatMap((sign): Vec3[] => [[1, sign, 0], [1, 0, sign], [0, 1, sign], [1, sign, 1], [1, sign, -1]]),
].map(unit);

/** The least and the most that a shape reaches along each direction. */
function slabsOf(shape: ConvexShape, padding: number): (readonly [number, number])[] {
  const reach = (direction: Vec3) => extentAlong({ shape, pose: IDENTITY }, direction) + padding;
  return DIRECTIONS.map((direction) => [-reach(scale(direction, -1)), reach(direction)]);
}

/** Marks each pixel whose point lies on one of some shapes. */
export function selfMask(cloud: Cloud, shapes: readonly PaddedShape[]): Uint8Array {
  const { points } = cloud, mask = new Uint8Array(cloud.width * cloud.height);
  for (const { shape, pose, padding } of shapes) {
    const slabs = slabsOf(shape, padding), [x0, y0, z0] = pose.position;
    const corners = slabs[0]!.flatMap((x) => slabs[1]!.flatMap((y) => slabs[2]!.map((z) => apply(pose, [x, y, z]))));
    const planes = Float64Array.from(DIRECTIONS.flatMap((it, k) => [...rotate(pose.rotation, it), ...slabs[k]!]));
    cloud.forEachIn(cloud.windowAround(corners), (pixel) => {
      if (mask[pixel]) return;
      const x = points[3 * pixel]! - x0, y = points[3 * pixel + 1]! - y0, z = points[3 * pixel + 2]! - z0;
      for (let k = 0; k < planes.length; k += 5) {
        const along = planes[k]! * x + planes[k + 1]! * y + planes[k + 2]! * z;
        if (along < planes[k + 3]! || along > planes[k + 4]!) return;
      }
      mask[pixel] = 1;
    });
  }
  // The mask grows by one pixel, to cover the flying pixels along the arm's edges.
  const grown = mask.slice(), { width } = cloud;
  for (let pixel = mask.indexOf(1); pixel >= 0; pixel = mask.indexOf(1, pixel + 1)) {
    grown[pixel - 1] = grown[pixel + 1] = 1;
    grown[pixel - width] = grown[pixel + width] = 1;
  }
  return grown;
}
