import type { Profile } from "../../bridge/profile.ts";
import { type ConnectOptions, connectRobot } from "../../bridge/robot.ts";
import { simulatorProfile } from "../../bridge/simulator_profile.ts";
import { topOf } from "../../intents/geometry.ts";
import type { Option } from "../../intents/option.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import { type Simulator, type SimulatorOptions, startSimulator } from "../../sim/simulator.ts";
import { objectAt, sceneOf } from "../../sim/test_client.ts";

export const never = new AbortController().signal;
export const RED = "red block", BLUE = "blue block";

export const twoBlocks = (): Scene => sceneOf(objectAt(RED, [0.45, 0.15], 0.3), objectAt(BLUE, [0.5, -0.15], -0.5));

export function onto(scene: Scene, id: string, support: string): Option {
  const base = objectOf(scene, support), { position: [x, y], yaw } = base.pose;
  const z = topOf(base) + objectOf(scene, id).size[2] / 2;
  return { object: id, pose: { position: [x, y, z], yaw }, supports: [support] };
}

export const simulate = (options: Partial<SimulatorOptions> = {}): Promise<Simulator> =>
  startSimulator({ scene: twoBlocks(), ...options });

export const connect = (profile: Profile, options: Partial<ConnectOptions> = {}) =>
  connectRobot(profile, { signal: never, ...options });

/** A profile that takes the simulator for a real arm. Tests of a deadline shorten that one deadline. */
export function asHardware(sim: Simulator, timeouts: Partial<Profile["timeouts"]> = {}): Profile {
  const profile = simulatorProfile({ url: sim.url, arm: sim.arm });
  return { ...profile, hardware: true, speed: 1, timeouts: { ...profile.timeouts, claim: 0.02, ...timeouts } };
}
