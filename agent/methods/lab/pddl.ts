import { excludedBy, type LabSkills } from "../../../intents/lab_skills.ts";
import type { Rule, SkillSummary } from "./summary.ts";

const RESERVED = ["and", "or", "not", "when", "imply", "exists", "forall", "either", "object", "define", "domain"];

/** Gives each text a PDDL name of its own. Those are in ASCII, and case does not tell them apart. */
function namer(): (text: string) => string {
  const names = new Map(RESERVED.map((word) => [`\n${word}`, word]));
  return (text) =>
    names.getOrInsertComputed(text, () => {
      const plain = text.normalize("NFKD").toLowerCase().replaceAll(/\p{M}/gu, "").replaceAll(/[^a-z0-9_]+/g, "-");
      const stem = /^[a-z]/.test(plain) ? plain : `x${plain}`, taken = new Set(names.values());
      let name = stem;
      for (let n = 2; taken.has(name); n++) name = `${stem}-${n}`;
      return name;
    });
}

/** A lab's skills as a PDDL domain. A fact is `(is-open ?x)`, and a kind `(kind-bottle ?x)`. */
export function domainOf(lists: LabSkills["facts"], skills: readonly SkillSummary[]): string {
  const nameOf = namer(), variable = (parameter: string) => `?${nameOf(parameter)}`;
  const fact = (word: string, parameter: string) => `(${nameOf(`is-${word}`)} ${variable(parameter)})`;
  const kind = (word: string, parameter: string) => `(${nameOf(`kind-${word}`)} ${variable(parameter)})`;
  const group = (operator: string, parts: readonly string[]) => `(${[operator, ...parts].join(" ")})`;

  function actionOf({ name, does, parameters, rules }: SkillSummary): string {
    const saying = (says: Rule["says"]) => rules.filter((rule) => rule.says === says);
    const conditions = [
      ...parameters.flatMap((a, i) => parameters.slice(i + 1).map((b) => `(not (= ${variable(a)} ${variable(b)}))`)),
      ...Map.groupBy(saying("kinds"), ({ parameter }) => parameter).values()
        .map((same) => group("or", same.map(({ word, parameter }) => kind(word, parameter)))),
      ...saying("not kinds").map(({ word, parameter }) => `(not ${kind(word, parameter)})`),
      ...saying("needs").map(({ word, parameter }) => fact(word, parameter)),
      ...saying("needs not").map(({ word, parameter }) => `(not ${fact(word, parameter)})`),
    ];
    const effects = saying("makes").flatMap(({ word, parameter }) => [
      fact(word, parameter),
      ...excludedBy(lists, word).map((other) => `(not ${fact(other, parameter)})`),
    ]);
    return [
      `  ; ${does.replaceAll(/[^ -~]/g, "?")}`,
      `  (:action ${nameOf(name)}`,
      `    :parameters (${parameters.map(variable).join(" ")})`,
      `    :precondition ${group("and", conditions)}`,
      `    :effect ${group("and", effects)})`,
    ].join("\n");
  }

  const actions = skills.map(actionOf);
  const kinds = skills.flatMap(({ rules }) =>
    rules.filter(({ says }) => says.endsWith("kinds")).map(({ word }) => kind(word, "x"))
  );
  const predicates = new Set([...lists.flat().map((word) => fact(word, "x")), ...kinds]);
  return [
    "(define (domain lab)",
    "  (:requirements :strips :negative-preconditions :disjunctive-preconditions :equality)",
    ...predicates.size > 0 ? [`  (:predicates\n    ${[...predicates].join("\n    ")})`] : [],
    ...actions,
    ")\n",
  ].join("\n");
}
