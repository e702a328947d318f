/** Puts what a reading would do back to the model, which judges a single move far better than it proposes one. */
import { wordsOf } from "../../intents/catalogue.ts";
import { boundedLogit } from "../../intents/log_odds.ts";
import type { Scene } from "../../intents/scene.ts";
import type { Meaning } from "./clauses/meaning.ts";
import { labelsOf } from "./clauses/wording.ts";
import { isFamiliar } from "./prompt/coverage.ts";
import { about, moveQuestion, verbQuestion } from "./prompt/examples.ts";
import type { Reply } from "./prompt/reply.ts";
import { hasWord } from "./references/names.ts";
import { type Fits, isSolid } from "./references/selections.ts";

/** Each costs a question. */
const MOST_UNMENTIONED = 4;

/** The model tends to accept a move whose roles are swapped, but gives the right one at least so many more log-odds. */
const SWAPPED = 1;

/** Differences beyond these log-odds mean nothing. */
const SUREST = 5;

/**
 * The model's least belief that the person wants a move that would be made, and does not want one that would not.
 * `lost` are their words that the reading lacks. The objects which those name are asked about one by one.
 */
export async function beliefIn(
  { moves, spared }: Meaning,
  quoted: string,
  lost: readonly string[],
  scene: Scene,
  fits: Fits,
): Promise<number> {
  const moved = moves.flatMap(({ subjects }) => subjects), placed = moves.flatMap(({ anchors = [] }) => anchors);
  const unmentioned = lost.flatMap((word) => {
    const named = scene.objects.filter((it) => hasWord(it, word));
    const isAccounted = named.some((it) =>
      [...placed, ...spared].includes(it) || (named.length > 1 && moved.includes(it))
    );
    return isAccounted ? [] : named;
  });
  const but = spared.length > 0 ? `, except ${labelsOf(spared)}` : "", just = moves.length === 1 ? "just " : "";
  const claims = [
    ...moves.map(({ words }) => ({ move: `${just}${words}${but}`, isMade: true })),
    ...[...new Set(unmentioned)].slice(0, MOST_UNMENTIONED).map((it) => ({
      move: isSolid(it) ? `move the ${it.label}` : `put anything in the ${it.label}`,
      isMade: moved.includes(it),
    })),
  ];
  const beliefs = moves.length > 0 ? await fits(claims.map(({ move }) => moveQuestion(quoted, move))) : [];
  const converses = await Promise.all(
    moves.map(({ converse }) => fits(converse ? [moveQuestion(quoted, `${just}${converse}${but}`)] : [])),
  );
  const isSwapped = converses.some(([p], i) =>
    p !== undefined && boundedLogit(p, SUREST) - boundedLogit(beliefs[i]!, SUREST) > SWAPPED
  );
  return isSwapped ? 0 : Math.min(1, ...beliefs.map((p, i) => claims[i]!.isMade ? p : 1 - p));
}

/** A word is passed over only if the model is all but sure that it is no request. */
const ASKED_FOR = 0.2;

/** A word before the start of its object, unless it gives a purpose, as in "something to sweeten my tea". */
const TRANSITIVE = /(?<!\p{L}|(?<!you) to )\p{L}+(?= (?:it|them|the|an?|that|this|all|my|both|each)\b)/gu;
const BEGINS_CLAUSE = /(^|[.,;!?] |\b(and|then) )$/;

/** The model's least belief that a verb of an instruction only says to move a `thing`. It is asked about those that neither an example nor the `steps` have. */
export async function beliefInVerbs(
  instruction: string,
  quoted: string,
  thing: string,
  fits: Fits,
  steps: Reply,
): Promise<number> {
  const text = instruction.toLowerCase();
  const words = [...text.matchAll(TRANSITIVE)].filter(({ index }, i) =>
    i === 0 || BEGINS_CLAUSE.test(text.slice(0, index))
  );
  const unfamiliar = words.map(([verb]) => verb).filter((verb) =>
    !isFamiliar(verb) && !wordsOf(JSON.stringify(steps)).includes(verb)
  );
  // Many a word stands where a verb would, as in "I know it's buried", and asks for nothing.
  const wanted = await fits(unfamiliar.map((verb) => about(quoted, `Is "${verb}" something that they ask you to do?`)));
  const verbs = unfamiliar.filter((_, i) => wanted[i]! > ASKED_FOR);
  return Math.min(1, ...await fits(verbs.map((verb) => verbQuestion(`${verb} the ${thing}`))));
}
