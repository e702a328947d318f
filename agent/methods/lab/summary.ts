/** What is believed of a lab's skills, as rules that a person can read. */
import type { Fact, LabSkill } from "../../../intents/lab_skills.ts";
import type { SkillBeliefs } from "./beliefs/beliefs.ts";
import { isInapplicable, listOf, stateClaim, statesOf, wordsOfClaim } from "./beliefs/claims.ts";
import type { Claim, Subject } from "./beliefs/claims.ts";
import type { Opinion } from "./beliefs/knowledge.ts";
import { isDoubted } from "./estimates.ts";

export interface Rule extends Opinion {
  readonly parameter: string;
  /** "needs not" is for a fact that is in the way, where no one other would do. */
  readonly says: "kinds" | "not kinds" | "needs" | "needs not" | "makes";
  /** A fact, or a kind. */
  readonly word: string;
}

export interface SkillSummary extends Pick<LabSkill, "name" | "does" | "parameters"> {
  readonly rules: readonly Rule[];
}

/** Asks the model all that is open about the skills, for objects of some kinds. */
export async function askAll(beliefs: SkillBeliefs, kinds: readonly string[], signal: AbortSignal): Promise<void> {
  const ask = async (claims: readonly Claim[]) => {
    for (const claim of claims) if (beliefs.isOpen(claim)) await beliefs.ask(claim, signal);
  };
  for (const skill of beliefs.options.lab.skills) {
    for (const parameter of skill.parameters) {
      await ask(kinds.map((kind) => ({ about: "kind", skill, parameter, kind })));
      const likeliest = kindsOf(beliefs, skill, parameter, kinds).find(({ says }) => says === "kinds");
      const subject = { skill, parameter, kind: likeliest?.word ?? parameter };
      const states = statesIn(beliefs).map((fact) => stateClaim(beliefs.lists, subject, fact));
      await ask(states.filter((claim) => !isInapplicable(beliefs.lists, claim)));
      await ask(beliefs.lists.flat().map((fact) => ({ about: "next state", ...subject, fact })));
    }
  }
}

/** The rules of each skill, without what is only guessed. */
export function summarise(beliefs: SkillBeliefs, kinds: readonly string[] = []): SkillSummary[] {
  return beliefs.options.lab.skills.map((skill) => {
    const rules = skill.parameters.flatMap((parameter) => {
      const fitting = kindsOf(beliefs, skill, parameter, kinds), subject = { skill, parameter, kind: "" };
      return [...fitting, ...needsOf(beliefs, subject), ...makesOf(beliefs, subject)];
    });
    return { name: skill.name, does: skill.does, parameters: skill.parameters, rules };
  });
}

const statesIn = ({ lists }: SkillBeliefs): string[] => [...lists.flat(), ...statesOf(lists, [])];

const isBelieved = ({ probability, source }: Opinion): boolean => source !== "guess" && !isDoubted(probability);

const byProbability = (a: Opinion, b: Opinion): number => b.probability - a.probability;

function kindsOf(beliefs: SkillBeliefs, skill: LabSkill, parameter: string, present: readonly string[]): Rule[] {
  const prefix = wordsOfClaim({ about: "kind", skill, parameter, kind: "" });
  const asked = [...beliefs.options.answers?.keys() ?? []].filter((words) => words.startsWith(prefix))
    .map((words) => words.slice(prefix.length));
  const kinds = new Set(skill.kinds?.[parameter] ?? [...present, ...asked, ...beliefs.kindsTried(skill, parameter)]);
  return [...kinds].map((word): Rule => {
    const { probability, source } = beliefs.of({ about: "kind", skill, parameter, kind: word });
    return source === "experience" && isDoubted(probability)
      ? { parameter, says: "not kinds", word, probability: 1 - probability, source }
      : { parameter, says: "kinds", word, probability, source };
  }).filter(isBelieved).sort(byProbability);
}

function needsOf(beliefs: SkillBeliefs, subject: Subject): Rule[] {
  const hindering = statesIn(beliefs).map((fact) => {
    const { probability, source } = beliefs.of(stateClaim(beliefs.lists, subject, fact));
    return { fact, probability: 1 - probability, source };
  }).filter(isBelieved).sort(byProbability);
  return [...Map.groupBy(hindering, ({ fact }) => listOf(beliefs.lists, fact))].flatMap(([list, same]) => {
    const rule = (says: Rule["says"], word: Fact, { probability, source }: Opinion): Rule => ({
      parameter: subject.parameter,
      says,
      word,
      probability,
      source,
    });
    const [left, ...others] = list.filter((word) => same.every(({ fact }) => fact !== word));
    if (left !== undefined && others.length === 0) return [rule("needs", left, same[0]!)];
    return same.filter(({ fact }) => list.includes(fact)).map((it) => rule("needs not", it.fact, it));
  });
}

function makesOf(beliefs: SkillBeliefs, subject: Subject): Rule[] {
  return beliefs.lists.flatMap((list) =>
    list.map((fact): Rule => ({
      parameter: subject.parameter,
      says: "makes",
      word: fact,
      ...beliefs.of({ about: "next state", ...subject, fact }),
    }))
      .filter(isBelieved).sort(byProbability).slice(0, 1)
  );
}
