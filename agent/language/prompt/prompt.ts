import { z } from "zod";
import type { ModelRequest } from "../../../intents/ports.ts";
import { objectOf, type Scene } from "../../../intents/scene.ts";
import { type Exchange, fewShotPrefix } from "../../models/yes_no.ts";
import { AT_A_TABLE, atTable, BASICS, EXAMPLES, type FewShotExample, JUDGEMENTS, NAMINGS } from "./examples.ts";
import { replySchema } from "./reply.ts";
import { examplesLike } from "./retrieval.ts";

const TASK = `You rewrite requests to a pick-and-place robot arm as JSON steps. Say only what was asked. \
Keep every color, size, number and position word, keep "a", "the" and plurals, and fix spelling. Examples:`;

const EXAMPLES_SHOWN = 4;

/** Enough for about eight steps. */
const MOST_REPLY_TOKENS = 200;

const listed = ([said, ...reply]: FewShotExample): string => `${said}\n${JSON.stringify(reply)}`;

/**
 * The start of every request about an instruction, since Ollama caches only one prompt. It says nothing of the table,
 * so a stored reply serves any scene, and the model cannot put an object that is there in the place of one that is not.
 */
const SYSTEM = [TASK, ...BASICS.map(listed)].join("\n\n");

const chatOf = (
  turns: readonly Exchange[],
  content: string,
): ModelRequest["messages"] => [...fewShotPrefix(SYSTEM, [...JUDGEMENTS, ...turns]), { role: "user", content }];

export const messagesToAsk = (question: string): ModelRequest["messages"] => chatOf([], question);

const yesOrNo = (question: string): string => `Yes or no: ${question}`;

export const messagesToName = (question: string): ModelRequest["messages"] =>
  chatOf(NAMINGS.map(([example, answer]) => [yesOrNo(example), answer]), yesOrNo(question));

function requestOf(said: string, examples: readonly FewShotExample[], schema: z.ZodType): ModelRequest {
  const shots = examples.map(([example, ...reply]): Exchange => [example, JSON.stringify(reply)]);
  return {
    kind: "instruction",
    messages: chatOf(shots, said),
    maxTokens: MOST_REPLY_TOKENS,
    schema: z.toJSONSchema(schema),
  };
}

export const firstRequest = (said: string): ModelRequest =>
  requestOf(said, examplesLike(said, EXAMPLES_SHOWN), replySchema);

/** A small model that is shown its own reply repeats it. So it is shown other examples, those that are `apt` last. */
export function secondRequest(
  said: string,
  apt: readonly FewShotExample[],
  schema: z.ZodType = replySchema,
): ModelRequest {
  const shown = examplesLike(said, EXAMPLES_SHOWN), chosen = examplesLike(said, EXAMPLES_SHOWN - 1, apt);
  const others = EXAMPLES.filter((example) => !shown.includes(example) && !chosen.includes(example));
  return requestOf(said, [...examplesLike(said, EXAMPLES_SHOWN - chosen.length, others), ...chosen], schema);
}

/** For when the first reading named something that is not there. Otherwise the table only tempts the model to guess. */
export function requestWithTable(said: string, scene: Scene): ModelRequest {
  const entries = scene.objects.map(({ label, supports: [below] }) =>
    below === undefined ? label : `${label} (on the ${objectOf(scene, below).label})`
  );
  const examples = [...AT_A_TABLE, ...examplesLike(said, EXAMPLES_SHOWN / 2)];
  return requestOf(atTable([...new Set(entries)].join(", "), said), examples, replySchema);
}
