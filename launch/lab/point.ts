import { SwingApprovals } from "../../agent/approval.ts";
import type { RosRobot } from "../../bridge/robot.ts";
import { wordsOf } from "../../intents/catalogue.ts";
import { InputError, quoteAll, Stopped } from "../../intents/errors.ts";
import { topOf } from "../../intents/geometry.ts";
import { describeRefusal } from "../../intents/guard.ts";
import type { Refusal } from "../../intents/ports.ts";
import { findObject, type Scene, type SceneObject } from "../../intents/scene.ts";
import type { Swing, SwingPermit } from "../../intents/swing.ts";
import { millimetres } from "../../intents/units.ts";
import { StopSignals } from "../../system/signals.ts";
import { print, printable, say } from "../../system/terminal.ts";
import { showProgress, showSwings } from "../../telemetry/progress.ts";
import { mayMove } from "../prompt.ts";
import { connectProfile } from "../robot/profiles.ts";
import { openViewers } from "../task/viewers.ts";
import { fingertipsOf } from "./fingertips.ts";

/** A motion in words, and how to make it. `run` gives a message, a refusal or the next motion. */
interface ProposedMotion {
  readonly words: string;
  readonly swings: readonly Swing[];
  run(permit: SwingPermit): Promise<string | Refusal | ProposedMotion>;
}

/** Hovers over an object, or goes home. It is a motion like any other: checked, approved, recorded and stoppable. */
export async function point(
  name: string | undefined,
  flags: { robot: string; home?: true; yes?: true },
): Promise<void> {
  if ((name === undefined) !== (flags.home ?? false)) throw new InputError("Name an object, or give --home.");
  using stops = new StopSignals();
  await using viewers = await openViewers({}, stops);
  await using robot = await connectProfile(flags.robot, { signal: stops.signal, onTelemetry: viewers.onTelemetry });
  await viewers.attach(robot);
  // A lost recording is no stop: it only keeps the next move from beginning.
  const signal = AbortSignal.any([stops.signal, robot.halted]), { unrecorded } = viewers;

  async function carryOut({ words, swings, run }: ProposedMotion, isApproved = false): Promise<void> {
    if (!isApproved) {
      say(`Plan: ${words}.`, "bold");
      showSwings(swings);
      if (!flags.yes && !await mayMove(robot.identity, stops, AbortSignal.any([signal, unrecorded]))) {
        return decline("Declined: the motion was not approved. Approve it at a terminal, or give --yes.");
      }
    }
    unrecorded.throwIfAborted();
    const shown = new SwingApprovals(flags, showProgress());
    shown.add(swings);
    const outcome = await run(shown.permit);
    if (typeof outcome === "string") print(printable(outcome));
    else if ("rule" in outcome) decline(`Refused: ${describeRefusal(outcome)}.`);
    else await carryOut(outcome, outcome.swings.length === 0);
  }

  try {
    await carryOut(await (name === undefined ? homing(robot, signal) : hovering(robot, name, signal)));
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    const { confirmed } = await robot.stop();
    const state = confirmed ? "The arm is at rest" : "The stop is UNCONFIRMED: use the emergency stop";
    throw new Stopped(`${error.message.replace(/\.$/, "")}. ${state}.`, { cause: error });
  }
}

async function homing(robot: RosRobot, signal: AbortSignal): Promise<ProposedMotion> {
  return {
    words: "go to the home pose",
    swings: robot.swings.toHome(await robot.observe(signal)),
    run: async (permit) => await robot.goHome(signal, permit) ?? "The arm is at home.",
  };
}

async function hovering(robot: RosRobot, name: string, signal: AbortSignal): Promise<ProposedMotion> {
  async function hover(): Promise<ProposedMotion> {
    const scene = await robot.observe(signal), object = objectNamed(scene, name);
    return {
      words: `hover over ${object.id} (${object.label})`,
      swings: robot.swings.toHover(scene, object.id),
      run: async (permit) => await robot.hover(object.id, signal, permit) ?? await whatToCheck(robot, object, signal),
    };
  }
  if (!robot.blocksView()) return await hover();
  return {
    ...await homing(robot, signal),
    words: `go to the home pose, look for ${quoteAll([name])}, and hover over it`,
    async run(permit) {
      await robot.clearView(signal, permit);
      return await hover();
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
  const [, , height] = fingertipsOf(robot.arm, await robot.io.atRest(signal));
  return `The fingertips should be ${millimetres(height - topOf(object))} above the middle of ${object.id}. ` +
    "If they are more than 5 mm off, calibrate again. `afford point --home` takes the arm back.";
}

function decline(reason: string): void {
  print(printable(reason));
  Deno.exitCode = 1;
}
