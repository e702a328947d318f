import { BUILTIN_ARM } from "../arm/builtin.ts";
import type { PresetName } from "../arm/grippers/gripper.ts";
import type { ArmSpec } from "../arm/spec.ts";
import { findPackages, meshesIn } from "../arm/urdf/package_search.ts";
import { parseUrdf } from "../arm/urdf/urdf.ts";
import { InputError } from "../intents/errors.ts";
import { LIMITS } from "../intents/input/limits.ts";
import { readText } from "../system/files.ts";
import type { VendorArm } from "./drivers/arm.ts";
import type { VendorName } from "./settings.ts";

/** The arm that the simulator is told to have, with its true meshes where they can be found. */
export async function armOf({ urdf: path, tip, gripper }: ArmFlags): Promise<ArmSpec> {
  if (path === undefined && tip === undefined && gripper === undefined) return BUILTIN_ARM;
  if (path === undefined || tip === undefined) {
    throw new InputError(
      "To simulate another arm, give both --urdf FILE and --tip LINK, the name of its flange or tool.",
    );
  }
  const { simulatedArm } = await import("../arm/simulated.ts");
  return await fromFile(path, (text, meshes) => simulatedArm(text, tip, { gripper, meshes }));
}

/** The same, under a maker's driver if one is named. */
export async function drivenArmOf(flags: ArmFlags & { readonly driver?: VendorName | undefined }): Promise<VendorArm> {
  const { driver, urdf: path, tip, gripper } = flags;
  if (driver === undefined || path === undefined) return { arm: await armOf(flags) };
  const { vendorArm } = await import("./drivers/arm.ts");
  return await fromFile(path, (text, meshes) => vendorArm(driver, text, { tip, gripper, meshes }));
}

async function fromFile<T>(path: string, make: (text: string, meshes: ArmSpec["meshes"]) => T): Promise<T> {
  const text = await readText(path, LIMITS.urdfBytes);
  try {
    return make(text, await meshesIn(findPackages(parseUrdf(text), { urdfFile: path }), text));
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${path}: ${cause.message}`, { cause }) : cause;
  }
}

/** Which arm the simulator is to have. */
export interface ArmFlags {
  readonly urdf?: string;
  readonly tip?: string;
  readonly gripper?: PresetName;
}
