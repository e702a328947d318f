import { basicKindOf, COLOURS, wordsOf } from "../../../intents/catalogue.ts";
import { numberIn } from "../references/description.ts";
import { singular } from "../references/names.ts";
import { EXAMPLES, type FewShotExample } from "./examples.ts";

/** What is left of a phrase's weight once a chosen example has shown it. */
const ONCE_SHOWN = 0.25;

/** How much an example loses by saying more than the instruction does. At 0.5, likeness would be a cosine. */
const LENGTH_PENALTY = 0.3;

/** Names of objects that more often mean something else. */
const AMBIGUOUS = ["pyramid", "square", "area", "can"];

/** Which object or number is named makes no difference to the steps, but whether things can go in the object does. */
function roleOf(word: string): string {
  if (word !== "one" && numberIn(word) !== undefined) return "NUMBER";
  const form = AMBIGUOUS.includes(word) ? undefined : basicKindOf(singular(word))?.form;
  if (form === undefined) return COLOURS.has(word) ? "OBJECT" : singular(word);
  return form === "solid" ? "OBJECT" : "CONTAINER";
}

/** The words and pairs of words of an instruction. Of the one before it, all that counts is that there was one. */
function phrasesOf(said: string): Set<string> {
  const roles = wordsOf(said.replace(/^\((before|asked|refused): .*?\) /, "$1 ")).filter((word) => word !== "the").map(
    roleOf,
  );
  const words = roles.filter((role, i) => !(role === "OBJECT" && ["OBJECT", "CONTAINER"].includes(roles[i + 1] ?? "")));
  return new Set([...words, ...[...words, "END"].map((word, i) => `${words[i - 1] ?? "START"} ${word}`)]);
}

const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);

const PHRASES = new Map(EXAMPLES.map((example) => [example, [...phrasesOf(example[0])]]));
const USES = Map.groupBy([...PHRASES.values()].flat(), (phrase) => phrase);

/** A phrase tells more the fewer examples have it, and a pair of words has been partly counted with each of them. */
function weightOf(phrase: string): number {
  const rarity = Math.log(EXAMPLES.length / (USES.get(phrase)?.length ?? EXAMPLES.length));
  return rarity ** 2 * (phrase.includes(" ") ? 0.5 : 1);
}

/**
 * The examples that between them show the most of an instruction's wording, the likest last, where a model heeds it
 * most. Each is chosen for what the ones before it have not shown, so that every clause of a long instruction gets one.
 */
export function examplesLike(said: string, count: number, among = EXAMPLES): FewShotExample[] {
  const wanted = new Map([...phrasesOf(said)].map((phrase) => [phrase, weightOf(phrase)]));
  const likenessOf = (example: FewShotExample): number => {
    const phrases = PHRASES.get(example)!;
    return sum(phrases.map((phrase) => wanted.get(phrase) ?? 0)) / sum(phrases.map(weightOf)) ** LENGTH_PENALTY;
  };
  const chosen: FewShotExample[] = [];
  while (chosen.length < Math.min(count, among.length)) {
    const best = among.filter((example) => !chosen.includes(example))
      .reduce((best, example) => likenessOf(example) > likenessOf(best) ? example : best);
    for (const phrase of PHRASES.get(best)!) wanted.set(phrase, (wanted.get(phrase) ?? 0) * ONCE_SHOWN);
    chosen.unshift(best);
  }
  return chosen;
}
