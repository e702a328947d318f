import process from "node:process";
import { styleText } from "node:util";
import { openModel } from "../../agent/models/providers.ts";
import { withSkills } from "../../bridge/profile/profile.ts";
import { RobotIO } from "../../bridge/robot_io.ts";
import { refusalToStart } from "../../bridge/safety/stop_latch.ts";
import { messageOf } from "../../intents/errors.ts";
import type { SkillsFile } from "../../intents/input/skills_file.ts";
import { StorageFault, storageFault } from "../../system/file_errors.ts";
import { defaultModel, homePath, inTime, saveHomeFile } from "../../system/home.ts";
import { StopSignals } from "../../system/signals.ts";
import { printable, say, toJson } from "../../system/terminal.ts";
import { openStore } from "../experience/stored.ts";
import { DRIVERS_FOLDER } from "../robot/driver_files.ts";
import { loadProfile } from "../robot/profiles.ts";
import { loadSkills } from "../robot/skills.ts";
import { storedStop } from "../robot/stored_stop.ts";
import { type CheckResult, failed, type Finding, ok, resultsOf, warning } from "./checks/check.ts";
import { examineRobot, examineTopics } from "./examination.ts";
import { examineModel, KNOWN_ANSWERS } from "./model_fitness.ts";

const MARKS = { ok: ["ok", "green"], warning: ["warning", "yellow"], failed: ["FAILED", "red"] } as const;

interface DoctorFlags {
  readonly robot?: string;
  readonly skills?: string;
  readonly model?: string;
  readonly json?: true;
}

/** Prints what each check found, as it comes. The exit code is 1 if any failed. */
export async function doctor({ robot, model, json, ...flags }: DoctorFlags): Promise<void> {
  const skills = await loadSkills(flags.skills);
  using stops = new StopSignals();
  const results: CheckResult[] = [];
  const report = (more: readonly CheckResult[]) => {
    results.push(...more);
    if (!json) more.forEach(show);
  };

  if (robot === undefined) say("No robot is checked without --robot PROFILE.", "dim");
  else report(await checkRobot(robot, skills, stops.signal));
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
  const marked = styleText(colour, mark.padEnd(7), { stream: process.stdout });
  console.log(`${marked}  ${check.padEnd(14)}  ${printable(text)}`);
}

async function checkRobot(name: string, skills: SkillsFile, signal: AbortSignal): Promise<CheckResult[]> {
  const profile = withSkills(await loadProfile(name), skills), rest: CheckResult[] = [];
  const link = await resultsOf("link", async () => {
    await using io = await RobotIO.open(profile, { signal });
    rest.push(...await examineRobot(io, signal));
    return ok(`${profile.url} gives the URDF, and the states of ${io.arm.jointNames.length} joints and the gripper.`);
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

/** Those that a run writes in, besides the store's. */
const FOLDERS = [".", DRIVERS_FOLDER, "holding", "tables", "recordings"];

/** Writes in each folder, reads the whole store, and tries a write to it. */
async function checkStorage(signal: AbortSignal): Promise<Finding> {
  for (const folder of FOLDERS) await tryFolder(folder);
  await using store = openStore(signal);
  await store.checkIntegrity();
  return await store.requireWritable()
    ? ok(`${homePath()} can be written, and its store is sound.`)
    : warning(`Another program is writing to ${store.path}. New outcomes wait beside it until that program has done.`);
}

async function tryFolder(folder: string): Promise<void> {
  const path = homePath(folder), probe = `${folder}/doctor.${Deno.pid}`;
  try {
    if (folder !== ".") await inTime(Deno.lstat(path));
    // Not empty, since an empty file fits on a full disk.
    await saveHomeFile(probe, " ".repeat(8192));
    await saveHomeFile(probe, undefined);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return;
    throw error instanceof StorageFault ? new StorageFault({ ...error.problem, path }) : storageFault(path, error);
  }
}
