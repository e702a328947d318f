/**
 * A Universal Robots e-Series arm with a Robotiq 2F-85, under one controller manager.
 * Sources: UniversalRobots/Universal_Robots_ROS2_Driver and PickNikRobotics/ros2_robotiq_gripper.
 */
import type { GripperNode, Vendor } from "./driver.ts";

const name = "robotiq_gripper_controller";

const ROBOTIQ = {
  action: `/${name}/gripper_cmd`,
  // robotiq_description/urdf/2f_85.ros2_control.xacro sets a multiplier of 0.5 on the driver's 235 N.
  force: 117.5,
  // robotiq_driver/src/hardware_interface.cpp: 0.15 m/s, a poll every 10 ms, counts from 3 to 230, and a velocity of 0.
  speed: 0.15,
  reading: { velocity: 0, period: 0.01, counts: 227 },
} as const;

/** robotiq_description/config/robotiq_controllers.yaml, with the defaults of ros2_controllers' gripper_controllers. */
const ON_HUMBLE: GripperNode = {
  ...ROBOTIQ,
  interface: "gripper_command",
  controller: { name, plugin: "position_controllers/GripperActionController" },
  goalTolerance: 0.01,
  stallTimeout: 1,
};

/** The same file on main, less its effort and velocity interfaces, which the driver does not export. */
const ON_JAZZY: GripperNode = {
  ...ROBOTIQ,
  interface: "parallel_gripper_command",
  controller: { name, plugin: "parallel_gripper_action_controller/GripperActionController" },
  goalTolerance: 0.02,
  stallTimeout: 0.05,
  allowsStalling: true,
};

export const ur: Vendor = {
  flange: "tool0",
  gripper: "robotiq_2f_85",
  driver: ({ onHumble }) => ({
    distro: onHumble ? "humble" : "jazzy",
    // ur_robot_driver/config/ur_controllers.yaml
    arm: {
      controller: "scaled_joint_trajectory_controller",
      plugin: "ur_controllers/ScaledJointTrajectoryController",
      idle: ["joint_trajectory_controller"],
    },
    gripper: onHumble ? ON_HUMBLE : ON_JAZZY,
    // ur_robot_driver/config/ur5e_update_rate.yaml
    states: [{ name: "/joint_states", node: "/joint_state_broadcaster", rate: 500, of: "all" }],
    hasUrStatus: true,
  }),
};
