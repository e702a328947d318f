import { ollamaVersion } from "../../agent/models/ollama/client.ts";
import { modelOn, serverOf } from "../../agent/models/ollama/connect.ts";
import { refuseUnusableModel } from "../../agent/models/ollama/probe.ts";
import type { LanguageModel } from "../../intents/ports.ts";
import { loadHomeFile, saveHomeFile } from "../../system/home.ts";

/**
 * As `connectOllama`, but a model that has passed its check on this version of Ollama is not checked again. So a run
 * that finds all its replies stored never loads the model.
 */
export async function connectModel(name: string, signal?: AbortSignal): Promise<LanguageModel> {
  const server = serverOf({ model: name }), model = await modelOn(server, signal);
  const file = `usable_models/${encodeURIComponent(model.identity.digest)}`;
  const version = await ollamaVersion(server.url, signal);
  // A record that cannot be read or written costs only another check.
  if (version !== undefined && version === await loadHomeFile(file).catch(() => undefined)) return model;
  await refuseUnusableModel(server, signal);
  await saveHomeFile(file, version).catch(() => {});
  return model;
}
