import { Fault, InputError } from "../../intents/errors.ts";
import type { Goal } from "../../intents/goal.ts";
import { LIMITS } from "../../intents/limits.ts";
import type { ModelRequest } from "../../intents/ports.ts";
import type { Id, Scene } from "../../intents/scene.ts";
import type { Asker } from "../asker.ts";
import { yesOrNo } from "../yes_no.ts";
import { Declined, Misread } from "./doubts.ts";
import { requireFaithful } from "./faithfulness.ts";
import { movedIn, standingTurns, type Turn } from "./history.ts";
import { meaningOf } from "./meaning.ts";
import { correction, inContext, messagesForFit, requestForSteps } from "./prompt.ts";
import { type Reply, replySchema } from "./reply.ts";
import type { Fits } from "./setting.ts";

export type { Turn };

/** What an instruction comes to. The other fields are for {@linkcode turnOf}. */
export type Understanding =
  & Pick<Turn, "instruction" | "mentions" | "undoes">
  & (
    | { readonly type: "goal"; readonly goal: Goal }
    | { readonly type: "answer"; readonly answer: string }
    /** The reason may be a question to the person. */
    | { readonly type: "declined"; readonly reason: string }
  );

export interface UnderstandOptions {
  readonly scene: Scene;
  /** The earlier turns of a conversation, oldest first. */
  readonly history?: readonly Turn[];
  readonly asker: Asker;
  readonly signal: AbortSignal;
}

/** An instruction on one line, as it is put to the model. Throws an `InputError` if it is empty or too long. */
export function readInstruction(text: string): string {
  if (text.length > LIMITS.instructionCharacters) {
    throw new InputError(`The instruction is longer than the limit of ${LIMITS.instructionCharacters} characters.`);
  }
  // Without its bars, a chat template's marker is plain text.
  const line = text.normalize("NFKC").replaceAll(/\p{Cf}/gu, "").replaceAll(/[\s\p{Cc}|]+/gu, " ").trim();
  if (line === "") throw new InputError('The instruction is empty. Say what to do, such as "stack the blocks".');
  return line;
}

/**
 * Turns a person's words into a goal or an answer, or declines them. The model rewrites the words as typed steps, and
 * code does the rest. A reply that is at fault goes back to the model once, with the reason.
 */
export async function understand(text: string, options: UnderstandOptions): Promise<Understanding> {
  const { scene, history = [], asker, signal } = options, instruction = readInstruction(text);
  const fits: Fits = async (words, thing) =>
    await asker.ask(yesOrNo("naming", messagesForFit(words, thing)), signal) > 0.5;
  const messages: ModelRequest["messages"][number][] = [
    { role: "user", content: inContext(instruction, history.at(-1)?.instruction) },
  ];

  for (let isLastTry = false;; isLastTry = true) {
    const earlier = history.flatMap(({ mentions }) => mentions), mentions: (readonly Id[])[] = [...earlier];
    const handled = new Set(standingTurns(history).flatMap(movedIn));
    const reply = await askForSteps(messages, options);
    const turn = () => ({
      instruction,
      mentions: mentions.slice(earlier.length),
      undoes: reply?.includes("undo") ?? false,
    });
    try {
      if (!reply) throw new Declined("That is too much at once. Give it a few steps at a time.");
      requireFaithful(instruction, JSON.stringify(reply), scene);
      const meaning = await meaningOf(reply, { scene, fits, mentions, handled }, history);
      return { ...turn(), ...meaning };
    } catch (error) {
      if (error instanceof Declined) return { ...turn(), type: "declined", reason: error.message };
      if (!(error instanceof Misread)) throw error;
      if (isLastTry) {
        return {
          ...turn(),
          type: "declined",
          reason: `The model's reading is unusable: ${error.message}. Try other words.`,
        };
      }
      messages.push(...correction(JSON.stringify(reply), error.message));
    }
  }
}

/** Undefined if the reply ran on past its limit. */
async function askForSteps(
  messages: ModelRequest["messages"],
  { asker, signal }: UnderstandOptions,
): Promise<Reply | undefined> {
  let ranOn = false;
  try {
    return await asker.ask({
      request: requestForSteps(messages),
      read({ text, complete }) {
        ranOn = !complete;
        return replySchema.parse(JSON.parse(text));
      },
      describe: (reply) => JSON.stringify(reply),
    }, signal);
  } catch (error) {
    if (!(ranOn && error instanceof Fault)) throw error;
  }
}

/** The entry for a conversation's history, once the scene after an instruction is known. */
export function turnOf({ instruction, mentions, undoes }: Understanding, before: Scene, after: Scene): Turn {
  return { instruction, mentions, undoes, before, after };
}
