import { type Context, withArticle } from "../intents/context.ts";
import type { AffordanceModel, ModelRequest, WorldModel } from "../intents/ports.ts";
import type { Asker } from "./asker.ts";
import { yesOrNo } from "./yes_no.ts";

const TASK = "You judge everyday physics for a robot arm that sets things down gently. Answer yes or no.";

/** Labels come from users and cameras. On one line and without marks, they cannot pose as another part of the prompt. */
const noun = (label: string): string => withArticle(label.replaceAll(/[^\p{L}\p{M}\p{N}'-]+/gu, " ").trim());

const placeOf = ({ relation, target = "table" }: Context): string =>
  `${relation === "into" ? "inside" : "on top of"} ${noun(target)}`;

const canBePut = (context: Context): string => `Can ${noun(context.moved)} be put ${placeOf(context)}?`;

const willStay = (context: Context): string => `Will ${noun(context.moved)} rest stably ${placeOf(context)}?`;

const EXAMPLES: readonly (readonly [question: string, answer: string])[] = [
  [canBePut({ moved: "jar", relation: "onto", target: "shelf" }), "yes"],
  [willStay({ moved: "jar", relation: "onto", target: "balloon" }), "no"],
  [canBePut({ moved: "phone", relation: "onto", target: "pineapple" }), "no"],
  [willStay({ moved: "phone", relation: "onto", target: "laptop" }), "yes"],
];

/**
 * A language model as both the affordance model and the world model. Both kinds of question follow one prefix, because
 * Ollama keeps only one cached. `intents` are the user's own sentences.
 */
export function languageJudge(asker: Asker, intents: readonly string[] = []): AffordanceModel & WorldModel {
  const prefix: ModelRequest["messages"] = [
    { role: "system", content: [TASK, ...intents].join("\n") },
    ...EXAMPLES.flatMap(([question, answer]) =>
      [{ role: "user", content: question }, { role: "assistant", content: answer }] as const
    ),
  ];
  const ask = (kind: string, content: string, signal: AbortSignal) =>
    asker.ask(yesOrNo(kind, [...prefix, { role: "user", content }]), signal);
  return {
    affords: (context, signal) => ask("affordance", canBePut(context), signal),
    stays: (context, signal) => ask("next state", willStay(context), signal),
  };
}
