import { franka } from "./franka.ts";
import { gripperCommand } from "./gripper_command.ts";
import type { GripperInterface } from "./interface.ts";
import { jointTrajectory } from "./joint_trajectory.ts";
import { parallelGripperCommand } from "./parallel_gripper_command.ts";

/** By the name that a profile gives as `gripper.interface`. To add one, write its file and list it here. */
export const GRIPPER_INTERFACES = {
  gripper_command: gripperCommand,
  parallel_gripper_command: parallelGripperCommand,
  joint_trajectory: jointTrajectory,
  franka,
} as const satisfies Record<string, GripperInterface>;
