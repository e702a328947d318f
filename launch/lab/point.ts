import type { RosRobot } from "../../bridge/robot.ts";
import { millimetres } from "../../bridge/units.ts";
import { wordsOf } from "../../intents/catalogue.ts";
import { InputError, Stopped } from "../../intents/errors.ts";
import { topOf } from "../../intents/geometry.ts";
import { describeRefusal } from "../../intents/guard.ts";
import { quoteAll } from "../../intents/parse.ts";
import type { Refusal } from "../../intents/ports.ts";
import { findObject, type Scene, type SceneObject } from "../../intents/scene.ts";
import { mayMove } from "../prompt.ts";
import { connectProfile } from "../robot/profiles.ts";
import { StopSignals } from "../signals.ts";
import { print, printable, say } from "../terminal.ts";
import { openViewers } from "../viewer/viewers.ts";
import { fingertipsOf } from "./fingertips.ts";

export interface PointFlags {
  readonly robot: string;
  readonly home?: true;
  readonly yes?: true;
}

/** A motion in words, and how to make it. That gives what to tell the user, or why it was refused. */
interface Errand {
  readonly words: string;
  run(): Promise<string | Refusal>;
}

/** Hovers over an object, or goes home. It is a motion like any other: checked, approved, recorded and stoppable. */
export async function point(name: string | undefined, flags: PointFlags): Promise<void> {
  if ((name === undefined) !== (flags.home ?? false)) throw new InputError("Name an object, or give --home.");
  using stops = new StopSignals();
  await using viewers = await openViewers({ flags: {}, interactive: false, moves: true, stop: (by) => stops.stop(by) });
  await using robot = await connectProfile(flags.robot, { signal: stops.signal, onTelemetry: viewers.onTelemetry });
  await viewers.attach(robot);
  // A lost recording is no stop: it only keeps the next move from beginning.
  const signal = AbortSignal.any([stops.signal, robot.halted]), { unrecorded } = viewers;
  try {
    const errand = name === undefined ? homing(robot, signal) : await hovering(robot, name, signal, unrecorded);
    say(`Plan: ${errand.words}.`, "bold");
    if (!flags.yes && !await mayMove(robot.identity, stops, AbortSignal.any([signal, unrecorded]))) {
      return decline("Declined: the motion was not approved. Approve it at a terminal, or give --yes.");
    }
    unrecorded.throwIfAborted();
    const outcome = await errand.run();
    if (typeof outcome === "string") print(printable(outcome));
    else decline(`Refused: ${describeRefusal(outcome)}.`);
  } catch (error) {
    if (error instanceof Stopped && !(await robot.stop()).confirmed) {
      throw new Stopped(`${error.message}. The stop is UNCONFIRMED: use the emergency stop.`, { cause: error });
    }
    throw error;
  }
}

function homing(robot: RosRobot, signal: AbortSignal): Errand {
  return { words: "go to the home pose", run: async () => await robot.goHome(signal) ?? "The arm is at home." };
}

async function hovering(robot: RosRobot, name: string, signal: AbortSignal, unrecorded: AbortSignal): Promise<Errand> {
  const find = async () => objectNamed(await robot.observe(signal), name);
  const hover = async (object: SceneObject) =>
    await robot.hover(object.id, signal) ?? await whatToCheck(robot, object, signal);
  if (!robot.blocksView()) {
    const object = await find();
    return { words: `hover over ${object.id} (${object.label})`, run: () => hover(object) };
  }
  return {
    words: `go to the home pose, look for ${quoteAll([name])}, and hover over it`,
    async run() {
      await robot.clearView(signal);
      const object = await find();
      unrecorded.throwIfAborted();
      return await hover(object);
    },
  };
}

/** By its id, or else by a label that only it has, in any letter case. */
function objectNamed(scene: Scene, name: string): SceneObject {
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
  print(printable(reason));
  Deno.exitCode = 1;
}
