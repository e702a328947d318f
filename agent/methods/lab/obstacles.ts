/** Why a stage has no plan, as far as single facts explain it. */
import { quoteAll } from "../../../intents/errors.ts";
import { excludedBy, type Fact, type LabSkill, sentenceOf } from "../../../intents/lab_skills.ts";
import type { Id } from "../../../intents/scene.ts";
import type { SkillBeliefs } from "./beliefs/beliefs.ts";
import { statedOf } from "./beliefs/claims.ts";
import type { Call } from "./beliefs/placing.ts";
import { Estimates } from "./estimates.ts";
import type { LabTask } from "./problem.ts";

interface Wording {
  nameOf(id: Id): string;
  whyUnusable(id: Id): string | undefined;
}

export function obstaclesTo(task: LabTask, beliefs: SkillBeliefs, { nameOf, whyUnusable }: Wording): string[] {
  const estimates = new Estimates(beliefs), objectOf = (id: Id) => task.objects.get(id)!;
  const waysTo = (id: Id, fact: Fact) => estimates.waysTo(objectOf(id).kind, fact).filter(({ makes }) => makes >= 0.5);

  function toFact(id: Id, fact: Fact, pursued: readonly Fact[]): string | undefined {
    if (pursued.includes(fact)) return undefined;
    if (!task.usable.has(id)) return `no skill may be given ${nameOf(id)} to make it ${fact}, as ${whyUnusable(id)}`;
    const each = waysTo(id, fact).map(({ skill, parameter }) =>
      beliefs.bans.hasGivenUp(skill.name, parameter, id)
        ? `${skill.name} was tried, and did not make ${nameOf(id)} ${fact}`
        : toCall({ skill, ids: { [parameter]: id } }, [...pursued, fact])
    );
    if (each.length === 0) return `no skill is believed to make ${nameOf(id)} ${fact}${besideKinds(id, fact)}`;
    return each.includes(undefined) ? undefined : each[0];
  }

  const suits = (skill: LabSkill, parameter: string, id: Id) =>
    statedOf(beliefs.lists, { about: "kind", skill, parameter, kind: objectOf(id).kind }) !== false;

  /** It quotes the kinds, so that a slip in one is seen. */
  const takesOnly = (skill: LabSkill, parameter: string) =>
    `the ${parameter} of ${skill.name} can only be ${quoteAll(skill.kinds![parameter]!)}`;

  function besideKinds(id: Id, fact: Fact): string {
    return beliefs.options.lab.skills.flatMap((skill) =>
      skill.parameters.filter((it) => skill.makes?.[it]?.includes(fact) && !suits(skill, it, id))
        .map((it) => `, since ${takesOnly(skill, it)}`)
    )[0] ?? "";
  }

  function toCall({ skill, ids }: Call, pursued: readonly Fact[]): string | undefined {
    const action = sentenceOf(skill, (name) => ids[name] === undefined ? "something" : nameOf(ids[name]));
    const unfilled = skill.parameters.find((it) =>
      skill.kinds?.[it] && ![...task.objects.keys()].some((id) => suits(skill, it, id))
    );
    if (unfilled) return `${takesOnly(skill, unfilled)}, and there is none on the table`;
    for (const [parameter, id] of Object.entries(ids)) {
      for (const { chance, cures } of estimates.hindrances(skill, { [parameter]: objectOf(id) })) {
        const each = chance === 1 ? cures.map((fact) => toFact(id, fact, pursued)) : [];
        if (each[0] && !each.includes(undefined)) {
          return `${nameOf(id)} must be known to be ${cures.join(" or ")} before the robot can ${action}, but ${
            each[0]
          }`;
        }
      }
    }
  }

  const wanted = task.wanted.flatMap(({ objects, fact }) => objects.map((id) => ({ id, fact })));
  const holds = ({ id, fact }: typeof wanted[number]) => objectOf(id).facts.includes(fact);
  const direct = [
    ...wanted.filter((it) => !holds(it)).map(({ id, fact }) => toFact(id, fact, [])),
    ...task.placings.map((call) => toCall(call, [])),
  ].filter((it) => it !== undefined);
  if (direct.length > 0) return [...new Set(direct)];
  const canBeLost = ({ id, fact }: typeof wanted[number]) =>
    excludedBy(beliefs.lists, fact).some((other) => waysTo(id, other).length > 0);
  return wanted.filter((it) => holds(it) && canBeLost(it) && waysTo(it.id, it.fact).length === 0)
    .map(({ id, fact }) => `${nameOf(id)} is to stay ${fact}, and no skill is believed to make it so again`);
}
