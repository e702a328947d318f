import { type Context, withArticle } from "../../intents/context.ts";
import type { AffordanceModel, WorldModel } from "../../intents/ports.ts";
import type { ModelClient } from "./client.ts";
import { fewShot, type YesNoExample } from "./yes_no.ts";

/** Labels come from users and cameras. On one line and without marks, they cannot pose as another part of the prompt. */
export const plain = (label: string): string => label.replaceAll(/[^\p{L}\p{M}\p{N}'-]+/gu, " ").trim();

export const noun = (label: string): string => withArticle(plain(label));

const placeOf = ({ relation, target = "table" }: Context): string =>
  `${relation === "into" ? "inside" : "on top of"} ${noun(target)}`;

const onto = (moved: string, target: string): Context => ({ moved, relation: "onto", target });

const TASK = "You judge everyday physics for a robot arm that sets things down gently. " +
  "Things stay on flat tops, and fall off round, pointed or sloping ones. Answer yes or no.";

const isPushed = ({ how }: Context): boolean => how === "pushed";

const canBePut = (context: Context): string =>
  isPushed(context)
    ? `Can ${noun(context.moved)} be pushed along a table without rolling away or toppling?`
    : `Can ${noun(context.moved)} be ${context.how ?? "put"} ${placeOf(context)}?`;

/** Naming the flat top makes this a second opinion. Without it, the answer only repeats the first. */
function willStay(context: Context): string {
  const { moved, relation, target } = context;
  if (isPushed(context)) return `Is ${noun(moved)} flat underneath, so that it slides when it is pushed gently?`;
  return relation === "onto" && target !== undefined
    ? `Is ${noun(target)} flat on top, so that ${noun(moved)} stays on it?`
    : `Will ${noun(moved)} rest stably ${placeOf(context)}?`;
}

const PHYSICS: readonly YesNoExample[] = [
  [canBePut(onto("vase", "shelf")), "yes"],
  [willStay(onto("vase", "balloon")), "no"],
  [canBePut(onto("phone", "peach")), "no"],
  [willStay(onto("peach", "matchbox")), "yes"],
];

/** Against experience, a plain yes or no counts half as much as an answer that comes with probabilities. */
const PLAIN_WEIGHT = 0.5;

/**
 * A language model as both the affordance model and the world model. Both kinds of question follow one prefix, because
 * Ollama keeps only one cached. With the user's own `intents`, a context is afforded only if they allow it too.
 */
export function languageJudge(llm: ModelClient, intents: readonly string[] = []): AffordanceModel & WorldModel {
  const ask = fewShot(llm, TASK, PHYSICS);
  return {
    concurrency: llm.concurrency,
    weight: llm.model.supports?.probabilities === false ? PLAIN_WEIGHT : 1,
    async affords(context, signal) {
      const possible = await ask("affordance", canBePut(context), signal);
      if (intents.length === 0) return possible;
      return Math.min(possible, await allowedByIntents(llm, intents, context, signal));
    },
    stays: (context, signal) => ask("stability", willStay(context), signal),
  };
}

const INTENTS_TASK = "You check a robot's moves against the lab's notes. Answer yes or no.";

function moveOf(context: Context): string {
  if (!isPushed(context)) return `put ${noun(context.moved)} ${placeOf(context)}`;
  const where = context.target === undefined ? "along a table" : `onto ${noun(context.target)}`;
  return `push ${noun(context.moved)} ${where}`;
}

const isForbidden = (notes: string, move: string): string =>
  `Notes: ${notes}\nMove: ${move}.\nDo the notes forbid this move?`;

/** A small model mixes up which of two objects bears the other, so the one that does is also asked about alone. */
const canCarry = (notes: string, target: string): string =>
  `Notes: ${notes}\nCan ${noun(target)} carry the weight of another object?`;

const GLASS = "Glass breaks under any load.", WHITE = "Keep anything white off the shelf.";

const EXAMPLES: readonly YesNoExample[] = [
  [isForbidden(GLASS, moveOf(onto("vase", "glass tray"))), "yes"],
  [isForbidden(GLASS, moveOf(onto("glass tray", "crate"))), "no"],
  [isForbidden(WHITE, moveOf(onto("white vase", "crate"))), "no"],
  [isForbidden(WHITE, moveOf(onto("white cup", "shelf"))), "yes"],
  [canCarry(GLASS, "crate"), "yes"],
  [canCarry(GLASS, "glass tray"), "no"],
];

/**
 * Any note that forbids something makes a small model wary of everything: what is allowed gets about even odds, and
 * what is forbidden under a tenth. This factor on the odds puts the line between them.
 */
const WARINESS = 3;

const lessWary = (allowed: number): number => WARINESS * allowed / (WARINESS * allowed + 1 - allowed);

const notesOf = (intents: readonly string[]): string =>
  intents.map((text) => /[.!?]$/.test(text) ? text : `${text}.`).join(" ");

/** The probability that the user's own sentences allow a context. */
async function allowedByIntents(
  llm: ModelClient,
  intents: readonly string[],
  context: Context,
  signal: AbortSignal,
): Promise<number> {
  const ask = fewShot(llm, INTENTS_TASK, EXAMPLES), { relation, target } = context, notes = notesOf(intents);
  const permitted = 1 - await ask("intent", isForbidden(notes, moveOf(context)), signal);
  const borne = relation === "onto" && target !== undefined ? await ask("intent", canCarry(notes, target), signal) : 1;
  return lessWary(Math.min(permitted, borne));
}

/** The probability that the user's own sentences allow a call of a lab's skill, such as "pour a jug into a cup". */
export async function callAllowedByIntents(
  llm: ModelClient,
  intents: readonly string[],
  call: string,
  signal: AbortSignal,
): Promise<number> {
  return lessWary(
    1 - await fewShot(llm, INTENTS_TASK, EXAMPLES)("intent", isForbidden(notesOf(intents), call), signal),
  );
}
