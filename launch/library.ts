import { Agent } from "../agent/agent.ts";
import type { Result } from "../agent/events.ts";
import type { AgentOptions, Memory } from "../agent/options.ts";
import type { GoalSpec } from "../intents/goals/spec.ts";
import { parse, sourceOf } from "../intents/input/parse.ts";
import { skillsFileSchema } from "../intents/input/skills_file.ts";
import type { Robot } from "../intents/ports.ts";
import { type Rules, rulesSchema } from "../intents/rules.ts";
import type { Id, Scene } from "../intents/scene.ts";

/** What {@linkcode reach} works with. */
export type ReachOptions = AgentOptions;

/** Reaches one goal, given as the value of `--goal`, with an {@linkcode Agent} of its own. */
export async function reach(goal: GoalSpec | object, options: ReachOptions): Promise<Result> {
  return await new Agent(options).run({ goal: goal as GoalSpec });
}

/** A robot behind rosbridge. Dispose of it, or close it, when done. */
export interface ConnectedRobot extends Robot, AsyncDisposable {
  /** Aborts on a stop from anywhere, and on a fault that ends the task. */
  readonly halted: AbortSignal;
  /** Takes a person's word that a container is empty now. */
  emptied(container: Id): void;
  /** Gives the arm up. One that still moves is stopped. */
  close(): Promise<void>;
}

/** How {@linkcode connectProfile} connects. */
export interface ProfileOptions {
  /** Aborting it stops the arm, for as long as the robot is open. */
  readonly signal?: AbortSignal;
  /** Hard limits, as in an intents file. They hold as well as the profile's. */
  readonly rules?: Rules;
  /** The value of a skills file. Its skills join those of the profile. */
  readonly skills?: object;
  /** Only look and plan: the arm is not taken, and cannot be moved. */
  readonly watchOnly?: boolean;
}

const checked = (rules: Rules = {}): Rules => parse(rulesSchema, sourceOf(rules, "rules"));
const skillsIn = (file: object = {}) => parse(skillsFileSchema, sourceOf(file, "skills"));

/** Connects to the robot of a profile: a file, or the name of a stored one. One that fails a check of `doctor` is refused. */
export async function connectProfile(profile: string, options: ProfileOptions = {}): Promise<ConnectedRobot> {
  const { connectProfile } = await import("./robot/profiles.ts"), { signal = new AbortController().signal } = options;
  return await connectProfile(profile, {
    ...options,
    signal,
    rules: checked(options.rules),
    skills: skillsIn(options.skills),
  });
}

/** The built-in simulator on a free port, with a robot that drives it over rosbridge. Dispose of it when done. */
export interface SimulatedTable extends AsyncDisposable {
  /** The simulated arm. */
  readonly robot: ConnectedRobot;
  /** The table as it really is. */
  truth(): Scene;
}

/** How {@linkcode simulate} sets out and runs a scene. */
export interface SimulateOptions {
  /** Decides the places that the scene leaves open. Default 0. */
  readonly seed?: number;
  /** A factor against real time. Default "max". */
  readonly speed?: number | "max" | undefined;
  /** With "rgbd", the robot has only a depth camera's images to go by. */
  readonly camera?: "rgbd" | undefined;
  /** Hard limits, as in an intents file. */
  readonly rules?: Rules;
  /** The value of a skills file. The simulator serves its actions. */
  readonly skills?: object;
  /** Aborting it stops the arm. */
  readonly signal?: AbortSignal;
}

/** Starts the built-in simulator on a scene, given as the value of a scene file. */
export async function simulate(scene: object, options: SimulateOptions = {}): Promise<SimulatedTable> {
  const { loadScene } = await import("../sim/tabletop.ts"), { startTabletop } = await import("./simulator/simulate.ts");
  const { seed = 0, speed, camera, signal = new AbortController().signal } = options;
  const tabletop = loadScene(sourceOf(scene, "scene"), {
    seed,
    rules: checked(options.rules),
    skills: skillsIn(options.skills),
  });
  return await startTabletop(tabletop, { seed, speed, camera, signal });
}

/** A robot's experience and the model's replies, as the command line stores them under `AFFORD_HOME`. */
export async function openMemory(robot: Robot): Promise<Memory & AsyncDisposable> {
  const { memoryOf, openStore } = await import("./experience/stored.ts");
  await using opened = new AsyncDisposableStack();
  const memory = await memoryOf(opened.use(openStore()), robot, {}), kept = opened.move();
  return { ...memory, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}
