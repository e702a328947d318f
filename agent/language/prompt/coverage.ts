/** Finds the words of an instruction of which a reply bears no trace. What a trace is, the examples show. */
import { COLOURS, wordsOf } from "../../../intents/catalogue.ts";
import type { Scene } from "../../../intents/scene.ts";
import { numberIn } from "../references/description.ts";
import { hasWord, isGeneric, isPlural, singular } from "../references/names.ts";
import { EXAMPLES, type FewShotExample } from "./examples.ts";

/** A trace of a word is in at least `with` of the replies to examples that have it, and in at most `overall` of all. */
const TRACE = { with: 0.7, overall: 0.15 };

/** In fewer examples than this, a word and another term may meet by chance. */
const LEAST_EXAMPLES = 4;

const termsOf = (
  text: string,
): string[] => [...new Set(wordsOf(text).map((word) => `${numberIn(word) ?? singular(word)}`))];

const PAIRS = EXAMPLES.map((example) => ({
  example,
  said: termsOf(example[0].replace(/^\(.*?\) /, "")),
  reply: termsOf(JSON.stringify(example.slice(1))),
}));

const shareWith = (term: string, pairs: typeof PAIRS): number =>
  pairs.filter(({ reply }) => reply.includes(term)).length / pairs.length;

function tracesOf(word: string): string[] {
  const pairs = PAIRS.filter(({ said }) => said.includes(word));
  if (pairs.length === 0) return shareWith(word, PAIRS) > 0 ? [word] : [];
  const terms = pairs.length < LEAST_EXAMPLES
    ? [word]
    : pairs.flatMap(({ reply }) => reply).filter((it) => !isGeneric(it));
  return terms.filter((term) => shareWith(term, pairs) >= TRACE.with && shareWith(term, PAIRS) <= TRACE.overall);
}

/** Where a number asks for nothing: in "the three blue blocks", or before an item of a list. */
const IDLE_NUMBER = /(?<=\b(?:the|all|those|these) )(\w+)|(?<!\S)\d[.)](?= )/gi;

/** Colours, numbers and the words of labels always count. Other words count if the examples' replies keep them. */
export function lostWords(instruction: string, reply: string, { objects }: Scene): string[] {
  // A plural means all of them.
  const kept = [...termsOf(reply), ...wordsOf(reply).some(isPlural) ? ["all"] : []],
    keptLabel = { label: kept.join(" ") };
  const telling = instruction.replaceAll(IDLE_NUMBER, (text, word) => numberIn(word ?? "0") === undefined ? text : "");
  return termsOf(telling).filter((word) => {
    if (isGeneric(word) || kept.includes(word) || hasWord(keptLabel, word)) return false;
    const isName = COLOURS.has(word) || (word !== "1" && numberIn(word) !== undefined) ||
      objects.some((it) => hasWord(it, word));
    const traces = tracesOf(word);
    return isName || (traces.length > 0 && !traces.some((term) => kept.includes(term)));
  });
}

export const examplesWith = (words: readonly string[]): FewShotExample[] =>
  PAIRS.filter(({ said }) => words.some((word) => said.includes(word))).map(({ example }) => example);

const MOVING_WORDS = new Set(
  PAIRS.flatMap(({ said, reply }) => reply.includes("cannot") || reply.includes("remark") ? [] : said),
);

/** Whether some example that the arm can carry out has a word. */
export const isFamiliar = (word: string): boolean => termsOf(word).every((term) => MOVING_WORDS.has(term));

/** Whether a description in a reply is the person's own, but for its article. */
export function isQuoted(description: string, said: string): boolean {
  return ` ${wordsOf(said).join(" ")} `.includes(` ${wordsOf(description).join(" ").replace(/^(the|an?|all) /, "")} `);
}
