import { z } from "zod";
import { InputError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { parse, quoteAll, readYaml, sourceOf } from "./parse.ts";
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
export function readIntents(text: string, name: string): Intents {
  const source = /\.(txt|md)$/i.test(name) ? sourceOf(text, name) : readYaml(text, name), { value } = source;
  if (typeof value === "string") {
    const lines = text.split(/[\r\n]+/).filter((line) => /^\s*[^#\s]/.test(line)).map((line) =>
      line.replace(/^\s*[-*] /, "")
    );
    if (lines.some((line) => /^rules:/.test(line))) {
      throw source.error([], "plain text cannot hold rules. Name the file .yaml.");
    }
    return { sentences: parse(sentences, sourceOf(lines, name)), rules: {} };
  }
  const { intents = [], rules = {} } = Array.isArray(value)
    ? { intents: parse(sentences, source) }
    : parse(intentsFileSchema, source);
  const cut = intents.find((sentence) => /^[ \t]+#\S/.test(text.split(sentence)[1] ?? ""));
  if (cut === undefined) return { sentences: intents, rules };
  throw new InputError(
    `${name}: ${quoteAll([cut])} is cut short by a "#", which begins a comment. Put the sentence in quotes.`,
  );
}
