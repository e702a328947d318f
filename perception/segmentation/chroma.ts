import { planarDistance, type Point } from "../../intents/geometry.ts";
import type { RgbdImage } from "../rgbd/image.ts";
import type { Region } from "./regions.ts";
import { median, shareOf, thinned } from "./statistics.ts";

/** Colour without its brightness, which is all that shading changes. Grey is at the origin, and pure red at 1. */
export type Chroma = Point;

/** Added to the brightness, so that the noise of dark pixels stays near grey. */
const DARK = 30;
/** One paint's pixels lie within this of its chroma. */
export const SPREAD = 0.07;

export function chromaAt({ colour }: RgbdImage, pixel: number): Chroma {
  const r = colour[3 * pixel]!, g = colour[3 * pixel + 1]!, b = colour[3 * pixel + 2]!, sum = r + g + b + DARK;
  return [(r - (g + b) / 2) / sum, Math.sqrt(0.75) * (g - b) / sum];
}

export function brightnessAt({ colour }: RgbdImage, pixel: number): number {
  return colour[3 * pixel]! + colour[3 * pixel + 1]! + colour[3 * pixel + 2]!;
}

export interface Paint {
  /** The median. */
  readonly chroma: Chroma;
  /** Whether nearly all of the region has it. */
  readonly isPlain: boolean;
}

export function paintOf(image: RgbdImage, region: Region): Paint {
  const samples = thinned(region, 60).map((pixel) => chromaAt(image, pixel));
  const chroma: Chroma = [median(samples.map((sample) => sample[0])), median(samples.map((sample) => sample[1]))];
  return { chroma, isPlain: shareOf(samples, (sample) => planarDistance(sample, chroma) < SPREAD) > 0.8 };
}

export const areAlike = (a: Paint, b: Paint): boolean => planarDistance(a.chroma, b.chroma) < SPREAD;

/** Textured regions never clash, since one object may have any colours. */
export const clash = (a: Paint, b: Paint): boolean => a.isPlain && b.isPlain && !areAlike(a, b);
