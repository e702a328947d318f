/** Lengths are in metres, in the table's frame. */
import { planarDistance, type Point, type Vec3 } from "../../intents/geometry.ts";
import { diameterOf, hullOf, insetOf, pointsAround, widthOf } from "../../intents/polygon.ts";
import type { Region } from "./regions.ts";
import { meanOf, percentile, shareOf, thinned } from "./statistics.ts";
import { pixelTowards, placeOf, type Surface } from "./surface.ts";

/** The points along the top of a region. */
export interface Rim {
  readonly top: number;
  readonly points: readonly Vec3[];
  readonly hull: readonly Point[];
}

/** No wall looks thicker than this. */
export const THICKNESS = 0.014;
/** No opening is narrower than this. */
const LEAST_OPENING = 0.03;
/** The share of an opening that must be seen to be empty. */
const HOLLOW = 0.45;

/** How far under its top a point still belongs to a rim. */
export const bandUnder = (top: number): number => Math.min(0.012, Math.max(0.004, 0.12 * top));

export function rimOf(surface: Surface, region: Region): Rim {
  const { heights } = surface, some = thinned(region, 2000);
  const top = percentile(some.map((pixel) => heights[pixel]!), 0.98), lowest = top - bandUnder(top);
  const points = thinned(some.filter((pixel) => heights[pixel]! >= lowest), 100).map((pixel) =>
    placeOf(surface, pixel)
  );
  return { top, points, hull: hullOf(points) };
}

export function rimOfBoth(a: Rim, b: Rim): Rim {
  return { top: Math.max(a.top, b.top), points: [...a.points, ...b.points], hull: hullOf([...a.hull, ...b.hull]) };
}

/** Whether the camera sees down past the level of the rim, within it. */
export function isHollow(surface: Surface, { top, hull }: Rim): boolean {
  const edge = pointsAround(hull, 16), x = meanOf(edge, (p) => p[0]), y = meanOf(edge, (p) => p[1]);
  const seen = edge.flatMap((p) =>
    [0.25, 0.6].flatMap((out) => pixelTowards(surface, [x + out * (p[0] - x), y + out * (p[1] - y), top]) ?? [])
  ).filter((pixel) => surface.depth[pixel]! > 0 && surface.heights[pixel]! < top + bandUnder(top));
  return shareOf(seen, (pixel) => surface.heights[pixel]! < top - bandUnder(top)) > HOLLOW;
}

/** A wall has no lid: its top is a line, straight or around a hollow. */
export function isWall(surface: Surface, rim: Rim): boolean {
  const width = widthOf(rim.hull), isLong = diameterOf(rim.hull) > 6 * width;
  return width < (isLong ? 2 : 1) * THICKNESS || isHollow(surface, rim);
}

const slackFor = (hull: readonly Point[]) => Math.min(0.025, Math.max(THICKNESS, 0.12 * widthOf(hull)));

/** The share of its hull's outline that a rim follows. It is 0 if there is no room for an opening. */
export function closureOf({ points, hull }: Rim): number {
  if (widthOf(hull) < LEAST_OPENING) return 0;
  const slack = slackFor(hull);
  return shareOf(pointsAround(hull, 32), (p) => points.some((q) => planarDistance(p, q) < slack));
}

/** Whether a rim runs along the outline of a hull that holds it. */
export function runsAlong({ points }: Rim, hull: readonly Point[]): boolean {
  const slack = slackFor(hull);
  return shareOf(thinned(points, 60), (point) => insetOf(hull, point) < slack) > 0.75;
}
