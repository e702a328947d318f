import { findModel, listModels } from "../../agent/ollama_client.ts";
import { ollamaUrl } from "../../agent/ollama_host.ts";
import { InputError } from "../../intents/errors.ts";
import { setDefaultModel } from "../home.ts";
import { ensureOllama } from "./server.ts";

const MODEL_NAME = /^\w[\w./:-]*$/;

/** Has an Ollama running, calls `get` unless it has the model, and makes that model the user's default. */
export async function setUpModel(model: string, get: (url: URL) => Promise<void>): Promise<void> {
  if (!MODEL_NAME.test(model) || model === "none") {
    throw new InputError(
      `${JSON.stringify(model)} cannot name a model. Write NAME or NAME:TAG, as in qwen3:4b-instruct.`,
    );
  }
  const url = ollamaUrl();
  await ensureOllama(url);
  if (findModel(await listModels(url), model)) console.error(`It has a model ${model} already; nothing is downloaded.`);
  else await get(url);
  setDefaultModel(model);
  console.log(`${model} is ready, and is now your default model.`);
}

/** The name that a model from Hugging Face gets when the user gives none. */
export const nameAfter = (hubId: string): string =>
  hubId.replace(/^.*\//, "").replace(/-gguf(?=:|$)/i, "").toLowerCase();
