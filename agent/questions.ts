import type { Context } from "../intents/context.ts";
import type { AffordanceModel, WorldModel } from "../intents/ports.ts";
import type { Asker } from "./asker.ts";
import { allowedByIntents } from "./intent_questions.ts";
import { noun, onto, placeOf } from "./phrases.ts";
import { type Example, fewShot } from "./yes_no.ts";

const TASK = "You judge everyday physics for a robot arm that sets things down gently. " +
  "Things stay on flat tops, and fall off round, pointed or sloping ones. Answer yes or no.";

const canBePut = (context: Context): string => `Can ${noun(context.moved)} be put ${placeOf(context)}?`;

/** Naming the flat top makes this a second opinion. Without it, the answer only repeats the first. */
function willStay(context: Context): string {
  const { moved, relation, target } = context;
  return relation === "onto" && target !== undefined
    ? `Is ${noun(target)} flat on top, so that ${noun(moved)} stays on it?`
    : `Will ${noun(moved)} rest stably ${placeOf(context)}?`;
}

const PHYSICS: readonly Example[] = [
  [canBePut(onto("vase", "shelf")), "yes"],
  [willStay(onto("vase", "balloon")), "no"],
  [canBePut(onto("phone", "peach")), "no"],
  [willStay(onto("peach", "matchbox")), "yes"],
];

/**
 * A language model as both the affordance model and the world model. Both kinds of question follow one prefix, because
 * Ollama keeps only one cached. With the user's own `intents`, a context is afforded only if they allow it too.
 */
export function languageJudge(asker: Asker, intents: readonly string[] = []): AffordanceModel & WorldModel {
  const ask = fewShot(asker, TASK, PHYSICS);
  return {
    async affords(context, signal) {
      const possible = await ask("affordance", canBePut(context), signal);
      return intents.length === 0
        ? possible
        : Math.min(possible, await allowedByIntents(asker, intents, context, signal));
    },
    stays: (context, signal) => ask("next state", willStay(context), signal),
  };
}
