import { wordsOf } from "../../intents/catalogue.ts";
import { describeGoal, type Goal } from "../../intents/goals/goal.ts";
import { readGoal } from "../../intents/goals/ground.ts";
import { sourceOf } from "../../intents/input/parse.ts";
import { type LabSkills, listsOf } from "../../intents/lab_skills.ts";
import type { Scene } from "../../intents/scene.ts";
import { askEach } from "../models/concurrency.ts";
import { yesOrNo } from "../models/yes_no.ts";
import { type Meaning, meaningOf, undoesAll } from "./clauses/meaning.ts";
import type { TidyingContext } from "./clauses/tidying.ts";
import { gistOf } from "./clauses/wording.ts";
import { passesExamination } from "./direct/examination.ts";
import { checkedMeaningOf } from "./direct/writing.ts";
import { BeyondTheArm, Declined, Doubted, Misread } from "./errors.ts";
import { describedByFacts, partsOf } from "./facts.ts";
import { movedIn, standingTurns } from "./history.ts";
import { readInstruction } from "./instruction.ts";
import type { UnderstandOptions } from "./options.ts";
import { about } from "./prompt/examples.ts";
import { messagesToAsk, messagesToName } from "./prompt/prompt.ts";
import { type Reading, readingOf } from "./reading.ts";
import type { Fits } from "./references/selections.ts";
import type { Steps } from "./steps.ts";
import type { Turn } from "./turn.ts";

/**
 * What an instruction comes to. `goalIn` gives the goal that the same reading has on another table, if it has one. The
 * `reason` for declining may be a question to the person.
 */
export type Understanding =
  & { readonly turn: Omit<Turn, "before" | "after"> }
  & (Meaning & { goalIn(scene: Scene): Promise<Goal | undefined> } | {
    readonly type: "declined";
    readonly reason: string;
  });

/** Turns a person's words into a goal or an answer, or declines them, with a question if one would help. */
export async function understand(text: string, given: UnderstandOptions): Promise<Understanding> {
  const instruction = readInstruction(text),
    lab = given.lab?.skills.length && listsOf(given.lab).length ? given.lab : undefined;
  const history = [...given.history ?? []];
  const optionsOn = (scene: Scene) => ({ ...given, history, scene: lab ? describedByFacts(scene) : scene });
  try {
    const reading = await read(instruction, lab, optionsOn(given.scene)),
      { steps, meaning, mentions } = reading,
      { moves } = meaning;
    const gist = (steps.length > 0 && gistOf(moves)) || instruction;
    const anchors = moves.flatMap(({ anchors = [] }) => anchors.map(({ id }) => id));
    return {
      ...meaning,
      goalIn: (scene) => goalOf(reading, instruction, optionsOn(scene)),
      turn: { gist, fate: "taken", mentions, anchors, undoes: steps.length > 0 && steps.every(undoesAll) },
    };
  } catch (error) {
    if (!(error instanceof Declined || error instanceof Misread)) throw error;
    const reason = error instanceof Misread
      ? `The model misread that: ${error.message}. Try other words.`
      : error instanceof BeyondTheArm && lab
      ? `The robot can move things, and its skills deal with these facts: ${listsOf(lab).flat().join(", ")}.`
      : error.message;
    const fate = reason.endsWith("?") ? "asked" : "declined",
      offer = error instanceof Doubted ? error.offer : undefined;
    const gist = (error instanceof Declined && error.gist) || instruction;
    return {
      type: "declined",
      reason,
      turn: {
        gist,
        fate,
        mentions: [],
        anchors: [],
        undoes: false,
        offer,
        question: fate === "asked" ? reason : undefined,
      },
    };
  }
}

/** The model is not asked to read the instruction again, but only which of the objects its words fit. */
async function goalOf({ steps, meaning }: Reading, instruction: string, options: UnderstandOptions) {
  if (meaning.type !== "goal") return undefined;
  if (steps.length === 0) return readGoal(sourceOf(meaning.spec, "goal"), options.scene);
  try {
    const { meaning } = await readerOf(instruction, options).interpret(steps, true);
    return meaning.type === "goal" ? meaning.goal : undefined;
  } catch (error) {
    if (!(error instanceof Declined || error instanceof Misread)) throw error;
  }
}

function asking({ llm, signal }: UnderstandOptions, kind: string, messagesOf: typeof messagesToAsk): Fits {
  return (questions) =>
    askEach(questions, (it, signal) => llm.ask(yesOrNo(kind, messagesOf(it)), signal), {
      concurrency: llm.concurrency,
      signal,
    });
}

function readerOf(instruction: string, options: UnderstandOptions) {
  const { scene, history = [], llm, signal } = options, judge = asking(options, "instruction check", messagesToAsk);

  async function interpret(steps: Steps, isConfirmed = false): Promise<Reading> {
    const earlier = history.flatMap(({ mentions }) => mentions);
    const setting: TidyingContext = {
      scene,
      fits: asking(options, "naming", messagesToName),
      fitsAsSaid: (questions) => judge(questions.map((it) => about(`"${instruction}"`, it))),
      said: wordsOf(`${history.at(-1)?.gist ?? ""} ${instruction}`),
      mentions: [...earlier],
      earlierMentions: earlier.length,
      handled: new Set(standingTurns(history).flatMap(movedIn)),
      anchors: new Set(history.findLast(({ anchors }) => anchors.length > 0)?.anchors),
      preferences: options.preferences ?? [],
      intents: options.intents ?? [],
    };
    return {
      steps,
      meaning: await meaningOf(steps, setting, history, isConfirmed),
      mentions: setting.mentions.slice(earlier.length),
    };
  }
  return { scene, llm, signal, fits: judge, interpret };
}

async function read(instruction: string, lab: LabSkills | undefined, options: UnderstandOptions): Promise<Reading> {
  const { scene, history = [], llm, signal } = options, last = history.at(-1);
  const fits = asking(options, "naming", messagesToName),
    reader = readerOf(instruction, options),
    { interpret } = reader;

  const isYes = async () =>
    /^y(es)?[.!]?$/i.test(instruction) || (await fits([`Does the answer "${instruction}" mean only "yes"?`]))[0]! > 0.5;
  const offer = last?.offer && await isYes() ? last.offer : undefined;
  if (typeof offer === "object") return await interpret(offer, true);
  if (await passesExamination(llm, signal)) {
    return { steps: [], mentions: [], meaning: await checkedMeaningOf(instruction, offer, options) };
  }
  const parts = lab && await partsOf(instruction, lab, llm, signal);
  if (!parts) return await readingOf(instruction, last, reader);

  // The parts that ask for no fact are read as any instruction is, each after the part before it.
  const steps: Steps[number][] = [];
  let previous: Pick<Turn, "gist" | "fate"> | undefined = last, isDoubted = false;
  for (const part of parts) {
    if (steps.length > 0 && /\bthen\b/i.test(instruction)) steps.push("then");
    const after = async (more: Steps) => {
      const [known, whole] = [
        steps.length > 0 ? await interpret(steps) : undefined,
        await interpret([...steps, ...more]),
      ];
      return {
        ...whole,
        steps: more,
        meaning: { ...whole.meaning, moves: whole.meaning.moves.slice(known?.meaning.moves.length) },
      };
    };
    try {
      steps.push(
        ..."make" in part ? [part] : (await readingOf(part.words, previous, { ...reader, interpret: after })).steps,
      );
    } catch (error) {
      if (!(error instanceof Doubted) || typeof error.offer === "string") throw error;
      steps.push(...error.offer), isDoubted = true;
    }
    previous = { gist: part.words, fate: "taken" };
  }
  const whole = await interpret(steps);
  if (!isDoubted || whole.meaning.type !== "goal") return whole;
  throw new Doubted(`Do you mean this: ${describeGoal(whole.meaning.goal, scene)}?`, steps);
}
