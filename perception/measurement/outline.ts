/** The outline of some points as seen from above, and the rectangle or circle that fits it. */
import { Matrix, solve } from "ml-matrix";
import type { Box, Point } from "../../intents/geometry.ts";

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

/** A convex outline, kept as its support function: how far it reaches in each direction. */
export class Outline {
  readonly #reach: readonly number[];

  constructor(private readonly points: readonly Point[]) {
    this.#reach = COS.map((cos, k) => this.#reachAlong(cos, SIN[k]!));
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

  /** The circle or else the rectangle, whichever departs less from the outline. */
  simplest(): Footprint {
    const terms = new Matrix(COS.map((cos, k) => [cos, SIN[k]!, 1]));
    // A circle's support function is linear in its centre and radius.
    const [x, y, radius] = solve(terms, Matrix.columnVector([...this.#reach])).to1DArray() as [number, number, number];
    const circle: Footprint = { centre: [x, y], yaw: 0, size: [2 * radius, 2 * radius], round: true };
    const rectangle = this.rectangle(), isOblong = rectangle.size[0] > OBLONG * rectangle.size[1];
    return !isOblong && this.#departureFrom(circle) < this.#departureFrom(rectangle) ? circle : rectangle;
  }

  /** The mean square, less its constant part, since noise rounds every corner and swells every side. */
  #departureFrom({ centre, yaw, size, round }: Footprint): number {
    const gaps = this.#reach.map((reach, k) => {
      const width = round
        ? size[0]
        : size[0] * Math.abs(Math.cos(k * STEP - yaw)) + size[1] * Math.abs(Math.sin(k * STEP - yaw));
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
