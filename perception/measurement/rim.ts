/** Fits the rim of what may be a round container. Its thin wall is seen only in pieces, so its outline will not do. */
import { Matrix, solve } from "ml-matrix";
import { bottomOf, planarDistance, type Point, pointAround, topOf } from "../../intents/geometry.ts";
import { choose, seeded } from "../../intents/random.ts";
import { WALL } from "../../intents/scene.ts";
import { median, percentile, shareOf, thinned } from "../segmentation/statistics.ts";
import { boxOf, type Footprint } from "./outline.ts";
import type { LabelledCloud } from "./surface_points.ts";
import { areAlike, medianColourOf } from "./words.ts";

interface Circle {
  readonly centre: Point;
  readonly radius: number;
}

const HYPOTHESES = 40;
/** This share of a round rim's points lie on one circle. The rest may be a handle. */
const ON_CIRCLE = 0.5;
/** A handle sticks out by between `least` and `most`, from a body of at most `body` across, in metres. It lies within `spread` radians, and shows `area` square metres. */
const HANDLE = { least: 0.01, most: 0.05, body: 0.12, spread: 0.2, area: 4e-5 };

/** By RANSAC. `tolerance` is how far off the wall a point of it may be measured, and `toBeat` the share that a rectangle explains. */
export function roundRimOf(
  rim: readonly Point[],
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

  const across = 2 * (circle.radius + WALL / 3);
  return { centre: circle.centre, yaw: 0, size: [across, across], round: true };
}

/** A handle is often a segment of its own, or none. So it is looked for in all that is of the body's colour and height. */
export function withHandle(
  { cloud, noise }: LabelledCloud,
  body: Footprint,
  { top, lowest, pixels }: { top: number; lowest: number; pixels: readonly number[] },
): Footprint {
  const { centre, size: [across] } = body, colour = medianColourOf(thinned(pixels, 100).map((i) => cloud.colourAt(i)));
  if (across > HANDLE.body) return body;
  const around: { out: number; angle: number; z: number }[] = [],
    upper = boxOf(body, top - (top - lowest) / 3, top + WALL);
  cloud.forEachIn(cloud.windowOf(upper, HANDLE.most + WALL), (pixel) => {
    const [x, y, z] = cloud.pointOf(pixel), out = planarDistance([x, y], centre) - across / 2;
    if (out < HANDLE.least || z < bottomOf(upper) || z > topOf(upper) || !areAlike(colour, cloud.colourAt(pixel))) {
      return;
    }
    if (out < 1.5 * HANDLE.most) around.push({ out, z, angle: Math.atan2(y - centre[1], x - centre[0]) });
  });
  const towards = ({ angle }: { angle: number }, most: number) =>
    around.filter((it) => Math.cos(it.angle - angle) > Math.cos(most));
  const lump = thinned(around, 30).map((it) => towards(it, HANDLE.spread)).reduce(
    (a, b) => b.length > a.length ? b : a,
    [],
  );
  const length = percentile(lump.map(({ out }) => out), 0.95), side = cloud.pixelSizeAt([centre[0], centre[1], top]);
  // A neighbour of the same colour is broader, or reaches further.
  if (
    lump.length * side ** 2 < HANDLE.area || length > HANDLE.most ||
    towards(lump[0]!, 4 * HANDLE.spread).length > 1.6 * lump.length
  ) return body;
  // A handle's top is level, and the flying pixels behind a rim fall away.
  const level = median(lump.map(({ z }) => z));
  if (shareOf(lump, ({ z }) => Math.abs(z - level) < 2 * noise) < 0.6) return body;
  const sum = (part: (angle: number) => number) => lump.reduce((total, { angle }) => total + part(angle), 0);
  const yaw = Math.atan2(sum(Math.sin), sum(Math.cos));
  return { centre: pointAround(centre, length / 2, yaw), yaw, size: [across + length, across], round: true };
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
