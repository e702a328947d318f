/** Makes one segment of each cup, mug and bowl, from its rim. */
import { planarDistance } from "../../../intents/geometry.ts";
import { WALL } from "../../../intents/scene.ts";
import { percentile, shareOf, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { areAlike } from "../colours.ts";
import { boxOf, type Footprint } from "../shapes/outline.ts";
import { withHandle } from "./handle.ts";
import { gapToCircle, type Rim, roundRims } from "./rim.ts";
import type { Segments } from "./segments.ts";

/** Of a container's wall, in metres. */
const THICKEST = 0.008;
/** A segment that has this share of a rim is of its container. */
const OF_RIM = 0.15;

/** `table` is the height of the table, and `tolerance` how far off a point may be. */
export function joinRoundContainers(
  view: LabelledCloud,
  segments: Segments,
  ignored: Uint8Array,
  table: number,
  tolerance: number,
): void {
  const rims = roundRims(view, ignored, table).sort((a, b) => b.radius - a.radius);
  for (const rim of rims) {
    const across = 2 * (rim.radius + WALL / 3);
    const body: Footprint = { centre: rim.centre, yaw: 0, size: [across, across], round: true };
    if (!isOpen(view, rim, body)) continue;
    const { cloud, sharp, labels } = view, colour = cloud.medianColourOf(rim.pixels);
    const shares = Map.groupBy(rim.pixels, (pixel) => labels[pixel]!);
    const isOwn = (label: number) => label > 0 && (shares.get(label)?.length ?? 0) > OF_RIM * rim.pixels.length;
    const isPainted = (pixel: number) => areAlike(colour, cloud.colourAt(pixel));
    const shaft = boxOf(body, table - tolerance, rim.top), gapTo = sharp.gapTo(shaft);
    const toWall = sharp.gapTo(boxOf(body, table - 1, table + 1));

    const inside: number[] = [];
    sharp.forEachIn(sharp.windowOf(shaft, tolerance), (it) => {
      if (gapTo(it) < tolerance && (!view.isShallow[it] || isOwn(labels[it]!)) && !ignored[it]) inside.push(it);
    });
    const isWallOrFloor = (pixel: number) => toWall(pixel) > -tolerance || sharp.zOf(pixel) < table + WALL + tolerance;
    const pieces = new Set<number>();
    for (const [label, pixels] of Map.groupBy(inside, (pixel) => labels[pixel]!)) {
      const some = thinned(pixels, 50), lining = some.filter((it) => isWallOrFloor(it) && isPainted(it));
      if (isOwn(label) || (label > 0 && lining.length > 0.7 * some.length)) pieces.add(label);
    }
    const own = inside.filter((it) =>
      pieces.has(labels[it]!) && (toWall(it) < -tolerance || isPainted(it) || isOwn(labels[it]!))
    );
    if (own.length === 0) continue;
    const lowest = percentile(thinned(own, 200).map((it) => sharp.zOf(it)), 0.01);
    const isOfIt = (pixel: number) =>
      isPainted(pixel) && !rims.some((other) => other !== rim && gapToCircle(other, sharp.pointOf(pixel)) < tolerance);
    const footprint = withHandle(view, body, { top: rim.top, lowest, isOfIt });
    const handle: number[] = [];
    if (footprint !== body) {
      const narrowed: Footprint = { ...footprint, size: [footprint.size[0], 2 * WALL], round: false };
      const strip = boxOf(narrowed, table + tolerance, rim.top), toStrip = sharp.gapTo(strip);
      sharp.forEachIn(sharp.windowOf(strip, tolerance), (it) => {
        if (toStrip(it) < tolerance && toWall(it) > 0 && isOfIt(it)) handle.push(it);
      });
    }
    const pixels = [...own, ...handle, ...rim.pixels];
    segments.take(pixels);
    view.rims.push({ footprint, top: rim.top, pixels: new Set(pixels) });
  }
}

/** Whether the depth drops just inside a rim. It does not on a flat top, or on a thick ring such as a roll of tape. */
function isOpen({ cloud, noise }: LabelledCloud, { top }: Rim, body: Footprint): boolean {
  const band: number[] = [];
  cloud.forEachIn(cloud.windowOf(boxOf(body, top, top)), (pixel) => {
    const inset = body.size[0] / 2 - planarDistance(cloud.pointAtHeight(pixel, top), body.centre);
    if (inset > THICKEST && inset < 1.5 * THICKEST) band.push(pixel);
  });
  return shareOf(band, (pixel) => cloud.zOf(pixel) < top - 2 * noise) > 0.45;
}
