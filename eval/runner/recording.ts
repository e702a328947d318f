import { z } from "zod";
import { keyOfRequest } from "../../agent/models/client.ts";
import { InputError } from "../../intents/errors.ts";
import type { LanguageModel, ModelReply } from "../../intents/ports.ts";
import { appendLine, prepareLines, readLines } from "../results/files.ts";

/** One line of a recording. Each stands alone, so recordings of one model can be joined with `cat`. */
const entrySchema = z.object({
  model: z.string(),
  digest: z.string(),
  /** Identifies the whole request. `kind` and `question`, its last message, are there for people. */
  key: z.string(),
  kind: z.string(),
  question: z.string(),
  reply: z.object({
    text: z.string(),
    complete: z.boolean(),
    firstTokens: z.array(z.object({ token: z.string(), probability: z.number() })).exactOptional(),
    promptTokens: z.number(),
    replyTokens: z.number(),
    seconds: z.number(),
  }),
});

type Entry = z.infer<typeof entrySchema>;

export const readRecording = (path: string): Entry[] => readLines(path, entrySchema);

/** To be called once, before any worker records to the file. */
export const prepareRecording = (path: string): void => prepareLines(path, entrySchema);

const repliesIn = (entries: readonly Entry[]) =>
  new Map<string, ModelReply>(entries.toReversed().map(({ key, reply }) => [key, reply]));

/** Answers from a recording of one model. A request that is not in it is an `InputError`. */
export function replay(path: string): LanguageModel {
  const entries = readRecording(path), [first] = entries;
  if (!first) throw new InputError(`${path}: there is no recording there. Make one with --model NAME --record FILE.`);
  const other = entries.find(({ digest }) => digest !== first.digest);
  if (other) {
    throw new InputError(`${path}: holds two models, ${first.model} and ${other.model}. Keep one to a recording.`);
  }
  const replies = repliesIn(entries);
  return {
    identity: { source: "recording", name: first.model, digest: first.digest },
    // What the recording lacks is refused as it is asked for.
    supports: { probabilities: entries.some(({ reply }) => reply.firstTokens), schemas: true, images: true },
    complete(request) {
      const reply = replies.get(keyOfRequest(first.digest, request));
      if (reply) return Promise.resolve(reply);
      const question = JSON.stringify(request.messages.at(-1)?.content);
      const cure = "Keep to the seeds and settings that it was made with, or ask a live model with --model NAME.";
      return Promise.reject(new InputError(`The recording ${path} does not hold the request ${question}. ${cure}`));
    },
  };
}

/** A live model whose replies are appended to a recording as they come. What is already there is not asked again. */
export function record(model: LanguageModel, path: string): LanguageModel {
  const { name, digest } = model.identity;
  const entries = readRecording(path);
  const other = entries.find((entry) => entry.digest !== digest);
  if (other) throw new InputError(`${path}: is a recording of another model, ${other.model}. Record to a new file.`);
  const replies = repliesIn(entries);
  return {
    ...model,
    async complete(request, signal) {
      const key = keyOfRequest(digest, request), known = replies.get(key);
      if (known) return known;
      const reply = await model.complete(request, signal);
      const question = request.messages.at(-1)?.content ?? "";
      appendLine(path, { model: name, digest, key, kind: request.kind, question, reply });
      replies.set(key, reply);
      return reply;
    },
  };
}
