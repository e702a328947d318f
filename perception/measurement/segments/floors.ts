/** The floor of a tray or a plate is too low for depth to show all of it, so its wall falls into pieces. Colour shows it. */
import { planarDistance } from "../../../intents/geometry.ts";
import { hullOf, insetOf, pointsAround } from "../../../intents/polygon.ts";
import { WALL } from "../../../intents/scene.ts";
import { median, percentile, shareOf, thinned } from "../../segmentation/statistics.ts";
import type { LabelledCloud } from "../cloud/surface_points.ts";
import { areAlike, ONE_PAINT } from "../colours.ts";
import { type Patch, patchesOfColour } from "./patches.ts";
import type { Segments } from "./segments.ts";

/** In metres and square metres: the highest floor, the narrowest and the smallest. */
const FLOOR = { height: 0.009, breadth: 0.012, area: 0.0018 };
/** A wall that is higher than this, in metres, is measured well enough by its depth. */
const SHALLOW = 0.04;
/** A wall is looked for this many pixels from its floor, of which it may hide a strip. */
const REACH = [1, 2, 3, 5, 7];
/** A wall is at least so many pixels thick, on the whole. */
const THINNEST = 0.5;
const CORNERS = 48;

/** Makes one segment of each floor and the wall around it. A sheet with no wall is no segment. `table` is a height. */
export function joinFloors(view: LabelledCloud, segments: Segments, ignored: Uint8Array, table: number): void {
  const { sharp, offTable, noise } = view, low = offTable.slice(), highest = table + WALL + 3 * noise;
  for (let pixel = 0; pixel < low.length; pixel++) {
    if (low[pixel] && (ignored[pixel] || sharp.zOf(pixel) > highest)) low[pixel] = 0;
  }
  for (const patch of patchesOfColour(sharp, low)) {
    if (patch.area < FLOOR.area || patch.breadth < FLOOR.breadth) continue;
    const level = median(thinned(patch.pixels, 300).map((pixel) => sharp.zOf(pixel)));
    if (level < table + FLOOR.height) joinFloor(view, segments, ignored, patch, level);
  }
}

function joinFloor(view: LabelledCloud, segments: Segments, ignored: Uint8Array, floor: Patch, level: number): void {
  const { cloud, sharp, labels, noise } = view, { pixels, colour, around } = floor;
  const edge = pointsAround(hullOf(thinned(around, 300).map((pixel) => cloud.pointAtHeight(pixel, level))), CORNERS);
  const isAtEdge = (pixel: number) => {
    const point = sharp.pointOf(pixel), inset = insetOf(edge, point);
    return inset < 2 * WALL && inset > -2 * WALL - (point[2] - level) / 2;
  };
  const steps = REACH.flatMap((k) => [k, -k, k * cloud.width, -k * cloud.width]), near = new Set<number>();
  for (const pixel of around) for (const step of steps) near.add(pixel + step);

  const covered = new Map<number, number>();
  for (const pixel of near) covered.set(labels[pixel] ?? 0, 0);
  for (const pixel of pixels) covered.set(labels[pixel]!, (covered.get(labels[pixel]!) ?? 0) + 1);
  const isPiece = (label: number) => {
    const own = segments.pixelsOf(label);
    return covered.get(label)! > 0.3 * Math.min(own.length, pixels.length) ||
      areAlike(colour, segments.colourOf(label), ONE_PAINT) && segments.topOf(label) < level + SHALLOW &&
        shareOf(thinned(own, 60), isAtEdge) > 0.8;
  };
  const pieces = [...covered.keys()].filter((it) => it > 0 && isPiece(it)).flatMap((it) => segments.dissolve(it));

  const isRaised = (pixel: number) => cloud.image.depth[pixel]! > 0 && cloud.zOf(pixel) > level + 2.7 * noise;
  const wall = [...near].filter((i) => labels[i] === 0 && !ignored[i] && isRaised(i) && isAtEdge(i));
  const perimeter = CORNERS * planarDistance(edge[0]!, edge[1]!) / cloud.pixelSizeAt(cloud.pointOf(pixels[0]!));
  const isHigh = (above: number) => (pixel: number) => sharp.zOf(pixel) > above + 4 * noise;
  if (wall.length < THINNEST * perimeter) return segments.giveEach(pieces.filter(isHigh(level)));
  const top = percentile(wall.map((pixel) => cloud.zOf(pixel)), 0.8);
  const isDeep = top > level + SHALLOW ||
    pieces.filter((it) => isHigh(level + SHALLOW)(it) && isAtEdge(it)).length > wall.length / 2;
  if (isDeep) return segments.give([...pieces, ...pixels, ...wall]);

  // What it holds may be of its own colour.
  const isOther = (pixel: number) => isHigh(top)(pixel) || isHigh(level)(pixel) && !isAtEdge(pixel);
  const own = [...pixels, ...[...pieces, ...wall].filter((pixel) => !isOther(pixel))];
  segments.give(own);
  for (const pixel of own) view.isShallow[pixel] = 1;
  segments.giveEach(pieces.filter(isOther));
}
