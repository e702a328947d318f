/** An FR3 with its hand, as franka_fr3_moveit_config/launch/moveit.launch.py starts it. Source: frankarobotics/franka_ros2. */
import type { Vendor } from "./driver.ts";

/** franka_fr3_moveit_config/config/fr3_ros_controllers.yaml: a torque loop with no integral term. In N m/rad. */
const GAINS = [600, 600, 600, 600, 250, 150, 50];
/** In N m. No source gives this: it is an assumption. */
const FRICTION = 0.75;

export const franka: Vendor = {
  flange: "link8",
  gripper: "franka_hand",
  driver: ({ onHumble }) => ({
    distro: onHumble ? "humble" : "jazzy",
    arm: {
      controller: "fr3_arm_controller",
      commands: ["effort"],
      standingErrors: GAINS.toReversed().map((gain) => FRICTION / gain),
    },
    // franka_gripper/src/gripper_action_server.cpp gives a velocity of 0.
    gripper: { interface: "franka", action: "/franka_gripper", reading: { velocity: 0 } },
    states: [
      // The launch file remaps the broadcaster, which runs at the update_rate of fr3_ros_controllers.yaml.
      { name: "/franka/joint_states", node: "/joint_state_broadcaster", rate: 1000, of: "arm" },
      // franka_gripper/launch/gripper.launch.py and config/franka_gripper_node.yaml
      { name: "/franka_gripper/joint_states", node: "/franka_gripper", rate: 15, of: "gripper" },
    ],
    // The launch file's source_list. Nothing publishes the second, so the fingers are relayed as 0.
    relay: { rate: 30, sources: ["/franka/joint_states", "/fr3_gripper/joint_states"] },
  }),
};
