/** A mug's handle is often a segment of its own, or none. So it is looked for in all that is of the body's colour and height. */
import { bottomOf, planarDistance, pointAround, topOf } from "../../../intents/geometry.ts";
import { WALL } from "../../../intents/scene.ts";
import { meanOf, percentile, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { boxOf, type Footprint } from "../shapes/outline.ts";

/** In metres: the widest body that has a handle, how far one sticks out, and how broad it is at most. */
const BODY = 0.12, REACH = { least: 0.01, most: 0.05 }, BROADEST = 0.026;
/** A handle shows at least this much of its top, in square metres. */
const LEAST_AREA = 4e-5;

/** A point by its heading from the body's axis, its distance from the wall and its height. */
interface Spot {
  readonly angle: number;
  readonly out: number;
  readonly z: number;
}

/** `isOfIt` tells whether a pixel may be of the same thing as the body. */
export function withHandle(
  view: LabelledCloud,
  body: Footprint,
  { top, lowest, isOfIt }: { top: number; lowest: number; isOfIt: (pixel: number) => boolean },
): Footprint {
  const { centre, size: [across] } = body;
  if (across > BODY) return body;
  const spots = levelSpotsAround(view, body, top - (top - lowest) / 3, top + WALL, isOfIt);
  const strips = thinned(spots.filter(({ out }) => out < 2 * REACH.least), 30).map((root) =>
    stripFrom(root, spots, across / 2, view.noise)
  );
  const handle = strips.reduce((a, b) => b.length > a.length ? b : a, []);
  if (handle.length * view.cloud.pixelSizeAt([centre[0], centre[1], top]) ** 2 < LEAST_AREA) return body;
  const length = percentile(handle.map(({ out }) => out), 0.97);
  const yaw = Math.atan2(
    meanOf(handle, ({ angle }) => Math.sin(angle)),
    meanOf(handle, ({ angle }) => Math.cos(angle)),
  );
  return { centre: pointAround(centre, length / 2, yaw), yaw, size: [across + length, across], round: true };
}

/** A handle's top is level, and the flying pixels behind a rim fall away. */
function levelSpotsAround(
  { sharp, noise }: LabelledCloud,
  body: Footprint,
  bottom: number,
  top: number,
  isOfIt: (pixel: number) => boolean,
): Spot[] {
  const spots: Spot[] = [], upper = boxOf(body, bottom, top), { centre } = body;
  const steps = [1, -1, sharp.width, -sharp.width], lowest = bottomOf(upper), highest = topOf(upper);
  const isLevel = (pixel: number) =>
    steps.filter((step) => Math.abs(sharp.zOf(pixel + step) - sharp.zOf(pixel)) < 1.5 * noise).length >= 3;
  sharp.forEachIn(sharp.windowOf(upper, 1.5 * REACH.most), (pixel) => {
    const z = sharp.zOf(pixel);
    if (z < lowest || z > highest) return;
    const point = sharp.pointOf(pixel), out = planarDistance(point, centre) - body.size[0] / 2;
    if (out < REACH.least || out > 1.5 * REACH.most || !isOfIt(pixel)) return;
    if (!isLevel(pixel)) return;
    spots.push({ out, z, angle: Math.atan2(point[1] - centre[1], point[0] - centre[0]) });
  });
  return spots;
}

/** What runs straight out from a spot at its height. Nothing does if that is broader or longer than a handle, as a neighbour is. */
function stripFrom(root: Spot, spots: readonly Spot[], radius: number, noise: number): Spot[] {
  const aside = ({ angle, out }: Spot) => (radius + out) * Math.acos(Math.cos(angle - root.angle));
  const level = spots.filter(({ z }) => Math.abs(z - root.z) < 2.5 * noise);
  const line = level.filter((it) => aside(it) < BROADEST / 2).sort((a, b) => a.out - b.out);
  const end = line.findIndex(({ out }, k) => k > 0 && out - line[k - 1]!.out > WALL);
  const strip = end < 0 ? line : line.slice(0, end);
  const length = strip.at(-1)!.out;
  const beside = level.filter((it) => it.out <= length && aside(it) < BROADEST).length - strip.length;
  return length > REACH.most || beside > 0.4 * strip.length ? [] : strip;
}
