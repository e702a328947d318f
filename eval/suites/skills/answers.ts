/** Answers to the planner's questions that come from the true rules, and from no LLM. */
import { describes } from "../../../intents/catalogue.ts";
import { excludedBy } from "../../../intents/lab_skills.ts";
import type { SkillChoice, SkillJudge, SkillQuestion } from "../../../intents/ports.ts";
import { choose, seeded } from "../../../intents/random.ts";
import type { Domain } from "./domain.ts";

type Truth = Pick<Domain, "rules" | "lasting">;

export const ERROR_KINDS = {
  "kind": "kind",
  "argument": "kind",
  "state": "state",
  "next state": "next",
  "skill": "next",
  "parameter": "next",
  "lasting": "next",
} as const;

/** How sure a simulated model is of each answer, whether it is right or wrong. */
const CONFIDENCE = 0.9;

function isTrue({ rules, lasting }: Truth, question: SkillQuestion): boolean {
  if (question.about === "lasting") return lasting.includes(question.skill.name);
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

/** Whether each alternative would do. */
function fitting(truth: Truth, choice: SkillChoice): boolean[] {
  if (choice.about === "argument") return choice.among.map((kind) => isTrue(truth, { ...choice, about: "kind", kind }));
  if (choice.about === "parameter") {
    return choice.among.map((parameter) => isTrue(truth, { ...choice, about: "next state", parameter, kind: "" }));
  }
  return choice.among.map((skill) =>
    skill.parameters.some((parameter) =>
      (["kind", "next state"] as const).every((about) => isTrue(truth, { ...choice, about, skill, parameter }))
    )
  );
}

const evenlyOver = (fits: readonly boolean[], total: number): number[] =>
  fits.map((it) => it ? total / fits.filter(Boolean).length : 0);

export const trueJudge = (truth: Truth): SkillJudge =>
  Object.assign((question: SkillQuestion) => Promise.resolve(Number(isTrue(truth, question))), {
    choose: (choice: SkillChoice) => Promise.resolve(evenlyOver(fitting(truth, choice), 1)),
  });

/** It is wrong at these rates, and always on the same questions. `asked` gains each question that it is put. */
export function simulatedJudge(
  truth: Truth,
  errorRates: Readonly<Record<string, number>>,
  seed: number,
  asked: Set<string>,
): SkillJudge {
  function put(question: SkillQuestion | SkillChoice) {
    const key = JSON.stringify(question), rng = seeded(seed, key);
    asked.add(key);
    return { rng, errs: rng() < errorRates[ERROR_KINDS[question.about]]! };
  }
  const judge = (question: SkillQuestion) =>
    Promise.resolve(isTrue(truth, question) === put(question).errs ? 1 - CONFIDENCE : CONFIDENCE);
  return Object.assign(judge, {
    choose(choice: SkillChoice) {
      const { rng, errs } = put(choice), fits = fitting(truth, choice);
      const wrong = choose(rng, [...fits.keys()].filter((i) => !fits[i]));
      const shares = evenlyOver(errs ? fits.map((_, i) => i === wrong) : fits, CONFIDENCE);
      return Promise.resolve(shares.map((share) => share + (1 - CONFIDENCE) / fits.length));
    },
  });
}
