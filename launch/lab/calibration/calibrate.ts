import process from "node:process";
import { createInterface } from "node:readline";
import { checkFingerprint } from "../../../bridge/control/controls.ts";
import type { Profile } from "../../../bridge/profile/profile.ts";
import { RobotIO } from "../../../bridge/robot_io.ts";
import { InputError, quoteAll } from "../../../intents/errors.ts";
import { LIMITS } from "../../../intents/input/limits.ts";
import { StopSignals } from "../../../system/signals.ts";
import { printable, say } from "../../../system/terminal.ts";
import { loadProfile, profilePath } from "../../robot/profiles.ts";
import { Guide, measureCamera, measureFixture, measureTable, type Person } from "./procedures.ts";
import { saveMeasured } from "./profile_file.ts";

/** More than a run can wait for: the noise of these looks stays in the correction for good. */
const FRAMES = 30;

export async function calibrate({ robot, fixture }: { robot: string; fixture?: string }): Promise<void> {
  const label = fixture?.trim();
  if (label === "" || (label?.length ?? 0) > LIMITS.labelCharacters) {
    throw new InputError(`Give --fixture a label of 1 to ${LIMITS.labelCharacters} characters, such as "left bin".`);
  }
  const profile = await loadProfile(robot);
  requireMeasured(profile, ["tool_offset", "gripper", label === undefined ? "perception.tags" : "table"]);

  using stops = new StopSignals();
  await using io = await RobotIO.open(withRawCamera(profile), { signal: stops.signal });
  checkFingerprint(profile, io.arm.urdf);
  using person = personAtKeyboard(stops.signal);
  const guide = new Guide(io, person, stops.signal);
  say("Guide the arm by hand or from its pendant: afford does not move it.");
  say("For each touch the fingers are shut, point straight down, and just meet the surface.");
  const measured = label === undefined
    ? [await measureTable(guide), await measureCamera(guide)]
    : [await measureFixture(guide, profile, label)];
  const path = profilePath(robot), former = await saveMeasured(path, measured);
  person.tell(`Saved in ${path}; ${former} is how it was. Lift the arm clear of the table, and run \`afford doctor\`.`);
}

/** An error in one of these would pass into all that is fitted, and no residual would show it. */
function requireMeasured({ unmeasured }: Profile, keys: readonly string[]): void {
  const open = keys.filter((key) => unmeasured.includes(key));
  if (open.length === 0) return;
  throw new InputError(
    `This measurement rests on ${quoteAll(open)}. Settle each first, and take it out of \`unmeasured\`.`,
  );
}

function withRawCamera(profile: Profile): Profile {
  const correction: Profile["perception"]["correction"] = { xyz: [0, 0, 0], rpy: [0, 0, 0] };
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
