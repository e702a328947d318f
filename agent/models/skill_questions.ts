import { type LabSkill, namesInBraces, sentenceOf } from "../../intents/lab_skills.ts";
import { boundedLogit, sigmoid } from "../../intents/log_odds.ts";
import type { ModelReply, SkillChoice, SkillJudge, SkillQuestion } from "../../intents/ports.ts";
import type { ModelClient } from "./client.ts";
import { plain } from "./questions.ts";
import { type Exchange, fewShotPrefix, yesOrNo } from "./yes_no.ts";

const TASK = "You judge everyday actions by common sense. Answer yes or no, or with one of the choices.";

const nameOf = (parameter: string): string => plain(parameter.replaceAll("_", " "));

/** The other arguments go by their parameters' names, which say much of what they are. So one answer serves them all. */
const actionOn = (skill: LabSkill, parameter?: string, kind = ""): string =>
  sentenceOf(skill, (name) => `the ${name === parameter ? plain(kind) : nameOf(name)}`);

type Subject = Pick<SkillQuestion, "skill" | "parameter" | "kind">;

const wordsOfRole = ({ skill, parameter, kind }: Subject): string =>
  `You ${actionOn(skill)}. Can the ${plain(kind)} be the ${nameOf(parameter)}?`;

const wordsOfPossibility = ({ skill, parameter, kind }: Subject): string =>
  `Is it possible to ${actionOn(skill, parameter, kind)}?`;

/** The lack of a fact is already worded with "not". */
const hasContrast = ({ fact, others }: Extract<SkillQuestion, { about: "state" }>): boolean =>
  ![fact, ...others].some((it) => it.startsWith("not "));

function wordsOfQuestion(question: SkillQuestion): string {
  const { skill, parameter, kind } = question, the = `the ${plain(kind)}`, action = actionOn(skill, parameter, kind);
  if (question.about === "kind") return `Does it make sense to ${action}?`;
  if (question.about === "lasting") return `Is it irreversible to ${actionOn(skill)}?`;
  const { fact } = question;
  if (question.about === "state") {
    const state = hasContrast(question) ? `still ${fact}, not ${question.others.join(" or ")}` : fact;
    return `The ${plain(kind)} is ${state}. Can you ${action} anyway?`;
  }
  const { given } = question;
  if (!given) return `You ${actionOn(skill)}. Does that make the ${nameOf(parameter)} ${fact}?`;
  const states = Object.values(given).filter(({ facts }) => facts.length > 0)
    .map(({ kind, facts }) => `The ${plain(kind)} is ${facts.join(", ")}. `);
  const attempt = sentenceOf(skill, (name) => `the ${plain(given[name]!.kind)}`);
  return `${states.join("")}You try to ${attempt}. Does that make ${the} ${fact}?`;
}

function alternativesOf(choice: SkillChoice): string[] {
  if (choice.about === "skill") return choice.among.map((skill) => actionOn(skill));
  return choice.among.map(choice.about === "parameter" ? nameOf : plain);
}

/** The alternatives come first, so that they stay cached from one choice to the next. */
function wordsOfChoice(choice: SkillChoice): string {
  const question = choice.about === "skill"
    ? `What do you do so that the ${plain(choice.kind)} is ${choice.fact}?`
    : `You ${actionOn(choice.skill)}. Which ${
      choice.about === "parameter" ? `becomes ${choice.fact}` : `is the ${nameOf(choice.parameter)}`
    }?`;
  return `Choices: ${alternativesOf(choice).join(", ")}.\n${question}`;
}

/** The probability of each first token is shared by the alternatives that begin with it. */
function sharesOf(alternatives: readonly string[], { text, firstTokens }: ModelReply): number[] {
  const shares = alternatives.map(() => 0);
  for (const { token, probability } of firstTokens ?? [{ token: text, probability: 1 }]) {
    const start = token.trim().toLowerCase();
    const meant = [...alternatives.keys()].filter((i) => start && alternatives[i]!.toLowerCase().startsWith(start));
    for (const i of meant) shares[i]! += probability / meant.length;
  }
  return shares;
}

const skillOf = (does: string): LabSkill => ({ name: "", does, parameters: namesInBraces(does) });

/** The question is on the last parameter, unless one is named. */
function of(does: string, kind = "", parameter?: string): Subject {
  const skill = skillOf(does);
  return { skill, parameter: parameter ?? skill.parameters.at(-1)!, kind };
}

const yes = (question: SkillQuestion): Exchange => [wordsOfQuestion(question), "yes"];

const no = (question: SkillQuestion): Exchange => [wordsOfQuestion(question), "no"];

const being = (subject: Subject, fact: string, other: string): SkillQuestion => (
  { ...subject, about: "state", fact, others: [other] }
);

const CHORES = ["fold {cloth}", "sew {cloth} with {tool}", "iron {cloth}", "hang up {garment}"].map(skillOf);

const GEAR = ["bicycle", "guitar", "pillow", "tyre pump", "wardrobe", "wheel"];

/** They are far from any lab's work, so that they show the form and give no answer away. */
const EXAMPLES: readonly Exchange[] = [
  [wordsOfChoice({ about: "skill", kind: "shirt", fact: "smooth", among: CHORES }), "iron the cloth"],
  [wordsOfChoice({ ...of("inflate {tyre} with {tool}"), about: "argument", among: GEAR }), "tyre pump"],
  [wordsOfChoice({ ...of("hang {coat} in {place}"), about: "argument", among: GEAR }), "wardrobe"],
  [
    wordsOfChoice({ ...of("tip {sack} into {cart}"), about: "parameter", fact: "heavy", among: ["sack", "cart"] }),
    "cart",
  ],
  [wordsOfRole(of("wind up {mechanism}", "music box")), "yes"],
  [wordsOfRole(of("iron {cloth} with {tool}", "steam iron", "cloth")), "no"],
  [wordsOfRole(of("paint {surface} with {tool}", "hammer")), "no"],
  [wordsOfRole(of("hang {garment} in {place}", "umbrella", "garment")), "yes"],
  [wordsOfPossibility(of("paint {surface} with {tool}", "ladder", "surface")), "yes"],
  [wordsOfPossibility(of("inflate {tyre} with {tool}", "brick", "tyre")), "no"],
  no({ ...of("sew {cloth} with {tool}", "pillow"), about: "kind" }),
  yes({ ...of("inflate {tyre} with {tool}", "hand pump"), about: "kind" }),
  no({ ...of("park {vehicle}"), about: "lasting" }),
  yes({ ...of("sand down {surface} with {tool}"), about: "lasting" }),
  no({ ...of("polish {shoe} with {tool}"), about: "next state", fact: "shiny" }),
  yes({ ...of("ride {vehicle} through a bog"), about: "next state", fact: "muddy" }),
  no({ ...of("tune {guitar}"), about: "next state", fact: "shiny" }),
  yes({ ...of("iron {cloth}"), about: "next state", fact: "smooth" }),
  no(being(of("ride {vehicle}", "bicycle"), "chained", "unchained")),
  yes(being(of("ride {vehicle}", "bicycle"), "dull", "shiny")),
  yes(being(of("tune {guitar}", "guitar"), "unpolished", "polished")),
  no(being(of("write {text} with {tool}", "pencil"), "blunt", "sharp")),
  yes(being(of("iron {cloth} with {tool}", "shirt", "cloth"), "unfolded", "folded")),
];

/** No answer is taken as surer than these log-odds. */
const SUREST = 5;

/** An answer beyond these log-odds needs no second question. */
const PLAIN = 1.5;

/** Gives the log-odds of a yes. */
type Ask = (words: string) => Promise<number>;

/**
 * The log-odds that a model's answers add to a claim. A small model leans one way and is often sure and wrong, so its own
 * are shifted and scaled. The numbers are near a logistic regression of the truth on SmolLM3-3B's answers, in the tuning
 * domains of the suite `skills`.
 */
async function evidenceOn(question: SkillQuestion, ask: Ask): Promise<number> {
  if (question.about === "kind" && (question.isChanged || question.parameter === question.skill.parameters[0])) {
    // The model takes a role's name too literally, and calls too much possible, so the two answers are combined.
    const role = await ask(wordsOfRole(question));
    if (role > PLAIN || (role < -2 * PLAIN && !question.isChanged)) return 0.5 * role + 0.3;
    return 0.35 * role + 0.2 * await ask(wordsOfPossibility(question)) + 0.3;
  }
  const answer = await ask(wordsOfQuestion(question));
  switch (question.about) {
    case "kind":
      return 0.55 * answer + 0.3 + 0.25 * (answer < -2 * PLAIN ? answer : await ask(wordsOfRole(question)));
    case "next state":
      return 0.9 * answer - 0.5;
    case "lasting":
      return 1.4 * answer - 0.6;
    case "state": {
      if (answer > PLAIN || !hasContrast(question)) return 0.7 * answer + 0.7;
      // The model says that almost any state is in the way, so its answer on the opposite state is subtracted.
      const opposite = await ask(wordsOfQuestion({ ...question, fact: question.others[0]!, others: [question.fact] }));
      return Math.min(1, 0.3 * answer - 0.55 * opposite + 0.2);
    }
  }
}

const KINDS = {
  "kind": "affordance by kind",
  "state": "affordance in a state",
  "next state": "next state",
  "lasting": "lasting change",
  "skill": "choice of a skill",
  "parameter": "choice of a parameter",
  "argument": "choice of an argument",
};

/** A language model's answers on a lab's own skills. All questions follow one prefix, which stays cached. */
export function languageSkillJudge(llm: ModelClient): SkillJudge {
  const prefix = fewShotPrefix(TASK, EXAMPLES);
  const chatWith = (content: string) => [...prefix, { role: "user", content } as const];

  async function judge(question: SkillQuestion, signal: AbortSignal): Promise<number> {
    const ask: Ask = async (words) =>
      boundedLogit(await llm.ask(yesOrNo(KINDS[question.about], chatWith(words)), signal), SUREST);
    return sigmoid(await evidenceOn(question, ask));
  }

  function choose(choice: SkillChoice, signal: AbortSignal): Promise<number[]> {
    const alternatives = alternativesOf(choice), messages = chatWith(wordsOfChoice(choice));
    return llm.ask({
      request: { kind: KINDS[choice.about], messages, maxTokens: 1, probabilities: true },
      read: (reply) => sharesOf(alternatives, reply),
      describe(shares) {
        const most = Math.max(...shares);
        return most > 0 ? `${alternatives[shares.indexOf(most)]} (P ${most.toFixed(2)})` : "none of them";
      },
    }, signal);
  }
  return Object.assign(judge, { choose });
}
