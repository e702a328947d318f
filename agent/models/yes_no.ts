import type { ModelReply, ModelRequest } from "../../intents/ports.ts";
import type { ModelClient, ModelQuery } from "./client.ts";

/** With less probability than this on "yes" and "no" together, the model was not answering the question. */
const LEAST_MASS = 0.2;

/** How far a plain answer is believed, where there are no probabilities to say how sure the model was. */
const PLAIN = { yes: 0.8, no: 0.2 };

/** A question that takes one token to answer, read as P(yes). */
export function yesOrNo(kind: string, messages: ModelRequest["messages"]): ModelQuery<number> {
  return {
    request: { kind, messages, maxTokens: 1, probabilities: true },
    read: probabilityOfYes,
    describe: (p) => `${p >= 0.5 ? "yes" : "no"} (P(yes) ${p.toFixed(2)})`,
  };
}

export type YesNoExample = readonly [question: string, answer: "yes" | "no"];

export type Exchange = readonly [question: string, answer: string];

/** A task and its examples, as the start of a chat. */
export const fewShotPrefix = (task: string, examples: readonly Exchange[]): ModelRequest["messages"] => [
  { role: "system", content: task },
  ...examples.flatMap(([question, answer]) =>
    [{ role: "user", content: question }, { role: "assistant", content: answer }] as const
  ),
];

/** Asks yes/no questions that all follow one task and its examples. */
export function fewShot(llm: ModelClient, task: string, examples: readonly YesNoExample[]) {
  const prefix = fewShotPrefix(task, examples);
  return (kind: string, content: string, signal: AbortSignal) =>
    llm.ask(yesOrNo(kind, [...prefix, { role: "user", content }]), signal);
}

/** Models mark the start of their thinking with a tag of their own, such as `<think>` or `[THINK]`. */
export const beginsWithTag = (text: string): boolean => /^\s*(<[^\s/>][^\s>]*>|\[[A-Z_]+\])/.test(text);

/** The word that a reply begins with, if it is yes or no. */
export const plainAnswerOf = (text: string): "yes" | "no" | undefined =>
  /^\P{L}*(yes|no)(?!\p{L})/u.exec(text.toLowerCase())?.[1] as "yes" | "no" | undefined;

function probabilityOfYes({ text, firstTokens }: ModelReply): number {
  const answer = plainAnswerOf(text);
  if (!firstTokens && answer) return PLAIN[answer];
  const massOf = (word: string) =>
    (firstTokens ?? []).filter(({ token }) => token.trim().toLowerCase() === word)
      .reduce((sum, { probability }) => sum + probability, 0);
  const yes = massOf("yes"), no = massOf("no");
  if (yes >= 0 && no >= 0 && yes + no >= LEAST_MASS && yes + no < 1.01) return yes / (yes + no);
  const said = `${JSON.stringify(text.slice(0, 40))} is neither yes nor no`;
  const hint = beginsWithTag(text) ? ". A model that thinks first begins so, and an instruct model does not" : "";
  throw new Error(said + hint);
}
