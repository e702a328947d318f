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
import { Misread } from "../errors.ts";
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

/** Sizes closer than this, in metres, are the same. */
const SAME_SIZE = 0.004;

/** Where one thing is meant, the model gives it at least these odds, and no other so many times more. */
const LEAST_ODDS = 0.6, RIVAL_ODDS = 4;

/** The least odds for an object that the words alone did not single out. */
const SURE_ODDS = 2;

export const areSameSize = (a: SceneObject, b: SceneObject): boolean => Math.abs(bulkOf(a) - bulkOf(b)) < SAME_SIZE;

export const singular = (word: string): string => pluralize.singular(word);

export const isPlural = (word: string): boolean =>
  (word.length > 2 && singular(word) !== word) || COLLECTIVE.includes(word);

/** "The thing for cutting nails" is one thing. */
export const namesSeveral = (words: readonly string[]): boolean =>
  words.slice(0, words.includes("for") ? words.indexOf("for") : undefined).some(isPlural);

export const isSize = (word: string): boolean => SIZES.has(word);

/** A word that says nothing of what kind of object is meant. */
export const isAttribute = (word: string): boolean => COLOURS.has(word) || isSize(word);

export const isGeneric = (word: string): boolean => GENERIC.includes(singular(word));

export function hasWord(object: Parameters<typeof descriptionOf>[0], word: string): boolean {
  return describes(singular(word), wordsOf(descriptionOf(object)).map(singular).join(" "));
}

/**
 * The objects that some words name, of those that `keeps` accepts. Labels are tried first, then ids, the catalogue and
 * measured sizes. What is left, such as "fruit", "warm" or "for writing", is put to the model.
 */
export async function named(
  words: readonly string[],
  pool: readonly SceneObject[],
  fits: Fits,
  { keeps = () => true, several = namesSeveral(words), fitsAsSaid }: {
    keeps?: (object: SceneObject) => boolean;
    several?: boolean;
    fitsAsSaid?: Fits | undefined;
  } = {},
): Promise<SceneObject[]> {
  const use = words.includes("for") ? words.slice(words.indexOf("for")) : [];
  const telling = words.slice(0, words.length - use.length).filter((word) => !isGeneric(word));
  const nouns = telling.filter((word) => !isAttribute(word)), readings = nouns.map((word) => readingOf(word, pool));
  // As in "reds outnumber blues", which would otherwise be taken to name something that is not there.
  if (
    nouns.slice(0, -1).some((word, i) =>
      isPlural(word) && !pool.some((it) => hasWord(it, word) && hasWord(it, nouns[i + 1]!))
    )
  ) {
    throw new Misread(`"${words.join(" ")}" is not a plain description`);
  }
  let objects = pool.filter(keeps), isSure = use.length === 0 && readings.every(Boolean);
  for (const colour of telling.filter((word) => COLOURS.has(word))) {
    const labelled = ofColour(objects, colour);
    // Asked whether blue is purple, a model may well say yes. So it is only asked about things of no stated colour.
    objects = labelled.length > 0 ? labelled : objects.filter((object) => !colourWordOf(descriptionOf(object)));
    isSure &&= labelled.length > 0;
  }
  const fitting = objects.filter((object) => readings.every((fits) => fits?.(object) ?? true));
  // A "trash can" may be "the trash bin", though another label has "bin".
  const matching = fitting.length > 0 ? fitting : objects.filter((object) => readings.some((fits) => fits?.(object)));
  isSure &&= fitting.length > 0;
  const asked = telling.filter((word) => !isSize(word)), isGenericNoun = isGeneric(words.at(-1) ?? "");
  const unknown = asked.filter((word) =>
    !matching.every((it) => hasWord(it, word) || readings[nouns.indexOf(word)]?.(it))
  );
  const ask = (among: SceneObject[]) => {
    const kinds = new Set(among.map(({ label }) => lookUp(label)?.name ?? kindOf(label)));
    // Among things that differ only in colour, an unknown adjective is about that.
    const isOfColour = among.length > 1 && kinds.size === 1 && unknown.length > 0 && unknown.at(-1) !== words.at(-1);
    return judged(among, several, fits, (object) => {
      const colour = colourWordOf(descriptionOf(object));
      const thing = withArticle(wordsOf(object.label).filter((word) => !/^\d+$/.test(word)).join(" "));
      if (use.length > 0) return `Is ${thing} used ${use.join(" ")}?`;
      if (isOfColour && colour) return `Is ${colour} ${withArticle(unknown.join(" "))} color?`;
      return `Is ${thing} ${
        isGenericNoun || (several && !namesSeveral(words)) ? asked.join(" ") : withArticle(singular(asked.join(" ")))
      }?`;
    });
  };
  // "The toys" are more than the toy car, and "the fruit" is not the fruit bowl.
  const last = nouns.at(-1),
    isCategory = several && last !== undefined && readings.at(-1) !== undefined &&
      pool.every((it) => !hasWord(it, last) || isModifier(last, it));
  const judgedSo = isSure ? matching : await ask(matching),
    kind = nouns.length === 1 && !readings[0] && lookUp(singular(last!));
  // A tray is a box to the catalogue, but a "bin" only where the model finds no better one.
  const found = judgedSo.length > 0 || !kind
    ? judgedSo
    : matching.filter(({ label }) => lookUp(label)?.name === kind.name);
  if (fitsAsSaid && !isSure && !several && new Set(found.map(({ label }) => label)).size !== 1) {
    const isOnlyModifier = last !== undefined && pool.some((it) => isModifier(last, it));
    const among = found.length > 0 ? found : matching.length === 0 && isOnlyModifier ? objects : matching;
    const meant = await meantInSentence(words, among, fitsAsSaid);
    if (meant.length > 0) return telling.filter(isSize).reduce(ofSize, meant);
  }
  const more = isCategory ? await ask(objects.filter((it) => !matching.includes(it))) : [];
  return telling.filter(isSize).reduce(ofSize, objects.filter((it) => found.includes(it) || more.includes(it)));
}

/** Where words alone fit no object or several, the sentence around them may single one out. */
async function meantInSentence(words: readonly string[], objects: SceneObject[], fits: Fits): Promise<SceneObject[]> {
  const labels = [...new Set(objects.map(({ label }) => label))];
  const odds = (await fits(labels.map((label) => `By "${words.join(" ")}", do they mean the ${label}?`))).map(oddsOf);
  // The model leans to a yes, which tells little where there is no rival to compare with.
  const [best = 0, next = RIVAL_ODDS] = odds.toSorted((a, b) => b - a);
  return best > SURE_ODDS && best > RIVAL_ODDS * next
    ? objects.filter((it) => it.label === labels[odds.indexOf(best)])
    : [];
}

const oddsOf = (probability: number): number => probability / (1.001 - probability);

function isModifier(word: string, { label }: SceneObject): boolean {
  const words = wordsOf(label).map(singular), next = words[words.indexOf(singular(word)) + 1] ?? "";
  return words.includes(singular(word)) && /^\p{L}{3}/u.test(next);
}

function readingOf(word: string, pool: readonly SceneObject[]): ((object: SceneObject) => boolean) | undefined {
  const entry = lookUp(singular(word));
  const readings: ((object: SceneObject) => boolean)[] = [
    (object) => hasWord(object, word),
    ({ id }) => id.toLowerCase() === word,
    ({ label }) => entry !== undefined && entry.form !== "container" && lookUp(label)?.name === entry.name,
    ({ form }) => form === "container" && singular(word) === "container",
  ];
  const kind = basicKindOf(singular(word)), isKnown = (kind && kind.form !== "container") || /^\d+$/.test(word);
  return readings.find((reading) => pool.some(reading)) ?? (isKnown ? () => false : undefined);
}

function ofColour(objects: readonly SceneObject[], colour: string): SceneObject[] {
  const having = (words: readonly string[]) => objects.filter((object) => words.some((word) => hasWord(object, word)));
  return having([colour]).length > 0 ? having([colour]) : having(ALIKE.find((pair) => pair.includes(colour)) ?? []);
}

/** Asks once for each different question. */
async function judged(
  objects: SceneObject[],
  several: boolean,
  fits: Fits,
  about: (object: SceneObject) => string,
): Promise<SceneObject[]> {
  const questions = [...new Set(objects.map(about))], odds = (await fits(questions)).map(oddsOf);
  const least = several ? 1 : Math.max(LEAST_ODDS, Math.max(...odds) / RIVAL_ODDS);
  return objects.filter((object) => odds[questions.indexOf(about(object))]! > least);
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
