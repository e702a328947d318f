import type { Urdf } from "../../arm/urdf/urdf.ts";
import { Fault, InputError, quoteAll, Stopped } from "../../intents/errors.ts";
import { GripperClient } from "../grippers/client.ts";
import { fingerprintOf } from "../profile/arm_spec.ts";
import { checkLinkShapes } from "../profile/link_shapes.ts";
import type { Profile } from "../profile/profile.ts";
import type { RobotIO } from "../robot_io.ts";
import { awaitServer } from "../rosbridge/action_server.ts";
import { RosbridgeConnection } from "../rosbridge/connection.ts";
import { Canceller } from "../safety/canceller.ts";
import { Lease } from "../safety/lease.ts";
import { Peers } from "../safety/peers.ts";
import { StopLatch, type StopStore } from "../safety/stop_latch.ts";
import { SkillClient, type SkillClientParts } from "../skills/client.ts";
import { faultOfSkillServers } from "../skills/servers.ts";
import type { StateEstimator } from "../state/estimator.ts";
import { MotionExecutor, type MotionExecutorParts } from "./motion_executor.ts";
import type { ExecutorParts } from "./stages/execution.ts";
import { positionedJointsOf, TrajectoryClient } from "./trajectory_client.ts";

type ControlOptions =
  & { signal: AbortSignal; store: StopStore | undefined }
  & Pick<MotionExecutorParts, "onLeg">
  & Pick<SkillClientParts, "onFeedback">;

/** The means to move an arm, and to stop it. */
export interface ArmControls extends ExecutorParts {
  readonly latch: StopLatch;
  readonly skills: SkillClient;
  close(): Promise<void>;
}

/** Refuses a profile that is not fit to move by, an arm that is moving, and an arm that another afford drives. */
export async function takeArm(io: RobotIO, estimator: StateEstimator, options: ControlOptions): Promise<ArmControls> {
  const { profile, arm } = io, { action } = profile.arm, { signal, store, onLeg, onFeedback } = options;
  checkMeasured(profile);
  checkFingerprint(profile, arm.urdf);
  checkLinkShapes(profile, arm);
  // On Humble a goal blocks its socket, so cancels, notices and the gripper each have their own.
  const links = await RosbridgeConnection.openSeveral(3, profile.url, { seconds: profile.timeouts.link, signal });
  const [cancelRos, peerRos, gripperRos] = links as [RosbridgeConnection, RosbridgeConnection, RosbridgeConnection];
  const canceller = new Canceller(cancelRos, { ...profile, skills: [] }, arm.jointNames);
  const latch = new StopLatch(canceller, { hardware: profile.hardware, seconds: profile.timeouts.link, store });
  const hand = new GripperClient(gripperRos, io, latch);
  const peers = new Peers(peerRos, action), lease = new Lease(peers, latch);

  const watching = new AbortController();
  for (const { lost } of [io.ros, cancelRos, peerRos]) {
    lost.addEventListener("abort", () => onLinkLost(latch, lost.reason), { signal: watching.signal });
  }
  const close = async () => {
    watching.abort();
    // No goal may leave once nothing could cancel it, and a cancel that is under way must have its time.
    if (latch.hasOpenGoals && !latch.halted.aborted) await latch.stop(new Stopped("Closed while the arm was moving"));
    else await latch.halt(new Fault("link_lost", "The robot was closed", { cure: "Connect to it again." }));
    await lease.release();
    await Promise.all([latch.close(), hand.disconnect(), peerRos.close()]);
  };

  try {
    // Nobody else knows of a simulator that this process started.
    if (profile.identity === undefined) await lease.contest({ seconds: profile.timeouts.claim, signal });
    peers.tell("driving");
    if (!await awaitServer(io.ros, action, profile.timeouts, signal)) {
      throw new InputError(`Nothing serves ${action}. Check that the controller runs, and arm.action in the profile.`, {
        code: "robot_unavailable",
      });
    }
    const skillFault = await faultOfSkillServers(io.ros, profile, signal);
    if (skillFault) throw new InputError(skillFault);
    // Positions take a moment to show that an arm is at rest.
    const comesToRest = () => io.ros.until(() => io.armNow()?.atRest, { seconds: 1, signal });
    if (io.armNow()?.atRest === false && !await comesToRest()) throw io.unrest("arm_busy");
    const positioned = await positionedJointsOf(io, signal);
    const client = new TrajectoryClient(io, latch, (await io.atRest(signal)).joints, positioned);
    const motions = new MotionExecutor({ io, estimator, client, hand, onLeg });
    const skills = new SkillClient({ io, estimator, motions, latch, onFeedback });
    return { io, estimator, motions, hand, skills, lostSight: new Set(), latch, close };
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
function onLinkLost(latch: StopLatch, fault: Fault): void {
  // What `fail` throws is also the reason of `latch.halted`, which is how the run learns of it.
  if (latch.hasOpenGoals) latch.fail(fault).catch(() => {});
  else latch.halt(fault);
}
