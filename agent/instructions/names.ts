import pluralize from "pluralize";
import { COLOURS, describes, kindOf, lookUp, wordsOf } from "../../intents/catalogue.ts";
import type { SceneObject } from "../../intents/scene.ts";
import type { Fits } from "./setting.ts";

const COLLECTIVE = ["stuff", "rest", "remainder"];
const GENERIC = ["thing", "object", "item", "one", "color", "size", ...COLLECTIVE];

/** Words for size, with the third of the range of sizes that each means. */
const SIZES = new Map([
  ...["small", "smaller", "little", "tiny"].map((word) => [word, 0] as const),
  ...["medium", "mid"].map((word) => [word, 1] as const),
  ...["big", "bigger", "large", "larger", "huge"].map((word) => [word, 2] as const),
]);

/** Colours that people do not keep apart. One stands for the other only when it is not on the table itself. */
const ALIKE = [["violet", "purple"], ["teal", "cyan"], ["magenta", "pink"], ["gold", "yellow"], ["silver", "gray"]];

/** Sizes closer than this, in metres, are the same. */
const SAME_SIZE = 0.004;

export const sizeOf = ({ size }: SceneObject): number => Math.cbrt(size[0] * size[1] * size[2]);

export const areSameSize = (a: SceneObject, b: SceneObject): boolean => Math.abs(sizeOf(a) - sizeOf(b)) < SAME_SIZE;

export const singular = (word: string): string => pluralize.singular(word);

export const isPlural = (word: string): boolean => singular(word) !== word || COLLECTIVE.includes(word);

/** A word that says nothing of what kind of object is meant. */
export const isAttribute = (word: string): boolean => COLOURS.has(word) || SIZES.has(word);

export const isGeneric = (word: string): boolean => GENERIC.includes(singular(word));

export const colourWordOf = ({ label }: SceneObject): string | undefined =>
  wordsOf(label).find((word) => COLOURS.has(word));

export function hasWord({ label }: SceneObject, word: string): boolean {
  return describes(singular(word), wordsOf(label).map(singular).join(" "));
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
  for (const word of telling.filter((word) => !SIZES.has(word))) {
    const means = meaningOf(word, pool);
    if (means) objects = objects.filter(means);
    else unknown.push(word);
  }
  if (unknown.length > 0) objects = await judged(unknown.join(" "), objects, fits);
  return telling.filter((word) => SIZES.has(word)).reduce(ofSize, objects);
}

function meaningOf(word: string, pool: readonly SceneObject[]): ((object: SceneObject) => boolean) | undefined {
  const alike = ALIKE.find((colours) => colours.includes(word)) ?? [], entry = lookUp(singular(word));
  const readings: ((object: SceneObject) => boolean)[] = [
    (object) => hasWord(object, word),
    ({ id }) => id.toLowerCase() === word,
    (object) => alike.some((colour) => hasWord(object, colour)),
    ({ label }) => entry !== undefined && lookUp(label)?.name === entry.name,
    ({ form }) => form === "container" && singular(word) === "container",
  ];
  // Asked whether blue is purple, or a lemon a banana, a model may well say yes.
  const isKnown = entry !== undefined || (COLOURS.has(word) && pool.every(colourWordOf)) || /^\d+$/.test(word);
  return readings.find((reading) => pool.some(reading)) ?? (isKnown ? () => false : undefined);
}

/** Asks once for each different thing. Where all are of one kind, only their colours can tell them apart. */
async function judged(words: string, objects: SceneObject[], fits: Fits): Promise<SceneObject[]> {
  const isOneKind = new Set(objects.map(({ label }) => lookUp(label)?.name ?? kindOf(label))).size === 1;
  const thingOf = (object: SceneObject) =>
    wordsOf(object.label).filter((word) => !/^\d+$/.test(word) && !(isOneKind && SIZES.has(word))).join(" ");
  const verdicts = new Map<string, boolean>();
  for (const thing of new Set(objects.map(thingOf))) verdicts.set(thing, await fits(words, thing));
  return objects.filter((object) => verdicts.get(thingOf(object)));
}

function ofSize(objects: SceneObject[], word: string): SceneObject[] {
  if (objects.some((object) => hasWord(object, word))) return objects.filter((object) => hasWord(object, word));
  const sizes = objects.map(sizeOf), least = Math.min(...sizes), range = Math.max(...sizes) - least;
  const third = SIZES.get(word);
  if (range >= SAME_SIZE) {
    return objects.filter((object) => Math.min(2, Math.floor(3 * (sizeOf(object) - least) / range)) === third);
  }
  return objects.filter(({ label }) => wordsOf(label).every((other) => (SIZES.get(other) ?? third) === third));
}
