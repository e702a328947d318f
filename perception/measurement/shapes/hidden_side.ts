/** Guesses at the parts of an object that one camera cannot see. */
import { add, scale, subtract } from "../../../arm/kinematics/transform.ts";
import type { Point, Vec3 } from "../../../intents/geometry.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";

/** A symmetry is given up if more than this share of the mirrored points would be in plain sight, where nothing is. */
const CONTRADICTED = 0.25;
/** How many pixels without depth may lie between an object and what hides it. */
const STEREO_SHADOW = 10;
/** An object is taken to go on behind another for half of the hidden strip, but no further than this. In metres. */
const MOST_BEHIND = 0.012;

/**
 * Most things look the same after half a turn. This gives the points that such a turn about `centre` puts out of sight,
 * unless the image rules it out.
 */
export function mirrored({ cloud, noise }: LabelledCloud, points: readonly Vec3[], [x, y]: Point): Vec3[] {
  const turned = points.map(([a, b, z]): Vec3 => [2 * x - a, 2 * y - b, z]);
  const lead = turned.map((point) => cloud.leadOf(point));
  if (lead.filter((it) => it > 5 * noise).length > CONTRADICTED * points.length) return [];
  return turned.filter((_, i) => !(lead[i]! > -noise));
}

/** For each of some pixels that another object cuts off, a point to which its surface may go on behind that. */
export function behindOthers({ sharp: cloud, labels, noise }: LabelledCloud, border: readonly number[]): Vec3[] {
  const { width, camera, image: { depth } } = cloud;
  return border.flatMap((pixel) =>
    [1, -1, width, -width].flatMap((step) => {
      let next = pixel + step;
      for (let k = 0; k < STEREO_SHADOW; k++, next += step) {
        const isBetween = depth[next] === 0 || (k < 2 && labels[next] === labels[pixel]);
        if (!isBetween) break;
      }
      next += 2 * step;
      const point = cloud.pointOf(pixel), rise = cloud.zOf(next) - point[2];
      if (!labels[next] || labels[next] === labels[pixel] || !(rise > 0.01 + 3 * noise)) return [];
      // What is only next to it in the image, and not over it, lies further from the camera.
      const ray = subtract(cloud.pointOf(next), camera.position), height = camera.position[2] - point[2];
      const under = add(camera.position, scale(ray, height / -ray[2])), way = subtract(under, point);
      const strip = rise * Math.hypot(ray[0], ray[1]) / -ray[2], length = Math.hypot(way[0], way[1]);
      const isOver = way[0] * ray[0] + way[1] * ray[1] < 0.3 * length * Math.hypot(ray[0], ray[1]);
      return isOver ? [add(point, scale(way, Math.min(strip / 2, MOST_BEHIND) / length))] : [];
    })
  );
}
