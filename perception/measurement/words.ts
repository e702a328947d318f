/** Words for what is measured of an object. They say nothing of what it is for. */
import type { Box, Vec3 } from "../../intents/geometry.ts";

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

export function shapeWordFor(
  { size: [length, width, height], round }: Box,
  { isHollow, crown }: { isHollow: boolean; crown: string },
): string {
  if (isHollow && !round) return height < 0.035 ? "tray" : height < 0.1 ? "box" : "bin";
  if (isHollow) return length > width ? "mug" : height < 0.14 * width ? "plate" : height < 0.6 * width ? "bowl" : "cup";
  if (!round) return crown === "flat" ? "block" : "object";
  if (crown === "flat") return "can";
  if (Math.abs(height - width) < 0.2 * width) return "ball";
  return height > 2 * width ? "bottle" : "object";
}
