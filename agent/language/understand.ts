import { Fault, InputError } from "../../intents/errors.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { type LabSkills, listsOf } from "../../intents/lab_skills.ts";
import type { ModelRequest } from "../../intents/ports.ts";
import type { Id, Scene } from "../../intents/scene.ts";
import type { ModelClient } from "../models/client.ts";
import { askEach } from "../models/concurrency.ts";
import { yesOrNo } from "../models/yes_no.ts";
import { requireFaithful, requireGrounded } from "./checks/faithfulness.ts";
import { type Meaning, meaningOf, type Steps } from "./clauses/meaning.ts";
import { BeyondTheArm, Declined, Misread } from "./errors.ts";
import { describedByFacts, partsOf } from "./facts.ts";
import { movedIn, standingTurns, type Turn } from "./history.ts";
import { firstRequest, inContext, messagesToAsk, secondRequest } from "./prompt/prompt.ts";
import { type Reply, replySchema } from "./prompt/reply.ts";

export type { Turn };

/** What an instruction comes to. The `reason` for declining may be a question to the person. */
export type Understanding =
  & Pick<Turn, "instruction" | "mentions" | "undoes">
  & (Meaning | { readonly type: "declined"; readonly reason: string });

export interface UnderstandOptions {
  readonly scene: Scene;
  /** The earlier turns of a conversation, oldest first. */
  readonly history?: readonly Turn[];
  /** The robot's own skills, whose facts can be asked for. */
  readonly lab?: LabSkills | undefined;
  readonly llm: ModelClient;
  readonly signal: AbortSignal;
}

/** An instruction on one line, as it is put to the model. Throws an `InputError` if it is empty or too long. */
export function readInstruction(text: string): string {
  if (text.length > LIMITS.instructionCharacters) {
    throw new InputError(`The instruction is longer than the limit of ${LIMITS.instructionCharacters} characters.`, {
      code: "invalid_goal",
    });
  }
  const line = text.normalize("NFKC")
    .replaceAll(/\p{Cf}/gu, "")
    // Without its bars, a chat template's marker is plain text.
    .replaceAll(/[\s\p{Cc}|]+/gu, " ")
    .replaceAll(/[−–]/g, "-")
    .trim();
  if (line === "") {
    throw new InputError('The instruction is empty. Say what to do, such as "stack the blocks".', {
      code: "invalid_goal",
    });
  }
  return line;
}

/**
 * Turns a person's words into a goal or an answer, or declines them. The model rewrites the words as typed steps, and
 * code does the rest. A reply that is at fault goes back to the model once.
 */
export async function understand(text: string, options: UnderstandOptions): Promise<Understanding> {
  const instruction = readInstruction(text), facts = options.lab?.skills.length ? listsOf(options.lab).flat() : [];
  try {
    if (facts.length === 0) return await understandMoves(instruction, options);
    return await understandInLab(instruction, options.lab!, { ...options, scene: describedByFacts(options.scene) });
  } catch (error) {
    if (!(error instanceof Declined || error instanceof Misread)) throw error;
    const reason = error instanceof Misread
      ? `The model misread that: ${error.message}. Try other words.`
      : error instanceof BeyondTheArm && facts.length > 0
      ? `The robot can move things, and its skills deal with these facts: ${facts.join(", ")}. Which is meant?`
      : error.message;
    return { type: "declined", reason, instruction, mentions: [], undoes: false };
  }
}

async function understandMoves(instruction: string, options: UnderstandOptions): Promise<Understanding> {
  const said = inContext(instruction, options.history?.at(-1)?.instruction);
  let request = firstRequest(said);
  for (let isLastTry = false;; isLastTry = true) {
    let reply: Reply | undefined;
    try {
      reply = await askForSteps(request, options);
      requireSound(said, instruction, reply, options.scene);
      return await interpret(instruction, reply, options);
    } catch (error) {
      if (!(error instanceof Misread) || isLastTry) throw error;
      request = secondRequest(said, JSON.stringify(reply), error);
    }
  }
}

/** The parts that ask for no fact are read as any instruction is, each after the part before it. */
async function understandInLab(
  instruction: string,
  lab: LabSkills,
  options: UnderstandOptions,
): Promise<Understanding> {
  const parts = await partsOf(instruction, lab, options.llm, options.signal), steps: Steps[number][] = [];
  if (!parts) return await understandMoves(instruction, options);
  let previous = options.history?.at(-1)?.instruction;
  for (const part of parts) {
    if (steps.length > 0 && /\bthen\b/i.test(instruction)) steps.push("then");
    if ("make" in part) steps.push(part);
    else {
      const said = inContext(part.words, previous), reply = await askForSteps(firstRequest(said), options);
      requireSound(said, part.words, reply, options.scene);
      steps.push(...reply);
    }
    previous = part.words;
  }
  return await interpret(instruction, steps, options);
}

function requireSound(said: string, instruction: string, reply: Reply, scene: Scene): void {
  requireGrounded(said, JSON.stringify(reply), scene);
  requireFaithful(instruction, JSON.stringify(reply), scene);
}

async function askForSteps(request: ModelRequest, { llm, signal }: UnderstandOptions): Promise<Reply> {
  let ranOn = false;
  try {
    return await llm.askOnce({
      request,
      read({ text, complete }) {
        ranOn = !complete;
        if (ranOn) throw new Error("it ran on past its limit");
        return replySchema.parse(JSON.parse(text));
      },
      describe: (reply) => JSON.stringify(reply),
    }, signal);
  } catch (error) {
    if (ranOn && error instanceof Fault) throw new Declined("That is too much at once. Give a few steps at a time.");
    throw error;
  }
}

async function interpret(instruction: string, reply: Steps, options: UnderstandOptions): Promise<Understanding> {
  const { scene, history = [], llm, signal } = options;

  const earlier = history.flatMap(({ mentions }) => mentions), mentions: (readonly Id[])[] = [...earlier];
  const ask = (question: string, signal: AbortSignal) => llm.ask(yesOrNo("naming", messagesToAsk(question)), signal);
  const meaning = await meaningOf(reply, {
    scene,
    mentions,
    earlierMentions: earlier.length,
    handled: new Set(standingTurns(history).flatMap(movedIn)),
    fits: (questions) => askEach(questions, ask, { concurrency: llm.concurrency, signal }),
  }, history);
  const undoes = reply.some((step) => step !== "then" && "undo" in step);
  return { ...meaning, instruction, mentions: mentions.slice(earlier.length), undoes };
}

/** The entry for a conversation's history, once the scene after an instruction is known. */
export function turnOf({ instruction, mentions, undoes }: Understanding, before: Scene, after: Scene): Turn {
  return { instruction, mentions, undoes, before, after };
}
