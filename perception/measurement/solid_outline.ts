/** Outlines a solid by what one camera shows best of it: its top, its silhouette or its points. */
import { Matrix, solve } from "ml-matrix";
import { isOver, type Point, toLocal, type Vec3 } from "../../intents/geometry.ts";
import { shareOf } from "../segmentation/statistics.ts";
import { mirrored } from "./hidden_side.ts";
import { boxOf, type Footprint, Outline } from "./outline.ts";
import { edgeOfTop, waistOf } from "./silhouette.ts";
import type { Extent, LabelledCloud } from "./surface_points.ts";

/** A top is flat and as wide as the rest, or is not, or only the upper edge of the sides is seen. */
export type Crown = "flat" | "other" | "hidden";

/** What is lower than this, and much longer, is outlined by its silhouette, which shows its thin parts. In metres. */
const LYING = 0.04;
/** A dome falls by this share of its width towards its edge. A ball does so by a quarter. */
const DOMED = 0.1;
/** A prism has this share of its points under its top. */
const WITHIN_TOP = 0.9;

/** The points that bound a solid from above, with those that it hides from the camera. */
export function solidOutlineOf(
  view: LabelledCloud,
  { top, lowest, pixels, points }: Extent,
  table: number,
  isCutOff: boolean,
): { outline: readonly Point[]; crown: Crown } {
  const { cloud, noise } = view, level = top - 2.5 * noise, crown = points.filter(([, , z]) => z > level);
  const summit = new Outline(crown).rectangle(),
    shaft = boxOf(summit, lowest, top),
    seen = new Outline(points).rectangle();
  const completed = () => [...points, ...mirrored(view, points, summit.centre)], width = seen.size[1];
  const isLow = top - table < 6 * noise,
    waist = () => waistOf(view, pixels, top, Math.min(top - table, 1.1 * width) / 2);
  const face = edgeOfTop(view, pixels, isLow ? pixels : pixels.filter((pixel) => cloud.zOf(pixel) > level), top);
  // The sides of a prism add only noise to what its top tells.
  const liesUnder = (outline: readonly Point[]) => {
    const above = boxOf(new Outline(outline).rectangle(), lowest, top);
    return shareOf(points, (point) => isOver(above, point, -2 * noise)) > WITHIN_TOP;
  };
  const showsTop = summit.size[1] > 4 * noise && shareOf(crown, (it) => isOver(shaft, it, summit.size[1] / 5)) > 0.08;
  if (showsTop && face && liesUnder(face)) return { outline: face, crown: "flat" };
  if (isLow || (top - table < LYING && seen.size[0] > 2 * (top - table))) {
    return { outline: waist(), crown: isLow || isDomed(points, seen) || !liesUnder(crown) ? "other" : "flat" };
  }
  if (!showsTop) return { outline: points, crown: "hidden" };
  if (isDomed(points, seen)) {
    const isSquat = top - lowest < 0.95 * seen.size[0];
    return { outline: [...isSquat ? waist() : [], ...isSquat && !isCutOff ? [] : completed()], crown: "other" };
  }
  return liesUnder(crown) ? { outline: crown, crown: "flat" } : { outline: completed(), crown: "other" };
}

/** Whether its middle curves down to both sides of its long axis, by a quadric that is fitted there. */
function isDomed(points: readonly Vec3[], footprint: Footprint): boolean {
  const { pose, size: [length, width] } = boxOf(footprint, 0, 0);
  const middle = points.map((point) => {
    const [x, y] = toLocal(pose, point);
    return { u: 2 * x / length, v: 2 * y / width, z: point[2] };
  }).filter(({ u, v }) => Math.hypot(u, v) < 0.8);
  if (middle.length < 20) return false;
  const terms = new Matrix(middle.map(({ u, v }) => [u * u, v * v, u, v, 1]));
  const [along, across] = solve(terms, Matrix.columnVector(middle.map(({ z }) => z)), true).to1DArray() as [
    number,
    number,
  ];
  return -(length < 1.3 * width ? (along + across) / 2 : across) > DOMED * width;
}
