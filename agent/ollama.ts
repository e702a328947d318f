import { setTimeout as sleep } from "node:timers/promises";
import type { ChatRequest, GenerateRequest } from "ollama/browser";
import { z } from "zod";
import { Fault, InputError, messageOf } from "../intents/errors.ts";
import type { LanguageModel, ModelReply, ModelRequest } from "../intents/ports.ts";
import { canThink, findModel, listModels, ollamaClient, ollamaVersion } from "./ollama_client.ts";
import { isLoopback, ollamaUrl } from "./ollama_host.ts";

/** Which model to ask, and where. */
export interface OllamaOptions {
  /** Its name in Ollama, such as `qwen3:4b-instruct`. */
  readonly model: string;
  /** In any form that `OLLAMA_HOST` takes. Default: that variable, or else Ollama's usual port on this machine. */
  readonly host?: string | undefined;
  /** Default: `AFFORD_LLM_THREADS`, or else half of this machine's cores. A remote server makes its own choice. */
  readonly threads?: number | undefined;
  /** The longest wait for one reply. Default: `AFFORD_LLM_TIMEOUT`, or else what a slow CPU needs for the request. */
  readonly timeoutSeconds?: number | undefined;
  /** Ends the wait for the server's list of models. */
  readonly signal?: AbortSignal | undefined;
}

interface Server {
  readonly url: URL;
  readonly model: string;
  readonly threads: number | undefined;
  readonly timeoutSeconds: number | undefined;
}

/** Tokens. The same for every request, since Ollama reloads the model when it changes. */
const CONTEXT_LENGTH = 8192;
const MOST_FIRST_TOKENS = 20;
const HEARTBEAT_MILLISECONDS = 20_000;
/** Seconds: several times what a 3B model takes on one busy core. */
const SLOW_CPU = { toLoad: 120, perPromptCharacter: 0.2, perReplyToken: 2 };

const counts = z.object({
  done: z.boolean(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.int().nonnegative().default(0),
  eval_count: z.int().nonnegative().default(0),
  logprobs: z.array(
    z.object({ top_logprobs: z.array(z.object({ token: z.string(), logprob: z.number() })).optional() }),
  ).nullish(),
});
const chatReply = counts.extend({ message: z.object({ content: z.string() }) });
const generateReply = counts.extend({ response: z.string() });
const renderedPrompt = z.object({ _debug_info: z.object({ rendered_template: z.string() }) });

type Answer = z.infer<typeof counts> & { readonly text: string };

/** A model served by Ollama. Throws an `InputError` if the server does not answer or lacks the model. */
export async function connectOllama(options: OllamaOptions): Promise<LanguageModel> {
  const { model, signal } = options;
  const url = ollamaUrl(options.host);
  const server: Server = {
    url,
    model,
    threads: options.threads ?? countFromEnvironment("AFFORD_LLM_THREADS") ?? defaultThreads(url),
    timeoutSeconds: options.timeoutSeconds ?? countFromEnvironment("AFFORD_LLM_TIMEOUT"),
  };
  return {
    identity: { source: "live", name: model, digest: await digestOf(server, signal) },
    complete: (request, signal) => complete(server, request, signal),
  };
}

function countFromEnvironment(name: string): number | undefined {
  const text = Deno.env.get(name)?.trim();
  if (!text) return undefined;
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
  throw new InputError(`${name} is ${JSON.stringify(text)}. Set it to a whole number from 1 to 999999, or unset it.`);
}

/**
 * Ollama's threads spin while they wait for each other, so with one on every core any other work slows them tenfold.
 * The count does not follow the load, since a change reloads the model.
 */
function defaultThreads(url: URL): number | undefined {
  return isLoopback(url) ? Math.max(1, Math.floor(navigator.hardwareConcurrency / 2)) : undefined;
}

async function digestOf({ url, model }: Server, signal?: AbortSignal): Promise<string> {
  const models = await listModels(url, signal).catch((cause) => {
    signal?.throwIfAborted();
    const cure = "Start one with `afford ollama`, point OLLAMA_HOST at yours, or plan with --model none.";
    throw new InputError(`No Ollama answers at ${url.origin}. ${cure}`, { cause });
  });
  const found = findModel(models, model);
  if (found) return found.digest;
  const others = models.length > 0 ? `, or choose --model from: ${models.map(({ name }) => name).join(", ")}` : "";
  const cure = `Get it with \`afford ollama ${model}\`${others}.`;
  throw new InputError(`Ollama at ${url.origin} has no model ${JSON.stringify(model)}. ${cure}`);
}

async function complete(server: Server, request: ModelRequest, signal: AbortSignal): Promise<ModelReply> {
  const started = performance.now();
  const finished = new AbortController();
  const waiting = AbortSignal.any([signal, finished.signal]);
  const seconds = server.timeoutSeconds ?? slowCpuSeconds(request);
  try {
    const answer = await Promise.race([
      ask(server, request, waiting),
      failAfter(seconds, waiting),
      failOnSilence(server.url, waiting),
    ]);
    return toReply(answer, (performance.now() - started) / 1000);
  } catch (cause) {
    signal.throwIfAborted();
    const reason = cause instanceof z.ZodError ? "its reply was malformed" : messageOf(cause);
    throw new Fault("model_failed", `Ollama at ${server.url.origin} failed to run ${server.model}: ${reason}`, {
      cause,
    });
  } finally {
    finished.abort();
  }
}

function slowCpuSeconds({ messages, maxTokens }: ModelRequest): number {
  const characters = messages.reduce((sum, { content }) => sum + content.length, 0);
  return Math.ceil(SLOW_CPU.toLoad + characters * SLOW_CPU.perPromptCharacter + maxTokens * SLOW_CPU.perReplyToken);
}

async function failAfter(seconds: number, signal: AbortSignal): Promise<never> {
  await sleep(seconds * 1000, undefined, { signal });
  throw new Error(`no reply came in ${seconds} s (AFFORD_LLM_TIMEOUT allows more)`);
}

/** A slow server still tells its version at once, and a frozen or unplugged one does not. */
async function failOnSilence(url: URL, signal: AbortSignal): Promise<never> {
  do await sleep(HEARTBEAT_MILLISECONDS, undefined, { signal }); while (await ollamaVersion(url, signal));
  throw new Error("it no longer answers");
}

async function ask({ url, model, threads }: Server, request: ModelRequest, signal: AbortSignal): Promise<Answer> {
  const client = ollamaClient(url, signal);
  const settings = {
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
  const chat = { ...settings, messages: [...request.messages] };

  if (request.schema && await canThink(url, model, signal)) {
    // For such a model, chat enforces the schema only after some thinking, and so never. Raw generation always does.
    const renderOnly = { ...chat, _debug_render_only: true };
    const prompt = renderedPrompt.parse(await client.chat(renderOnly))._debug_info.rendered_template;
    const reply = generateReply.parse(await client.generate({ ...settings, prompt, raw: true }));
    return { ...reply, text: reply.response };
  }
  const reply = chatReply.parse(await client.chat(chat));
  return { ...reply, text: reply.message.content };
}

function toReply(answer: Answer, seconds: number): ModelReply {
  const firstTokens = answer.logprobs?.[0]?.top_logprobs?.map(({ token, logprob }) => ({
    token,
    probability: Math.exp(logprob),
  }));
  return {
    text: answer.text,
    complete: answer.done && answer.done_reason === "stop",
    ...(firstTokens && { firstTokens }),
    promptTokens: answer.prompt_eval_count,
    replyTokens: answer.eval_count,
    seconds,
  };
}
