import { describeGoal } from "../../intents/goals/goal.ts";
import type { LanguageModel, ModelRequest } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { ModelClient } from "../models/client.ts";
import type { Turn } from "./turn.ts";
import { understand } from "./understand.ts";

/** By default, a scripted model stands by every move and every verb, and knows no names. */
const STANDS_BY = /Do they want you to|they ask you to do|a way to say/;

/**
 * For tests: gives some replies in turn, the last one again when they run out, and fails the examination. It says yes
 * to the questions that `agrees` matches, and no to those that `doubts` does. `requests` has those for readings.
 */
export function scripted(
  replies: readonly unknown[],
  agrees = /^$/,
  doubts = /^$/,
): LanguageModel & { requests: ModelRequest[]; questions: string[] } {
  const requests: ModelRequest[] = [], questions: string[] = [];
  function replyTo(request: ModelRequest): string {
    const question = request.messages.at(-1)!.content;
    if (request.kind === "examination") return "0";
    if (!request.probabilities) return JSON.stringify([replies[requests.push(request) - 1] ?? replies.at(-1)].flat());
    questions.push(question);
    return (agrees.test(question) || STANDS_BY.test(question)) && !doubts.test(question) ? "yes" : "no";
  }
  return {
    requests,
    questions,
    identity: { source: "simulated", name: "scripted", digest: "scripted" },
    complete(request) {
      const text = replyTo(request), firstTokens = [{ token: text, probability: 1 }];
      return Promise.resolve({ text, complete: true, firstTokens, promptTokens: 0, replyTokens: 0, seconds: 0 });
    },
  };
}

/** For tests: the goal in words, the answer, or "declined: " and the reason. */
export async function hear(
  instruction: string,
  scene: Scene,
  model: LanguageModel,
  history: Turn[] = [],
): Promise<string> {
  const heard = await understand(instruction, {
    scene,
    history,
    llm: new ModelClient(model),
    signal: new AbortController().signal,
  });
  if (heard.type === "goal") return describeGoal(heard.goal, scene);
  return heard.type === "answer" ? heard.answer : `declined: ${heard.reason}`;
}
