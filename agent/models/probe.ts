import { InputError } from "../../intents/errors.ts";
import type { ModelRequest } from "../../intents/ports.ts";

/** The server has the model, but afford's questions would not reach it or would not be answered. */
export class UnusableModel extends InputError {
  constructor(message: string) {
    super(message, { code: "model_unavailable" });
  }
}

export const SYSTEM = "Reply with one word: yes or no.";
export const TURNS = ["Is ice cold?", "yes", "Is fire cold?", "no", "Is rain wet?"];

/** The short conversation by which a model is judged before it is used. */
export const PROBE: ModelRequest = {
  kind: "probe",
  messages: [
    { role: "system", content: SYSTEM },
    ...TURNS.map((content, index) => ({ role: index % 2 === 0 ? "user" : "assistant", content } as const)),
  ],
  // Enough to get past the header of a thought.
  maxTokens: 8,
};

export const THINKS_FIRST = "thinks before it answers, even with thinking turned off, and afford reads the answer " +
  "from a reply's first token.";
