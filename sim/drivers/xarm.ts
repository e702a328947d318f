/**
 * An xArm with its gripper, as xarm_moveit_config/launch/_robot_moveit_realmove.launch.py starts it on Humble.
 * Source: xArm-Developer/xarm_ros2.
 */
import type { Vendor } from "./driver.ts";

const topic = { name: "/xarm/joint_states", node: "/ufactory_driver" };

export const xarm: Vendor = {
  flange: "link_eef",
  gripper: "xarm_gripper",
  driver: ({ jointCount }) => ({
    distro: "humble",
    // xarm_controller/config/xarm6_controllers.yaml
    arm: { controller: `xarm${jointCount}_traj_controller`, commands: ["position", "velocity"] },
    // xarm_api/src/xarm_driver.cpp only logs a goal's effort, always succeeds, and gives NaN for the velocity.
    // The force, the speed and the wait at a stall are assumptions.
    gripper: {
      interface: "gripper_command",
      action: "/xarm_gripper/gripper_action",
      force: 30,
      speed: 0.06,
      stallTimeout: 1,
      allowsStalling: true,
      reading: { velocity: null, counts: 850 },
    },
    states: [
      // The launch file's report_type is "normal", which the ReadMe of xArm-Developer/xarm_ros gives as 5 Hz.
      { ...topic, rate: 5, of: "arm" },
      // xarm_driver.cpp: twice a second until the first goal, and from then on only while a goal runs.
      { ...topic, rate: 10, rateBeforeGoals: 2, of: "gripper" },
    ],
    // The launch file's joint_state_publisher, at that package's default rate.
    relay: { rate: 10, sources: [topic.name] },
  }),
};
