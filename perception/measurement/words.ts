/** Words for what is measured of an object. They say nothing of what it is for. */
import type { Box, Vec3 } from "../../intents/geometry.ts";
import { median } from "../segmentation/statistics.ts";

/** Each word holds up to a hue, in degrees. */
const HUES = [
  [16, "red"],
  [41, "orange"],
  [72, "yellow"],
  [165, "green"],
  [200, "cyan"],
  [252, "blue"],
  [295, "purple"],
  [340, "magenta"],
  [360, "red"],
] as const;

/** Added to each channel, so that the noise in dark colours does not count as hue. */
export const DARK = 30;

function hsvOf([r, g, b]: Vec3) {
  const most = Math.max(r, g, b), range = most - Math.min(r, g, b) || 1e-9;
  const sixths = most === r ? (g - b) / range : most === g ? 2 + (b - r) / range : 4 + (r - g) / range;
  return { hue: (60 * sixths + 360) % 360, saturation: range / (most || 1), value: most / 255 };
}

export function colourWordFor(colour: Vec3): string {
  const { hue, saturation, value } = hsvOf(colour);
  if (value < 0.2) return "black";
  if (saturation < 0.2) return value > 0.66 ? "white" : "gray";
  const word = HUES.find(([limit]) => hue <= limit)![1];
  if (word === "orange" && value < 0.6) return "brown";
  return (word === "red" || word === "magenta") && saturation < 0.48 && value > 0.6 ? "pink" : word;
}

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

export function shapeWordFor(
  { size: [length, width, height], round }: Box,
  { isHollow, crown }: { isHollow: boolean; crown: string },
): string {
  if (isHollow && !round) return height < 0.035 ? "tray" : height < 0.1 ? "box" : "bin";
  if (isHollow) return length > width ? "mug" : height < 0.14 * width ? "plate" : height < 0.6 * width ? "bowl" : "cup";
  if (!round) return crown === "flat" ? "block" : "object";
  return crown === "flat"
    ? "can"
    : Math.abs(height - width) < 0.2 * width
    ? "ball"
    : height > 2 * width
    ? "bottle"
    : "object";
}
