/** Compares colours in a way that allows for shade. */
import type { Vec3 } from "../../intents/geometry.ts";
import { median } from "../segmentation/statistics.ts";

/** Added to each channel, so that the noise in dark colours does not count as hue. */
export const DARK = 30;

/** How far apart two colours are, whatever their brightness. */
export function chromaGap(a: Vec3, b: Vec3): number {
  const sumA = brightnessOf(a), sumB = brightnessOf(b);
  let squares = 0;
  for (let i = 0; i < 3; i++) squares += ((a[i]! + DARK) / sumA - (b[i]! + DARK) / sumB) ** 2;
  return Math.sqrt(squares);
}

export const brightnessOf = (colour: Vec3): number => colour[0] + colour[1] + colour[2] + 3 * DARK;

/** How alike the colours of one paint are in any shade, and in even light. */
export const ONE_PAINT = { chroma: 0.03, brightness: 1.7 }, ONE_SHADE = { chroma: 0.025, brightness: 1.2 };

/** Whether two colours may be of one surface, lit differently. */
export function areAlike(a: Vec3, b: Vec3, { chroma = 0.06, brightness = 1.8 } = {}): boolean {
  const ratio = brightnessOf(a) / brightnessOf(b);
  return ratio < brightness && ratio > 1 / brightness && chromaGap(a, b) < chroma;
}

/** The colour that a side's paint would have on a top, which light from above makes about a quarter brighter. */
export const asOnTop = ([r, g, b]: Vec3): Vec3 => [1.25 * r, 1.25 * g, 1.25 * b];

export function medianColourOf(colours: readonly Vec3[]): Vec3 {
  const channel = (index: 0 | 1 | 2) => median(colours.map((colour) => colour[index]));
  return [channel(0), channel(1), channel(2)];
}
