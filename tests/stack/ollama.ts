import assert from "node:assert/strict";
import { join } from "node:path";
import { ollamaClient } from "../../agent/models/ollama/client.ts";
import { connectOllama } from "../../agent/models/ollama/connect.ts";
import { ollamaUrl } from "../../agent/models/ollama/host.ts";
import { afford, CACHE, freePort } from "./programs.ts";

export const MODEL = "smollm2-135m-instruct";

/** A real Ollama with that model, on one thread. */
export async function startOllama() {
  const host = `127.0.0.1:${freePort()}`;
  const env = { AFFORD_HOME: join(CACHE, "ollama-home"), OLLAMA_HOST: host, AFFORD_LLM_THREADS: "1" };
  const stop = () => afford(["ollama", "--stop"], env);
  const { code, stderr } = await afford(["ollama", "--from-hub", "HuggingFaceTB/SmolLM2-135M-Instruct"], env);
  if (code !== 0) await stop();
  assert.equal(code, 0, stderr);
  const connect = (model = MODEL) => connectOllama({ host, model, threads: 1 });
  return { env, url: ollamaUrl(host), connect, stop, [Symbol.asyncDispose]: stop };
}

/** The path of the model's GGUF file. */
export const weightsOf = async (ollama) =>
  /^FROM (\/.*)$/m.exec((await ollamaClient(ollama.url).show({ model: MODEL })).modelfile)[1];
