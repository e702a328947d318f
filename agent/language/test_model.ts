import { describeGoal } from "../../intents/goals/goal.ts";
import type { LanguageModel, ModelRequest } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { ModelClient } from "../models/client.ts";
import { type Turn, understand } from "./understand.ts";

/** For tests: gives some replies in turn, and says yes to the naming questions that `agrees` matches. */
export function scripted(replies: readonly unknown[], agrees = /^$/): LanguageModel & { requests: ModelRequest[] } {
  const requests: ModelRequest[] = [], left = [...replies];
  return {
    requests,
    identity: { source: "simulated", name: "scripted", digest: "scripted" },
    complete(request) {
      requests.push(request);
      const isYesOrNo = request.probabilities, question = request.messages.at(-1)!.content;
      const text = isYesOrNo ? agrees.test(question) ? "yes" : "no" : JSON.stringify([left.shift()].flat());
      const firstTokens = [{ token: text, probability: 1 }];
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
