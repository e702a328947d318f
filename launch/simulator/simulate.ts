import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import type { ConnectOptions, RosRobot } from "../../bridge/robot.ts";
import { parse, sourceOf } from "../../intents/input/parse.ts";
import { type Rules, rulesSchema } from "../../intents/rules.ts";
import type { Scene } from "../../intents/scene.ts";
import { type Speed, startSimulator } from "../../sim/simulator.ts";
import { loadScene, type Tabletop } from "../../sim/tabletop.ts";
import { connectUnderStop } from "../robot/connect.ts";

/** The built-in simulator on a free port, with a robot that drives it over rosbridge. Dispose of it when done. */
export interface SimulatedTable extends AsyncDisposable {
  /** The simulated arm, to give to `reach`. */
  readonly robot: RosRobot;
  /** The table as it really is. */
  truth(): Scene;
}

/** How {@linkcode simulate} sets out and runs a scene. */
export interface SimulateOptions {
  /** Decides the places that the scene leaves open. Default 0. */
  readonly seed?: number;
  /** A factor against real time. Default "max". */
  readonly speed?: Speed | undefined;
  /** Hard limits, as in an intents file. */
  readonly rules?: Rules;
  /** Aborting it stops the arm. */
  readonly signal?: AbortSignal;
}

/** Starts the built-in simulator on a scene, given as the value of a scene file. */
export async function simulate(scene: object, options: SimulateOptions = {}): Promise<SimulatedTable> {
  const { seed = 0, speed, signal = new AbortController().signal } = options;
  const rules = parse(rulesSchema, sourceOf(options.rules ?? {}, "rules"));
  return await startTabletop(loadScene(sourceOf(scene, "scene"), { seed, rules }), { seed, speed, signal });
}

export async function startTabletop(
  { arm, scene }: Tabletop,
  { seed, speed, ...connection }:
    & Pick<SimulateOptions, "seed" | "speed">
    & Pick<ConnectOptions, "signal" | "onTelemetry">,
): Promise<SimulatedTable> {
  await using opened = new AsyncDisposableStack();
  const simulator = opened.use(await startSimulator({ scene, arm: arm.spec, speed, seed, camera: { sparse: true } }));
  const robot = opened.use(await connectUnderStop(simulatorProfile(simulator), connection));
  const kept = opened.move();
  return { robot, truth: () => simulator.truth(), [Symbol.asyncDispose]: () => kept.disposeAsync() };
}
