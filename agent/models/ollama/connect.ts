import { InputError, messageOf } from "../../../intents/errors.ts";
import type { LanguageModel } from "../../../intents/ports.ts";
import { countFromEnvironment } from "../limits.ts";
import { canSee, findModel, listModels } from "./client.ts";
import { isLoopback, ollamaUrl } from "./host.ts";
import { refuseUnusableModel } from "./probe.ts";
import { completer, type OllamaServer } from "./requests.ts";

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
  /** It will be shown no images, so the server is not asked whether it sees. */
  readonly textOnly?: boolean | undefined;
  /** Ends the wait for the connection. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * A model served by Ollama, which loads it and is asked one short question. Throws an `InputError` if the server does
 * not answer or lacks the model, if the model's chat template loses part of a conversation, or if it always thinks.
 */
export async function connectOllama(options: OllamaOptions): Promise<LanguageModel> {
  const server = serverOf(options), model = await modelOn(server, options);
  await refuseUnusableModel(server, options.signal);
  return model;
}

export function serverOf({ model, host, threads, timeoutSeconds }: OllamaOptions): OllamaServer {
  const url = ollamaUrl(host);
  return {
    url,
    model,
    threads: threads ?? countFromEnvironment("AFFORD_LLM_THREADS") ?? defaultThreads(url),
    timeoutSeconds: timeoutSeconds ?? countFromEnvironment("AFFORD_LLM_TIMEOUT"),
  };
}

/** The model as the server lists it, neither loaded nor checked. */
export async function modelOn(
  server: OllamaServer,
  { textOnly, signal }: Pick<OllamaOptions, "textOnly" | "signal"> = {},
): Promise<LanguageModel> {
  const { url, model: name } = server;
  const models = await listModels(url, signal).catch((cause) => {
    signal?.throwIfAborted();
    const cure = "Start one with `afford ollama`, point OLLAMA_HOST at yours, or plan with --model none.";
    throw new InputError(`No Ollama answers at ${url.origin}. ${cure}`, { code: "model_unavailable", cause });
  });
  const digest = findModel(models, name)?.digest;
  if (digest) {
    const images = !textOnly && await canSee(url, name, signal).catch((cause) => {
      signal?.throwIfAborted();
      throw new InputError(`Ollama at ${url.origin} cannot describe ${name}: ${messageOf(cause)}`, {
        code: "model_unavailable",
        cause,
      });
    });
    const complete = completer(server);
    return {
      identity: { source: "live", name, digest },
      supports: { probabilities: true, schemas: true, images },
      complete,
      prefill: (messages, signal) => complete({ kind: "prefill", messages, maxTokens: 1 }, signal),
    };
  }
  const others = models.length > 0 ? `, or choose --model from: ${models.map(({ name }) => name).join(", ")}` : "";
  const cure = `Get it with \`afford ollama ${name}\`${others}.`;
  throw new InputError(`Ollama at ${url.origin} has no model ${JSON.stringify(name)}. ${cure}`, {
    code: "model_unavailable",
  });
}

/**
 * Ollama's threads spin while they wait for each other, so with one on every core any other work slows them tenfold.
 * The count does not follow the load, since a change reloads the model.
 */
function defaultThreads(url: URL): number | undefined {
  return isLoopback(url) ? Math.max(1, Math.floor(navigator.hardwareConcurrency / 2)) : undefined;
}
