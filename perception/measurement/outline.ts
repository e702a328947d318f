/** The outline of some points as seen from above, and the rectangle or circle that fits it. */
import { Matrix, solve } from "ml-matrix";
import type { Point } from "../../intents/geometry.ts";

/** A rectangle on the table. If `round`, it holds a circle, and any length beyond that is a handle. */
export interface Footprint {
  readonly centre: Point;
  readonly yaw: number;
  readonly size: readonly [length: number, width: number];
  readonly round: boolean;
}

const STEPS = 120, STEP = 2 * Math.PI / STEPS, QUARTER = STEPS / 4;
const COS = Array.from({ length: STEPS }, (_, k) => Math.cos(k * STEP)), SIN = COS.map((_, k) => Math.sin(k * STEP));
/** The share of the points, and the most of them, that may lie outside an outline. They are a depth camera's strays. */
const STRAYS = { share: 0.008, most: 8 };
/** An outline is a circle if it departs from one by less than this, root mean square: in metres, and for each metre of radius. */
const ROUNDNESS = { fixed: 0.0006, relative: 0.022 };
/** A handle sticks out by between `least` and `most` metres, and bends the outline for `steps` either way. */
const HANDLE = { least: 0.012, most: 0.06, steps: 21 };

/** A convex outline, kept as its support function: how far it reaches in each direction. */
export class Outline {
  readonly #reach: readonly number[];

  constructor(private readonly points: readonly Point[]) {
    this.#reach = COS.map((cos, k) => this.#reachAlong(cos, SIN[k]!));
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

  circle(): Footprint | undefined {
    const { centre, radius, isRound } = this.#circleThrough(COS.map((_, k) => k));
    return isRound ? { centre, yaw: 0, size: [2 * radius, 2 * radius], round: true } : undefined;
  }

  /** A circle with one thing sticking out of it, along the footprint's x. */
  circleWithHandle(): Footprint | undefined {
    const fits = Array.from({ length: STEPS / 5 }, (_, i) => {
      const clear = Array.from({ length: STEPS - 2 * HANDLE.steps }, (_, k) => (5 * i + HANDLE.steps + k) % STEPS);
      return this.#circleThrough(clear);
    });
    const { centre: [x, y], radius, isRound } = fits.reduce((a, b) => b.error < a.error ? b : a);
    const beyond = this.#reach.map((reach, k) => reach - x * COS[k]! - y * SIN[k]! - radius);
    const handle = Math.max(...beyond);
    if (!isRound || handle < HANDLE.least || handle > HANDLE.most) return undefined;
    const weighted = (parts: number[]) =>
      beyond.reduce((sum, it, k) => sum + Math.max(0, it - handle / 2) * parts[k]!, 0);
    const yaw = Math.atan2(weighted(SIN), weighted(COS));
    const centre: Point = [x + Math.cos(yaw) * handle / 2, y + Math.sin(yaw) * handle / 2];
    return { centre, yaw, size: [2 * radius + handle, 2 * radius], round: true };
  }

  #rectangleAt(yaw: number): Footprint {
    const cos = Math.cos(yaw), sin = Math.sin(yaw);
    const [front, back] = [this.#reachAlong(cos, sin), this.#reachAlong(-cos, -sin)];
    const [left, right] = [this.#reachAlong(-sin, cos), this.#reachAlong(sin, -cos)];
    const x = (front - back) / 2, y = (left - right) / 2;
    return { centre: [x * cos - y * sin, x * sin + y * cos], yaw, size: [front + back, left + right], round: false };
  }

  /** A circle's support function is linear in its centre and radius. */
  #circleThrough(steps: readonly number[]) {
    const terms = new Matrix(steps.map((k) => [COS[k]!, SIN[k]!, 1]));
    const reach = Matrix.columnVector(steps.map((k) => this.#reach[k]!)), fit = solve(terms, reach);
    const [x, y, radius] = fit.to1DArray() as [number, number, number];
    const error = terms.mmul(fit).sub(reach).norm() / Math.sqrt(steps.length);
    return { centre: [x, y] as Point, radius, error, isRound: error < ROUNDNESS.fixed + ROUNDNESS.relative * radius };
  }

  #reachAlong(cos: number, sin: number): number {
    const strays = Math.min(Math.floor(STRAYS.share * this.points.length), STRAYS.most);
    const furthest = new Float64Array(strays + 1).fill(-Infinity);
    for (const point of this.points) {
      const along = point[0] * cos + point[1] * sin;
      let k = strays;
      if (along <= furthest[k]!) continue;
      for (; k > 0 && furthest[k - 1]! < along; k--) furthest[k] = furthest[k - 1]!;
      furthest[k] = along;
    }
    return furthest[strays]!;
  }
}
