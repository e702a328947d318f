import assert from "node:assert/strict";
import type { Profile } from "../../bridge/profile/profile.ts";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { profileWith } from "../../bridge/profile/test_profile.ts";
import { type ConnectOptions, connectRobot } from "../../bridge/robot.ts";
import { distance, topOf } from "../../intents/geometry.ts";
import type { Option } from "../../intents/option.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import { type Simulator, type SimulatorOptions, startSimulator } from "../../sim/simulator.ts";
import { objectAt, sceneOf } from "../../sim/test_client.ts";
import { Wire } from "./wire.ts";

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

/** Changes a profile so that objects which are not reported may be hidden, and not gone. */
export const withRealCamera = { perception: profileWith({ perception: { steady_ids: true, frames: 1 } }).perception };

export const strayTouches = (sim: Simulator) => sim.touches().filter(({ grasped }) => !grasped);

export async function stackRedOnBlue(robot, signal = never) {
  const scene = await robot.observe(never);
  return await robot.execute(onto(scene, RED, BLUE), scene, signal);
}

export function assertStacked(sim: Simulator) {
  const truth = sim.truth(), red = objectOf(truth, RED);
  assert.deepEqual(red.supports, [BLUE]);
  assert.ok(distance(red.pose.position, onto(truth, RED, BLUE).pose.position) < 0.003);
}

/** A text that is kept as a stop or a note would be, across connections. */
export function kept() {
  let text: string | undefined;
  const write = (next: string | undefined) => void (text = next);
  return { read: () => text, set: write, write };
}

/** The simulator taken for hardware, behind a wire, with a store for stops. `open` connects to it, anew each time. */
export async function bench({ simulator = {}, timeouts = {}, profile: changes = {} } = {}) {
  const opened = new AsyncDisposableStack();
  const sim = opened.use(await simulate(simulator)), wire = opened.use(await Wire.to(sim.url));
  const profile = { ...asHardware(sim, timeouts), url: wire.url, ...changes };
  const store = kept(), handCheckpoint = kept(), tableCheckpoint = kept();
  const open = async (options = {}) =>
    opened.use(await connect(profile, { store, handCheckpoint, tableCheckpoint, ...options }));
  return { sim, wire, profile, store, handCheckpoint, open, [Symbol.asyncDispose]: () => opened.disposeAsync() };
}

/** In lock step, time passes only while some goal is active. */
export async function assertNothingMoves(sim: Simulator) {
  await new Promise((resolve) => setTimeout(resolve, 20));
  const before = sim.time;
  await new Promise((resolve) => setTimeout(resolve, 30));
  assert.equal(sim.time, before);
}

/** Resolves after some simulated seconds. */
export function after(sim: Simulator, seconds: number): Promise<void> {
  const end = sim.time + seconds;
  return new Promise((resolve) => sim.when(() => sim.time > end, resolve));
}
