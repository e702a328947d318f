/** Has the model rewrite an instruction as steps, until a reading stands up to the checks. */
import { kindOf } from "../../intents/catalogue.ts";
import { Fault } from "../../intents/errors.ts";
import type { ModelRequest } from "../../intents/ports.ts";
import type { Id, Scene } from "../../intents/scene.ts";
import type { ModelClient } from "../models/client.ts";
import { isAction, type Meaning } from "./clauses/meaning.ts";
import { offerOf, wordsFor } from "./clauses/wording.ts";
import { Absent, Declined, Doubted, Misread } from "./errors.ts";
import { examplesWith, isFamiliar, isQuoted, lostWords } from "./prompt/coverage.ts";
import { verbQuestion } from "./prompt/examples.ts";
import { firstRequest, requestWithTable, secondRequest } from "./prompt/prompt.ts";
import { type Action, actionsSchema, type Reply, replySchema } from "./prompt/reply.ts";
import type { Fits } from "./references/selections.ts";
import type { Steps } from "./steps.ts";
import type { Turn } from "./turn.ts";
import { beliefIn, beliefInVerbs } from "./verification.ts";

export interface Reading {
  readonly steps: Steps;
  readonly meaning: Meaning;
  /** The objects that it spoke of, a list for each mention. */
  readonly mentions: readonly (readonly Id[])[];
}

export interface Reader {
  readonly scene: Scene;
  readonly llm: ModelClient;
  readonly signal: AbortSignal;
  readonly fits: Fits;
  interpret(steps: Steps): Promise<Reading>;
}

const MARKS = { taken: "before", asked: "asked", declined: "refused" };

/** The least belief for which a reading is acted on. */
const BELIEF = {
  /** The first reading keeps all the words, and no second is made. */
  alone: 0.6,
  /** Two readings keep all the words and agree. */
  agreed: 0.02,
  /** They agree and lose words, or keep the words and differ. */
  contested: 0.3,
  /** They differ, and words are lost or the first came to nothing. */
  unsupported: 0.9,
};

/** The least belief that a verb only says to move: by itself, or times the belief in a reading that loses no words. */
const VERB = { alone: 0.8, supported: 0.25 };

/** A reading that comes to nothing on this table is as bad as one that loses so many words. */
const FAULT = 3;

interface Attempt {
  readonly steps: Reply;
  /** The person's words of which it bears no trace. */
  readonly lost: readonly string[];
  readonly outcome: Reading | Declined | Misread;
  readonly belief: number;
}

type Previous = Pick<Turn, "gist" | "fate"> | undefined;

const quoted = (instruction: string, previous: Previous): string =>
  previous ? `"${previous.gist}" and then "${instruction}"` : `"${instruction}"`;

/** Throws `Declined`, with a question where there is doubt, or `Misread` if no reply made sense. */
export async function readingOf(instruction: string, previous: Previous, reader: Reader): Promise<Reading> {
  const { scene, fits } = reader, quote = quoted(instruction, previous);
  const said = previous ? `(${MARKS[previous.fate]}: ${previous.gist}) ${instruction}` : instruction;

  async function attempt(request: ModelRequest): Promise<Attempt> {
    const steps = await askForSteps(request, reader);
    const lost = lostWords(
      previous?.fate === "asked" ? `${previous.gist} ${instruction}` : instruction,
      JSON.stringify(asksNothing(steps) ? steps : steps.filter((it) => it === "then" || !("remark" in it))),
      scene,
    );
    try {
      const outcome = await reader.interpret(steps);
      return { steps, lost, outcome, belief: await beliefIn(outcome.meaning, quote, lost, scene, fits) };
    } catch (error) {
      if (!(error instanceof Declined || error instanceof Misread)) throw error;
      if (error instanceof Declined && steps.every(isPlainAction)) {
        error.gist = steps.map((it) => wordsFor(it)).join(" and ");
      }
      return { steps, lost, outcome: error, belief: 0 };
    }
  }

  async function accept({ outcome, steps, belief, lost }: Attempt): Promise<Reading> {
    if (outcome instanceof Error) throw outcome;
    // What a small model does not understand, it writes as a plain move.
    const moved = JSON.stringify(steps).includes('"move"') && outcome.meaning.moves[0]?.subjects[0];
    const verbs = moved ? await beliefInVerbs(instruction, quote, kindOf(moved.label), fits, steps) : 1;
    if (verbs > VERB.alone || (lost.length === 0 && verbs * belief > VERB.supported)) return outcome;
    throw new Doubted(`The arm only picks things up and puts them down. ${offerOf(outcome.meaning.moves)}`, steps);
  }

  const first = await attempt(firstRequest(said));
  const [refused] = first.steps.flatMap((step) => step !== "then" && "cannot" in step ? step.cannot : []);
  const isWayOut = refused !== undefined && !refused.includes(" ") &&
    (isFamiliar(refused) || (await fits([verbQuestion(`${refused} the block`)]))[0]! > VERB.alone);
  if (refused ? !isWayOut : isSound(first, said)) return await accept(first);
  const second = await attempt(isWayOut ? secondRequest(said, [], actionsSchema) : requestAfter(first, said, scene));

  const [best] = [first, second].toSorted((a, b) => meritOf(b, said) - meritOf(a, said)) as [Attempt];
  if (best.outcome instanceof Error || best.belief >= leastBelief(best, first, second)) return await accept(best);
  if (first.outcome instanceof Declined && best.belief < BELIEF.contested) throw first.outcome;
  throw new Doubted(offerOf(best.outcome.meaning.moves), best.steps);
}

const requestAfter = ({ outcome, lost }: Attempt, said: string, scene: Scene): ModelRequest =>
  outcome instanceof Absent ? requestWithTable(said, scene) : secondRequest(said, examplesWith(lost));

const resultOf = ({ outcome }: Attempt): string | undefined =>
  outcome instanceof Error
    ? undefined
    : JSON.stringify(outcome.meaning.type === "goal" ? outcome.meaning.spec : "answer");

/** It is infinite where only the person can decide. */
function leastBelief({ lost }: Attempt, first: Attempt, second: Attempt): number {
  // With the table in sight, the model may put something that is there in the place of what is not.
  if (first.outcome instanceof Absent) return Infinity;
  if (first.outcome instanceof Error) return BELIEF.unsupported;
  if (resultOf(first) === resultOf(second)) return lost.length === 0 ? BELIEF.agreed : BELIEF.contested;
  const areBothLikely = first.lost.length === second.lost.length &&
    Math.min(first.belief, second.belief) >= BELIEF.contested;
  return areBothLikely ? Infinity : lost.length === 0 ? BELIEF.contested : BELIEF.unsupported;
}

const isPlainAction = (step: Reply[number]): step is Action => step !== "then" && isAction(step);

/** Whether a reading is declined for what the person said, and not for what the model made of it. */
function isFairRefusal({ steps, outcome }: Attempt, said: string): boolean {
  if (!(outcome instanceof Declined)) return false;
  return asksNothing(steps) || outcome instanceof Doubted ||
    (outcome.description !== undefined && isQuoted(outcome.description, said));
}

const asksNothing = (steps: Reply): boolean => !steps.some((it) => it !== "then" && (isAction(it) || "if" in it));

function isSound(attempt: Attempt, said: string): boolean {
  const { steps, lost, belief } = attempt;
  return isFairRefusal(attempt, said)
    ? lost.length === 0 || asksNothing(steps)
    : lost.length === 0 && belief >= BELIEF.alone;
}

/** The reading that keeps more of the words is better. Of two that keep as many, it is the one that is more believed. */
function meritOf(attempt: Attempt, said: string): number {
  const { lost, outcome, belief } = attempt, isFaulty = outcome instanceof Error && !isFairRefusal(attempt, said);
  return isFaulty ? -FAULT : 2 * belief - lost.length;
}

async function askForSteps(request: ModelRequest, { llm, signal }: Reader): Promise<Reply> {
  let ranOn = false;
  try {
    return await llm.askOnce({
      request,
      read({ text, complete }) {
        ranOn = !complete;
        if (ranOn) throw new Error("it ran on past its limit");
        return replySchema.parse(JSON.parse(text));
      },
      describe: (reply) => JSON.stringify(reply),
    }, signal);
  } catch (error) {
    if (ranOn && error instanceof Fault) throw new Declined("That is too much at once. Give a few steps at a time.");
    throw error;
  }
}
