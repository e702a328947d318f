/** Fits the rim of what may be a round container. Its thin wall is seen only in pieces, so its outline will not do. */
import { Matrix, solve } from "ml-matrix";
import { planarDistance, type Point } from "../../intents/geometry.ts";
import { choose, seeded } from "../../intents/random.ts";
import { WALL } from "../../intents/scene.ts";
import { percentile, shareOf, thinned } from "../segmentation/statistics.ts";
import type { Footprint } from "./outline.ts";

interface Circle {
  readonly centre: Point;
  readonly radius: number;
}

const HYPOTHESES = 40;
/** This share of a round rim's points lie on one circle. The rest may be a handle. */
const ON_CIRCLE = 0.5;
/** A handle sticks out by between `least` and `most`, from a body of at most `body` across. In metres. */
const HANDLE = { least: 0.012, most: 0.06, body: 0.12, points: 4 };

/** By RANSAC. `tolerance` is how far off the wall a point of it may be measured, and `toBeat` the share that a rectangle explains. */
export function roundRimOf(
  rim: readonly Point[],
  all: readonly Point[],
  { tolerance, toBeat }: { tolerance: number; toBeat: number },
): Footprint | undefined {
  const rng = seeded(0, "rim"), voters = thinned(rim, 150), any = () => choose(rng, rim)!;
  const isOn = ({ centre, radius }: Circle) => (point: Point) =>
    Math.abs(planarDistance(point, centre) - radius) < tolerance;
  let circle = Array.from({ length: HYPOTHESES }, () => circleThrough([any(), any(), any()]))
    .map((it) => ({ ...it, support: shareOf(voters, isOn(it)) })).reduce((a, b) =>
      b.support > a.support ? b : a
    ) as Circle;
  for (let round = 0; round < 2 && shareOf(voters, isOn(circle)) > 0.2; round++) {
    circle = circleThrough(rim.filter(isOn(circle)));
  }
  if (!(shareOf(rim, isOn(circle)) >= Math.max(ON_CIRCLE, toBeat))) return undefined;

  const { centre: [x, y] } = circle, radius = circle.radius + WALL / 3;
  const beyond = all.filter((point) => planarDistance(point, [x, y]) > radius + HANDLE.least);
  const plain: Footprint = { centre: [x, y], yaw: 0, size: [2 * radius, 2 * radius], round: true };
  if (beyond.length < HANDLE.points) return plain;
  const mean = (axis: 0 | 1) => beyond.reduce((sum, point) => sum + point[axis], 0) / beyond.length;
  const yaw = Math.atan2(mean(1) - y, mean(0) - x);
  const handle = percentile(beyond.map((point) => planarDistance(point, [x, y])), 0.95) - radius;
  const isOneLump = planarDistance([mean(0), mean(1)], [x, y]) > radius;
  if (!isOneLump || handle > HANDLE.most || 2 * radius > HANDLE.body) {
    return beyond.length < all.length / 20 ? plain : undefined;
  }
  const centre: Point = [x + Math.cos(yaw) * handle / 2, y + Math.sin(yaw) * handle / 2];
  return { centre, yaw, size: [2 * radius + handle, 2 * radius], round: true };
}

/** By least squares, in the form that is linear: x² + y² = 2 a x + 2 b y + c. */
function circleThrough(points: readonly Point[]): Circle {
  const terms = new Matrix(points.map(([x, y]) => [2 * x, 2 * y, 1]));
  const [a, b, c] = solve(terms, Matrix.columnVector(points.map(([x, y]) => x * x + y * y)), true).to1DArray() as [
    number,
    number,
    number,
  ];
  return { centre: [a, b], radius: Math.sqrt(c + a * a + b * b) };
}
