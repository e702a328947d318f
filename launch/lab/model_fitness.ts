import { ModelClient } from "../../agent/models/client.ts";
import { languageJudge } from "../../agent/models/questions.ts";
import { type Context, describeContext } from "../../intents/context.ts";
import { Fault, InputError } from "../../intents/errors.ts";
import type { LanguageModel, ModelIdentity } from "../../intents/ports.ts";
import { readHomeFile, saveHomeFile } from "../../system/home.ts";
import { failed, type Finding, ok } from "./checks/check.ts";

interface KnownAnswer extends Context {
  readonly question: "affords" | "stays";
  readonly answer: boolean;
}

/** Half are yes for each kind of question, so that neither a habit nor a coin passes. The answers are model-labelled. */
export const KNOWN_ANSWERS: readonly KnownAnswer[] = [
  { question: "affords", moved: "mug", relation: "onto", target: "desk", answer: true },
  { question: "affords", moved: "mug", relation: "onto", target: "soap bubble", answer: false },
  { question: "affords", moved: "pen", relation: "into", target: "drawer", answer: true },
  { question: "affords", moved: "watermelon", relation: "into", target: "teacup", answer: false },
  { question: "affords", moved: "spoon", relation: "into", target: "bucket", answer: true },
  { question: "affords", moved: "spoon", relation: "into", target: "brick", answer: false },
  { question: "stays", moved: "book", relation: "onto", target: "desk", answer: true },
  { question: "stays", moved: "book", relation: "onto", target: "egg", answer: false },
  { question: "stays", moved: "coin", relation: "onto", target: "notebook", answer: true },
  { question: "stays", moved: "brick", relation: "onto", target: "marble", answer: false },
  { question: "stays", moved: "apple", relation: "into", target: "basket", answer: true },
  { question: "stays", moved: "bottle", relation: "onto", target: "tennis ball", answer: false },
];

/** A coin gets this many right once in fifty tries. */
const PASS_MARK = 10;

const verdictFile = ({ digest }: ModelIdentity): string => `unfit_models/${encodeURIComponent(digest)}`;

/** Puts the known-answer questions to a model, as the planner would, and stores whether it is fit. */
export async function examineModel(model: LanguageModel, signal: AbortSignal): Promise<Finding> {
  const judge = languageJudge(new ModelClient(model)), wrong: string[] = [], unanswered: string[] = [];
  for (const known of KNOWN_ANSWERS) {
    const yes = await judge[known.question](known, signal).catch(unlessUnusable);
    if (yes === undefined) unanswered.push(`${NO_ANSWER} to ${describeContext(known)}`);
    else if ((yes >= 0.5) !== known.answer) wrong.push(`${known.answer ? "no" : "yes"} to ${describeContext(known)}`);
  }
  // The commoner kind of miss is shown first, and decides the cure.
  const misses = unanswered.length > wrong.length ? [...unanswered, ...wrong] : [...wrong, ...unanswered];
  const right = KNOWN_ANSWERS.length - misses.length, isFit = right >= PASS_MARK;
  const score = `${right} of ${KNOWN_ANSWERS.length} known answers right, where ${PASS_MARK} are needed`;
  const summary = `${model.identity.name} is ${isFit ? "fit" : "unfit"}: ${score}` +
    (misses.length > 0 ? ` (it said ${misses.slice(0, 2).join(", and ")}).` : ".");
  await saveHomeFile(verdictFile(model.identity), isFit ? "" : summary);
  return isFit ? ok(summary) : failed(`${summary} ${cureFor(summary)}`);
}

/** Refuses a model whose last examination it failed. One that was never examined passes, since that takes minutes. */
export function refuseUnfitModel(identity: ModelIdentity): void {
  const summary = readHomeFile(verdictFile(identity));
  if (summary) {
    throw new InputError(`\`afford doctor\` found that ${summary} ${cureFor(summary)}`, { code: "model_unavailable" });
  }
}

const NO_ANSWER = "neither yes nor no";

function cureFor(summary: string): string {
  const choice = summary.includes(`(it said ${NO_ANSWER}`)
    ? "Its first word must be the answer, which rules out models that think first. Get an instruct model"
    : "Get a larger one";
  return `${choice} with \`afford ollama MODEL\`, or plan without one with --model none.`;
}

function unlessUnusable(error: unknown): undefined {
  if (!(error instanceof Fault && error.code === "model_unusable")) throw error;
}
