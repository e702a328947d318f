import type { Point } from "../../intents/geometry.ts";
import { areaWithin, diameterOf, hullOf } from "../../intents/polygon.ts";
import type { Region } from "./regions.ts";
import { thinned } from "./statistics.ts";
import { areaOf, placeOf, type Surface } from "./surface.ts";

/** The convex hull of a region from above. */
export function footprintOf(surface: Surface, region: Region): Point[] {
  return hullOf(thinned(region, 120).map((pixel) => placeOf(surface, pixel)));
}

/** A circle has 0.79, and a square 0.5. */
export const roundnessOf = (hull: readonly Point[]): number => areaWithin(hull) / diameterOf(hull) ** 2;

/** In square metres. */
const LEAST_DISC = 6e-4;

/** Whether two regions are like discs side by side. Touching cans have one smooth top, and only this tells them apart. */
export function areTwoDiscs(surface: Surface, a: Region, b: Region): boolean {
  if (Math.max(a.length, b.length) > 2.5 * Math.min(a.length, b.length) || areaOf(surface, a) < LEAST_DISC) {
    return false;
  }
  const hulls = [a, b].map((region) => footprintOf(surface, region));
  return hulls.every((hull) => roundnessOf(hull) > 0.58) &&
    diameterOf(hulls.flat()) > 1.6 * Math.max(...hulls.map(diameterOf));
}
