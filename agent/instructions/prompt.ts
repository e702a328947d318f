import { z } from "zod";
import type { ModelRequest } from "../../intents/ports.ts";
import { ENACTED, type Example, LISTED } from "./examples.ts";
import { replySchema } from "./reply.ts";

type Message = ModelRequest["messages"][number];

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

/**
 * The start of every request about an instruction. It says nothing of the table, so it stays cached, a stored reply
 * serves any scene, and the model cannot put an object that is there in the place of one that is not.
 */
export const PREFIX: readonly Message[] = [
  { role: "system", content: [TASK, ...LISTED.map(listed)].join("\n\n") },
  ...ENACTED.flatMap(([said, ...reply]) => exchange(said, JSON.stringify(reply))),
];

/** An instruction as the model is given it, with the one before it in a conversation. */
export function inContext(instruction: string, previous: string | undefined): string {
  return previous === undefined ? instruction : `(before: ${previous}) ${instruction}`;
}

export function requestForSteps(messages: readonly Message[]): ModelRequest {
  return { kind: "instruction", messages: [...PREFIX, ...messages], maxTokens: MOST_REPLY_TOKENS, schema: SCHEMA };
}

export function correction(reply: string, fault: string): Message[] {
  return [{ role: "assistant", content: reply }, { role: "user", content: `Wrong: ${fault}. Write the steps again.` }];
}

/** Asks whether some words that no label has describe a thing. */
export function messagesForFit(words: string, thing: string): Message[] {
  return [...PREFIX, { role: "user", content: `Answer yes or no: does "${words}" describe ${thing}?` }];
}
