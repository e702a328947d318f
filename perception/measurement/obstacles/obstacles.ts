/** Turns depth that nothing explains into boxes to keep out of. */
import type { Box, Vec3 } from "../../../intents/geometry.ts";
import { percentile, thinned } from "../../segmentation/statistics.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { boxOf, Outline } from "../shapes/outline.ts";

/** A patch that shows less than this is noise. In square metres. */
const LEAST_AREA = 1.2e-4;
/** A longer patch is cut into several boxes, while there are no more than `MOST` in all. In metres. */
const LONGEST = 0.15;
const MOST = 24;
/** What is seen lower than this over the table is taken to stand on it, and the rest to be this thick. In metres. */
const STANDING = 0.08;
const PADDING = 0.003;

/** The connected patches of some marked pixels. Lines and specks are left out, since every edge gives those. */
export function patchesOf(cloud: Cloud, marked: Uint8Array): number[][] {
  const { width, image: { depth } } = cloud, isOpen = marked.slice(), patches: number[][] = [];
  const isJoined = (a: number, b: number) => marked[b] === 1 && Math.abs(depth[a]! - depth[b]!) < 0.02 * depth[a]!;
  const steps = [1, -1, width, -width];
  for (let seed = isOpen.indexOf(1); seed >= 0; seed = isOpen.indexOf(1, seed)) {
    const patch = [seed];
    let inner = 0;
    isOpen[seed] = 0;
    for (const pixel of patch) {
      const joined = steps.filter((step) => isJoined(pixel, pixel + step));
      if (joined.length === steps.length) inner++;
      for (const step of joined) {
        if (isOpen[pixel + step]) patch.push(pixel + step);
        isOpen[pixel + step] = 0;
      }
    }
    const area = cloud.pixelSizeAt(cloud.pointOf(seed)) ** 2;
    if (patch.length * area >= LEAST_AREA && inner * area >= LEAST_AREA / 3) patches.push(patch);
  }
  return patches;
}

/**
 * The lines among some marked pixels, beside their `patches`, that keep clear of the arm and of all else that is higher
 * than a level. No edge accounts for those, so they are of something thin, such as the wall of a cup.
 */
export function loneLinesOf(
  cloud: Cloud,
  marked: Uint8Array,
  patches: readonly number[][],
  isArm: Uint8Array,
  level: number,
): number[][] {
  const { width, image: { depth } } = cloud, isThin = marked.slice(), lines: number[][] = [];
  for (const pixel of patches.flat()) isThin[pixel] = 0;
  const isKnown = (pixel: number) =>
    isArm[pixel] === 1 || (!isThin[pixel] && depth[pixel]! > 0 && cloud.zOf(pixel) > level);
  const isOpen = isThin.slice();
  const within = (reach: number) => [-reach, 0, reach].flatMap((v) => [-reach, 0, reach].map((u) => v * width + u));
  const near = [...within(1), ...within(2)], clearing = [...within(2), ...within(4)];
  for (let seed = isOpen.indexOf(1); seed >= 0; seed = isOpen.indexOf(1, seed)) {
    const line = [seed];
    isOpen[seed] = 0;
    for (const pixel of line) {
      for (const step of near) if (isOpen[pixel + step]) isOpen[pixel + step] = 0, line.push(pixel + step);
    }
    const lone = line.filter((pixel) => !clearing.some((step) => isKnown(pixel + step)));
    if (lone.length * cloud.pixelSizeAt(cloud.pointOf(seed)) ** 2 >= LEAST_AREA) lines.push(lone);
  }
  return lines;
}

export function boxesAround(cloud: Cloud, patches: readonly number[][], table: number): Box[] {
  const parts = patches.map((patch) => thinned(patch, 2000).map((pixel) => cloud.pointOf(pixel)));
  while (parts.length < MOST) {
    const spans = parts.map(longestSpanOf), longest = Math.max(...spans.map(({ length }) => length));
    if (!(longest > LONGEST)) break;
    const index = spans.findIndex(({ length }) => length === longest), { axis, middle } = spans[index]!;
    parts.splice(index, 1, ...Map.groupBy(parts[index]!, (point) => point[axis]! < middle).values());
  }
  return parts.map((points) => {
    const { size: [length, width], ...rest } = new Outline(thinned(points, 400)).rectangle();
    const heights = points.map(([, , z]) => z);
    const bottom = percentile(heights, 0.02) - STANDING, top = percentile(heights, 0.99) + PADDING;
    return boxOf({ ...rest, size: [length + 2 * PADDING, width + 2 * PADDING] }, Math.max(table, bottom), top);
  });
}

function longestSpanOf(points: readonly Vec3[]) {
  const spans = [0, 1, 2].map((axis) => {
    const values = points.map((point) => point[axis]!), [low, high] = [Math.min(...values), Math.max(...values)];
    return { axis, length: high - low, middle: (low + high) / 2 };
  });
  return spans.reduce((a, b) => b.length > a.length ? b : a);
}
