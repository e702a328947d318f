import { z } from "zod";
import { InputError, quoteAll } from "../errors.ts";
import { type Rules, rulesSchema } from "../rules.ts";
import { LIMITS } from "./limits.ts";
import { parse, readYaml, sourceOf } from "./parse.ts";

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
  const source = /\.(txt|md)$/i.test(name) ? undefined : readYaml(text, name);
  if (!source || typeof source.value === "string") return { sentences: readLines(text, name), rules: {} };
  const { intents = [], rules = {} } = Array.isArray(source.value)
    ? { intents: parse(sentences, source) }
    : parse(intentsFileSchema, source);
  const cut = intents.find((sentence) => /^[ \t]+#\S/.test(text.split(sentence, 2)[1] ?? ""));
  if (cut === undefined) return { sentences: intents, rules };
  throw new InputError(
    `${name}: ${quoteAll([cut])} is cut short by a "#", which begins a comment. Put the sentence in quotes.`,
  );
}

/** One sentence a line, without comments, blank lines and bullets. */
function readLines(text: string, name: string): string[] {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim()).filter((line) => line && !line.startsWith("#"));
  if (lines.some((line) => /^rules\s*:/i.test(line))) {
    throw new InputError(`${name}: plain text cannot hold rules. Write them as YAML, in a file named .yaml.`);
  }
  return parse(sentences, sourceOf(lines.map((line) => line.replace(/^[-*] /, "")), name));
}
