import type { StopTarget } from "../../bridge/safety/canceller.ts";
import { type RemoteStop, stopRemotely } from "../../bridge/safety/remote_stop.ts";
import { ignoreFault } from "../../intents/errors.ts";
import { print, printable } from "../../system/terminal.ts";
import type { DrivenRobot } from "./drivers.ts";

type Target = StopTarget & Pick<DrivenRobot, "name">;

/** Stops the robots that are driven from this machine, and that of a profile. Says whether all are confirmed. */
export async function stopRobots(driven: Promise<readonly DrivenRobot[]>, profile?: string): Promise<boolean> {
  // A profile that cannot be read must not keep the others from being stopped.
  const local = driven.then((robots) => Promise.all(robots.map(stopDriven)));
  try {
    const named = profile === undefined || await stopProfile(profile, driven);
    return (await local).every(Boolean) && named;
  } finally {
    await local;
  }
}

async function stopProfile(nameOrPath: string, driven: Promise<readonly DrivenRobot[]>): Promise<boolean> {
  const { loadProfile } = await import("./profiles.ts");
  const profile = await loadProfile(nameOrPath);
  // A list that has not been read by now is not waited for. At worst the arm is stopped twice.
  const listed = await Promise.race<readonly DrivenRobot[]>([driven, []]);
  const isDriven = listed.some(({ url, arm }) => url === profile.url && arm.action === profile.arm.action);
  return isDriven || report(profile, await stopRemotely(profile).catch(ignoreFault));
}

/** A killed driver's goal runs on, so its arm is stopped too. Its simulator has died with it. */
async function stopDriven(robot: DrivenRobot): Promise<boolean> {
  const outcome = await stopRemotely(robot).catch(ignoreFault);
  if (await robot.isStillDriven()) return report(robot, outcome);
  if (outcome?.confirmed || !robot.hardware) await robot.forget();
  return (!outcome && !robot.hardware) || report(robot, outcome);
}

function report({ name, url }: Target, outcome: RemoteStop | undefined): boolean {
  const verdict = outcome?.confirmed ? "stopped, and at rest" : "the stop is UNCONFIRMED: use the emergency stop";
  print(printable(`${name} at ${url}: ${verdict}.`));
  for (const line of detailsOf(outcome)) print(printable(`  ${line}`));
  return outcome?.confirmed ?? false;
}

function detailsOf(outcome: RemoteStop | undefined): string[] {
  if (!outcome) return ["rosbridge could not be reached."];
  const { controllerAnswered, driver } = outcome;
  return [
    controllerAnswered ? "The controller acknowledged the cancel." : "The controller did not answer the cancel.",
    driver
      ? `The driver, ${driver.who}, ${driver.acknowledged ? "acknowledged" : "did not acknowledge"} the stop.`
      : "No afford answered as its driver.",
  ];
}
