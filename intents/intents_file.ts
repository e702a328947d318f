import { z } from "zod";
import { LIMITS } from "./limits.ts";
import { parse, type Source } from "./parse.ts";
import { type Rules, rulesSchema } from "./rules.ts";

/** A lab's own knowledge: sentences that a language model applies, and rules that code enforces. */
export interface Intents {
  readonly sentences: readonly string[];
  readonly rules: Rules;
}

export const NO_INTENTS: Intents = { sentences: [], rules: {} };

const sentence = z.string().trim().min(1).transform((text) => text.normalize().replaceAll(/\s+/g, " "));

const sentences = z.array(sentence).refine(
  (all) => all.join("").length <= LIMITS.intentsCharacters,
  `more than the limit of ${LIMITS.intentsCharacters} characters in all`,
);

export const intentsFileSchema = z.strictObject({ intents: sentences.optional(), rules: rulesSchema.optional() });

/** Reads an intents file. One without rules may be a bare list of sentences, or plain text. */
export function readIntents(source: Source): Intents {
  const { value } = source;
  if (typeof value === "string" || Array.isArray(value)) {
    return { sentences: parse(sentences, { ...source, value: [value].flat() }), rules: {} };
  }
  const { intents = [], rules = {} } = parse(intentsFileSchema, source);
  return { sentences: intents, rules };
}
