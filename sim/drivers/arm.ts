import type { PresetName } from "../../arm/grippers/gripper.ts";
import { knownGripper } from "../../arm/grippers/own_gripper.ts";
import { wristOf } from "../../arm/kinematics/wrist.ts";
import { simulatedArm, type SimulatedOptions } from "../../arm/simulated.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { parseUrdf } from "../../arm/urdf/urdf.ts";
import { InputError } from "../../intents/errors.ts";
import type { VendorName } from "../settings.ts";
import { VENDORS } from "./mod.ts";

export interface VendorArm {
  readonly arm: ArmSpec;
  /** What its driver publishes: the maker's own text, although physics has plainer fingers. */
  readonly description?: string;
}

/** A maker's description, made ready for the simulator. The flange and the gripper default to that maker's. */
export function vendorArm(
  name: VendorName,
  text: string,
  given: SimulatedOptions & { readonly tip?: string | undefined; readonly gripper?: PresetName | undefined } = {},
): VendorArm {
  const { flange, gripper, usualPose = (joints) => joints } = VENDORS[name], urdf = parseUrdf(text);
  const tip = given.tip ?? urdf.links.find((link) => link.name.endsWith(flange))?.name;
  if (tip === undefined) {
    throw new InputError(`No link is named ${flange}, as that maker's flange is. Give --tip LINK.`);
  }
  const keepsOwn = given.gripper === undefined && knownGripper(wristOf(urdf, tip)) !== undefined;
  const arm = simulatedArm(text, tip, { ...given, gripper: keepsOwn ? "known" : given.gripper ?? gripper });
  const turnsFreely = urdf.joints.filter(({ type }) => type === "continuous").length >= 4;
  return { arm: turnsFreely ? { ...arm, home: usualPose(arm.home) } : arm, ...keepsOwn && { description: text } };
}
