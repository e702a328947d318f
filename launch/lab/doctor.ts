import process from "node:process";
import { styleText } from "node:util";
import { openModel } from "../../agent/models/providers.ts";
import { RobotIO } from "../../bridge/robot_io.ts";
import { refusalToStart } from "../../bridge/safety/stop_latch.ts";
import { messageOf } from "../../intents/errors.ts";
import { defaultModel } from "../../system/home.ts";
import { StopSignals } from "../../system/signals.ts";
import { printable, say, toJson } from "../../system/terminal.ts";
import { loadProfile } from "../robot/profiles.ts";
import { storedStop } from "../robot/stored_stop.ts";
import { type CheckResult, failed, type Finding, ok, resultsOf } from "./checks/check.ts";
import { checkStorage } from "./checks/storage.ts";
import { examineRobot, examineTopics } from "./examination.ts";
import { examineModel, KNOWN_ANSWERS } from "./model_fitness.ts";

export interface DoctorFlags {
  readonly robot?: string;
  readonly model?: string;
  readonly json?: true;
}

const MARKS = { ok: ["ok", "green"], warning: ["warning", "yellow"], failed: ["FAILED", "red"] } as const;

/** Prints what each check found, as it comes. The exit code is 1 if any failed. */
export async function doctor({ robot, model, json }: DoctorFlags): Promise<void> {
  using stops = new StopSignals();
  const results: CheckResult[] = [];
  const report = (more: readonly CheckResult[]) => {
    results.push(...more);
    if (!json) more.forEach(show);
  };

  if (robot === undefined) say("No robot is checked without --robot PROFILE.", "dim");
  else report(await checkRobot(robot, stops.signal));
  report(await resultsOf("stored data", () => checkStorage(stops.signal)));
  report(await resultsOf("stop", checkStop));
  if (model !== "none") report(await resultsOf("model", () => checkModel(model, stops.signal)));

  const failures = results.filter(({ verdict }) => verdict === "failed").length;
  Deno.exitCode = failures === 0 ? 0 : 1;
  if (json) console.log(toJson({ fit: failures === 0, checks: results }));
  else console.log(failures === 0 ? "\nNo check failed." : `\n${failures} of ${results.length} checks failed.`);
}

function show({ check, verdict, text }: CheckResult): void {
  const [mark, colour] = MARKS[verdict];
  console.log(
    `${styleText(colour, mark.padEnd(7), { stream: process.stdout })}  ${check.padEnd(14)}  ${printable(text)}`,
  );
}

async function checkRobot(name: string, signal: AbortSignal): Promise<CheckResult[]> {
  const profile = await loadProfile(name), rest: CheckResult[] = [];
  const link = await resultsOf("link", async () => {
    await using io = await RobotIO.open(profile, { signal });
    rest.push(...await examineRobot(io, signal));
    return ok(
      `${profile.url} gives the URDF, and the states of ${io.arm.jointNames.length} joints and the gripper.`,
    );
  });
  return [...link, ...rest.length > 0 ? rest : await examineTopics(profile, signal)];
}

async function checkStop(): Promise<Finding> {
  const reason = await storedStop.read();
  return reason === undefined ? ok("It is not set.") : failed(messageOf(refusalToStart(reason)));
}

async function checkModel(given: string | undefined, signal: AbortSignal): Promise<Finding> {
  const model = await openModel(given ?? defaultModel(), { signal });
  say(
    `Asking ${model.identity.name} ${KNOWN_ANSWERS.length} questions. On a CPU that can take a minute or two.`,
    "dim",
  );
  return await examineModel(model, signal);
}
