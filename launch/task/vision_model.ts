import { openModel } from "../../agent/models/providers.ts";
import { InputError } from "../../intents/errors.ts";
import type { LanguageModel } from "../../intents/ports.ts";
import { defaultVisionModel } from "../../system/home.ts";
import type { ModelFlags } from "../flags.ts";

/** The model that names a robot's objects. Undefined leaves that to the task's model, and false to nobody. */
export async function chosenVisionModel(
  { model, visionModel }: ModelFlags,
  hasPictures: boolean,
  signal: AbortSignal,
): Promise<LanguageModel | false | undefined> {
  if (visionModel === "none") return false;
  if (!hasPictures) {
    if (visionModel === undefined) return undefined;
    throw new InputError("--vision-model needs a robot that finds its objects in pictures, or --camera rgbd.", {
      code: "invalid_usage",
    });
  }
  const name = visionModel ?? (model === "none" ? undefined : defaultVisionModel());
  return name === undefined ? undefined : await openVisionModel(name, signal);
}

export async function openVisionModel(name: string, signal?: AbortSignal): Promise<LanguageModel> {
  const model = await openModel(name, { skipPassedCheck: true, signal });
  if (model.supports?.images) return model;
  throw new InputError(`${name} cannot see images. Get a model that does with \`afford ollama --vision\`.`, {
    code: "model_unavailable",
  });
}
