/** A trial is a folder with cases, and the log of what a model did about them. */
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../intents/errors.ts";
import { parse, readYaml } from "../../intents/input/parse.ts";

const oneOrMore = z.union([z.string(), z.array(z.string()).min(1)]).transform((value) => [value].flat());

const caseSchema = z.strictObject({
  name: z.string(),
  kind: z.string(),
  objects: z.array(z.unknown()),
  /** The user's turns. */
  say: oneOrMore,
  /** In the language of the suite `instructions`. Any one will do. */
  check: oneOrMore,
});

const callSchema = z.object({
  case: z.int(),
  tool: z.string(),
  input: z.record(z.string(), z.unknown()),
  /** These two are of its result. */
  status: z.string().optional(),
  plan: z.string().optional(),
});

const entrySchema = z.union([callSchema, z.object({ case: z.int(), reply: z.string() })]);

export type TrialCase = z.infer<typeof caseSchema>;
export type Entry = z.infer<typeof entrySchema>;

export function readCases(file: string): TrialCase[] {
  if (!existsSync(file)) throw new InputError(`There are no cases at ${file}.`, { code: "unreadable_file" });
  return parse(z.array(caseSchema), readYaml(Deno.readTextFileSync(file), file));
}

export class Trial {
  readonly cases: readonly TrialCase[];
  readonly #log: string;

  constructor(folder: string) {
    this.cases = readCases(join(folder, "cases.yaml"));
    this.#log = join(folder, "calls.jsonl");
  }

  /** A case by its number, from 1, with what has been done about it. */
  case(number: number): TrialCase & { readonly entries: Entry[]; readonly replies: string[] } {
    const one = this.cases[number - 1];
    if (!one) throw new InputError(`The cases are numbered from 1 to ${this.cases.length}.`);
    const lines = existsSync(this.#log) ? Deno.readTextFileSync(this.#log).split("\n").filter(Boolean) : [];
    const entries = lines.map((line) => entrySchema.parse(JSON.parse(line))).filter((entry) => entry.case === number);
    return { ...one, entries, replies: entries.flatMap((entry) => "reply" in entry ? entry.reply : []) };
  }

  append(entry: Entry): void {
    appendFileSync(this.#log, `${JSON.stringify(entry)}\n`);
  }
}
