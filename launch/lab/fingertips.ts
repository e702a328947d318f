import type { Arm } from "../../arm/arm.ts";
import { fingertipAt } from "../../arm/grippers/gripper.ts";
import { apply, type Transform } from "../../arm/kinematics/transform.ts";
import type { ArmState } from "../../arm/motion/trajectory.ts";
import type { Vec3 } from "../../intents/geometry.ts";

/** The point midway between the ends of the fingers, in the base frame. */
export function fingertipsOf(arm: Arm, { joints, width }: ArmState): Vec3 {
  return apply(arm.toolPose(joints), [0, 0, fingertipAt(arm.spec.gripper, width)]);
}

/** How far a tool frame is from pointing straight down, in radians. */
export const leanOf = ({ rotation }: Transform): number => Math.acos(Math.min(1, Math.max(-1, -rotation[2][2])));
