import { type Context, withArticle } from "../intents/context.ts";
import type { AffordanceModel, ModelRequest, WorldModel } from "../intents/ports.ts";
import type { Asker } from "./asker.ts";
import { yesOrNo } from "./yes_no.ts";

const TASK = "You judge everyday physics for a robot arm that sets things down gently. " +
  "Things stay on flat tops, and fall off round, pointed or sloping ones. Answer yes or no.";

const TASK_WITH_NOTES = "You also check moves against the lab's notes. " +
  "Answer yes if the move is allowed, and no if it goes against a note. What the notes do not mention is allowed.";

/** Labels come from users and cameras. On one line and without marks, they cannot pose as another part of the prompt. */
const noun = (label: string): string => withArticle(label.replaceAll(/[^\p{L}\p{M}\p{N}'-]+/gu, " ").trim());

const placeOf = ({ relation, target = "table" }: Context): string =>
  `${relation === "into" ? "inside" : "on top of"} ${noun(target)}`;

const canBePut = (context: Context): string => `Can ${noun(context.moved)} be put ${placeOf(context)}?`;

/** Naming the flat top makes this a second opinion. Without it, the answer only repeats the first. */
function willStay(context: Context): string {
  const { moved, relation, target } = context;
  return relation === "onto" && target !== undefined
    ? `Is ${noun(target)} flat on top, so that ${noun(moved)} stays on it?`
    : `Will ${noun(moved)} rest stably ${placeOf(context)}?`;
}

const mayBePut = (context: Context, notes: string): string =>
  `Notes: ${notes}\nMay ${noun(context.moved)} be put ${placeOf(context)}?`;

type Example = readonly [question: string, answer: "yes" | "no"];

const onto = (moved: string, target: string): Context => ({ moved, relation: "onto", target });

const PHYSICS: readonly Example[] = [
  [canBePut(onto("vase", "shelf")), "yes"],
  [willStay(onto("vase", "balloon")), "no"],
  [canBePut(onto("phone", "peach")), "no"],
  [willStay(onto("peach", "matchbox")), "yes"],
];

const GLASS = "Glass breaks under any load. Keep anything white off the shelf.";

const NOTES: readonly Example[] = [
  [mayBePut(onto("vase", "glass tray"), GLASS), "no"],
  [mayBePut(onto("glass tray", "crate"), GLASS), "yes"],
  [mayBePut(onto("white vase", "black crate"), GLASS), "yes"],
];

function prefixOf(task: string, examples: readonly Example[]): ModelRequest["messages"] {
  return [
    { role: "system", content: task },
    ...examples.flatMap(([question, answer]) =>
      [{ role: "user", content: question }, { role: "assistant", content: answer }] as const
    ),
  ];
}

/**
 * A language model as both the affordance model and the world model. All kinds of question follow one prefix, because
 * Ollama keeps only one cached. `intents` are the user's own sentences; with them, a context is afforded only if the
 * model also finds that they allow it.
 */
export function languageJudge(asker: Asker, intents: readonly string[] = []): AffordanceModel & WorldModel {
  const prefix = intents.length === 0
    ? prefixOf(TASK, PHYSICS)
    : prefixOf(`${TASK} ${TASK_WITH_NOTES}`, [...PHYSICS, ...NOTES]);
  const ask = (kind: string, content: string, signal: AbortSignal) =>
    asker.ask(yesOrNo(kind, [...prefix, { role: "user", content }]), signal);
  return {
    async affords(context, signal) {
      const possible = await ask("affordance", canBePut(context), signal);
      return intents.length === 0
        ? possible
        : Math.min(possible, await ask("intent", mayBePut(context, intents.join(" ")), signal));
    },
    stays: (context, signal) => ask("next state", willStay(context), signal),
  };
}
