/** What `look` and `name` do for a robot that finds its objects in pictures. */
import { ModelClient } from "../../agent/models/client.ts";
import { openModel } from "../../agent/models/providers.ts";
import { Naming } from "../../agent/naming/naming.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import type { LanguageModel, Robot } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { defaultModel } from "../../system/home.ts";
import { say } from "../../system/terminal.ts";
import { showProgress } from "../../telemetry/progress.ts";
import type { ModelFlags } from "../flags.ts";
import { namesOf } from "../robot/names.ts";
import { showPicture } from "../task/pictures.ts";
import { chosenVisionModel } from "../task/vision_model.ts";

export async function namingOf(robot: Robot, flags: ModelFlags, signal: AbortSignal): Promise<Naming> {
  const model = await chosenVisionModel(flags, true, signal) ?? await taskModel(flags, signal);
  const vision = model && model.supports?.images ? new ModelClient(model, { emit: showProgress() }) : undefined;
  return new Naming({ robot, vision, store: namesOf(robot.identity) });
}

/** A look needs no model, so it does without a default one that is not there. */
async function taskModel({ model }: ModelFlags, signal: AbortSignal): Promise<LanguageModel | undefined> {
  if (model === "none") return undefined;
  return await openModel(model ?? defaultModel(), { skipPassedCheck: true, signal }).catch((error) => {
    if (model !== undefined || !(error instanceof InputError)) throw error;
    return undefined;
  });
}

/** Saves the picture of a look, and says what its names leave open. Gives the picture's path. */
export async function showLook(robot: Robot, naming: Naming, scene: Scene, file?: string): Promise<string | undefined> {
  for (const object of scene.objects.filter((it) => naming.lookAlikesOf(it).length > 0)) {
    const names = quoteAll(naming.lookAlikesOf(object));
    say(`${quoteAll([object.id])} may be what was named ${names}, so rules for that hold for it too.`, "yellow");
  }
  if (naming.objection) say(`Nothing will move yet: ${naming.objection}.`, "yellow");
  const picture = naming.pictureOf();
  return picture && await showPicture(picture, scene, robot.identity, file);
}
