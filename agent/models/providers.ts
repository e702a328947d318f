import type { LanguageModel } from "../../intents/ports.ts";
import type { ModelOptions, ModelProvider } from "./provider.ts";

/** By the prefix of a model's name. The first that fits is loaded, so Ollama, which needs none, stays last. */
const PROVIDERS: Readonly<Record<string, () => Promise<{ readonly provider: ModelProvider }>>> = {
  "openai:": () => import("./openai/provider.ts"),
  "": () => import("./ollama/provider.ts"),
};

/** The model of this name. Without a provider's prefix, as in `qwen3:4b-instruct`, the name is one of Ollama's. */
export async function openModel(name: string, options: ModelOptions = {}): Promise<LanguageModel> {
  const [prefix, load] = Object.entries(PROVIDERS).find(([prefix]) => name.startsWith(prefix))!;
  const model = await (await load()).provider(name.slice(prefix.length), options);
  // Results and worker threads name a model by its identity, so that keeps the prefix.
  return { ...model, identity: { ...model.identity, name }, complete: model.complete.bind(model) };
}
