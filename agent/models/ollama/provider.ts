import { loadHomeFile, saveHomeFile } from "../../../system/home.ts";
import type { ModelProvider } from "../provider.ts";
import { ollamaVersion } from "./client.ts";
import { connectOllama, modelOn, serverOf } from "./connect.ts";
import { refuseUnusableModel } from "./probe.ts";

/** A passed check holds for one model on one version of Ollama. */
export const provider: ModelProvider = async (name, { host, skipPassedCheck, textOnly, signal }) => {
  if (!skipPassedCheck) return await connectOllama({ model: name, host, textOnly, signal });
  const server = serverOf({ model: name, host }), model = await modelOn(server, { textOnly, signal });
  const file = `usable_models/${encodeURIComponent(model.identity.digest)}`;
  const version = await ollamaVersion(server.url, signal);
  // A record that cannot be read or written costs only another check.
  if (version !== undefined && version === await loadHomeFile(file).catch(() => undefined)) return model;
  await refuseUnusableModel(server, signal);
  await saveHomeFile(file, version).catch(() => {});
  return model;
};
