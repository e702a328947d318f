import { wordsOf } from "../../intents/catalogue.ts";
import { planarDistance, type Point } from "../../intents/geometry.ts";
import { focusOf, regionsNamed, type TableRegion } from "../../intents/language/regions.ts";
import type { Table } from "../../intents/scene.ts";
import { type Item, numberIn } from "./description.ts";
import { Declined, Misread } from "./doubts.ts";
import { singular } from "./names.ts";

const lexicon = <T>(entries: Record<string, T>): ReadonlyMap<string, T> =>
  new Map(Object.entries(entries).flatMap(([words, value]) => words.split(" ").map((word) => [word, value] as const)));

/** As seen from the robot. */
const HEADINGS = lexicon<Point>({
  "top upper far back behind forward topmost": [1, 0],
  "bottom lower near front backward bottommost": [-1, 0],
  "left leftmost": [0, 1],
  "right rightmost": [0, -1],
});

const SHAPES = lexicon<TableRegion["shape"] | "side" | "area">({
  "corner": "corner",
  "edge border": "edge",
  "side end": "side",
  "half": "half",
  "quadrant quarter": "quadrant",
  "area region part": "area",
  "center centre middle": "centre",
});

const MODIFIERS = ["nearest", "farthest", "opposite", "different", "separate", "own", "same", "table", "hand"];

/** Whether objects are looked for in a place, or sent there. */
export type Use = "search" | "destination";

/** Metres. */
const UNITS = lexicon({
  "mm millimeter millimetre": 0.001,
  "cm centimeter centimetre": 0.01,
  "m meter metre": 1,
  "in inch": 0.0254,
  "ft foot": 0.3048,
});
const VAGUE_LENGTHS = lexicon({ "little bit slightly small tad touch": 0.05, "lot far much large": 0.15 });

/** The sum of the directions among some words: [0, 0] if there are none. */
export function headingOf(words: readonly string[]): Point {
  // "The far left" is no further from the robot, though "the far left corner" is.
  const isEmphasis = !words.includes("corner") && words.some((word) => HEADINGS.get(word)?.[1]);
  const telling = words.filter((word) => !(isEmphasis && word === "far"));
  const along = (axis: 0 | 1) => Math.sign(telling.reduce((sum, word) => sum + (HEADINGS.get(word)?.[axis] ?? 0), 0));
  return [along(0), along(1)];
}

export const isHeading = (word: string): boolean => HEADINGS.has(word);

/** A length in metres, and whether it was given exactly. */
export function lengthIn(text: string): { metres: number; exact: boolean } {
  const said = text.toLowerCase().trim();
  const [, number = "", name = ""] = said.match(/^(?:about )?(\d*\.?\d+|\p{L}+ ) ?(\p{L}+)$/u) ?? [];
  const amount = /^an? $/.test(number) ? 1 : numberIn(number.trim().replace(/^\./, "0.")),
    unit = UNITS.get(singular(name));
  if (amount !== undefined && unit) return { metres: amount * unit, exact: true };
  const words = wordsOf(said), vague = words.map((word) => VAGUE_LENGTHS.get(word)).find(Boolean);
  if (/\d/.test(said) || words.some((word) => UNITS.has(singular(word)))) {
    throw new Declined(`How far is ${JSON.stringify(text)}? Give a length such as 2.5 cm.`);
  }
  if (!vague) throw new Misread(`${JSON.stringify(text)} is no length`);
  return { metres: vague, exact: false };
}

/** Coordinates in metres, if that is what a text holds. A height is for the table to decide. */
export function pointIn(text: string): Point | undefined {
  const said = text.toLowerCase().replaceAll(/[−–]/g, "-");
  const [first, second] = said.match(/-?\d*\.?\d+/g)?.map(Number) ?? [];
  const isBare = !/\p{L}/u.test(said.replaceAll(/\b([xyzm]|the|point|position|and)\b/g, ""));
  if (!isBare || first === undefined || second === undefined) return undefined;
  return /\by\b.*\bx\b/.test(said) ? [second, first] : [first, second];
}

export function isPlace({ words }: Item): boolean {
  const tells = (word: string) => HEADINGS.has(word) || SHAPES.has(singular(word));
  return words.some(tells) && words.every((word) => tells(word) || MODIFIERS.includes(word));
}

/**
 * The regions that a place may mean. A loose word such as "side" means the whole half when objects are looked for
 * there, and the edge when they are sent there, which satisfies both readings.
 */
export function regionsOf({ words, not }: Item, use: Use): TableRegion[] {
  if (not.length > 0) throw new Declined(`Where is meant, if not the ${not.join(" ")}?`);
  const [x, y] = headingOf(words), diagonal = x !== 0 && y !== 0;
  const said = words.flatMap((word) => SHAPES.get(singular(word)) ?? []).at(-1);
  const wide = diagonal ? "quadrant" : "half", narrow = diagonal ? "corner" : "edge";
  if (said === "centre" && x === 0 && y === 0) return regionsNamed(said);

  const loose = use === "search" ? wide : narrow;
  const shapes = {
    corner: "corner",
    quadrant: "quadrant",
    edge: narrow,
    half: wide,
    area: wide,
    side: loose,
    centre: narrow,
  };
  const regions = regionsNamed(said ? shapes[said] : loose).filter(({ side }) =>
    (x === 0 || side[0] === x) && (y === 0 || side[1] === y)
  );
  if (regions.length === 0) throw new Misread(`the table has no ${words.join(" ")}`);
  return regions;
}

/** The region that is nearest to a point, or farthest from it. */
export function extremeRegion(
  regions: readonly TableRegion[],
  { from, farthest, table }: { from: Point; farthest: boolean; table: Table },
): TableRegion {
  const distance = (region: TableRegion) => {
    const focus = focusOf(region, table), axis = region.side[0] === 0 ? 1 : 0;
    return region.shape === "edge" ? Math.abs(from[axis] - focus[axis]) : planarDistance(from, focus);
  };
  return regions.toSorted((a, b) => distance(a) - distance(b)).at(farthest ? -1 : 0)!;
}
