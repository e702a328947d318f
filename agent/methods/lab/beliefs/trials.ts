/** Attempts at skills, as experience keeps them: in words that a person can read and this file can read back. */
import { kindOf } from "../../../../intents/catalogue.ts";
import type { Fact } from "../../../../intents/lab_skills.ts";
import type { SceneObject } from "../../../../intents/scene.ts";
import type { Tally, VerifiedRelease } from "../../../experience/experience.ts";

/** All of an object that beliefs about skills depend on. */
export interface Argument {
  readonly kind: string;
  readonly facts: readonly Fact[];
}

/** By parameter. */
export type Arguments = Readonly<Record<string, Argument>>;

export interface Trial {
  readonly skill: string;
  readonly given: Arguments;
  /** Given only if it succeeded: the facts that the lab then reported, by parameter. */
  readonly after?: Readonly<Record<string, readonly Fact[]>> | undefined;
}

type Words = Omit<VerifiedRelease, "outcome">;

export const argumentOf = ({ label, facts = [] }: SceneObject): Argument => ({
  kind: kindOf(label),
  facts: facts.toSorted(),
});

/** Such as "pour (source: jug; target: cup)", with the bands "source: full; target: empty → source: empty; …". */
export function wordsOfTrial({ skill, given, after }: Trial): Words {
  const listed = <T>(all: Readonly<Record<string, T>>, words: (it: T) => readonly string[]) =>
    Object.entries(all).map(([parameter, it]) => `${parameter}: ${words(it).toSorted().join(", ")}`).join("; ");
  const before = listed(given, ({ facts }) => facts);
  return {
    context: `${skill} (${listed(given, ({ kind }) => [kind])})`,
    bands: after ? `${before} → ${listed(after, (facts) => facts)}` : before,
  };
}

export const keyOfAttempt = (skill: string, given: Arguments): string =>
  Object.values(wordsOfTrial({ skill, given })).join("\n");

function read(text: string): Record<string, string[]> {
  const parts = text.split("; ").filter(Boolean).map((part) => part.split(": "));
  return Object.fromEntries(parts.map(([parameter, words = ""]) => [parameter, words.split(", ").filter(Boolean)]));
}

/** The trials among all that a robot has tried. */
export function trialsIn(tallies: Iterable<Words & Tally>): (Trial & Pick<Tally, "attempts">)[] {
  return [...tallies].flatMap(({ context, bands, attempts }) => {
    const [, skill, kinds] = context.match(/^([^(]+) \((.*: .*)\)$/) ?? [], [before = "", after] = bands.split(" → ");
    if (skill === undefined || kinds === undefined) return [];
    const facts = read(before);
    const given = Object.entries(read(kinds)).map(([name, [kind = ""]]) => [name, { kind, facts: facts[name] ?? [] }]);
    const reported = after === undefined ? undefined : read(after);
    return [{ skill, given: Object.fromEntries(given), after: reported, attempts }];
  });
}
