/** A person's corrections of a skill are kept in the file that lists the skill, where they can be read and versioned. */
import { parseDocument } from "yaml";
import type { SkillSummary } from "../../agent/methods/lab/summary.ts";
import { describes, kindOf, lookUp } from "../../intents/catalogue.ts";
import { InputError, messageOf, quoteAll } from "../../intents/errors.ts";
import { type LabSkill, type LabSkills, listsOf } from "../../intents/lab_skills.ts";
import { readText, replaceFile } from "../../system/files.ts";

const KEYS = ["kinds", "needs", "makes"] as const;

export type CorrectionFlags = { readonly [Key in "accept" | typeof KEYS[number]]?: readonly string[] };

/** A file that lists skills. `read` throws if a text is not valid for it. */
export interface Listing {
  readonly path: string;
  read(text: string): LabSkills;
}

/** The new values of some keys of a skill. */
type Correction = Partial<Record<typeof KEYS[number], Record<string, readonly string[]>>>;

export type Corrections = Map<string, Correction>;

function named<T extends { readonly name: string }>(skills: readonly T[], name: string): T {
  const skill = skills.find((it) => it.name === name);
  if (skill) return skill;
  throw new InputError(`There is no skill ${quoteAll([name])}. Valid skills: ${quoteAll(skills.map((it) => it.name))}`);
}

export function correctionsOf(flags: CorrectionFlags, lab: LabSkills, summaries: readonly SkillSummary[]): Corrections {
  const corrections: Corrections = new Map();
  for (const name of flags.accept ?? []) {
    const { rules } = named(summaries, name);
    const accepted = (key: string) =>
      Object.fromEntries([...Map.groupBy(rules.filter(({ says }) => says === key), ({ parameter }) => parameter)]
        .map(([parameter, same]) => [parameter, same.map(({ word }) => word)]));
    if (!rules.some(({ says }) => says === "makes")) {
      throw new InputError(`Nothing is believed yet of what ${name} makes. Ask with --model, or say it with --makes.`);
    }
    // With `needs`, the model is not asked about states, so what `needs` cannot say would be lost.
    const isSayable = rules.every(({ says }) => says !== "needs not") && rules.some(({ says }) => says === "needs");
    corrections.set(name, { ...isSayable && { needs: accepted("needs") }, makes: accepted("makes") });
  }
  for (const key of KEYS) {
    for (const text of flags[key] ?? []) {
      const [, name, parameter, list] = text.match(/^([^.=]+)\.([^.=]+)=(.*)$/) ?? [];
      if (!name || !parameter) throw new InputError(`--${key} ${text}: expected SKILL.ARGUMENT=WORD,WORD`);
      const correction = corrections.getOrInsert(name, {});
      const words = list!.split(",").map((it) => it.trim()).filter(Boolean);
      const known = listsOf(lab).flat(), unknown = words.filter((it) => !known.includes(it.toLowerCase()));
      if (key !== "kinds" && unknown.length > 0) {
        const problem = `${quoteAll(unknown)} is none of the lab's facts: ${quoteAll(known)}`;
        throw new InputError(`--${key} ${text}: ${problem}. Add it to \`facts\` first.`);
      }
      correction[key] = { ...named(lab.skills, name)[key], ...correction[key], [parameter]: words };
    }
  }
  for (const [name, correction] of corrections) {
    requireNoLoss(named(lab.skills, name), correction, named(summaries, name));
  }
  return corrections;
}

/** A skill's first `needs` or `makes` replaces the model for all of its arguments, also those that it leaves out. */
function requireNoLoss(skill: LabSkill, correction: Correction, { rules }: SkillSummary): void {
  for (const key of ["needs", "makes"] as const) {
    const stated = correction[key];
    if (!stated || skill[key]) continue;
    const lost = rules.filter(({ says, parameter, source }) =>
      says === key && source === "model" && !stated[parameter]
    );
    if (lost.length === 0) continue;
    const { parameter } = lost[0]!, flag = `--${key} ${skill.name}.${parameter}=`;
    const words = lost.filter((it) => it.parameter === parameter).map(({ word }) => word);
    throw new InputError(
      `Your word replaces the model's for every argument of ${skill.name}. ` +
        `Add "${flag}${words}" to keep what is believed of the ${parameter}, or "${flag}" to drop it.`,
    );
  }
}

/**
 * A warning for each new kind that is neither a common noun nor describes one of the kinds that were `met`. It is no
 * error, since a lab may call its objects anything.
 */
export function warningsOfKinds(corrections: Corrections, lab: LabSkills, met: readonly string[]): string[] {
  const isKnown = (word: string) => [...met, ...lookUp(word) ? [kindOf(word)] : []].some((it) => describes(word, it));
  return [...corrections].flatMap(([name, { kinds = {} }]) =>
    Object.entries(kinds).flatMap(([parameter, words]) =>
      words.filter((word) => !named(lab.skills, name).kinds?.[parameter]?.includes(word) && !isKnown(word))
        .map((word) =>
          `--kinds ${name}.${parameter}: afford has met no kind ${quoteAll([word])}. Check the spelling: ` +
          "a kind must be words of an object's label, without colours or numbers."
        )
    )
  );
}

/** Each goes into the first file that lists its skill. If any is not valid, no file changes. Gives what was done. */
export async function saveCorrections(corrections: Corrections, listings: readonly Listing[]): Promise<string[]> {
  const left = new Map(corrections), drafts: { path: string; text: string }[] = [];
  for (const { path, read } of listings) {
    const old = await readText(path), document = parseDocument(old, { merge: true }), before = left.size;
    for (const [index, { name }] of read(old).skills.entries()) {
      for (const [key, value] of Object.entries(left.get(name) ?? {})) {
        const node = document.createNode(value, { flow: true });
        await orRefuse(path, () => document.setIn(["skills", index, key], node));
      }
      left.delete(name);
    }
    if (left.size === before) continue;
    const text = document.toString({ lineWidth: 0, flowCollectionPadding: false })
      .replaceAll(/\r?\n/g, old.includes("\r\n") ? "\r\n" : "\n");
    await orRefuse(path, () => read(text));
    drafts.push({ path, text });
  }
  const notes = [];
  for (const { path, text } of drafts) {
    notes.push(`Saved in ${path}. Its former text is in ${await orRefuse(path, () => replaceFile(path, text))}.`);
  }
  return notes;
}

async function orRefuse<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new InputError(`${path} is left as it was: ${messageOf(cause)}`, { cause });
  }
}
