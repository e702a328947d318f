import { z } from "zod";
import type { ModelRequest } from "../../intents/ports.ts";
import type { Misread } from "./doubts.ts";
import { ENACTED, type Example, IN_RESERVE, LISTED, NAMINGS } from "./examples.ts";
import { replySchema } from "./reply.ts";

export type Message = ModelRequest["messages"][number];

const TASK = `You rewrite requests to a pick-and-place robot arm as JSON steps. Say only what was asked. \
Keep every color, size, number and position word, keep "a", "the" and plurals, and fix spelling. Examples:`;

/** Enough for about eight steps. */
const MOST_REPLY_TOKENS = 200;

const SCHEMA = z.toJSONSchema(replySchema);

const listed = ([said, ...reply]: Example): string => `${said}\n${JSON.stringify(reply)}`;

const exchange = (said: string, reply: string): Message[] => [
  { role: "user", content: said },
  { role: "assistant", content: reply },
];

const enacted = ([said, ...reply]: Example): Message[] => exchange(said, JSON.stringify(reply));

const yesOrNo = (question: string): string => `Yes or no: ${question}`;

/**
 * The start of every request about an instruction. It says nothing of the table, so it stays cached, a stored reply
 * serves any scene, and the model cannot put an object that is there in the place of one that is not.
 */
export const PREFIX: readonly Message[] = [
  { role: "system", content: [TASK, ...LISTED.map(listed)].join("\n\n") },
  ...NAMINGS.flatMap(([question, answer]) => exchange(yesOrNo(question), answer)),
  ...ENACTED.flatMap(enacted),
];

/** An instruction as the model is given it, with the one before it in a conversation. */
export function inContext(instruction: string, previous: string | undefined): string {
  return previous === undefined ? instruction : `(before: ${previous}) ${instruction}`;
}

export function requestForSteps(messages: readonly Message[]): ModelRequest {
  return { kind: "instruction", messages: [...PREFIX, ...messages], maxTokens: MOST_REPLY_TOKENS, schema: SCHEMA };
}

/**
 * The second try. A small model that is shown its own reply repeats it, so where there are examples of what it left
 * out, it is shown those instead.
 */
export function correction(said: string, reply: string, { message, topics }: Misread): Message[] {
  const examples = topics.flatMap((topic) => [...LISTED, ...IN_RESERVE].filter(([said]) => topic.test(said)).slice(-2));
  if (examples.length === 0) {
    return [...exchange(said, reply), { role: "user", content: `Wrong: ${message}. Again: ${said}` }];
  }
  return [...examples.slice(-2).flatMap(enacted), { role: "user", content: said }];
}

export function messagesToAsk(question: string): Message[] {
  return [...PREFIX, { role: "user", content: yesOrNo(question) }];
}
