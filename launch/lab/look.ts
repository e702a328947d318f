import { lookUp } from "../../intents/catalogue.ts";
import { InputError } from "../../intents/errors.ts";
import { quoteAll } from "../../intents/input/parse.ts";
import { coordinates, millimetres } from "../../intents/units.ts";
import { isFormKnown } from "../../perception/objects.ts";
import { writeNewFile } from "../../system/files.ts";
import { StopSignals } from "../../system/signals.ts";
import { say, toJson, warnOfBlockedView } from "../../system/terminal.ts";
import { connectProfile } from "../robot/profiles.ts";
import { fingertipsOf } from "./fingertips.ts";
import { describeScene, sceneFileText } from "./scene_text.ts";

export interface LookFlags {
  readonly robot: string;
  readonly save?: string;
  readonly json?: true;
}

/** Prints the scene as `run` would see it, and where the fingertips are. */
export async function look({ robot: name, save, json }: LookFlags): Promise<void> {
  using stops = new StopSignals();
  const { signal } = stops;
  await using robot = await connectProfile(name, { signal, watchOnly: true });
  const scene = await robot.observe(signal), state = await robot.io.atRest(signal);
  const fingertips = fingertipsOf(robot.arm, state), { profile } = robot.io, { unmeasured, base } = profile;
  if (save !== undefined) {
    if (scene.objects.length === 0) throw new InputError("No object is seen, so there is no scene to save.");
    writeNewFile(save, sceneFileText(scene, (object) => isFormKnown(profile, object)));
    const guessed = scene.objects.filter((it) => !isFormKnown(profile, it) && lookUp(it.label)?.form === "container");
    if (guessed.length > 0) {
      say(
        `The profile states no form for ${
          quoteAll(guessed.map(({ id }) => id))
        }, so the robot takes each for solid. Check the forms in ${save}.`,
        "yellow",
      );
    }
  }
  warnOfBlockedView(robot);
  if (unmeasured.length > 0) say(`This rests on values that are not measured yet: ${unmeasured.join(", ")}.`, "yellow");

  if (json) {
    const objects = scene.objects.map(({ id, label, pose, size, form, supports, sighting }) => ({
      id,
      label,
      ...pose,
      size,
      form,
      supports,
      sighting,
    }));
    return console.log(toJson({ objects, table: scene.table, fingertips, width: state.width }));
  }
  say(`In metres, in the frame of ${base}. The table's surface is at z = ${scene.table.height}.`, "dim");
  console.log(describeScene(scene).join("\n"));
  console.log(`\nThe fingertips are at ${coordinates(fingertips)}, ${millimetres(state.width)} apart.`);
}
