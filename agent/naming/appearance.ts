/** Whether two sightings may be of one thing, by what a depth camera measures of it. */
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { SceneObject } from "../../intents/scene.ts";

export type Appearance = Pick<SceneObject, "size" | "form"> & { readonly colour?: Vec3 | undefined };

interface Tolerance {
  /** A side may differ by this many metres, or by this share of itself. */
  readonly metres: number;
  readonly share: number;
  /** Between the shares of red, green and blue, which change little with the light. */
  readonly chromaticity: number;
  /** As a ratio. */
  readonly brightness: number;
}

const SAME: Tolerance = { metres: 0.008, share: 0.12, chromaticity: 0.06, brightness: 1.5 };
const SIMILAR: Tolerance = { metres: 0.015, share: 0.25, chromaticity: 0.12, brightness: 2.2 };

/** Is added to each channel, since the hue of something nearly black is noise. */
const DARK = 20;

export const appearanceOf = ({ size, form, colour }: Appearance): Appearance => ({ size, form, colour });

/** Alike enough to be given the same name: it stands the same way up, at any heading. */
export function looksTheSame(a: Appearance, b: Appearance): boolean {
  const sidesOf = ({ size: [x, y, z] }: Appearance) => [Math.min(x, y), Math.max(x, y), z];
  return a.form === b.form && haveSides(sidesOf(a), sidesOf(b), SAME) && haveColour(a, b, SAME);
}

/** Too alike to be told apart safely: the one may be the other on its side, in other light, or with its hollow unseen. */
export function looksSimilar(a: Appearance, b: Appearance): boolean {
  const sidesOf = ({ size }: Appearance) => size.toSorted((x, y) => x - y);
  return haveSides(sidesOf(a), sidesOf(b), SIMILAR) && haveColour(a, b, SIMILAR);
}

function haveSides(a: readonly number[], b: readonly number[], { metres, share }: Tolerance): boolean {
  return a.every((side, i) => Math.abs(side - b[i]!) <= Math.max(metres, share * Math.max(side, b[i]!)));
}

function haveColour({ colour: a }: Appearance, { colour: b }: Appearance, tolerance: Tolerance): boolean {
  if (!a || !b) return true;
  const [x, y] = [split(a), split(b)];
  return distance(x.chromaticity, y.chromaticity) <= tolerance.chromaticity &&
    Math.max(x.brightness / y.brightness, y.brightness / x.brightness) <= tolerance.brightness;
}

function split([red, green, blue]: Vec3): { brightness: number; chromaticity: Vec3 } {
  const brightness = red + green + blue + 3 * DARK, shareOf = (channel: number) => (channel + DARK) / brightness;
  return { brightness, chromaticity: [shareOf(red), shareOf(green), shareOf(blue)] };
}
