import { colourOf, COLOURS, lookUp } from "../../intents/catalogue.ts";
import { choose, seeded } from "../../intents/random.ts";
import type { SceneObject } from "../../intents/scene.ts";

/** Of what is not an object. */
export const PAINTS = { table: "#b3ada2", floor: "#565a60", obstacle: "#7d8288", arm: "#e6e6e6", finger: "#333333" };

/** For labels that name no colour, by the catalogue's names. */
const USUAL_COLOURS = new Map(
  Object.entries({
    "#c9564b": ["apple", "tomato"],
    "#e58f3c": ["carrot"],
    "#e8cf5a": ["banana", "lemon", "sponge"],
    "#7fa35a": ["pear", "avocado", "cucumber"],
    "#a7afb9": ["can", "fork", "knife", "spoon", "wrench", "pliers", "scissors", "hammer", "screwdriver"],
    "#9cc3d5": ["bottle", "jar", "tumbler"],
    "#e3ddd0": ["cup", "plate", "egg"],
  }).flatMap(([colour, names]) => names.map((name) => [name, colour] as const)),
);

/** The colour that a label names, or that its kind usually has, as `#rrggbb`. */
export function usualPaintOf(label: string): string | undefined {
  return colourOf(label) ?? USUAL_COLOURS.get(lookUp(label)?.name ?? "");
}

/** The colour that a camera sees. Where the label suggests none, the seed chooses. */
export function truePaintOf({ id, label }: Pick<SceneObject, "id" | "label">, seed: number): string {
  return usualPaintOf(label) ?? choose(seeded(seed, `paint ${id}`), [...COLOURS.values()])!;
}

/** Red, green and blue, each from 0 to 255. */
export function channelsOf(paint: string): [number, number, number] {
  const value = parseInt(paint.slice(1), 16);
  return [value >> 16, value >> 8 & 255, value & 255];
}
