/** Picks an object's points out of a noisy cloud. */
import type { Vec3 } from "../../../intents/geometry.ts";
import { median, percentile, thinned } from "../../segmentation/statistics.ts";
import { areAlike, ONE_SHADE } from "../colours.ts";
import type { Footprint } from "../shapes/outline.ts";
import type { Cloud } from "./cloud.ts";

/** The cloud with each pixel's object, or 0, and the deviation of its depth in metres. */
export interface LabelledCloud {
  readonly cloud: Cloud;
  /** The same, with the edges of its objects where the colour has them. Thin walls may be lost in it. */
  readonly sharp: Cloud;
  readonly labels: Uint16Array;
  readonly noise: number;
  /** Marks the pixels that have another colour than the table. */
  readonly offTable: Uint8Array;
  /** Marks the pixels of trays and plates, which are known by a floor with a wall along its edge. */
  readonly isShallow: Uint8Array;
  /** The containers that are known by a round rim. */
  readonly rims: { readonly footprint: Footprint; readonly top: number; readonly pixels: ReadonlySet<number> }[];
}

/** Neighbours on one surface differ in depth by less than this many times a pixel's side. */
const STEEPEST = 4;
/** How much of a side the pixels next to another object show, in metres. */
const UNSURE_STRIP = 0.007;

/** Without the flying pixels that a depth camera strews between an edge and what lies behind it. */
export function withoutStrays({ sharp: cloud, labels, noise }: LabelledCloud, pixels: readonly number[]): number[] {
  const { width, image: { depth, intrinsics: { fx } } } = cloud;
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  return pixels.filter((pixel) => {
    const z = depth[pixel]!, most = Math.max(2 * noise, STEEPEST * z / fx);
    let near = 0;
    for (const step of around) {
      if (labels[pixel + step] === labels[pixel] && Math.abs(depth[pixel + step]! - z) < most) near++;
    }
    return near >= 3;
  });
}

/** Whether a pixel is at its object's edge in the image. */
export function isOnBorder({ cloud: { width }, labels }: LabelledCloud, pixel: number): boolean {
  const own = labels[pixel];
  return labels[pixel + 1] !== own || labels[pixel - 1] !== own || labels[pixel + width] !== own ||
    labels[pixel - width] !== own;
}

/** Whether a pixel has the colour of what lies beside its object. Flying pixels do. */
export function isOfBackground({ cloud, labels }: LabelledCloud, pixel: number): boolean {
  const colour = cloud.colourAt(pixel), { width } = cloud;
  for (const step of [3, -3, 6, -6, 3 * width, -3 * width, 6 * width, -6 * width]) {
    if (labels[pixel + step] !== labels[pixel] && areAlike(colour, cloud.colourAt(pixel + step), ONE_SHADE)) {
      return true;
    }
  }
  return false;
}

/** A pixel's point, with its depth averaged over those around it on the same surface. */
export function smoothedPoint({ sharp: cloud, labels }: LabelledCloud, pixel: number): Vec3 {
  const { width, image: { depth, intrinsics: { fx } } } = cloud, z = depth[pixel]!;
  let sum = 0, count = 0;
  for (let row = pixel - width; row <= pixel + width; row += width) {
    for (let i = row - 1; i <= row + 1; i++) {
      if (labels[i] === labels[pixel] && Math.abs(depth[i]! - z) < 1.5 * STEEPEST * z / fx) sum += depth[i]!, count++;
    }
  }
  return cloud.pointAtDepth(pixel, sum / count);
}

/** The heights that an object's pixels span. Those next to another object may have its depth, and so count for little. */
export function spanOf(view: LabelledCloud, pixels: readonly number[]): { top: number; lowest: number } {
  const { labels, noise, cloud: { width } } = view, some = thinned(pixels, MOST_POINTS);
  const steps = [2, -2, 2 * width, -2 * width];
  const all = some.map((pixel) => smoothedPoint(view, pixel)[2]);
  const apart = all.filter((_, k) =>
    steps.every((step) => !labels[some[k]! + step] || labels[some[k]! + step] === labels[some[k]!])
  );
  const sure = apart.length < 30 ? all : apart;
  const highest = Math.min(percentile(all, 0.99), percentile(sure, 0.99) + UNSURE_STRIP);
  return {
    top: median(all.filter((z) => z > highest - 3 * noise && z <= highest + noise)),
    lowest: Math.max(percentile(all, 0.01), percentile(sure, 0.01) - UNSURE_STRIP),
  };
}

/** An object's pixels, some of their points, and the heights that they span. */
export interface Extent {
  readonly pixels: readonly number[];
  readonly points: readonly Vec3[];
  readonly top: number;
  /** Of the lowest point that is seen. */
  readonly lowest: number;
}

/** So many points outline an object as well as all of them do. */
export const MOST_POINTS = 450;
