import { z } from "zod";
import type { ModelRequest } from "../../../intents/ports.ts";
import { type Exchange, fewShotPrefix } from "../../models/yes_no.ts";
import type { Misread } from "../errors.ts";
import { BASICS, EXAMPLES, type FewShotExample, NAMINGS } from "./examples.ts";
import { actionsSchema, replySchema } from "./reply.ts";
import { examplesLike } from "./retrieval.ts";

const TASK = `You rewrite requests to a pick-and-place robot arm as JSON steps. Say only what was asked. \
Keep every color, size, number and position word, keep "a", "the" and plurals, and fix spelling. Examples:`;

const EXAMPLES_SHOWN = 4;

/** Enough for about eight steps. */
const MOST_REPLY_TOKENS = 200;

const listed = ([said, ...reply]: FewShotExample): string => `${said}\n${JSON.stringify(reply)}`;

const yesOrNo = (question: string): string => `Yes or no: ${question}`;

/**
 * The start of every request about an instruction. It is short, since Ollama caches one prompt and the planner's
 * questions replace it. No request says anything of the table, so a stored reply serves any scene, and the model cannot
 * put an object that is there in the place of one that is not.
 */
export const PREFIX = [TASK, ...BASICS.map(listed)].join("\n\n");

/** An instruction as the model is given it, with the one before it in a conversation. */
export function inContext(instruction: string, previous: string | undefined): string {
  return previous === undefined ? instruction : `(before: ${previous}) ${instruction}`;
}

function requestOf(turns: readonly Exchange[], content: string, schema: z.ZodType = replySchema): ModelRequest {
  const messages = [...fewShotPrefix(PREFIX, turns), { role: "user", content } as const];
  return { kind: "instruction", messages, maxTokens: MOST_REPLY_TOKENS, schema: z.toJSONSchema(schema) };
}

const shotsFor = (said: string, among?: readonly FewShotExample[]): Exchange[] =>
  examplesLike(said, EXAMPLES_SHOWN, among).map(([example, ...reply]) => [example, JSON.stringify(reply)]);

export function firstRequest(said: string, schema?: z.ZodType): ModelRequest {
  return requestOf(shotsFor(said), said, schema);
}

/**
 * A small model that is shown its own reply repeats it. So where there are examples of what it left out, it is shown
 * those instead, and where it took a way out, that way is closed.
 */
export function secondRequest(said: string, reply: string, { message, remedy }: Misread): ModelRequest {
  const { topics = [], actionsOnly } = remedy;
  if (actionsOnly) return firstRequest(said, actionsSchema);
  const apt = EXAMPLES.filter(([example]) => topics.some((topic) => topic.test(example)));
  if (apt.length > 0) return requestOf(shotsFor(said, apt), said);
  return requestOf([...shotsFor(said), [said, reply]], `Wrong: ${message}. Again: ${said}`);
}

export function messagesToAsk(question: string): ModelRequest["messages"] {
  const examples = NAMINGS.map(([example, answer]): Exchange => [yesOrNo(example), answer]);
  return [...fewShotPrefix(PREFIX, examples), { role: "user", content: yesOrNo(question) }];
}
