/** Outlines a solid by what one camera shows best of it: its flat top, or else all its points. */
import { add, scale } from "../../../arm/kinematics/transform.ts";
import { distance, isOver, planarDistance, type Point, pointAround } from "../../../intents/geometry.ts";
import { shareOf, thinned } from "../../segmentation/statistics.ts";
import type { Extent, LabelledCloud } from "../cloud/surface_points.ts";
import { ellipsoidOutlineOf } from "./ellipsoid.ts";
import { mirrored } from "./hidden_side.ts";
import { boxOf, Outline } from "./outline.ts";
import { silhouetteOf } from "./silhouette.ts";

/** A top is flat and as wide as the rest, or is not, or only the upper edge of the sides is seen. */
export type Crown = "flat" | "other" | "hidden";

/** A prism has a `share` of its points under its top, and at most `astray` further than `far` metres from it. */
const PRISM = { share: 0.92, astray: 0.015, far: 0.015 };
/** A top differs from the sides of the same paint only by its shade. */
const ONE_FACE = { chroma: 0.03, brightness: 1.07 };

/** The points that bound a solid from above, with those that it hides from the camera. */
export function solidOutlineOf(
  view: LabelledCloud,
  extent: Extent,
  table: number,
): { outline: readonly Point[]; crown: Crown } {
  const { top, lowest, pixels, points } = extent;
  const { sharp, noise } = view, level = top - 2.5 * noise, crown = points.filter(([, , z]) => z > level);
  const summit = new Outline(crown).rectangle(), shaft = boxOf(summit, lowest, top), seen = new Outline(points);
  const showsTop = summit.size[1] > 4 * noise && shareOf(crown, (it) => isOver(shaft, it, summit.size[1] / 5)) > 0.05;
  const [x, y] = sharp.camera.position, towards = Math.atan2(y - summit.centre[1], x - summit.centre[0]);
  const side = sharp.pixelSizeAt([summit.centre[0], summit.centre[1], top]);

  // The sides of a prism add only noise to what its top tells, and that along the line of sight.
  const slant = planarDistance([x, y], summit.centre) / distance(sharp.camera.position, shaft.pose.position);
  const isPrism = (face: readonly Point[], slack: number) => {
    // Blur rounds a top's corners, which the figure that fits it has again.
    const prism = boxOf(new Outline(thinned(face, 200)).simplest(), lowest, top), some = thinned(points, 300);
    const within = (margin: number) =>
      shareOf(some, (it) => [it, pointAround(it, -2 * noise * slant, towards)].some((p) => isOver(prism, p, -margin)));
    return within(slack * side) > PRISM.share && within(PRISM.far) > 1 - PRISM.astray;
  };
  const face = showsTop && edgeOfTop(view, pixels.filter((pixel) => sharp.zOf(pixel) > level), top);
  if (face && isPrism(face, 1.6)) return { outline: face, crown: "flat" };
  const ellipse = ellipsoidOutlineOf(view, extent, table);
  if (ellipse) return { outline: ellipse, crown: "other" };
  if (showsTop && isPrism(crown, 0.7)) return { outline: crown, crown: "flat" };
  if (!showsTop && summit.size[0] > 2 * summit.size[1]) return { outline: points, crown: "hidden" };

  const axis = axisOf(seen, towards, 2.5 * side);
  const isTurned = axis && planarDistance(axis, summit.centre) < seen.rectangle().size[1] / 3;
  return { outline: [...points, ...isTurned ? mirrored(view, points, axis) : []], crown: "other" };
}

/** A flat top is evenly lit, so its colour outlines it better than depth does. */
function edgeOfTop(view: LabelledCloud, pixels: readonly number[], top: number): Point[] | undefined {
  const at = (pixel: number) => view.cloud.pointAtHeight(pixel, top), edge = silhouetteOf(view, pixels, ONE_FACE)?.edge;
  return edge && [...edge].map(([outer, inner]) => scale(add(at(outer), at(inner)), 0.5));
}

/** The centre of an outline whose half `towards` a heading is half a circle, within a `tolerance`. */
function axisOf(outline: Outline, towards: number, tolerance: number): Point | undefined {
  const reach = (eighths: number) => outline.reachTowards(towards + eighths * Math.PI / 4);
  const radius = (reach(2) + reach(-2)) / 2, across = (reach(2) - reach(-2)) / 2, along = reach(0) - radius;
  if (reach(0) + reach(4) > 2 * radius + 2 * tolerance) return undefined;
  const departure = (sign: number) => Math.abs(reach(sign) - (along + sign * across) * Math.SQRT1_2 - radius);
  if (Math.max(departure(1), departure(-1)) > tolerance) return undefined;
  return pointAround(pointAround([0, 0], across, towards + Math.PI / 2), along, towards);
}
