/** The outline of some points as seen from above, and the rectangle or circle that fits it. */
import type { Box, Point } from "../../../intents/geometry.ts";

/** A rectangle on the table. If `round`, it holds a circle, and any length beyond that is a handle. */
export interface Footprint {
  readonly centre: Point;
  readonly yaw: number;
  readonly size: readonly [length: number, width: number];
  readonly round: boolean;
}

export function boxOf({ centre, yaw, size, round }: Footprint, bottom: number, top: number): Box {
  return {
    pose: { position: [centre[0], centre[1], (top + bottom) / 2], yaw },
    size: [size[0], size[1], top - bottom],
    round,
  };
}

const STEPS = 120, STEP = 2 * Math.PI / STEPS, QUARTER = STEPS / 4;
const COS = Array.from({ length: STEPS }, (_, k) => Math.cos(k * STEP)), SIN = COS.map((_, k) => Math.sin(k * STEP));
/** The share of the points, and the most of them, that may lie outside an outline. They are a depth camera's strays. */
const STRAYS = { share: 0.008, most: 8 };
/** An outline that is this many times as long as it is wide is no circle. */
const OBLONG = 1.16;
/** The directions are taken so many at a time. */
const SECTOR = 20;
/** Points are visited in strides of this many. */
const STRIDE = 13;

/** A convex outline, kept as its support function: how far it reaches in each direction. */
export class Outline {
  readonly #xs: Float64Array;
  readonly #ys: Float64Array;
  /** The furthest few points in one direction. The last is the reach, and those before it are outliers. */
  readonly #furthest: Float64Array;
  /** Points come row by row. Strides find far ones early, so that most of the rest are rejected at once. */
  readonly #order: number[] = [];
  #reaches: readonly number[] | undefined;

  constructor(points: readonly Point[]) {
    const xs = this.#xs = new Float64Array(points.length), ys = this.#ys = new Float64Array(points.length);
    points.forEach((point, i) => (xs[i] = point[0], ys[i] = point[1]));
    for (let start = 0; start < STRIDE; start++) for (let i = start; i < xs.length; i += STRIDE) this.#order.push(i);
    this.#furthest = new Float64Array(Math.min(Math.floor(STRAYS.share * points.length), STRAYS.most) + 1);
  }

  get #reach(): readonly number[] {
    let outer: readonly number[];
    return this.#reaches ??= COS.map((cos, k) => {
      if (k % SECTOR === 0) outer = this.#outerPoints(k);
      return this.#reachAlong(cos, SIN[k]!, outer);
    });
  }

  /** The points that may bound a sector. Any other is behind the furthest few of its middle, along both its edges. */
  #outerPoints(first: number): number[] {
    const xs = this.#xs, ys = this.#ys, last = first + SECTOR - 1, middle = first + SECTOR / 2, outer: number[] = [];
    const along = (k: number, i: number) => xs[i]! * COS[k]! + ys[i]! * SIN[k]!;
    const reach = this.#reachAlong(COS[middle]!, SIN[middle]!);
    let a = Infinity, b = Infinity;
    for (let i = 0; i < xs.length; i++) {
      if (along(middle, i) >= reach) a = Math.min(a, along(first, i)), b = Math.min(b, along(last, i));
    }
    for (const i of this.#order) if (along(first, i) >= a || along(last, i) >= b) outer.push(i);
    return outer;
  }

  reachTowards(heading: number): number {
    return this.#reachAlong(Math.cos(heading), Math.sin(heading));
  }

  /** The rectangle with the shortest perimeter. That of least area may lie askew where only two sides are seen. */
  rectangle(): Footprint {
    const at = (k: number) => this.#reach[(k + STEPS) % STEPS]!;
    const perimeter = (k: number) => at(k) + at(k + QUARTER) + at(k + 2 * QUARTER) + at(k + 3 * QUARTER);
    const smoothed = (k: number) => [1, 2, 3, 2, 1].reduce((sum, weight, i) => sum + weight * perimeter(k + i - 2), 0);
    const all = Array.from({ length: QUARTER }, (_, k) => smoothed(k)), best = all.indexOf(Math.min(...all));
    const [before, after] = [smoothed(best - 1), smoothed(best + 1)];
    const yaw = (best + (before - after) / (2 * (before + after - 2 * all[best]!) || 1)) * STEP;
    const { size } = this.#rectangleAt(yaw);
    return this.#rectangleAt(size[0] >= size[1] ? yaw : yaw - Math.PI / 2);
  }

  /** The circle, the rectangle around an ellipse, or else the rectangle, whichever departs less from the outline. */
  simplest(): Footprint {
    // A circle's support function has no harmonic but the first. That of a plump ellipse has the second too.
    const harmonic = (order: number, wave: readonly number[]) =>
      this.#reach.reduce((sum, reach, k) => sum + reach * wave[order * k % STEPS]!, 0) * 2 / STEPS;
    const centre: Point = [harmonic(1, COS), harmonic(1, SIN)], across = harmonic(0, COS);
    const [a, b] = [harmonic(2, COS), harmonic(2, SIN)], excess = 2 * Math.hypot(a, b), yaw = Math.atan2(b, a) / 2;
    const ellipse: Footprint = { centre, yaw, size: [across + excess, across - excess], round: true };
    const rectangle = this.rectangle();
    if (this.#departureFrom(ellipse) > this.#departureFrom(rectangle)) return rectangle;
    const isOblong = ellipse.size[0] > OBLONG * ellipse.size[1];
    return isOblong ? this.#rectangleAt(yaw) : { centre, yaw: 0, size: [across, across], round: true };
  }

  /** The mean square, less its constant part, since noise rounds every corner and swells every side. */
  #departureFrom({ centre, yaw, size, round }: Footprint): number {
    const gaps = this.#reach.map((reach, k) => {
      const along = size[0] * Math.cos(k * STEP - yaw), across = size[1] * Math.sin(k * STEP - yaw);
      const width = round ? Math.hypot(along, across) : Math.abs(along) + Math.abs(across);
      return reach - centre[0] * COS[k]! - centre[1] * SIN[k]! - width / 2;
    });
    return gaps.reduce((sum, gap) => sum + gap ** 2, 0) / STEPS - (gaps.reduce((sum, gap) => sum + gap) / STEPS) ** 2;
  }

  #rectangleAt(yaw: number): Footprint {
    const cos = Math.cos(yaw), sin = Math.sin(yaw);
    const [front, back] = [this.#reachAlong(cos, sin), this.#reachAlong(-cos, -sin)];
    const [left, right] = [this.#reachAlong(-sin, cos), this.#reachAlong(sin, -cos)];
    const x = (front - back) / 2, y = (left - right) / 2;
    return { centre: [x * cos - y * sin, x * sin + y * cos], yaw, size: [front + back, left + right], round: false };
  }

  #reachAlong(cos: number, sin: number, among: readonly number[] = this.#order): number {
    const xs = this.#xs, ys = this.#ys, furthest = this.#furthest.fill(-Infinity), last = furthest.length - 1;
    let least = -Infinity;
    for (let n = 0; n < among.length; n++) {
      const i = among[n]!, along = xs[i]! * cos + ys[i]! * sin;
      if (along <= least) continue;
      let k = last;
      for (; k > 0 && furthest[k - 1]! < along; k--) furthest[k] = furthest[k - 1]!;
      furthest[k] = along, least = furthest[last]!;
    }
    return least;
  }
}
