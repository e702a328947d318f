/** Picks an object's points out of a noisy cloud. */
import type { Vec3 } from "../../intents/geometry.ts";
import type { Cloud } from "./cloud.ts";

/** The cloud with each pixel's object, or 0, and the deviation of its depth in metres. */
export interface LabelledCloud {
  readonly cloud: Cloud;
  readonly labels: Uint16Array;
  readonly noise: number;
}

/** Neighbours on one surface differ in depth by less than this many times a pixel's side. */
const STEEPEST = 4;

/** Without the flying pixels that a depth camera strews between an edge and what lies behind it. */
export function withoutStrays({ cloud, labels, noise }: LabelledCloud, pixels: readonly number[]): number[] {
  const { width, image: { depth, intrinsics: { fx } } } = cloud;
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  return pixels.filter((pixel) => {
    const z = depth[pixel]!, most = Math.max(2 * noise, STEEPEST * z / fx);
    let near = 0;
    for (const step of around) {
      if (labels[pixel + step] === labels[pixel] && Math.abs(depth[pixel + step]! - z) < most) near++;
    }
    return near >= 4;
  });
}

/** Whether a pixel is within two of its object's edge in the image. */
export function isOnBorder({ cloud: { width }, labels }: LabelledCloud, pixel: number): boolean {
  const own = labels[pixel];
  return labels[pixel + 2] !== own || labels[pixel - 2] !== own || labels[pixel + 2 * width] !== own ||
    labels[pixel - 2 * width] !== own;
}

/** A pixel's point, with its depth averaged over those around it on the same surface. */
export function smoothedPoint({ cloud, labels }: LabelledCloud, pixel: number): Vec3 {
  const { width, image: { depth, intrinsics: { fx } } } = cloud, z = depth[pixel]!;
  let sum = 0, count = 0;
  for (let row = pixel - width; row <= pixel + width; row += width) {
    for (let i = row - 1; i <= row + 1; i++) {
      if (labels[i] === labels[pixel] && Math.abs(depth[i]! - z) < 1.5 * STEEPEST * z / fx) sum += depth[i]!, count++;
    }
  }
  return cloud.pointAtDepth(pixel, sum / count);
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
export const MOST_POINTS = 700;
