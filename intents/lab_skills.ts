import type { Id } from "./scene.ts";

/** A word that holds of an object and is not geometry, such as "open". It is in lower case. */
export type Fact = string;

/** Facts by the parameter that they are about. */
export type FactsByParameter = Readonly<Record<string, readonly Fact[]>>;

/** Something that the lab's own program can do, such as pouring. */
export interface LabSkill {
  /** Unique among the lab's skills. */
  readonly name: string;
  /** All that the model is told, such as "pour {source} into {target}". */
  readonly does: string;
  /** The names in the braces of `does`, in their order. */
  readonly parameters: readonly string[];
  /** A person's word on the kinds of object that each parameter takes. It overrides the model. */
  readonly kinds?: Readonly<Record<string, readonly string[]>> | undefined;
  /** A person's word on what must hold beforehand. It overrides the model. */
  readonly needs?: FactsByParameter | undefined;
  /** A person's word on what holds afterwards. It overrides the model. */
  readonly makes?: FactsByParameter | undefined;
}

/** A lab's own skills, and the words for what they change. */
export interface LabSkills {
  /** The words in one list exclude each other. */
  readonly facts: readonly (readonly Fact[])[];
  /** What the lab can do. */
  readonly skills: readonly LabSkill[];
}

/** One of a lab's skills with its arguments. */
export interface SkillCall {
  /** The skill's name. */
  readonly skill: string;
  /** An object for each of its parameters. */
  readonly arguments: Readonly<Record<string, Id>>;
}

type Lists = LabSkills["facts"];

/** The words that cannot hold together with one. */
export function excludedBy(lists: Lists, fact: Fact): Fact[] {
  return lists.flatMap((list) => list.includes(fact) ? list.filter((other) => other !== fact) : []);
}

/** A lab's lists of facts, and a list of its own for each other word that its skills speak of. */
export function listsOf({ facts, skills }: LabSkills): Lists {
  const words = skills.flatMap(({ needs = {}, makes = {} }) => [...Object.values(needs), ...Object.values(makes)])
    .flat();
  return [...facts, ...[...new Set(words).difference(new Set(facts.flat()))].map((word) => [word])];
}

export const NO_LAB_SKILLS: LabSkills = { facts: [], skills: [] };

/** The facts of an object once `added` hold of it. */
export function withFacts(lists: Lists, facts: readonly Fact[], added: readonly Fact[]): Fact[] {
  const excluded = added.flatMap((fact) => excludedBy(lists, fact));
  return [...new Set([...facts.filter((fact) => !excluded.includes(fact)), ...added])];
}

/** Two of some facts that exclude each other, if there are any. */
export function contradictionAmong(lists: Lists, facts: readonly Fact[]): [Fact, Fact] | undefined {
  for (const list of lists) {
    const [first, second] = list.filter((fact) => facts.includes(fact));
    if (first !== undefined && second !== undefined) return [first, second];
  }
}

const BRACES = /\{([^{}]*)\}/g;

/** What stands in the braces of a text, each once and in order. */
export const namesInBraces = (text: string): string[] => [...new Set([...text.matchAll(BRACES)].map((it) => it[1]!))];

/** A skill's sentence with words for its parameters, as in "pour the jug into the cup". */
export const sentenceOf = ({ does }: Pick<LabSkill, "does">, wordsFor: (parameter: string) => string): string =>
  does.replaceAll(BRACES, (_, parameter) => wordsFor(parameter));
