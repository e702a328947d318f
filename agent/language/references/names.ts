import pluralize from "pluralize";
import {
  basicKindOf,
  COLOURS,
  colourWordOf,
  describes,
  descriptionOf,
  kindOf,
  lookUp,
  wordsOf,
} from "../../../intents/catalogue.ts";
import { withArticle } from "../../../intents/context.ts";
import { bulkOf } from "../../../intents/geometry.ts";
import { type SceneObject } from "../../../intents/scene.ts";
import type { Fits } from "./selections.ts";

/** A table of words, in which those that mean the same share a key: `{ "big large": 2 }`. */
export const lexicon = <T>(entries: Record<string, T>): ReadonlyMap<string, T> =>
  new Map(Object.entries(entries).flatMap(([words, value]) => words.split(" ").map((word) => [word, value] as const)));

const COLLECTIVE = ["stuff", "rest", "remainder"];
const GENERIC = ["thing", "object", "item", "piece", "one", "color", "size", ...COLLECTIVE];

/** Words for size, with the third of the range of sizes that each means. */
const SIZES = lexicon({ "small smaller little tiny": 0, "medium mid": 1, "big bigger large larger huge": 2 });

/** Colours that people do not keep apart. One stands for the other only when it is not on the table itself. */
const ALIKE = ["violet purple", "teal cyan", "magenta pink", "gold yellow", "silver gray"].map(wordsOf);

/** A colour, with those that may stand for it. */
export const shadesOf = (colour: string): string[] => ALIKE.find((pair) => pair.includes(colour)) ?? [colour];

/** Sizes closer than this, in metres, are the same. */
const SAME_SIZE = 0.004;

/** A thing that the model is less sure of than of the likeliest by this much is not meant. */
const RIVAL_MARGIN = 0.35;

export const areSameSize = (a: SceneObject, b: SceneObject): boolean => Math.abs(bulkOf(a) - bulkOf(b)) < SAME_SIZE;

export const singular = (word: string): string => pluralize.singular(word);

export const isPlural = (word: string): boolean => singular(word) !== word || COLLECTIVE.includes(word);

export const isSize = (word: string): boolean => SIZES.has(word);

/** A word that says nothing of what kind of object is meant. */
export const isAttribute = (word: string): boolean => COLOURS.has(word) || isSize(word);

export const isGeneric = (word: string): boolean => GENERIC.includes(singular(word));

export function hasWord(object: SceneObject, word: string): boolean {
  return describes(singular(word), wordsOf(descriptionOf(object)).map(singular).join(" "));
}

/**
 * The objects that some words name, of those that `keeps` accepts. Labels are tried first, then ids, the catalogue and
 * measured sizes. Only what is left, such as "fruit" or "warm", is put to the model.
 */
export async function named(
  words: readonly string[],
  pool: readonly SceneObject[],
  fits: Fits,
  keeps: (object: SceneObject) => boolean = () => true,
): Promise<SceneObject[]> {
  const telling = words.filter((word) => !isGeneric(word)), unknown: string[] = [];
  let objects = pool.filter(keeps);
  for (const word of telling.filter((word) => !isAttribute(word))) {
    const fits = meaningOf(word, pool);
    if (fits) objects = objects.filter(fits);
    else unknown.push(word);
  }
  for (const colour of telling.filter((word) => COLOURS.has(word))) {
    const labelled = ofColour(objects, colour);
    // Asked whether blue is purple, a model may well say yes. So it is only asked about things of no stated colour.
    objects = labelled.length > 0 ? labelled : objects.filter((object) => !colourWordOf(descriptionOf(object)));
    if (labelled.length === 0) unknown.unshift(colour);
  }
  if (unknown.length > 0) objects = await judged(unknown.join(" "), unknown.at(-1) !== words.at(-1), objects, fits);
  return telling.filter(isSize).reduce(ofSize, objects);
}

function meaningOf(word: string, pool: readonly SceneObject[]): ((object: SceneObject) => boolean) | undefined {
  const entry = lookUp(singular(word));
  const readings: ((object: SceneObject) => boolean)[] = [
    (object) => hasWord(object, word),
    ({ id }) => id.toLowerCase() === word,
    ({ label }) => entry !== undefined && lookUp(label)?.name === entry.name,
    ({ form }) => form === "container" && singular(word) === "container",
  ];
  const isKnown = basicKindOf(singular(word)) !== undefined || /^\d+$/.test(word);
  return readings.find((reading) => pool.some(reading)) ?? (isKnown ? () => false : undefined);
}

function ofColour(objects: readonly SceneObject[], colour: string): SceneObject[] {
  const having = (words: readonly string[]) => objects.filter((object) => words.some((word) => hasWord(object, word)));
  return having([colour]).length > 0 ? having([colour]) : having(shadesOf(colour));
}

/** Asks once for each different thing, or for each colour where only that can tell them apart. */
async function judged(words: string, isAdjective: boolean, objects: SceneObject[], fits: Fits): Promise<SceneObject[]> {
  const isOneKind = new Set(objects.map(({ label }) => lookUp(label)?.name ?? kindOf(label))).size === 1;
  const questionOf = (object: SceneObject) => {
    const colour = colourWordOf(descriptionOf(object));
    if (isAdjective && isOneKind && colour) return `Is ${colour} ${withArticle(words)} color?`;
    const thing = wordsOf(object.label).filter((word) => !/^\d+$/.test(word)).join(" ");
    if (isAdjective && words.endsWith("ing")) return `Is ${withArticle(thing)} used for ${words}?`;
    return `Is ${withArticle(thing)} ${isAdjective ? words : withArticle(singular(words))}?`;
  };
  const questions = [...new Set(objects.map(questionOf))], answers = await fits(questions);
  const beliefs = new Map(questions.map((question, index) => [question, answers[index]!]));
  const least = Math.max(0.5, Math.max(...beliefs.values()) - RIVAL_MARGIN);
  return objects.filter((object) => beliefs.get(questionOf(object))! > least);
}

function ofSize(objects: SceneObject[], word: string): SceneObject[] {
  if (objects.some((object) => hasWord(object, word))) return objects.filter((object) => hasWord(object, word));
  const sizes = objects.map(bulkOf), least = Math.min(...sizes), range = Math.max(...sizes) - least;
  const third = SIZES.get(word);
  if (range >= SAME_SIZE) {
    return objects.filter((object) => Math.min(2, Math.floor(3 * (bulkOf(object) - least) / range)) === third);
  }
  return objects.filter(({ label }) => wordsOf(label).every((other) => (SIZES.get(other) ?? third) === third));
}
