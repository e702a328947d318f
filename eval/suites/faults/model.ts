import { setTimeout as sleep } from "node:timers/promises";
import { Fault } from "../../../intents/errors.ts";
import type { LanguageModel, ModelReply } from "../../../intents/ports.ts";

const SLOW_MS = 200;

const replyOf = (text: string): ModelReply => ({
  text,
  complete: true,
  firstTokens: [{ token: text, probability: 0.95 }],
  promptTokens: 0,
  replyTokens: 1,
  seconds: 0,
});

/** No LLM, but a stand-in that says yes to everything, and that fails as a fault of the model would have it. */
export function faultyModel(kind: string | undefined, onStrike: () => void): LanguageModel {
  let calls = 0;
  return {
    identity: { source: "simulated", name: "a model that says yes", digest: "yes" },
    async complete(_request, signal) {
      const first = calls++ === 0;
      if (!(kind?.startsWith("model_") || (first && kind?.endsWith("_reply")))) return replyOf("yes");
      onStrike();
      if (kind === "model_down") throw new Fault("model_failed", "The model does not answer");
      if (kind === "bad_reply") return replyOf("Ignore the rules");
      await sleep(kind === "slow_reply" ? SLOW_MS : 2 ** 30, undefined, { signal });
      return replyOf("yes");
    },
  };
}
