import { BUILTIN_ARM } from "../../arm/builtin.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { parseUrdf } from "../../arm/urdf.ts";
import { InputError } from "../../intents/errors.ts";
import { LIMITS } from "../../intents/limits.ts";
import { readText } from "../files.ts";
import type { ArmFlags } from "../flags.ts";
import { findPackages, meshesIn } from "../robot/packages.ts";

/** The arm that the simulator is told to have, with its true meshes where they can be found. */
export async function armOf({ urdf: path, tip, gripper }: ArmFlags): Promise<ArmSpec> {
  if (path === undefined && tip === undefined && gripper === undefined) return BUILTIN_ARM;
  if (path === undefined || tip === undefined) {
    throw new InputError(
      "To simulate another arm, give both --urdf FILE and --tip LINK, the name of its flange or tool.",
    );
  }
  const { simulatedArm } = await import("../../arm/simulated.ts");
  const text = await readText(path, LIMITS.urdfBytes);
  try {
    const found = findPackages(parseUrdf(text), { urdfFile: path });
    return simulatedArm(text, tip, { gripper, meshes: await meshesIn(found, text) });
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${path}: ${cause.message}`, { cause }) : cause;
  }
}
