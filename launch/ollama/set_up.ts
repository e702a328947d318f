import { findModel, listModels, ollamaClient } from "../../agent/models/ollama/client.ts";
import { ollamaUrl } from "../../agent/models/ollama/host.ts";
import { provider } from "../../agent/models/ollama/provider.ts";
import { InputError, messageOf } from "../../intents/errors.ts";
import { setDefaultModel } from "../../system/home.ts";
import { ensureOllama } from "./server.ts";

const MODEL_NAME = /^\w[\w./:-]*$/;

/** Has an Ollama running, calls `get` unless it has the model, checks the model, and makes it the user's default. */
export async function setUpModel(model: string, get: (url: URL) => Promise<void>): Promise<void> {
  if (!MODEL_NAME.test(model) || model === "none") {
    throw new InputError(
      `${JSON.stringify(model)} cannot name a model. Write NAME or NAME:TAG, as in qwen3:4b-instruct.`,
    );
  }
  const url = ollamaUrl();
  await ensureOllama(url);
  const isThere = async () => findModel(await listModels(url), model) !== undefined;
  const wasThere = await isThere();
  try {
    if (wasThere) console.error(`It has a model ${model} already; nothing is downloaded.`);
    else await get(url);
    console.error(`Checking ${model}.`);
    await provider(model, { skipPassedCheck: true });
  } catch (error) {
    if (!wasThere && await isThere().catch(() => false)) await remove(url, model);
    throw error;
  }
  await setDefaultModel(model);
  console.log(`${model} is ready, and is now your default model.`);
}

async function remove(url: URL, model: string): Promise<void> {
  await ollamaClient(url).delete({ model }).then(
    () => console.error(`Removed ${model} from Ollama again.`),
    (error) => console.error(`Could not remove ${model} from Ollama: ${messageOf(error)}.`),
  );
}

/** The name that a model from Hugging Face gets when the user gives none. */
export const nameAfter = (hubId: string): string =>
  hubId.replace(/^.*\//, "").replace(/-gguf(?=:|$)/i, "").toLowerCase();
