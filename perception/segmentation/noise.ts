import type { DepthImage } from "./points.ts";
import { robustDeviation } from "./statistics.ts";

/** Pixels between the points that noise is measured over: about the width of the features that are looked for. */
const BASELINE = 6;
const SAMPLES = 2000;
/** No camera is trusted to be better than this. */
const LEAST_NOISE = 0.0002;

/**
 * The standard deviation of depth at a range of 1 m, in metres. It grows with the square of range. It comes from second
 * differences of inverse depth, which are 0 on any plane, among the pixels that `counts` accepts.
 */
export function noiseOf({ depth, intrinsics: { width } }: DepthImage, counts: (pixel: number) => boolean): number {
  const residuals: number[] = [], isUsable = (pixel: number) => depth[pixel]! > 0 && counts(pixel);
  for (let pixel = 0; pixel < depth.length; pixel += depth.length / SAMPLES | 1) {
    const step = pixel % 2 ? BASELINE : BASELINE * width;
    if (!isUsable(pixel) || !isUsable(pixel - step) || !isUsable(pixel + step)) continue;
    residuals.push((1 / depth[pixel - step]! + 1 / depth[pixel + step]! - 2 / depth[pixel]!) / Math.sqrt(6));
  }
  return Math.max(LEAST_NOISE, robustDeviation(residuals) || 0);
}
