import { withArticle } from "../../intents/context.ts";
import { namesInBraces, sentenceOf } from "../../intents/lab_skills.ts";
import type { SkillJudge, SkillQuestion } from "../../intents/ports.ts";
import type { ModelClient } from "./client.ts";
import { plain } from "./questions.ts";
import { fewShot, type YesNoExample } from "./yes_no.ts";

const TASK = "You judge everyday actions by common sense. Answer yes or no.";

/** The other arguments are "something", so that one answer serves whatever they are. */
export function wordsOfQuestion(question: SkillQuestion): string {
  const { skill, parameter } = question, kind = plain(question.kind), the = `the ${kind}`;
  const action = (noun: string) => sentenceOf(skill, (name) => name === parameter ? noun : "something");
  if (question.about === "kind") return `Can you ${action(withArticle(kind))}?`;
  if (question.about === "state") return `The ${kind} is ${question.fact}. Can you ${action(the)} right now?`;
  const { given, fact } = question, result = `Does that make ${the} ${fact}?`;
  if (!given) return `You ${action(the)}. ${result}`;
  const states = Object.values(given).filter(({ facts }) => facts.length > 0)
    .map(({ kind, facts }) => `The ${plain(kind)} is ${facts.join(" and ")}. `);
  return `${states.join("")}You try to ${sentenceOf(skill, (name) => `the ${plain(given[name]!.kind)}`)}. ${result}`;
}

function example(
  does: string,
  kind: string,
  about: SkillQuestion["about"],
  fact: string,
  answer: YesNoExample[1],
): YesNoExample {
  const skill = { name: "", does, parameters: namesInBraces(does) };
  return [wordsOfQuestion({ skill, parameter: "it", kind, about, fact }), answer];
}

/** They are far from any lab's work, so that they show the form and give no answer away. */
const EXAMPLES = [
  example("tune {it}", "guitar", "kind", "", "yes"),
  example("sew {other} with {it}", "pillow", "kind", "", "no"),
  example("ride {it}", "bicycle", "state", "chained up", "no"),
  example("ride {it}", "bicycle", "state", "muddy", "yes"),
  example("iron {it}", "shirt", "next state", "smooth", "yes"),
  example("sharpen {other} with {it}", "whetstone", "next state", "sharp", "no"),
  example("inflate {it}", "tyre", "state", "flat", "yes"),
  example("tune {it}", "guitar", "next state", "shiny", "no"),
];

const KINDS = { kind: "affordance by kind", state: "affordance in a state", "next state": "next state" };

/** A language model's answers on a lab's own skills. All three questions follow one prefix, which stays cached. */
export function languageSkillJudge(llm: ModelClient): SkillJudge {
  const ask = fewShot(llm, TASK, EXAMPLES);
  return (question, signal) => ask(KINDS[question.about], wordsOfQuestion(question), signal);
}
