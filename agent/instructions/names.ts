import pluralize from "pluralize";
import { colourOf, COLOURS, describes, kindOf, lookUp, wordsOf } from "../../intents/catalogue.ts";
import type { SceneObject } from "../../intents/scene.ts";

/** Whether the model holds that some words, which no label has, describe a thing. */
export type Fits = (words: string, thing: string) => Promise<boolean>;

const GENERIC = ["thing", "object", "item", "one", "stuff", "rest", "remainder", "color"];

/** Words for size, with the third of the range of sizes that each means. */
const SIZES = new Map([
  ...["small", "smaller", "little", "tiny"].map((word) => [word, 0] as const),
  ...["medium", "mid"].map((word) => [word, 1] as const),
  ...["big", "bigger", "large", "larger", "huge"].map((word) => [word, 2] as const),
]);

/** Sizes closer than this, in metres, are the same. */
export const SAME_SIZE = 0.004;

export const sizeOf = ({ size }: SceneObject): number => Math.cbrt(size[0] * size[1] * size[2]);

export const singular = (word: string): string => pluralize.singular(word);

export const isPlural = (word: string): boolean => singular(word) !== word;

/** A word that says nothing of what kind of object is meant. */
export const isAttribute = (word: string): boolean => COLOURS.has(word) || SIZES.has(word);

export const isGeneric = (word: string): boolean => GENERIC.includes(singular(word));

export function hasWord({ label }: SceneObject, word: string): boolean {
  return describes(singular(word), wordsOf(label).map(singular).join(" "));
}

/**
 * The objects that some words name. Labels are tried first, then the catalogue and measured sizes. Only what is left,
 * such as "fruit" or "warm", is put to the model, once for each different thing.
 */
export async function named(
  words: readonly string[],
  pool: readonly SceneObject[],
  fits: Fits,
): Promise<SceneObject[]> {
  const telling = words.filter((word) => !isGeneric(word));
  const byId = pool.filter(({ id }) => id.toLowerCase() === telling.join("_") && !COLOURS.has(id));
  if (byId.length > 0 && !telling.every((word) => pool.some((object) => hasWord(object, word)))) return byId;

  let objects = [...pool];
  const unknown: string[] = [];
  for (const word of telling.filter((word) => !SIZES.has(word))) {
    const means = meaningOf(word, pool);
    if (means) objects = objects.filter(means);
    else unknown.push(word);
  }
  if (unknown.length > 0) objects = await judged(unknown, objects, fits, words.some((word) => word === "color"));
  return telling.filter((word) => SIZES.has(word)).reduce(ofSize, objects);
}

function meaningOf(word: string, pool: readonly SceneObject[]): ((object: SceneObject) => boolean) | undefined {
  if (pool.some((object) => hasWord(object, word))) return (object) => hasWord(object, word);
  const noun = singular(word), entry = lookUp(noun);
  if (noun === "container") return ({ form }) => form === "container";
  if (entry) return ({ label }) => lookUp(label)?.name === entry.name;
  // Asked whether blue is purple, a model may well say yes.
  if (COLOURS.has(word) && pool.every(({ label }) => colourOf(label))) return () => false;
}

async function judged(words: string[], objects: SceneObject[], fits: Fits, ofColour: boolean): Promise<SceneObject[]> {
  const kinds = new Set(objects.map(({ label }) => kindOf(label)));
  const thingOf = ({ label }: SceneObject) => {
    const colour = wordsOf(label).find((word) => COLOURS.has(word));
    return colour && (ofColour || kinds.size === 1)
      ? `${colour} ${ofColour ? "" : kindOf(label)}`.trim()
      : wordsOf(label).join(" ");
  };
  const kept: SceneObject[] = [];
  for (const [thing, alike] of Map.groupBy(objects, thingOf)) {
    if (await fits(words.join(" "), thing)) kept.push(...alike);
  }
  return objects.filter((object) => kept.includes(object));
}

function ofSize(objects: SceneObject[], word: string): SceneObject[] {
  if (objects.some((object) => hasWord(object, word))) return objects.filter((object) => hasWord(object, word));
  const sizes = objects.map(sizeOf), least = Math.min(...sizes), range = Math.max(...sizes) - least;
  const band = SIZES.get(word),
    isLabelledOtherwise = ({ label }: SceneObject) =>
      wordsOf(label).some((other) => (SIZES.get(other) ?? band) !== band);
  if (range < SAME_SIZE) return objects.filter((object) => !isLabelledOtherwise(object));
  return objects.filter((object) => Math.min(2, Math.floor(3 * (sizeOf(object) - least) / range)) === band);
}
