import { type LabSkill, namesInBraces, sentenceOf } from "../../intents/lab_skills.ts";
import type { ModelReply, SkillChoice, SkillJudge, SkillQuestion } from "../../intents/ports.ts";
import type { ModelClient } from "./client.ts";
import { plain } from "./questions.ts";
import { type Exchange, fewShotPrefix, yesOrNo } from "./yes_no.ts";

const TASK = "You judge everyday actions by common sense. Answer yes or no, or with one of the choices.";

/** The other arguments are "something", so that one answer serves whatever they are. */
const actionOn = (skill: LabSkill, parameter?: string, noun = ""): string =>
  sentenceOf(skill, (name) => name === parameter ? noun : "something");

/** A state is asked about by what would have to be done about it, which a small model judges better. So yes means no. */
function wordsOfQuestion(question: SkillQuestion): string {
  const { skill, parameter } = question, kind = plain(question.kind), the = `the ${kind}`;
  if (question.about === "kind") return `Is it possible to ${actionOn(skill, parameter, the)}?`;
  if (question.about === "lasting") return `Is it irreversible to ${actionOn(skill)}?`;
  const action = actionOn(skill, parameter, the);
  if (question.about === "state") return `Must ${the} be ${question.others.join(" or ")} before you ${action}?`;
  const { given, fact } = question, result = `Does that make ${the} ${fact}?`;
  if (!given) return `You ${action}. ${result}`;
  const states = Object.values(given).filter(({ facts }) => facts.length > 0)
    .map(({ kind, facts }) => `The ${plain(kind)} is ${facts.join(", ")}. `);
  return `${states.join("")}You try to ${sentenceOf(skill, (name) => `the ${plain(given[name]!.kind)}`)}. ${result}`;
}

const alternativesOf = (choice: SkillChoice): string[] =>
  choice.about === "skill" ? choice.among.map((skill) => actionOn(skill)) : choice.among.map(plain);

/** The alternatives come first, so that they stay cached from one choice to the next. */
function wordsOfChoice(choice: SkillChoice): string {
  const question = choice.about === "skill"
    ? `What do you do so that the ${plain(choice.kind)} is ${choice.fact}?`
    : `You ${actionOn(choice.skill, choice.parameter, "what")}?`;
  return `Choices: ${alternativesOf(choice).join(", ")}.\n${question}`;
}

/** The probability of each first token is shared by the alternatives that begin with it. */
export function sharesOf(alternatives: readonly string[], { text, firstTokens }: ModelReply): number[] {
  const shares = alternatives.map(() => 0);
  for (const { token, probability } of firstTokens ?? [{ token: text, probability: 1 }]) {
    const start = token.trim().toLowerCase();
    const meant = [...alternatives.keys()].filter((i) => start && alternatives[i]!.toLowerCase().startsWith(start));
    for (const i of meant) shares[i]! += probability / meant.length;
  }
  return shares;
}

const skillOf = (does: string): LabSkill => ({ name: "", does, parameters: namesInBraces(does) });

const of = (does: string, kind: string) => ({ skill: skillOf(does), parameter: "it", kind });

const yes = (question: SkillQuestion): Exchange => [wordsOfQuestion(question), "yes"];

const no = (question: SkillQuestion): Exchange => [wordsOfQuestion(question), "no"];

const before = (does: string, kind: string, word: string): SkillQuestion => (
  { ...of(does, kind), about: "state", fact: "", others: [word] }
);

const CHORES = ["fold {it}", "sew {it} with {other}", "iron {it}", "hang up {it}"].map(skillOf);

const GEAR = ["guitar", "pillow", "tyre pump", "wheel"];

/** They are far from any lab's work, so that they show the form and give no answer away. */
const EXAMPLES: readonly Exchange[] = [
  [wordsOfChoice({ about: "skill", kind: "shirt", fact: "smooth", among: CHORES }), "iron something"],
  [wordsOfChoice({ ...of("inflate {other} with {it}", ""), about: "argument", among: GEAR }), "tyre pump"],
  yes({ ...of("tune {it}", "guitar"), about: "kind" }),
  no({ ...of("sew {other} with {it}", "pillow"), about: "kind" }),
  no({ ...of("park {it}", ""), about: "lasting" }),
  yes({ ...of("sand down {it} with {other}", ""), about: "lasting" }),
  no({ ...of("sharpen {other} with {it}", "whetstone"), about: "next state", fact: "sharp" }),
  yes({ ...of("ride {it} through a bog", "bicycle"), about: "next state", fact: "muddy" }),
  no({ ...of("tune {it}", "guitar"), about: "next state", fact: "shiny" }),
  yes({ ...of("iron {it}", "shirt"), about: "next state", fact: "smooth" }),
  yes(before("ride {it}", "bicycle", "unchained")),
  no(before("ride {it}", "bicycle", "shiny")),
  no(before("inflate {it}", "tyre", "inflated")),
  yes(before("paint {it}", "wall", "dusted")),
  no(before("tune {it}", "guitar", "polished")),
  yes(before("write {other} with {it}", "pencil", "sharp")),
];

const KINDS = {
  "kind": "affordance by kind",
  "state": "affordance in a state",
  "next state": "next state",
  "lasting": "lasting change",
  "skill": "choice of a skill",
  "argument": "choice of an argument",
};

/** A language model's answers on a lab's own skills. All questions follow one prefix, which stays cached. */
export function languageSkillJudge(llm: ModelClient): SkillJudge {
  const prefix = fewShotPrefix(TASK, EXAMPLES);
  const chatWith = (content: string) => [...prefix, { role: "user", content } as const];

  async function judge(question: SkillQuestion, signal: AbortSignal): Promise<number> {
    const answer = await llm.ask(yesOrNo(KINDS[question.about], chatWith(wordsOfQuestion(question))), signal);
    return question.about === "state" ? 1 - answer : answer;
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
