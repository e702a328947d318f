import { BASIC_KINDS, type Kind, KINDS, REAL_SIZES } from "./catalogue_kinds.ts";
import type { Vec3 } from "./geometry.ts";
import type { SceneObject } from "./scene.ts";

/** What a label in a person's own file stands for. What a camera reports is never given a form by its label. */
export interface CatalogueEntry extends Omit<Kind, "synonyms"> {
  /** The word of the label that names it. */
  readonly noun: string;
  /** The label is of that thing, and not of another that is named after it, as a "pen holder" is. */
  readonly isItself: boolean;
  /** What such a thing measures in a kitchen, where `size` may be that of a model. */
  readonly realSize: Vec3;
}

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

export const CATALOGUE_NAMES: readonly string[] = KINDS.map(({ name }) => name);

export function wordsOf(label: string): string[] {
  return label.normalize("NFKC").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

const entryOf = (word: string) => KINDS.find(({ name, synonyms }) => name === word || synonyms?.includes(word));

/**
 * The basic kind that a word names. Instructions take these words for objects wherever they stand. The other nouns are
 * left to the scene and the model, since many are also verbs or colours, as "tape" and "avocado" are.
 */
export const basicKindOf = (word: string): Kind | undefined => BASIC_KINDS.find((kind) => kind === entryOf(word));

/** Words that end the naming part of a label, as in "bowl of fruit". */
const PREPOSITIONS = ["of", "for", "with", "on", "at"];

/** The entry for the last noun that the catalogue knows, before any "of" or "for", scaled by words such as "big". */
export function lookUp(label: string): CatalogueEntry | undefined {
  const words = wordsOf(label);
  // "Orange" is the noun only where it comes last, and after no other.
  const isLoneLast = (i: number) => i === words.length - 1 && !words.slice(0, i).some(entryOf);
  const nouns = words.filter((word, i) => !COLOURS.has(word) || isLoneLast(i));
  const end = nouns.findIndex((word) => PREPOSITIONS.includes(word));
  const noun = nouns.slice(0, Math.max(end, 0)).findLast(entryOf) ?? nouns.findLast(entryOf);
  if (noun === undefined) return undefined;
  const { name, form: usual, round = false, fixed = false, size } = entryOf(noun)!;
  const scale = words.reduce((scale, word) => SCALES.get(word) ?? scale, 1);
  const scaled = ([x, y, z]: Vec3): Vec3 => [x * scale, y * scale, usual === "solid" ? z * scale : z];
  const phrases = [noun, MEANINGS.get(noun)].flatMap((last) => [...words.map((word) => `${word} ${last}`), last ?? ""]);
  const real = phrases.map((phrase) => REAL_SIZES.get(phrase)).find((it) => it) ?? size;
  const isItself = namesItself(noun, nouns);
  const nature = isItself ? { form: usual, round, fixed } : { form: "solid" as const };
  return { name, noun, isItself, ...nature, size: scaled(size), realSize: scaled(real) };
}

/** Whether a label is of the thing that its noun names. A "left bin 2" is a bin, and a "bin liner" is not. */
function namesItself(noun: string, words: readonly string[]): boolean {
  const telling = words.filter((word) => !SCALES.has(word) && !/^(\d+|\p{L})$/u.test(word));
  if (OPEN_ONLY_ALONE.includes(noun)) return telling.length === 1;
  const next = telling[telling.lastIndexOf(noun) + 1];
  return next === undefined || [...PREPOSITIONS, "left", "right"].includes(next);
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

/** All the words by which a goal may describe an object. */
export function descriptionOf({ label, measured, colour }: Pick<SceneObject, "label" | "measured" | "colour">): string {
  // A camera cannot tell a box from a bin or a basket.
  const shape = colour && lookUp(measured ?? label), kind = shape?.form === "container" && basicKindOf(shape.name);
  return [label, measured, ...kind ? [kind.name, ...kind.synonyms ?? []] : []].filter(Boolean).join(" ");
}
