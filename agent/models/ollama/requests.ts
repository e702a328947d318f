import { setTimeout as sleep } from "node:timers/promises";
import type { ChatRequest, GenerateRequest } from "ollama/browser";
import { z } from "zod";
import { Fault, messageOf } from "../../../intents/errors.ts";
import type { LanguageModel, ModelReply, ModelRequest } from "../../../intents/ports.ts";
import { describeTimeout, imagesOf, slowCpuSeconds } from "../limits.ts";
import { addsBos, ollamaClient, ollamaVersion, specialTokens, withoutBos } from "./client.ts";

/** A model on a server, and how to run it. */
export interface OllamaServer {
  readonly url: URL;
  readonly model: string;
  readonly threads: number | undefined;
  readonly timeoutSeconds: number | undefined;
}

/** Tokens. The same for every request, since Ollama reloads the model when it changes. */
const CONTEXT_LENGTH = 8192;
const MOST_FIRST_TOKENS = 20;
const HEARTBEAT_MILLISECONDS = 20_000;

const counts = z.object({
  done: z.boolean(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.int().nonnegative().default(0),
  eval_count: z.int().nonnegative().default(0),
  logprobs: z.array(
    z.object({ top_logprobs: z.array(z.object({ token: z.string(), logprob: z.number() })).optional() }),
  ).nullish(),
});
const chatReply = counts.extend({ message: z.object({ content: z.string(), thinking: z.string().optional() }) });
const generateReply = counts.extend({ response: z.string() });
const renderReply = z.object({ _debug_info: z.object({ rendered_template: z.string() }).optional() });

type Answer = z.infer<typeof counts> & { readonly text: string; readonly thinking?: string | undefined };

/**
 * A request with a schema is rendered and then sent raw, since only raw generation always holds a reply to the schema
 * as it is written. Chat may put the schema off until the model has thought, and since 0.30 it may sort the keys.
 */
export function completer(server: OllamaServer): LanguageModel["complete"] {
  const { url, model } = server;
  let addedBos: string | undefined;

  async function renderAndGenerate(request: ModelRequest, signal: AbortSignal): Promise<Answer> {
    const rendered = await render(server, request, signal);
    if (rendered === undefined) return await chat(server, request, signal);
    // Chat drops the template's BOS where the tokenizer adds another. Raw generation would keep both.
    addedBos ??= await addsBos(url, model, signal) ? (await specialTokens(url, model, signal)).bos : "";
    return await generate(server, request, withoutBos(rendered, addedBos), signal);
  }

  return async (request, signal) => {
    const started = performance.now();
    const ask = (signal: AbortSignal) =>
      request.schema ? renderAndGenerate(request, signal) : chat(server, request, signal);
    const answer = await watched(server, request, signal, ask);
    return toReply(answer, (performance.now() - started) / 1000);
  };
}

export async function chat(server: OllamaServer, request: ModelRequest, signal: AbortSignal): Promise<Answer> {
  const body = { ...settingsOf(server, request), messages: messagesOf(request) };
  const reply = chatReply.parse(await ollamaClient(server.url, signal).chat(body));
  return { ...reply, text: reply.message.content, thinking: reply.message.thinking };
}

/** Continues a prompt as it stands, with the settings of a request and without its messages. */
export async function generate(
  server: OllamaServer,
  request: ModelRequest,
  prompt: string,
  signal: AbortSignal,
): Promise<Answer> {
  const images = imagesOf(request);
  const body = { ...settingsOf(server, request), prompt, raw: true, ...images.length > 0 && { images } };
  const reply = generateReply.parse(await ollamaClient(server.url, signal).generate(body));
  return { ...reply, text: reply.response };
}

/** The prompt that the server makes of a request. A server that only passes requests on may not tell. */
export async function render(
  server: OllamaServer,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<string | undefined> {
  // Such a server answers instead, so the reply is kept short.
  const settings = settingsOf(server, { ...request, maxTokens: 1 });
  const body = { ...settings, messages: messagesOf(request), _debug_render_only: true };
  return renderReply.parse(await ollamaClient(server.url, signal).chat(body))._debug_info?.rendered_template;
}

const messagesOf = ({ messages }: ModelRequest) =>
  messages.map(({ images, ...message }) => ({ ...message, ...images && { images: [...images] } }));

function settingsOf({ model, threads }: OllamaServer, request: ModelRequest) {
  return {
    model,
    stream: false as const,
    think: false,
    truncate: false,
    shift: false,
    ...(request.schema && { format: request.schema }),
    ...(request.probabilities && { logprobs: true, top_logprobs: MOST_FIRST_TOKENS }),
    options: {
      num_ctx: CONTEXT_LENGTH,
      num_predict: request.maxTokens,
      temperature: request.temperature ?? 0,
      seed: request.seed ?? 0,
      // Ids and JSON keys must repeat, and Ollama's default penalises that.
      repeat_penalty: 1,
      ...(threads && { num_thread: threads }),
    },
  } satisfies Partial<ChatRequest & GenerateRequest> & Record<string, unknown>;
}

/** Does the work for a request. A failure, a delay beyond the timeout or a silent server is a `Fault`. */
export async function watched<T>(
  server: OllamaServer,
  request: ModelRequest,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const finished = new AbortController();
  const waiting = AbortSignal.any([signal, finished.signal]);
  const seconds = server.timeoutSeconds ?? slowCpuSeconds(request);
  try {
    return await Promise.race([work(waiting), failAfter(seconds, waiting), failOnSilence(server.url, waiting)]);
  } catch (cause) {
    signal.throwIfAborted();
    const reason = cause instanceof z.ZodError ? "its reply was malformed" : messageOf(cause);
    const what = `Ollama at ${server.url.origin} failed to run ${server.model}: ${reason}`;
    throw new Fault("model_failed", what, { cause });
  } finally {
    finished.abort();
  }
}

async function failAfter(seconds: number, signal: AbortSignal): Promise<never> {
  await sleep(seconds * 1000, undefined, { signal });
  throw new Error(describeTimeout(seconds));
}

/** A slow server still tells its version at once, and a frozen or unplugged one does not. */
async function failOnSilence(url: URL, signal: AbortSignal): Promise<never> {
  do await sleep(HEARTBEAT_MILLISECONDS, undefined, { signal }); while (await ollamaVersion(url, signal));
  throw new Error("it no longer answers");
}

function toReply(answer: Answer, seconds: number): ModelReply {
  const likeliest = answer.logprobs?.[0]?.top_logprobs;
  const firstTokens = likeliest?.map(({ token, logprob }) => ({ token, probability: Math.exp(logprob) }));
  return {
    text: answer.text,
    complete: answer.done && answer.done_reason === "stop",
    ...(firstTokens && { firstTokens }),
    promptTokens: answer.prompt_eval_count,
    replyTokens: answer.eval_count,
    seconds,
  };
}
