import type { RosRobot } from "../../bridge/robot.ts";
import { millimetres } from "../../bridge/units.ts";
import { wordsOf } from "../../intents/catalogue.ts";
import { describeRefusal } from "../../intents/contradiction.ts";
import { InputError, Stopped } from "../../intents/errors.ts";
import { topOf } from "../../intents/geometry.ts";
import { quoteAll } from "../../intents/parse.ts";
import { findObject, type Scene, type SceneObject } from "../../intents/scene.ts";
import { connectProfile } from "../profiles.ts";
import { mayMove } from "../prompt.ts";
import { StopSignals } from "../signals.ts";
import { printable, say } from "../terminal.ts";
import { refuseUnfitRobot } from "./examination.ts";
import { fingertipsOf } from "./fingertips.ts";

export interface PointFlags {
  readonly robot: string;
  readonly home?: true;
  readonly yes?: true;
}

/** Hovers over an object, or goes home. It is a motion like any other: checked, approved and stoppable. */
export async function point(name: string | undefined, flags: PointFlags): Promise<void> {
  if ((name === undefined) !== (flags.home ?? false)) throw new InputError("Name an object, or give --home.");
  using stops = new StopSignals();
  await using robot = await connectProfile(flags.robot, { signal: stops.signal });
  const signal = AbortSignal.any([stops.signal, robot.halted]);
  try {
    await refuseUnfitRobot(robot.senses, signal);
    const object = name === undefined ? undefined : objectNamed(await robot.observe(signal), name);
    say(object ? `Plan: hover over ${object.id} (${object.label}).` : "Plan: go to the home pose.", "bold");
    if (!flags.yes && !await mayMove(robot.identity, stops, signal)) {
      return decline("Declined: the motion was not approved. Approve it at a terminal, or give --yes.");
    }
    const refusal = await (object ? robot.hover(object.id, signal) : robot.goHome(signal));
    if (refusal) return decline(`Refused: ${describeRefusal(refusal)}.`);
    console.log(object ? printable(await whatToCheck(robot, object, signal)) : "The arm is at home.");
  } catch (error) {
    if (error instanceof Stopped && !(await robot.stop()).confirmed) {
      throw new Stopped(`${error.message}. The stop is unconfirmed: the arm may still be moving.`, { cause: error });
    }
    throw error;
  }
}

/** By its id, or else by a label that only it has, in any letter case. */
export function objectNamed(scene: Scene, name: string): SceneObject {
  const isNamed = (text: string) => wordsOf(text).join(" ") === wordsOf(name).join(" ");
  const alike = scene.objects.filter(({ id, label }) => isNamed(id) || isNamed(label));
  const object = findObject(scene, name) ?? (alike.length === 1 ? alike[0] : undefined);
  if (object) return object;
  const ids = quoteAll((alike.length > 0 ? alike : scene.objects).map(({ id }) => id)) || "none";
  throw new InputError(
    `${alike.length > 0 ? "More than one" : "No"} object is called ${quoteAll([name])}. Valid ids: ${ids}`,
  );
}

async function whatToCheck(robot: RosRobot, object: SceneObject, signal: AbortSignal): Promise<string> {
  const [, , height] = fingertipsOf(robot.arm, await robot.senses.atRest(signal));
  return `The fingertips should be ${millimetres(height - topOf(object))} above the middle of ${object.id}. ` +
    "If they are more than 5 mm off, calibrate again. `afford point --home` takes the arm back.";
}

function decline(reason: string): void {
  console.log(printable(reason));
  Deno.exitCode = 1;
}
