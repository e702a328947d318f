import convexHull from "convex-hull";
import { bottomOf, boundsOf, type Box, polygonOf, topOf } from "../../intents/geometry.ts";
import { type Photograph, pixelOf } from "../../intents/photograph.ts";

/** The sides of the prism that stands for a cylinder. */
const SIDES = 24;

/** The pixels around a box or an upright cylinder. There are none if it is behind the camera or out of the picture. */
export function outlineOf(photograph: Photograph, box: Box): [number, number][] {
  const levels = [bottomOf(box), topOf(box)];
  const corners = polygonOf(box, SIDES).flatMap(([x, y]) => levels.map((z) => [x, y, z] as const));
  const [a, b, c, d] = photograph.projection[2]!;
  if (!corners.every(([x, y, z]) => a * x + b * y + c * z + d > 0)) return [];
  const pixels = corners.map((corner) => pixelOf(photograph, corner)), { min, max } = boundsOf(pixels);
  if (max[0] < 0 || max[1] < 0 || min[0] > photograph.width || min[1] > photograph.height) return [];
  const edges: [number, number][] = convexHull(pixels);
  return edges.map(([from]) => pixels[from]!).map(([u, v]) => [Math.round(10 * u) / 10, Math.round(10 * v) / 10]);
}
