import type { Profile } from "../../../bridge/profile.ts";
import { simulatorProfile } from "../../../bridge/simulator_profile.ts";
import type { Simulator } from "../../../sim/simulator.ts";
import type { Trial } from "./trial.ts";

/** Seconds. Where a run is meant to end on a deadline, short ones only bring that end sooner. */
const IMPATIENT = { link: 0.6, perception: 0.6, progress: 0.6 };

/** The profile that a lab would write for a trial's simulator. */
export function profileFor(
  { hardware, occlusion }: Trial,
  simulator: Simulator,
  { guarded, impatient }: { guarded: boolean; impatient: boolean },
): Profile {
  const profile = simulatorProfile(simulator), { driver, action, jointStates } = simulator.cell.gripperNode;
  return {
    ...profile,
    hardware,
    speed: 1,
    arm: { ...profile.arm, joint_states: jointStates },
    gripper: { ...profile.gripper, interface: driver, action },
    perception: { ...profile.perception, sees_everything: !occlusion },
    rules: guarded ? profile.rules : {},
    timeouts: { ...profile.timeouts, claim: 0.05, ...impatient && IMPATIENT },
  };
}
