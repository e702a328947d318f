/** Tells the pieces of an object's own surface, and a camera's flying pixels, from objects. */
import { footprintsMeet } from "../../../intents/geometry.ts";
import { coincide, holdsCentreOf } from "../../boxes.ts";
import { shareOf, thinned } from "../../segmentation/statistics.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { areAlike } from "../colours.ts";
import { isFlat, type Measured, type Segmented, SMALLEST } from "../objects.ts";
import type { Shape } from "./shape.ts";

/** What is narrower than this may be a splinter of anything, if it is tall or the arm is near. In metres. */
export const SLIVER = 0.025;

/** Flying pixels hang from an edge like a curtain. */
export function isCurtain({ footprint: { size: [length, width] }, top, lowest }: Shape): boolean {
  return width <= SMALLEST || length < SLIVER && top - lowest > 1.5 * length;
}

/** A face that is seen at a grazing angle is full of holes, and may fall into several segments. */
export function isSplinterOf(cloud: Cloud, part: Segmented, whole: Segmented, tolerance: number): boolean {
  if (whole.id === undefined && part.pixels.length >= whole.pixels.length) return false;
  if (!footprintsMeet(part, whole, tolerance)) return false;
  const areSolids = part.form === "solid" && whole.form === "solid";
  if (areSolids && coincide(part, whole)) return true;
  if (areSolids && holdsCentreOf(whole, part) && part.size[1] < whole.size[1] / 2) return true;
  if (!areAlike(part.colour!, whole.colour ?? part.colour!)) return false;
  if (areSolids && holdsCentreOf(whole, part)) return true;
  const gapTo = cloud.gapToSurface(whole);
  return shareOf(thinned(part.pixels, 100), (pixel) => gapTo(pixel) < 1.5 * tolerance) > 0.8;
}

/** A splinter that has once been taken for an object would be seen for ever in the depth of its whole. */
export function liesWithin(object: Measured, whole: Measured): boolean {
  return !isFlat(object) && whole.form === "solid" && holdsCentreOf(whole, object) && !holdsCentreOf(object, whole);
}
