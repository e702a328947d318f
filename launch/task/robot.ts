import type { Arm } from "../../arm/arm.ts";
import type { ConnectOptions } from "../../bridge/robot.ts";
import { InputError } from "../../intents/errors.ts";
import type { Source } from "../../intents/input/parse.ts";
import type { Robot } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { stillRobot } from "../../intents/still_robot.ts";
import { armOf } from "../../sim/chosen_arm.ts";
import { loadScene } from "../../sim/tabletop.ts";
import type { TaskFlags } from "../flags.ts";

interface RobotOptions extends Pick<ConnectOptions, "signal" | "rules" | "onTelemetry"> {
  readonly flags: TaskFlags;
  readonly moves: boolean;
  readonly sceneFile: Source | undefined;
  readonly inspect: ((scene: Scene) => unknown) | undefined;
}

/** The robot that the flags name. Whatever is started for it goes onto `opened`. */
export async function openRobot(
  { flags, moves, sceneFile, inspect, rules, ...connection }: RobotOptions,
  opened: AsyncDisposableStack,
): Promise<Robot & { readonly arm: Arm }> {
  if (flags.robot !== undefined) {
    const { connectProfile } = await import("../robot/profiles.ts");
    return opened.use(await connectProfile(flags.robot, { ...connection, rules, watchOnly: !moves }));
  }
  if (!sceneFile) {
    throw new InputError("Say where to work: --scene FILE for the built-in simulator, or --robot PROFILE.");
  }
  const { seed, speed } = flags, { arm, scene } = loadScene(sceneFile, { seed, rules, arm: await armOf(flags) });
  inspect?.(scene);
  if (!moves) {
    // It needs no physics, so it starts at once.
    const { reach, spec: { urdf: build, rules = {} } } = arm;
    return { ...stillRobot(`simulated ${arm.urdf.name}`, scene), arm, reach, rules, build };
  }
  const { startTabletop } = await import("../simulator/simulate.ts");
  return opened.use(await startTabletop({ arm, scene }, { ...connection, seed, speed })).robot;
}
