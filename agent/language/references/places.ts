import type { Point } from "../../../intents/geometry.ts";
import { regionsNamed, type TableRegion } from "../../../intents/goals/selectors/regions.ts";
import { Declined, Misread } from "../errors.ts";
import type { Item } from "./description.ts";
import { lexicon, singular } from "./names.ts";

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

/** The sum of the directions among some words: [0, 0] if there are none. */
export function headingOf(words: readonly string[]): Point {
  // "The far left" is no further from the robot, though "the far left corner" is.
  const isEmphasis = !words.includes("corner") && words.some((word) => HEADINGS.get(word)?.[1]);
  const telling = words.filter((word) => !(isEmphasis && word === "far"));
  const along = (axis: 0 | 1) => Math.sign(telling.reduce((sum, word) => sum + (HEADINGS.get(word)?.[axis] ?? 0), 0));
  return [along(0), along(1)];
}

export const isHeading = (word: string): boolean => HEADINGS.has(word);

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
  const shapes = { edge: narrow, centre: narrow, half: wide, area: wide, side: loose };
  const shape = said === "corner" || said === "quadrant" ? said : shapes[said ?? "side"];
  const regions = regionsNamed(shape).filter(({ side }) => (x === 0 || side[0] === x) && (y === 0 || side[1] === y));
  if (regions.length === 0) throw new Misread(`the table has no ${words.join(" ")}`);
  return regions;
}
