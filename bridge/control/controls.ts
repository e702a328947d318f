import type { Trajectory } from "../../arm/motion/trajectory.ts";
import type { Urdf } from "../../arm/urdf/urdf.ts";
import { type Fault, InputError, Stopped } from "../../intents/errors.ts";
import { quoteAll } from "../../intents/input/parse.ts";
import { Hand } from "../grippers/client.ts";
import { fingerprintOf } from "../profile/arm_spec.ts";
import { checkLinkShapes } from "../profile/link_shapes.ts";
import type { Profile } from "../profile/profile.ts";
import type { Senses } from "../robot_io.ts";
import { awaitServer } from "../rosbridge/action_server.ts";
import { Link } from "../rosbridge/connection.ts";
import { Canceller } from "../safety/canceller.ts";
import { Claim } from "../safety/lease.ts";
import { Presence } from "../safety/peers.ts";
import { Brake, type StopStore } from "../safety/stop_latch.ts";
import type { Observer } from "../state/estimator.ts";
import { Mover } from "./motion_executor.ts";
import { Handler } from "./pick_place_executor.ts";
import { Motion, positionedJointsOf } from "./trajectory_client.ts";

export interface DriverOptions {
  readonly signal: AbortSignal;
  readonly store?: StopStore | undefined;
  readonly onLeg: (trajectory: Trajectory) => void;
}

/** The means to move an arm, and to stop it. */
export interface Driver {
  readonly brake: Brake;
  readonly mover: Mover;
  readonly handler: Handler;
  close(): Promise<void>;
}

/** How long a driver that was stopped from outside stays to answer `afford stop`, in seconds. */
const LINGER_SECONDS = 2;

/** Refuses a profile that is not fit to move by, an arm that is moving, and an arm that another afford drives. */
export async function takeArm(senses: Senses, observer: Observer, options: DriverOptions): Promise<Driver> {
  const { profile, arm } = senses, { signal, store, onLeg } = options;
  checkMeasured(profile);
  checkFingerprint(profile, arm.urdf);
  checkLinkShapes(profile, arm);
  // On Humble a goal blocks its socket, so cancels, notices and the gripper each have their own.
  const links = await Link.openSeveral(3, profile.url, { seconds: profile.timeouts.link, signal });
  const [cancelLink, presenceLink, gripperLink] = links as [Link, Link, Link];
  const canceller = new Canceller(cancelLink, profile, arm.jointNames);
  const brake = new Brake(canceller, { hardware: profile.hardware, seconds: profile.timeouts.link, store });
  const hand = new Hand(gripperLink, senses, brake);
  const presence = new Presence(presenceLink, profile.arm.action), claim = new Claim(presence, brake);

  const watching = new AbortController();
  for (const { lost } of [senses.link, cancelLink, presenceLink]) {
    lost.addEventListener("abort", () => onLinkLost(brake, lost.reason), { signal: watching.signal });
  }
  const close = async () => {
    watching.abort();
    if (brake.hasOpenGoals && !brake.halted.aborted) await brake.stop(new Stopped("Closed while the arm was moving"));
    await claim.release({ seconds: LINGER_SECONDS });
    await Promise.all([brake.close(), hand.disconnect(), presenceLink.close()]);
  };

  try {
    // Nobody else knows of a simulator that this process started.
    if (profile.identity === undefined) await claim.contest({ seconds: profile.timeouts.claim, signal });
    presence.tell("driving");
    await requireActionServer(senses, signal);
    if (senses.armNow()?.atRest === false) await refuseIfMoving(senses, signal);
    const positioned = await positionedJointsOf(senses, signal);
    const motion = new Motion(senses, brake, (await senses.atRest(signal)).joints, positioned);
    const mover = new Mover({ senses, observer, motion, hand, onLeg });
    return { brake, mover, handler: new Handler({ senses, observer, mover, hand }), close };
  } catch (error) {
    await close();
    throw error;
  }
}

export function checkMeasured({ name, unmeasured }: Profile): void {
  if (unmeasured.length === 0) return;
  throw new InputError(
    `The profile "${name}" has values that are not measured yet: ${quoteAll(unmeasured)}. ` +
      "Measure each, and then take it out of the list `unmeasured`.",
  );
}

export function checkFingerprint({ name, url, hardware, urdf_fingerprint: expected }: Profile, urdf: Urdf): void {
  const actual = fingerprintOf(urdf);
  if (expected === actual || (expected === undefined && !hardware)) return;
  const cause = expected === undefined ? "does not say which URDF it is for" : "was made for another URDF";
  throw new InputError(
    `The profile "${name}" ${cause}. If it does describe the robot at ${url}, set \`urdf_fingerprint: ${actual}\` in it.`,
  );
}

/** No goal may be sent that could not be cancelled or stopped from elsewhere, so losing any socket ends the run. */
function onLinkLost(brake: Brake, fault: Fault): void {
  // What `fail` throws is also the reason of `brake.halted`, which is how the run learns of it.
  if (brake.hasOpenGoals) brake.fail(fault).catch(() => {});
  else brake.halt(fault);
}

async function requireActionServer({ link, profile: { arm, timeouts } }: Senses, signal: AbortSignal): Promise<void> {
  if (await awaitServer(link, arm.action, timeouts, signal)) return;
  throw new InputError(`Nothing serves ${arm.action}. Check that the controller runs, and arm.action in the profile.`);
}

/** Positions take a moment to show that an arm is at rest. */
async function refuseIfMoving(senses: Senses, signal: AbortSignal): Promise<void> {
  if (await senses.link.until(() => senses.armNow()?.atRest, { seconds: 1, signal })) return;
  throw senses.unrest("arm_busy");
}
