/** Answers to the planner's three questions that come from the true rules, and from no LLM. */
import { describes } from "../../../intents/catalogue.ts";
import { excludedBy } from "../../../intents/lab_skills.ts";
import type { SkillJudge, SkillQuestion } from "../../../intents/ports.ts";
import { seeded } from "../../../intents/random.ts";
import type { DeviceRules } from "../../../sim/devices/rules.ts";

export const ERROR_KINDS = { "kind": "kind", "state": "state", "next state": "next" } as const;

/** How sure a simulated model is of each answer, whether it is right or wrong. */
const CONFIDENCE = 0.9;

function isTrue(rules: DeviceRules, question: SkillQuestion): boolean {
  const device = rules.devices.find(({ skill }) => skill.name === question.skill.name), { parameter } = question;
  // It is of pick and place, which only a shut container hinders.
  if (!device) return question.about !== "state" || parameter === "object" || !rules.shut?.has?.includes(question.fact);

  const suits = (name: string, kind: string) => device.needs[name]?.is?.some((it) => describes(it, kind)) ?? true;
  if (question.about === "kind") return suits(parameter, question.kind);
  const { fact } = question;
  if (question.about === "state") {
    const { has = [], lacks = [] } = device.needs[parameter] ?? {};
    const ruledOut = fact.startsWith("not ") ? fact.slice("not ".length).split(" or ") : excludedBy(rules.facts, fact);
    return !lacks.includes(fact) && !has.some((it) => ruledOut.includes(it));
  }
  const works = Object.entries(question.given ?? {}).every(([name, { kind, facts }]) => {
    const { has = [], lacks = [] } = device.needs[name] ?? {};
    return suits(name, kind) && has.every((it) => facts.includes(it)) && !lacks.some((it) => facts.includes(it));
  });
  return works && device.effects.some(({ of, makes }) => of.is?.includes(`{${parameter}}`) && makes.includes(fact));
}

export const trueJudge = (rules: DeviceRules): SkillJudge => (question) =>
  Promise.resolve(Number(isTrue(rules, question)));

/** It is wrong at these rates, and always on the same questions. `asked` gains each question that it is put. */
export function simulatedJudge(
  rules: DeviceRules,
  errorRates: Readonly<Record<string, number>>,
  seed: number,
  asked: Set<string>,
): SkillJudge {
  return (question) => {
    const key = JSON.stringify({ ...question, skill: question.skill.name });
    const errs = seeded(seed, key)() < errorRates[ERROR_KINDS[question.about]]!;
    asked.add(key);
    return Promise.resolve(isTrue(rules, question) === errs ? 1 - CONFIDENCE : CONFIDENCE);
  };
}
