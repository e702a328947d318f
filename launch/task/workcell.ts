import type { Arm } from "../../arm/arm.ts";
import type { ConnectOptions, RosRobot } from "../../bridge/robot.ts";
import { InputError } from "../../intents/errors.ts";
import type { Source } from "../../intents/input/parse.ts";
import type { Robot } from "../../intents/ports.ts";
import { armOf } from "../../sim/chosen_arm.ts";
import { loadScene, type Tabletop } from "../../sim/tabletop.ts";
import type { TaskFlags } from "../flags.ts";

/** A robot that is ready to be used, with all that was started for it. */
export interface Workcell extends AsyncDisposable {
  readonly robot: Robot;
  readonly arm: Arm;
  /** All that its experience depends on: the arm, the tool and the calibration. Its digest is stored. */
  readonly build: unknown;
}

export interface WorkcellOptions extends Pick<ConnectOptions, "signal" | "rules" | "onTelemetry"> {
  readonly flags: TaskFlags;
  readonly moves: boolean;
  readonly sceneFile: Source | undefined;
}

export async function openWorkcell(options: WorkcellOptions): Promise<Workcell> {
  const { flags, moves, sceneFile, rules } = options;
  if (flags.robot !== undefined) return await openProfile(flags.robot, options);
  if (!sceneFile) {
    throw new InputError("Say where to work: --scene FILE for the built-in simulator, or --robot PROFILE.");
  }
  const tabletop = loadScene(sceneFile, { seed: flags.seed, rules, arm: await armOf(flags) });
  return moves ? await openSimulated(tabletop, options) : openStill(tabletop);
}

async function openProfile(
  nameOrPath: string,
  { moves, signal, rules, onTelemetry }: WorkcellOptions,
): Promise<Workcell> {
  const { connectProfile } = await import("../robot/profiles.ts");
  const robot = await connectProfile(nameOrPath, { signal, rules, onTelemetry, watchOnly: !moves });
  const { urdf_fingerprint, gripper, tool_offset, perception, table } = robot.io.profile;
  return workcellOf(robot, [urdf_fingerprint, gripper, tool_offset, perception.correction, table.height], robot);
}

async function openSimulated(
  tabletop: Tabletop,
  { flags: { seed, speed }, signal, onTelemetry }: WorkcellOptions,
): Promise<Workcell> {
  const { startTabletop } = await import("../simulator/simulate.ts");
  const table = await startTabletop(tabletop, { seed, speed, signal, onTelemetry });
  return workcellOf(table.robot, tabletop.arm.spec.urdf, table);
}

function workcellOf(robot: RosRobot, build: unknown, started: AsyncDisposable): Workcell {
  const close = async () => await started[Symbol.asyncDispose]();
  return { robot, arm: robot.arm, build, [Symbol.asyncDispose]: close };
}

/** A scene that is only planned on. It needs no physics, so it starts at once. */
function openStill({ arm, scene }: Tabletop): Workcell {
  const robot: Robot = {
    identity: { name: `simulated ${arm.urdf.name}`, url: "", hardware: false },
    reach: arm.reach,
    rules: arm.spec.rules ?? {},
    observe: () => Promise.resolve(scene),
    execute: () => Promise.reject(new Error("A scene that is only planned on cannot move")),
    stop: () => Promise.resolve({ confirmed: true }),
  };
  return { robot, arm, build: arm.spec.urdf, [Symbol.asyncDispose]: () => Promise.resolve() };
}
