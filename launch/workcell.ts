import type { ConnectOptions } from "../bridge/robot.ts";
import type { Robot } from "../intents/ports.ts";
import type { Rules } from "../intents/rules.ts";
import type { Speed } from "../sim/simulator.ts";
import type { Tabletop } from "./tabletop.ts";

/** A robot that is ready to be used, with all that was started for it. */
export interface Workcell extends AsyncDisposable {
  readonly robot: Robot;
  /** The profile's and the user's, together. */
  readonly rules: Rules;
  /** Aborts on a stop from anywhere, and on a fault of the link. */
  readonly halted: AbortSignal;
}

export interface SimulatedOptions extends Pick<ConnectOptions, "signal" | "onTelemetry"> {
  readonly speed?: Speed | undefined;
  readonly seed: number;
}

/** The built-in simulator on a free port, driven over rosbridge like any other robot. */
export async function openSimulated({ arm: { spec }, scene }: Tabletop, options: SimulatedOptions): Promise<Workcell> {
  const [{ startSimulator }, { simulatorProfile }, { connectRobot }] = await Promise.all([
    import("../sim/simulator.ts"),
    import("../bridge/simulator_profile.ts"),
    import("../bridge/robot.ts"),
  ]);
  await using opened = new AsyncDisposableStack();
  const { url, identity } = opened.use(
    await startSimulator({ scene, arm: spec, speed: options.speed, seed: options.seed }),
  );
  const robot = opened.use(await connectRobot(simulatorProfile({ url, identity, arm: spec }), options));
  const kept = opened.move();
  return { robot, rules: spec.rules ?? {}, halted: robot.halted, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

/** A scene that is only planned on. It needs no physics, so it starts at once. */
export function openStill({ arm, scene }: Tabletop, signal: AbortSignal): Workcell {
  const robot: Robot = {
    identity: { name: `simulated ${arm.urdf.name}`, url: "no address: it is not started", hardware: false },
    reach: arm.reach,
    observe: () => Promise.resolve(scene),
    execute: () => Promise.reject(new Error("A scene that is only planned on cannot move")),
    stop: () => Promise.resolve({ confirmed: true }),
  };
  return { robot, rules: arm.spec.rules ?? {}, halted: signal, [Symbol.asyncDispose]: () => Promise.resolve() };
}

/** The robot of a profile. */
export async function openProfile(nameOrPath: string, options: ConnectOptions): Promise<Workcell> {
  const [{ loadProfile }, { connectRobot }] = await Promise.all([
    import("./profiles.ts"),
    import("../bridge/robot.ts"),
  ]);
  const robot = await connectRobot(await loadProfile(nameOrPath), options);
  return { robot, rules: robot.arm.spec.rules ?? {}, halted: robot.halted, [Symbol.asyncDispose]: () => robot.close() };
}
