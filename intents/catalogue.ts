import type { Vec3 } from "./geometry.ts";
import type { Form } from "./scene.ts";

/** What a label in a person's own file stands for. What a camera reports is never given a form by its label. */
export interface CatalogueEntry {
  /** The catalogue's own name for it: a "cube" is a "block". */
  readonly name: string;
  readonly form: Form;
  readonly size: Vec3;
  /** From above, as it usually stands. */
  readonly round?: boolean;
  /** It is furniture. */
  readonly fixed?: boolean;
}

const ENTRIES: readonly (CatalogueEntry & { readonly synonyms: readonly string[] })[] = [
  { name: "block", synonyms: ["cube", "brick"], form: "solid", size: [0.04, 0.04, 0.04] },
  { name: "bowl", synonyms: [], form: "container", size: [0.18, 0.18, 0.045], round: true },
  { name: "box", synonyms: ["bin", "basket", "tray", "crate", "carton"], form: "container", size: [0.18, 0.18, 0.045] },
  { name: "zone", synonyms: ["area", "mat", "pad", "square"], form: "zone", size: [0.14, 0.14, 0.001] },
  { name: "cup", synonyms: ["mug"], form: "container", size: [0.072, 0.072, 0.06], round: true },
  { name: "plate", synonyms: ["dish"], form: "container", size: [0.2, 0.2, 0.015], round: true },
  { name: "apple", synonyms: [], form: "solid", size: [0.05, 0.05, 0.055], round: true },
  { name: "ball", synonyms: ["sphere", "marble"], form: "solid", size: [0.04, 0.04, 0.04], round: true },
  { name: "book", synonyms: [], form: "solid", size: [0.09, 0.06, 0.02] },
  { name: "bottle", synonyms: [], form: "solid", size: [0.04, 0.04, 0.09], round: true },
  { name: "can", synonyms: ["tin", "cylinder"], form: "solid", size: [0.045, 0.045, 0.055], round: true },
  { name: "cone", synonyms: [], form: "solid", size: [0.045, 0.045, 0.055], round: true },
  { name: "die", synonyms: ["dice"], form: "solid", size: [0.03, 0.03, 0.03] },
  { name: "egg", synonyms: [], form: "solid", size: [0.055, 0.042, 0.042] },
  { name: "eraser", synonyms: [], form: "solid", size: [0.05, 0.03, 0.02] },
  { name: "jar", synonyms: [], form: "solid", size: [0.05, 0.05, 0.05], round: true },
  { name: "lemon", synonyms: [], form: "solid", size: [0.06, 0.045, 0.045] },
  { name: "log", synonyms: [], form: "solid", size: [0.06, 0.04, 0.04] },
  { name: "onion", synonyms: [], form: "solid", size: [0.05, 0.05, 0.05], round: true },
  { name: "orange", synonyms: [], form: "solid", size: [0.055, 0.055, 0.055], round: true },
  { name: "pear", synonyms: [], form: "solid", size: [0.045, 0.045, 0.06], round: true },
  { name: "prism", synonyms: [], form: "solid", size: [0.045, 0.04, 0.04] },
  { name: "puck", synonyms: [], form: "solid", size: [0.05, 0.05, 0.02], round: true },
  { name: "pyramid", synonyms: [], form: "solid", size: [0.045, 0.045, 0.045] },
  { name: "shelf", synonyms: ["shelves", "bookshelf"], form: "solid", size: [0.3, 0.2, 0.12], fixed: true },
  { name: "sponge", synonyms: [], form: "solid", size: [0.06, 0.04, 0.03] },
  { name: "spool", synonyms: [], form: "solid", size: [0.045, 0.045, 0.045], round: true },
  { name: "tomato", synonyms: [], form: "solid", size: [0.05, 0.05, 0.045], round: true },
  { name: "wedge", synonyms: ["ramp"], form: "solid", size: [0.075, 0.04, 0.05] },
];

const SCALES = new Map([["tiny", 0.6], ["small", 0.75], ["little", 0.75], ["big", 1.375], ["large", 1.375]]);

/** Colour words, with the colours that pages and viewers draw them in. */
export const COLOURS: ReadonlyMap<string, string> = new Map(Object.entries({
  red: "#d93a32",
  orange: "#f08a24",
  yellow: "#f2cf2e",
  green: "#3fa34d",
  cyan: "#35c4d6",
  teal: "#1f8f8a",
  blue: "#2f6fde",
  purple: "#8a4fc7",
  violet: "#a67bea",
  magenta: "#d63fb4",
  pink: "#f29bc0",
  brown: "#8a5a33",
  white: "#f2f2f2",
  gray: "#8c9096",
  grey: "#8c9096",
  black: "#26282c",
  silver: "#c3c7cc",
  gold: "#cfa62a",
}));

/** These name an open thing only when they stand alone: a "cereal box" is shut, and a "scouring pad" is no mark. */
const OPEN_ONLY_ALONE = ["box", "carton", "pad", "mat", "square"];

export const CATALOGUE_NAMES: readonly string[] = ENTRIES.map(({ name }) => name);

export function wordsOf(label: string): string[] {
  return label.normalize("NFKC").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

const entryOf = (word: string) => ENTRIES.find(({ name, synonyms }) => name === word || synonyms.includes(word));

/** The entry for the last noun in a label that the catalogue knows, scaled by words such as "big". */
export function lookUp(label: string): CatalogueEntry | undefined {
  const words = wordsOf(label);
  // "Orange" is the noun only where it comes last, and after no other.
  const isLoneLast = (i: number) => i === words.length - 1 && !words.slice(0, i).some(entryOf);
  const nouns = words.filter((word, i) => !COLOURS.has(word) || isLoneLast(i));
  const noun = nouns.findLast(entryOf);
  if (noun === undefined) return undefined;
  const scale = words.reduce((scale, word) => SCALES.get(word) ?? scale, 1);
  const { name, form: usual, round = false, fixed = false, size: [x, y, z] } = entryOf(noun)!;
  const isItself = namesItself(noun, nouns);
  const form = isItself ? usual : "solid", height = usual === "solid" ? z * scale : z;
  return { name, form, round: round && isItself, fixed: fixed && isItself, size: [x * scale, y * scale, height] };
}

/** Whether a label is of the thing that its noun names. A "left bin 2" is a bin, and a "bin liner" is not. */
function namesItself(noun: string, words: readonly string[]): boolean {
  const telling = words.filter((word) => !SCALES.has(word) && !/^(\d+|\p{L})$/u.test(word));
  if (OPEN_ONLY_ALONE.includes(noun)) return telling.length === 1;
  const next = telling[telling.lastIndexOf(noun) + 1];
  return next === undefined || /^(of|for|with|on|at|left|right)$/.test(next);
}

/** Words that people use for one another. A tray and a box have one shape, but nobody means the one by the other. */
const MEANINGS = new Map(Object.entries({
  little: "small",
  large: "big",
  grey: "gray",
  cube: "block",
  brick: "block",
  mug: "cup",
  tin: "can",
  dish: "plate",
  sphere: "ball",
  dice: "die",
  ramp: "wedge",
}));

/** Whether a label has all of some words, or words that mean the same: "large cube" describes a "big red block". */
export function describes(words: string, label: string): boolean {
  const meaningOf = (word: string) => MEANINGS.get(word) ?? word;
  const wanted = wordsOf(words).map(meaningOf), present = wordsOf(label).map(meaningOf);
  return wanted.length > 0 && wanted.every((word) => present.includes(word));
}

/** A label without its colours and numbers: "big red block 2" is a "big block". */
export function kindOf(label: string): string {
  const words = wordsOf(label);
  // The last colour word of "orange" or "small orange" is the noun.
  const kept = words.filter((word) => !COLOURS.has(word) && !/^\d+$/.test(word));
  return (kept.every((word) => SCALES.has(word)) ? words : kept).join(" ");
}

/** The first colour word of a label, if it has one. */
export function colourWordOf(label: string): string | undefined {
  return wordsOf(label).find((word) => COLOURS.has(word));
}

/** The colour that a label names, if any, as `#rrggbb`. */
export function colourOf(label: string): string | undefined {
  return COLOURS.get(colourWordOf(label) ?? "");
}
