/** Finds the rims of round containers. A thin wall falls into pieces, and merges with its neighbours, so segments will not do. */
import type { Point, Vec3 } from "../../../intents/geometry.ts";
import { choose, type Rng, seeded } from "../../../intents/random.ts";
import { meanOf, median, percentile, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";

interface Circle {
  readonly centre: Point;
  readonly radius: number;
}

export interface Rim extends Circle {
  readonly top: number;
  readonly pixels: readonly number[];
}

interface RidgePoint {
  readonly pixel: number;
  readonly point: Vec3;
  isTaken: boolean;
}

/** A ridge is at least `height` over the table, and `drop` over what lies `reach` to either side of it. In metres. */
const RIDGE = { height: 0.02, drop: 0.006, reach: 0.007 };
/** In metres. */
const RADIUS = { least: 0.025, most: 0.2 };
/** Every so many points of a ridge, so many circles are tried through points within `reach` metres. */
const SEARCH = { stride: 28, hypotheses: 10, reach: 0.1 };
/** Of a rim's sectors, a share `seen` at least have the ridge on it, and a share `beside` at most have it `near` but off. */
const SECTORS = { count: 24, seen: 0.55, beside: 0.15, near: 0.012 };

/** By RANSAC on the ridges of the depth. `table` is the height of the table. */
export function roundRims(view: LabelledCloud, ignored: Uint8Array, table: number): Rim[] {
  const { noise } = view, rng = seeded(0, "rims"), tolerance = Math.max(0.003, 1.2 * noise), rims: Rim[] = [];
  const ridge = ridgesOf(view, ignored, table);
  for (let k = 0; k < ridge.length; k += SEARCH.stride) {
    const seed = ridge[k]!, [x, y, z] = seed.point;
    if (seed.isTaken) continue;
    const level = ridge.filter((it) => !it.isTaken && Math.abs(it.point[2] - z) < 3.5 * noise);
    const points = level.map(({ point }) => point);
    const near = points.filter((it) => (it[0] - x) ** 2 + (it[1] - y) ** 2 < SEARCH.reach ** 2);
    const circle = circleAmong(points, near, seed.point, tolerance, rng);
    if (!circle || !isClosed(circle, points, tolerance)) continue;
    const own = ridge.filter((it) => gapToCircle(circle, it.point) < 2 * tolerance && !it.isTaken);
    const highest = percentile(own.map(({ point }) => point[2]), 0.85);
    const pixels = own.filter((it) => it.point[2] < highest + 3 * noise);
    rims.push({
      ...circle,
      top: median(pixels.flatMap(({ point: [, , z] }) => z > highest - 3 * noise ? z : [])),
      pixels: pixels.map(({ pixel }) => pixel),
    });
    for (const it of pixels) it.isTaken = true;
  }
  return rims;
}

function ridgesOf({ cloud }: LabelledCloud, ignored: Uint8Array, table: number): RidgePoint[] {
  const { width, image: { depth, intrinsics: { fx } } } = cloud, ridge: RidgePoint[] = [];
  const isBelow = (pixel: number, level: number) => depth[pixel] === 0 || cloud.zOf(pixel) < level;
  for (let pixel = 0; pixel < depth.length; pixel++) {
    if (ignored[pixel] || cloud.zOf(pixel) < table + RIDGE.height) continue;
    const level = cloud.zOf(pixel) - RIDGE.drop, across = Math.ceil(RIDGE.reach * fx / depth[pixel]!);
    const down = across * width;
    const isRidge = isBelow(pixel - across, level) && isBelow(pixel + across, level) ||
      isBelow(pixel - down, level) && isBelow(pixel + down, level);
    if (isRidge) ridge.push({ pixel, point: cloud.pointOf(pixel), isTaken: false });
  }
  return ridge;
}

export const gapToCircle = ({ centre, radius }: Circle, point: Point): number =>
  Math.abs(Math.sqrt((point[0] - centre[0]) ** 2 + (point[1] - centre[1]) ** 2) - radius);

/** The best circle through a `seed` and two points `near` it, refined on all the points. */
function circleAmong(points: Point[], near: Point[], seed: Point, tolerance: number, rng: Rng): Circle | undefined {
  const voters = thinned(near, 50), isLikely = ({ radius }: Circle) => radius > RADIUS.least && radius < RADIUS.most;
  let best: Circle | undefined, most = Math.max(8, voters.length / 5);
  for (let k = 0; k < SEARCH.hypotheses; k++) {
    const circle = circumcircleOf(seed, choose(rng, near)!, choose(rng, near)!);
    const votes = isLikely(circle) ? voters.filter((it) => gapToCircle(circle, it) < tolerance).length : 0;
    if (votes > most) [best, most] = [circle, votes];
  }
  for (const slack of [2, 2, 1.5]) {
    if (!best || !isLikely(best)) return undefined;
    const circle: Circle = best;
    best = circleThrough(points.filter((it) => gapToCircle(circle, it) < slack * tolerance));
  }
  return best && isLikely(best) ? best : undefined;
}

function isClosed(circle: Circle, points: readonly Point[], tolerance: number): boolean {
  const { centre: [x, y] } = circle, on = new Int32Array(SECTORS.count), off = new Int32Array(SECTORS.count);
  for (const point of points) {
    const gap = gapToCircle(circle, point);
    if (gap > SECTORS.near) continue;
    const turn = Math.atan2(point[1] - y, point[0] - x) / (2 * Math.PI) + 0.5;
    (gap < tolerance ? on : off)[Math.floor(turn * SECTORS.count) % SECTORS.count]!++;
  }
  const seen = on.filter((count, k) => count > 0 && 2 * count >= off[k]!).length;
  const beside = off.filter((count, k) => count > 1 && count > 2 * on[k]!).length;
  return seen >= SECTORS.seen * SECTORS.count && beside <= SECTORS.beside * SECTORS.count;
}

function circumcircleOf([x, y]: Point, b: Point, c: Point): Circle {
  const bx = b[0] - x, by = b[1] - y, cx = c[0] - x, cy = c[1] - y, twice = 2 * (bx * cy - by * cx);
  const bb = bx * bx + by * by, cc = cx * cx + cy * cy, u = (cy * bb - by * cc) / twice;
  const v = (bx * cc - cx * bb) / twice;
  return { centre: [x + u, y + v], radius: Math.hypot(u, v) };
}

/** By least squares, in the form that is linear about the points' mean: x² + y² = 2 a x + 2 b y + c. */
function circleThrough(points: readonly Point[]): Circle | undefined {
  if (points.length < 12) return undefined;
  const x0 = meanOf(points, (it) => it[0]), y0 = meanOf(points, (it) => it[1]);
  let xx = 0, xy = 0, yy = 0, xr = 0, yr = 0;
  for (const point of points) {
    const x = point[0] - x0, y = point[1] - y0, squares = x * x + y * y;
    xx += x * x, xy += x * y, yy += y * y, xr += x * squares, yr += y * squares;
  }
  const twice = 2 * (xx * yy - xy * xy), a = (xr * yy - yr * xy) / twice, b = (yr * xx - xr * xy) / twice;
  return { centre: [x0 + a, y0 + b], radius: Math.sqrt(a * a + b * b + (xx + yy) / points.length) };
}
