import type { Profile } from "../../bridge/profile/profile.ts";
import type { Senses } from "../../bridge/robot_io.ts";
import { Link } from "../../bridge/rosbridge/connection.ts";
import { TableRecord } from "../../bridge/state/table_record.ts";
import { Fault, InputError } from "../../intents/errors.ts";
import { Tracker } from "../../perception/tracking/tracker.ts";
import { say } from "../../system/terminal.ts";
import { notesOf, whenEmptied } from "../robot/notes.ts";
import { type Exam, failed, type Result, resultsOf } from "./checks/check.ts";
import { CHECKS } from "./checks/mod.ts";
import { wrongTypesIn } from "./checks/parts.ts";
import { type Graph, readGraph } from "./graph.ts";

/** Puts a robot through every check. Nothing moves, and a sound robot takes about as long as one look. */
export async function examineRobot(senses: Senses, signal: AbortSignal): Promise<Result[]> {
  const link = await openLink(senses.profile, signal);
  try {
    const [graph, view] = await Promise.all([graphOf(senses.profile, signal), viewOf(senses, signal)]);
    const exam = { senses, link, graph, view, signal };
    return (await Promise.all(CHECKS.map(({ name, examine }) => resultsOf(name, () => examine(exam))))).flat();
  } finally {
    await link.close();
  }
}

/** Says the warnings of `doctor`, and throws an `InputError` with its failures, unmeasured values among them. */
export async function refuseUnfitRobot(senses: Senses, signal: AbortSignal): Promise<void> {
  const results = await examineRobot(senses, signal);
  for (const { check, verdict, text } of results) {
    if (verdict === "warning") say(`Warning (${check}): ${text}`, "yellow");
  }
  const failures = results.filter(({ verdict }) => verdict === "failed");
  if (failures.length === 0) return;
  const lines = failures.map(({ check, text }) => `  ${check}: ${text}`);
  throw new InputError([`The robot "${senses.profile.name}" fails checks of \`afford doctor\`:`, ...lines].join("\n"));
}

/** For a robot that could not be heard, what rosapi shows to be wrong with its topics. */
export async function examineTopics(profile: Profile, signal: AbortSignal): Promise<Result[]> {
  try {
    const wrong = wrongTypesIn(await graphOf(profile, signal), profile);
    return wrong ? [{ check: "topics", ...failed(wrong) }] : [];
  } catch (error) {
    if (error instanceof Fault) return [];
    throw error;
  }
}

const openLink = (profile: Profile, signal: AbortSignal): Promise<Link> =>
  Link.open(profile.url, { seconds: profile.timeouts.link, signal });

/** On a socket of its own: on Humble, a service that never answers blocks the socket that called it. */
async function graphOf(profile: Profile, signal: AbortSignal): Promise<Graph> {
  const link = await openLink(profile, signal);
  try {
    return await readGraph(link, { seconds: profile.timeouts.link, signal });
  } finally {
    await link.close();
  }
}

/** Without the usual round trip, so that a bridge that drops cancels fails only the check of that. */
async function viewOf(senses: Senses, signal: AbortSignal): Promise<Exam["view"]> {
  try {
    const state = await senses.atRest(signal), tracker = new Tracker(senses.profile);
    const record = new TableRecord(tracker, {
      ...await notesOf(senses.profile, { writable: false }),
      whenEmptied: () => whenEmptied(senses.profile),
    });
    await record.readEmptied();
    tracker.see(await senses.camera.look(state.heard, signal, (views) => tracker.framesWanted(views)));
    record.complete({ isClear: false });
    return { state, scene: tracker.scene };
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}
