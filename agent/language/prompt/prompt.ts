import { z } from "zod";
import type { ModelRequest } from "../../../intents/ports.ts";
import type { Misread } from "../errors.ts";
import { BASICS, EXAMPLES, type FewShotExample, NAMINGS } from "./examples.ts";
import { actionsSchema, replySchema } from "./reply.ts";
import { examplesLike } from "./retrieval.ts";

type Message = ModelRequest["messages"][number];

const TASK = `You rewrite requests to a pick-and-place robot arm as JSON steps. Say only what was asked. \
Keep every color, size, number and position word, keep "a", "the" and plurals, and fix spelling. Examples:`;

const EXAMPLES_SHOWN = 4;

/** Enough for about eight steps. */
const MOST_REPLY_TOKENS = 200;

const listed = ([said, ...reply]: FewShotExample): string => `${said}\n${JSON.stringify(reply)}`;

const exchange = (said: string, reply: string): Message[] => [
  { role: "user", content: said },
  { role: "assistant", content: reply },
];

const enacted = ([said, ...reply]: FewShotExample): Message[] => exchange(said, JSON.stringify(reply));

const yesOrNo = (question: string): string => `Yes or no: ${question}`;

/**
 * The start of every request about an instruction. It is short, since Ollama caches one prompt and the planner's
 * questions replace it. No request says anything of the table, so a stored reply serves any scene, and the model cannot
 * put an object that is there in the place of one that is not.
 */
export const PREFIX: Message = { role: "system", content: [TASK, ...BASICS.map(listed)].join("\n\n") };

/** An instruction as the model is given it, with the one before it in a conversation. */
export function inContext(instruction: string, previous: string | undefined): string {
  return previous === undefined ? instruction : `(before: ${previous}) ${instruction}`;
}

function requestOf(examples: readonly FewShotExample[], ending: readonly Message[], schema: z.ZodType): ModelRequest {
  return {
    kind: "instruction",
    messages: [PREFIX, ...examples.flatMap(enacted), ...ending],
    maxTokens: MOST_REPLY_TOKENS,
    schema: z.toJSONSchema(schema),
  };
}

export function firstRequest(said: string, schema: z.ZodType = replySchema): ModelRequest {
  return requestOf(examplesLike(said, EXAMPLES_SHOWN), [{ role: "user", content: said }], schema);
}

/**
 * A small model that is shown its own reply repeats it. So where there are examples of what it left out, it is shown
 * those instead, and where it took a way out, that way is closed.
 */
export function secondRequest(said: string, reply: string, { message, remedy }: Misread): ModelRequest {
  const { topics = [], actionsOnly } = remedy;
  if (actionsOnly) return firstRequest(said, actionsSchema);
  const apt = EXAMPLES.filter(([example]) => topics.some((topic) => topic.test(example)));
  if (apt.length > 0) {
    return requestOf(examplesLike(said, EXAMPLES_SHOWN, apt), [{ role: "user", content: said }], replySchema);
  }
  const correction = { role: "user", content: `Wrong: ${message}. Again: ${said}` } as const;
  return requestOf(examplesLike(said, EXAMPLES_SHOWN), [...exchange(said, reply), correction], replySchema);
}

export function messagesToAsk(question: string): Message[] {
  const examples = NAMINGS.flatMap(([example, answer]) => exchange(yesOrNo(example), answer));
  return [PREFIX, ...examples, { role: "user", content: yesOrNo(question) }];
}
