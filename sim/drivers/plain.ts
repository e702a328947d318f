import { STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import { TRAJECTORY_PLUGIN } from "../controllers/trajectory_controller.ts";
import type { GripperDriver } from "../settings.ts";
import type { Driver, GripperNode, StateTopic } from "./driver.ts";

const name = "gripper_controller", action = STANDARD_NAME.gripperAction;

/** Those that take a force apply it, and are of the types that would. */
const GRIPPERS: Record<GripperDriver, Omit<GripperNode, "interface">> = {
  gripper_command: {
    action,
    controller: { name, plugin: "effort_controllers/GripperActionController", commands: ["effort"] },
  },
  parallel_gripper_command: {
    action,
    controller: {
      name,
      plugin: "parallel_gripper_action_controller/GripperActionController",
      commands: ["position", "effort"],
    },
  },
  joint_trajectory: { action: `/${name}/follow_joint_trajectory`, controller: { name, plugin: TRAJECTORY_PLUGIN } },
  franka: { action: "/franka_gripper" },
};

/** No maker's: ros2_control under the names that profiles default to, with none of a real driver's habits. */
export function plainDriver(gripper: GripperDriver = "gripper_command", hasUrStatus = false): Driver {
  const topic = (name: string, of: StateTopic["of"]) => ({ name, node: "/afford_sim", rate: 50, of });
  return {
    distro: "jazzy",
    arm: { controller: "arm_controller" },
    gripper: { ...GRIPPERS[gripper], interface: gripper },
    states: gripper === "franka"
      ? [topic(STANDARD_NAME.jointStates, "arm"), topic("/franka_gripper/joint_states", "gripper")]
      : [topic(STANDARD_NAME.jointStates, "all")],
    hasUrStatus,
  };
}
