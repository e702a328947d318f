import process from "node:process";
import { createInterface } from "node:readline";
import { IDENTITY, rpyOf, type Transform } from "../../../arm/kinematics/transform.ts";
import { checkFingerprint } from "../../../bridge/control/controls.ts";
import type { Profile } from "../../../bridge/profile/profile.ts";
import { RobotIO } from "../../../bridge/robot_io.ts";
import { InputError, quoteAll } from "../../../intents/errors.ts";
import { LIMITS } from "../../../intents/input/limits.ts";
import { StopSignals } from "../../../system/signals.ts";
import { printable, say } from "../../../system/terminal.ts";
import { loadProfile, profilePath } from "../../robot/profiles.ts";
import { depthCameraOf, sampleCamera } from "../depth_camera.ts";
import { levelCamera, measureFromDepth } from "./from_depth.ts";
import { Guide, measureCamera, measureFixture, measureTable, type Person } from "./procedures.ts";
import { type Measured, saveMeasured } from "./profile_file.ts";

/** More than a run can wait for: the noise of these looks stays in the correction for good. */
const FRAMES = 30;

export async function calibrate(flags: { robot: string; fixture?: string; fromDepth?: true }): Promise<void> {
  const { robot, fromDepth } = flags, label = flags.fixture?.trim();
  if (label === "" || (label?.length ?? 0) > LIMITS.labelCharacters) {
    throw new InputError(`Give --fixture a label of 1 to ${LIMITS.labelCharacters} characters, such as "left bin".`);
  }
  const profile = await loadProfile(robot);
  if (fromDepth && !depthCameraOf(profile)) {
    throw new InputError("--from-depth needs a depth camera, and the profile has no perception.depth. Leave it out.");
  }
  const needed = label === undefined ? ["perception.tags", "perception.depth"] : ["table"];
  requireMeasured(profile, fromDepth ? ["perception.depth"] : ["tool_offset", "gripper", ...needed]);

  using stops = new StopSignals();
  using person = personAtKeyboard(stops.signal);
  const session = { person, signal: stops.signal };
  const measured = fromDepth
    ? await connected(profile, session, (_, io) => measureFromDepth(io, person, stops.signal))
    : await measureByTouch(profile, label, session);
  const path = profilePath(robot), former = await saveMeasured(path, measured);
  const next = fromDepth ? "Run" : "Lift the arm clear of the table, and run";
  person.tell(`Saved in ${path}; ${former} is how it was. ${next} \`afford doctor\`.`);
}

interface Session {
  readonly person: Person;
  readonly signal: AbortSignal;
}

async function connected<T>(
  profile: Profile,
  { person, signal }: Session,
  measure: (guide: Guide, io: RobotIO) => Promise<T>,
): Promise<T> {
  await using io = await RobotIO.open(profile, { signal });
  checkFingerprint(profile, io.arm.urdf);
  return await measure(new Guide(io, person, signal), io);
}

async function measureByTouch(profile: Profile, label: string | undefined, session: Session): Promise<Measured[]> {
  const { person, signal } = session, raw = corrected(profile, IDENTITY), camera = depthCameraOf(profile);
  const begin = () => {
    say("Guide the arm by hand or from its pendant: afford does not move it.");
    say("For each touch the fingers are shut, point straight down, and just meet the surface.");
  };
  if (label !== undefined || !camera) {
    return await connected(raw, session, async (guide) => {
      begin();
      if (label !== undefined) return [await measureFixture(guide, profile, label)];
      return [await measureTable(guide), await measureCamera(guide)];
    });
  }
  const { table, levelling } = await connected(raw, session, async (guide, io) => {
    // A camera that does not work is reported before any touch is asked for.
    await sampleCamera(io, camera, signal);
    begin();
    const table = await measureTable(guide);
    await person.ask("Take the arm home, out of the camera's way");
    return { table, levelling: (await levelCamera(io, table.value, person, signal)).correction };
  });
  // Objects are found by their height above the table, so the source starts anew with what is known by now.
  const levelled = { ...corrected(profile, levelling), table: table.value };
  return [table, await connected(levelled, session, (guide) => measureCamera(guide, levelling))];
}

/** An error in one of these would pass into all that is fitted, and no residual would show it. */
function requireMeasured({ unmeasured }: Profile, keys: readonly string[]): void {
  const open = keys.filter((key) => unmeasured.includes(key));
  if (open.length === 0) return;
  throw new InputError(
    `This measurement rests on ${quoteAll(open)}. Settle each first, and take it out of \`unmeasured\`.`,
  );
}

function corrected(profile: Profile, { position, rotation }: Transform): Profile {
  const correction: Profile["perception"]["correction"] = { xyz: [...position], rpy: [...rpyOf(rotation)] };
  return { ...profile, perception: { ...profile.perception, frames: FRAMES, correction } };
}

/** A pipe will do as well as a terminal, since no answer moves anything. */
function personAtKeyboard(signal: AbortSignal): Person & Disposable {
  const input = createInterface({ input: process.stdin, signal }), lines = input[Symbol.asyncIterator]();
  return {
    async ask(request) {
      say(`${request}, then press Enter.`, "bold");
      const { done } = await lines.next();
      signal.throwIfAborted();
      if (done) {
        throw new InputError("The input ended before the last touch, and nothing was saved. Run this at a terminal.");
      }
    },
    tell: (line) => console.log(printable(line)),
    [Symbol.dispose]: () => input.close(),
  };
}
