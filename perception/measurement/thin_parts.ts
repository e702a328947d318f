/** A blade, a shaft or the wall of a cup hardly shows in a depth camera's noise, but its colour shows it. */
import type { Table } from "../../intents/scene.ts";
import { median, percentile, thinned } from "../segmentation/statistics.ts";
import type { Cloud } from "./cloud.ts";
import { offTableColour } from "./table_colour.ts";
import { areAlike, medianColourOf } from "./words.ts";

/** In metres: how high a thing may be for its edges to tell its outline, and how wide and long a thin part is. */
const LOW = 0.045, WIDEST = 0.03, SHORTEST = 0.02;
/** A narrow patch by itself is an object if a fifth of it is higher than this, in metres. */
const RAISED = 0.006;
/** A broad patch is a container's floor if this share of it and its edge is higher than noise makes it. */
const WALL_SHARE = 0.015;
/** In shade a wall may look like the table, so it is looked for by its height, this many pixels from the floor. */
const WALL_REACH = [3, 6, 9].flatMap((it) => [[it, 0], [-it, 0], [0, it], [0, -it]] as const);
const ONE_PAINT = { chroma: 0.03, brightness: 1.7 };

/** Pixels of one colour that no segment has, with those of that colour in the segments that they touch. */
interface Patch {
  readonly pixels: readonly number[];
  readonly touched: readonly number[];
  /** How many of its pixels' sides border on anything else. */
  readonly perimeter: number;
}

/** Adds to the segments, or makes new ones. `tolerance` is how far off the table a point on it may be measured. */
export function addThinParts(
  cloud: Cloud,
  labels: Uint16Array,
  isIgnored: Uint8Array,
  table: Table,
  tolerance: number,
): void {
  const heightOf = (pixel: number) => cloud.zOf(pixel) - table.height, segments: number[][] = [[]];
  labels.forEach((label, pixel) => void (label > 0 && (segments[label] ??= []).push(pixel)));
  const isLow = (label: number) => percentile(segments[label]!.map(heightOf), 0.9) < LOW;
  const colourOf = (pixels: readonly number[]) => medianColourOf(thinned(pixels, 40).map((i) => cloud.colourAt(i)));
  const isWall = (pixel: number) => labels[pixel] === 0 && isIgnored[pixel] === 0 && heightOf(pixel) > 1.5 * tolerance;
  const give = (pixels: readonly number[], label = segments.length) => {
    for (const pixel of pixels) labels[pixel] = label, (segments[label] ??= []).push(pixel);
  };

  for (
    const { pixels, touched, perimeter } of patchesOfColour(
      cloud,
      labels,
      isIgnored,
      offTableColour(cloud, table, tolerance),
    )
  ) {
    const side = cloud.pixelSizeAt(cloud.pointOf(pixels[0]!)), area = pixels.length * side ** 2;
    const measured = pixels.filter((pixel) => cloud.image.depth[pixel]! > 0),
      neighbours = [...new Set(touched.map((i) => labels[i]!))].filter((label) =>
        areAlike(colourOf(segments[label]!), colourOf(pixels), ONE_PAINT)
      );
    if (area > 2 * WIDEST ** 2 && 2 * area / ((perimeter + touched.length) * side) > WIDEST / 2) {
      const walls = neighbours.map((label) => segments[label]!).filter((it) => it.length < pixels.length / 2);
      const around = pixels.filter((_, index) => index % 3 === 0).flatMap((pixel) =>
        WALL_REACH.map(([u, v]) => pixel + u + v * cloud.width)
      );
      const all = [...new Set([...measured, ...walls.flat(), ...around.filter(isWall)])];
      if (all.filter((pixel) => heightOf(pixel) > 1.5 * tolerance).length > WALL_SHARE * all.length) give(all);
      continue;
    }
    // A fringe along a segment's ragged edge is bounded by that as much as by the table.
    const length = (perimeter - touched.length) / 2 * side,
      isPart = length > SHORTEST && area / length > 2 * side && area / length < WIDEST;
    const isBridge = neighbours.length > 1 && area < WIDEST * SHORTEST;
    const low = isPart || isBridge ? neighbours.filter(isLow) : [];
    if (low.length >= (isPart ? 1 : 2)) give(measured, median(low));
    else if (
      isPart && percentile(measured.map(heightOf), 0.8) > RAISED && percentile(measured.map(heightOf), 0.9) < LOW
    ) give(measured);
  }
}

function patchesOfColour(
  cloud: Cloud,
  labels: Uint16Array,
  isIgnored: Uint8Array,
  isOdd: (pixel: number) => boolean,
): Patch[] {
  const { width, image: { depth } } = cloud, steps = [1, -1, width, -width], visited = new Uint8Array(labels.length);
  const isFree = (pixel: number) => labels[pixel] === 0 && !visited[pixel] && (depth[pixel] === 0 || !isIgnored[pixel]);
  const patches: Patch[] = [];
  for (let seed = 0; seed < labels.length; seed += 3) {
    if (depth[seed] === 0 || !isFree(seed) || !isOdd(seed)) continue;
    const colour = cloud.colourAt(seed), pixels = [seed], touched: number[] = [];
    const matches = (pixel: number) => areAlike(colour, cloud.colourAt(pixel), ONE_PAINT) && isOdd(pixel);
    let perimeter = 0;
    visited[seed] = 1;
    for (const pixel of pixels) {
      for (const step of steps) {
        const next = pixel + step;
        if (isFree(next) && matches(next)) visited[next] = 1, pixels.push(next);
        else if (labels[next] && matches(next)) touched.push(next);
        else if (!visited[next]) perimeter++;
      }
    }
    patches.push({ pixels, touched, perimeter });
  }
  return patches;
}
