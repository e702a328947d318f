import { z } from "zod";
import type { ModelRequest } from "../../intents/ports.ts";
import type { Misread } from "./doubts.ts";
import { ENACTED, type Example, IN_RESERVE, LISTED, NAMINGS } from "./examples.ts";
import { actionsSchema, replySchema } from "./reply.ts";

type Message = ModelRequest["messages"][number];

const TASK = `You rewrite requests to a pick-and-place robot arm as JSON steps. Say only what was asked. \
Keep every color, size, number and position word, keep "a", "the" and plurals, and fix spelling. Examples:`;

/** Enough for about eight steps. */
const MOST_REPLY_TOKENS = 200;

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

function requestOf(messages: readonly Message[], schema: z.ZodType = replySchema): ModelRequest {
  return {
    kind: "instruction",
    messages: [...PREFIX, ...messages],
    maxTokens: MOST_REPLY_TOKENS,
    schema: z.toJSONSchema(schema),
  };
}

export const firstRequest = (said: string): ModelRequest => requestOf([{ role: "user", content: said }]);

/**
 * A small model that is shown its own reply repeats it. So where there are examples of what it left out, it is shown
 * those instead, and where it took a way out, that way is closed.
 */
export function secondRequest(said: string, reply: string, { message, remedy }: Misread): ModelRequest {
  const { topics = [], actionsOnly } = remedy, again = { role: "user", content: said } as const;
  if (actionsOnly) return requestOf([again], actionsSchema);
  const examples = topics.flatMap((topic) => [...LISTED, ...IN_RESERVE].filter(([said]) => topic.test(said)).slice(-2));
  if (examples.length > 0) return requestOf([...[...new Set(examples)].slice(-2).flatMap(enacted), again]);
  return requestOf([...exchange(said, reply), { role: "user", content: `Wrong: ${message}. Again: ${said}` }]);
}

export function messagesToAsk(question: string): Message[] {
  return [...PREFIX, { role: "user", content: yesOrNo(question) }];
}
