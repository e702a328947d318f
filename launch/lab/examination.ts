import type { Profile } from "../../bridge/profile/profile.ts";
import type { RobotIO } from "../../bridge/robot_io.ts";
import { RosbridgeConnection } from "../../bridge/rosbridge/connection.ts";
import { TableRecord } from "../../bridge/state/table_record.ts";
import { Fault, ignoreFault, InputError } from "../../intents/errors.ts";
import { SceneBelief } from "../../perception/tracking/belief.ts";
import { Tracker } from "../../perception/tracking/tracker.ts";
import { say } from "../../system/terminal.ts";
import { checkpointsOf, whenEmptied } from "../robot/checkpoints.ts";
import { type CheckContext, type CheckResult, failed, resultsOf } from "./checks/check.ts";
import { CHECKS } from "./checks/mod.ts";
import { wrongTypesIn } from "./checks/parts.ts";
import { readGraph, type RosGraph } from "./graph.ts";

/** Puts a robot through every check. Nothing moves, and a sound robot takes about as long as one look. */
export async function examineRobot(io: RobotIO, signal: AbortSignal): Promise<CheckResult[]> {
  await using ros = await openLink(io.profile, signal);
  const [graph, observation] = await Promise.all([graphOf(io.profile, signal), observationOf(io, signal)]);
  const exam = { io, ros, graph, observation, signal };
  const results = Object.entries(CHECKS).map(([name, check]) => resultsOf(name, () => check(exam)));
  return (await Promise.all(results)).flat();
}

/** Says the warnings of `doctor`, and throws an `InputError` with its failures, unmeasured values among them. */
export async function refuseUnfitRobot(io: RobotIO, signal: AbortSignal): Promise<void> {
  const results = await examineRobot(io, signal);
  for (const { check, verdict, text } of results) {
    if (verdict === "warning") say(`Warning (${check}): ${text}`, "yellow");
  }
  const failures = results.filter(({ verdict }) => verdict === "failed");
  if (failures.length === 0) return;
  const lines = failures.map(({ check, text }) => `  ${check}: ${text}`);
  throw new InputError([`The robot "${io.profile.name}" fails checks of \`afford doctor\`:`, ...lines].join("\n"), {
    code: "robot_unavailable",
  });
}

/** For a robot that could not be heard, what rosapi shows to be wrong with its topics. */
export async function examineTopics(profile: Profile, signal: AbortSignal): Promise<CheckResult[]> {
  const graph = await graphOf(profile, signal).catch(ignoreFault), wrong = graph && wrongTypesIn(graph, profile);
  return wrong ? [{ check: "topics", ...failed(wrong) }] : [];
}

const openLink = (profile: Profile, signal: AbortSignal): Promise<RosbridgeConnection> =>
  RosbridgeConnection.open(profile.url, { seconds: profile.timeouts.link, signal });

/** On a socket of its own: on Humble, a service that never answers blocks the socket that called it. */
async function graphOf(profile: Profile, signal: AbortSignal): Promise<RosGraph> {
  await using ros = await openLink(profile, signal);
  return await readGraph(ros, { seconds: profile.timeouts.link, signal });
}

/** Without the usual round trip, so that a bridge that drops cancels fails only the check of that. */
async function observationOf(io: RobotIO, signal: AbortSignal): Promise<CheckContext["observation"]> {
  try {
    const state = await io.atRest(signal), belief = new SceneBelief(io.profile), tracker = new Tracker(belief);
    const record = new TableRecord(belief, {
      ...await checkpointsOf(io.profile, { writable: false }),
      whenEmptied: () => whenEmptied(io.profile),
    });
    await record.readEmptied();
    tracker.see(await io.camera.look(state.heard, signal, (frames) => tracker.framesWanted(frames)));
    record.complete({ isClear: false });
    return { state, scene: belief.scene };
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}
