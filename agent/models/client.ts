import { createHash } from "node:crypto";
import { z } from "zod";
import { Fault, InputError, messageOf } from "../../intents/errors.ts";
import type { LanguageModel, ModelReply, ModelRequest } from "../../intents/ports.ts";
import type { Emit } from "../events.ts";

/** Where validated replies are kept between runs. A `Map` will do. */
export interface ReplyCache {
  /** The key stands for the model, the prompt, the schema and the options. */
  get(key: string, signal: AbortSignal): ModelReply | undefined | Promise<ModelReply | undefined>;
  /** Nothing waits for it. */
  set(key: string, reply: ModelReply): unknown;
}

/** A prompt, and how to read its reply. */
export interface ModelQuery<T> {
  /** What is sent. */
  readonly request: ModelRequest;
  /** Turns the reply into a value, or throws the reason why it is unusable. */
  read(reply: ModelReply): T;
  /** The value in words, for people. */
  describe(value: T): string;
}

/** Identifies a request to a model: the same key means the same prompt, images, schema and options. */
export function keyOfRequest(digest: string, request: ModelRequest): string {
  const { messages, maxTokens, schema, temperature = 0, seed = 0, probabilities = false } = request;
  const turns = messages.map(({ role, content, images = [] }) => [role, content, ...images.map(digestOf)]);
  const parts = [digest, turns, maxTokens, schema, temperature, seed, probabilities];
  return digestOf(JSON.stringify(parts));
}

export const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex");

function refuseUnsupported({ identity, supports }: LanguageModel, request: ModelRequest): void {
  const refusal = (lack: string) =>
    new InputError(`${identity.name} ${lack}, which a question (${request.kind}) needs. Choose another model.`, {
      code: "model_unavailable",
    });
  if (request.schema && supports?.schemas === false) throw refusal("cannot hold its reply to a JSON schema");
  if (request.messages.some(({ images }) => images?.length) && !supports?.images) throw refusal("cannot see images");
}

/** The one way from the agent to a language model: it validates, stores, counts and reports. */
export class ModelClient {
  /** How often the model was really called. */
  calls = 0;
  readonly #cache: ReplyCache | undefined;
  readonly #emit: Emit;

  /** An agent makes one, and gives it to its method. */
  constructor(readonly model: LanguageModel, { cache, emit = () => {} }: { cache?: ReplyCache; emit?: Emit } = {}) {
    this.#cache = cache;
    this.#emit = emit;
  }

  /** How many independent questions are worth asking at once. */
  get concurrency(): number {
    return this.model.supports?.concurrency ?? 1;
  }

  /** The value of a usable reply. One bad reply or failed call is tried again. A second is a `Fault`, never a default. */
  async ask<T>(question: ModelQuery<T>, signal: AbortSignal): Promise<T> {
    return await this.askOnce(question, signal).catch((error) => {
      if (signal.aborted || !(error instanceof Fault)) throw error;
      return this.askOnce(question, signal);
    });
  }

  /** As `ask`, with no second try. */
  async askOnce<T>({ request, read, describe }: ModelQuery<T>, signal: AbortSignal): Promise<T> {
    refuseUnsupported(this.model, request);
    const question = request.messages.at(-1)?.content ?? "";
    const key = keyOfRequest(this.model.identity.digest, request);
    const stored = await this.#cache?.get(key, signal);
    if (!stored) {
      this.#emit({ type: "asking", kind: request.kind, question });
      this.calls++;
    }
    const reply = stored ?? await this.model.complete(request, signal);
    const report = (answer: string, usable: boolean) =>
      this.#emit({ type: "answered", request, reply, question, answer, usable, stored: stored !== undefined });

    let value: T;
    try {
      value = read(reply);
    } catch (cause) {
      const why = cause instanceof z.ZodError ? describeIssue(cause) : messageOf(cause);
      report(why, false);
      const what = `${this.model.identity.name} gave an unusable reply to a question (${request.kind}): ${why}`;
      throw new Fault("model_unusable", what, { cause });
    }
    if (!stored) this.#cache?.set(key, reply);
    report(describe(value), true);
    return value;
  }
}

/** For a `catch` in which an unusable reply only means that there is no answer. Any other error is thrown again. */
export function ignoreUnusable(error: unknown): undefined {
  if (!(error instanceof Fault && error.code === "model_unusable")) throw error;
}

/** Zod's own message is a page of JSON. */
function describeIssue({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join("."), issue?.message].filter(Boolean).join(": ");
}
