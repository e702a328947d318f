import { Fault, InputError, quoteAll } from "../../../intents/errors.ts";
import type { LanguageModel, ModelRequest } from "../../../intents/ports.ts";
import { loadHomeFile, saveHomeFile } from "../../../system/home.ts";
import { charactersOf, countFromEnvironment } from "../limits.ts";
import { PROBE, THINKS_FIRST, UnusableModel } from "../probe.ts";
import type { ModelOptions, ModelProvider } from "../provider.ts";
import { beginsWithTag } from "../yes_no.ts";
import { type Answer, Chat } from "./chat.ts";
import { digestOfModel, type Files, listModels } from "./identity.ts";
import { OpenAiServer, ServerFault } from "./server.ts";

/** llama.cpp's usual number of slots. A server with fewer queues the rest. */
const CONCURRENCY = 4;

/** Fewer than later, so that a wrong address is told within seconds. */
const FIRST_RETRIES = 3;

const MODELS_SHOWN = 20;

/** About the most that fits Ollama's default context of 4096 tokens. Its /v1 cuts a longer prompt and does not say so. */
const OLLAMA_CHARACTERS = 9000;

export const provider: ModelProvider = (name, options) =>
  connectOpenAi(name, options, { load: loadHomeFile, save: saveHomeFile });

/** A model on any server that speaks OpenAI's API. Every opening asks it, since only its replies tell which it is. */
export async function connectOpenAi(
  name: string,
  { host, textOnly, signal = new AbortController().signal }: ModelOptions,
  files: Files,
): Promise<LanguageModel> {
  if (!name) throw new InputError("Give the model's name after openai:.", { code: "invalid_usage" });
  const server = new OpenAiServer(host), chat = new Chat(server, name, countFromEnvironment("AFFORD_LLM_TIMEOUT"));
  const concurrency = countFromEnvironment("AFFORD_LLM_CONCURRENCY") ?? CONCURRENCY;
  try {
    const probe = await chat.negotiate({ ...PROBE, probabilities: true }, signal, FIRST_RETRIES);
    const { text, complete, firstTokens } = probe.reply;
    if (probe.hasThought || beginsWithTag(text) || (!text.trim() && !complete)) {
      throw new UnusableModel(`openai:${name} ${THINKS_FIRST} Choose an instruct model, which does not think.`);
    }
    const digest = await digestOfModel(chat, probe, files, signal);
    const images = !textOnly && await (await import("./vision.ts")).canSee(chat, probe, signal);
    return {
      identity: { source: "live", name, digest },
      supports: { probabilities: firstTokens !== undefined, schemas: true, images, concurrency },
      complete: completer(chat, probe),
    };
  } catch (error) {
    if (!(error instanceof ServerFault)) throw error;
    const ids = error.status === 404 ? (await listModels(server, signal)).map(({ id }) => id) : [];
    const others = ids.length > 0 ? ` Its models include ${quoteAll(ids.slice(0, MODELS_SHOWN))}.` : "";
    throw new InputError(error.message + others, { code: "model_unavailable" });
  }
}

function completer(chat: Chat, probe: Answer): LanguageModel["complete"] {
  const fault = (what: string, cure: string) =>
    new Fault("model_failed", `The model server at ${chat.server.url} ${what}`, { cure });
  const wouldBeCut = (request: ModelRequest) =>
    probe.system_fingerprint === "fp_ollama" && charactersOf(request) > OLLAMA_CHARACTERS;

  return async (request, signal) => {
    if (wouldBeCut(request)) {
      throw fault("is Ollama, which may cut so long a prompt", "Name the model without openai:.");
    }
    const { reply, model } = await chat.ask(request, signal);
    if (model === probe.model) return reply;
    // The reply would be stored as the first model's.
    throw fault(`now answers as ${quoteAll([model])}, and not as ${quoteAll([probe.model])}`, "Start afford again.");
  };
}
