import { type Command, Option } from "commander";
import { GRIPPER_PRESETS, type PresetName } from "../arm/gripper.ts";
import type { ArmSpec } from "../arm/spec.ts";
import { InputError } from "../intents/errors.ts";
import { LIMITS } from "../intents/limits.ts";

/** Which arm the simulator is to have. */
export interface ArmFlags {
  readonly urdf?: string;
  readonly tip?: string;
  readonly gripper?: PresetName;
}

/** Adds the options that swap the simulator's arm. */
export function armOptions(command: Command): Command {
  return command
    .addOption(new Option("--urdf <file>", "simulate this arm in place of the built-in one").conflicts("robot"))
    .addOption(new Option("--tip <link>", "that arm's flange or tool link").conflicts("robot"))
    .addOption(
      new Option("--gripper <preset>", "fit this gripper to that arm").choices(Object.keys(GRIPPER_PRESETS)).conflicts(
        "robot",
      ),
    );
}

export async function armOf({ urdf: path, tip, gripper }: ArmFlags): Promise<ArmSpec> {
  if (path === undefined && tip === undefined && gripper === undefined) {
    return (await import("../arm/builtin.ts")).BUILTIN_ARM;
  }
  if (path === undefined || tip === undefined) {
    throw new InputError(
      "To simulate another arm, give both --urdf FILE and --tip LINK, the name of its flange or tool.",
    );
  }
  const [{ readText }, { simulatedArm }] = await Promise.all([import("./files.ts"), import("../arm/simulated.ts")]);
  const text = await readText(path, LIMITS.urdfBytes);
  try {
    return simulatedArm(text, tip, { gripper });
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${path}: ${cause.message}`, { cause }) : cause;
  }
}
