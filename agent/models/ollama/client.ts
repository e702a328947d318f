import { Ollama, type ShowRequest } from "ollama/browser";
import { z } from "zod";

/** Milliseconds. These questions cost a server no work, so even a busy machine answers them in time. */
const PROMPT_ANSWER = 15_000;

const errorBody = z.object({ error: z.string() });
const versionReply = z.object({ version: z.string() });
const listReply = z.object({ models: z.array(z.object({ name: z.string(), digest: z.string().min(1) })) });
const showReply = z.object({
  capabilities: z.array(z.string()).default([]),
  model_info: z.object({
    "tokenizer.ggml.add_bos_token": z.boolean().optional(),
    "tokenizer.ggml.bos_token_id": z.int().optional(),
    "tokenizer.ggml.eos_token_id": z.int().optional(),
    "tokenizer.ggml.tokens": z.array(z.string()).nullish(),
  }).nullish(),
});

export type ListedModel = z.infer<typeof listReply>["models"][number];

export type SpecialTokens = Readonly<Record<"bos" | "eos", string>>;

/**
 * A client whose every call ends with the signal. The library's own `abort` reaches only streams that have begun, and
 * it prints to standard output when an error is not JSON, so both are handled in its `fetch`.
 */
export function ollamaClient(url: URL, signal?: AbortSignal): Ollama {
  return new Ollama({
    host: url.href,
    // A redirect would take the prompt to a server that the user has not named.
    fetch: (input, init) => fetch(input, { ...init, signal: signal ?? null, redirect: "manual" }).then(accepted),
  });
}

/** The response if it is a success, or else an error with the server's reason. */
export async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  const body = errorBody.safeParse(await response.json().catch(() => undefined));
  throw new Error(body.data?.error ?? `HTTP ${response.status}`);
}

function promptly(signal?: AbortSignal): AbortSignal {
  const timeout = AbortSignal.timeout(PROMPT_ANSWER);
  return signal ? AbortSignal.any([signal, timeout]) : timeout;
}

const promptClient = (url: URL, signal?: AbortSignal): Ollama => ollamaClient(url, promptly(signal));

/** The version of the Ollama at an address, or nothing if none answers there. */
export async function ollamaVersion(url: URL, signal?: AbortSignal): Promise<string | undefined> {
  try {
    return versionReply.parse(await promptClient(url, signal).version()).version;
  } catch {
    signal?.throwIfAborted();
    return undefined;
  }
}

export async function listModels(url: URL, signal?: AbortSignal): Promise<ListedModel[]> {
  return listReply.parse(await promptClient(url, signal).list()).models;
}

/** Ollama ignores letter case in names, and takes a missing tag as "latest". */
export function findModel(models: readonly ListedModel[], name: string): ListedModel | undefined {
  const wanted = [name.toLowerCase(), `${name.toLowerCase()}:latest`];
  return models.find((model) => wanted.includes(model.name.toLowerCase()));
}

/** With `verbose`, the reply holds the whole vocabulary, which takes megabytes. */
async function show(url: URL, request: ShowRequest & { verbose?: true }, signal?: AbortSignal) {
  return showReply.parse(await ollamaClient(url, signal).show(request));
}

export async function canThink(url: URL, model: string, signal: AbortSignal): Promise<boolean> {
  return (await show(url, { model }, signal)).capabilities.includes("thinking");
}

export async function canSee(url: URL, model: string, signal?: AbortSignal): Promise<boolean> {
  return (await show(url, { model }, promptly(signal))).capabilities.includes("vision");
}

/** Whether the model's file says that its tokenizer puts the BOS token before every prompt. */
export async function addsBos(url: URL, model: string, signal: AbortSignal): Promise<boolean> {
  return (await show(url, { model }, signal)).model_info?.["tokenizer.ggml.add_bos_token"] ?? false;
}

/** The texts of the tokens that begin and end a sequence. One that the model lacks is empty. */
export async function specialTokens(url: URL, model: string, signal?: AbortSignal): Promise<SpecialTokens> {
  const info = (await show(url, { model, verbose: true }, signal)).model_info;
  const textOf = (id = -1): string => info?.["tokenizer.ggml.tokens"]?.[id] ?? "";
  return { bos: textOf(info?.["tokenizer.ggml.bos_token_id"]), eos: textOf(info?.["tokenizer.ggml.eos_token_id"]) };
}

export const withoutBos = (prompt: string, bos: string): string =>
  prompt.startsWith(bos) ? prompt.slice(bos.length) : prompt;
