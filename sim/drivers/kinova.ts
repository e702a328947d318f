/** A Gen3 with a Robotiq 2F-85 on its internal bus, on Humble. Source: Kinovarobotics/ros2_kortex. */
import type { Vendor } from "./driver.ts";

const name = "robotiq_gripper_controller";

export const kinova: Vendor = {
  flange: "end_effector_link",
  gripper: "robotiq_2f_85",
  // "Home" in kortex_moveit_config's gen3.srdf has joint_3 at 3.14, joint_5 at 0, and the elbow's angle negative.
  usualPose: (joints) => {
    const [, shoulder = 0, , elbow = 0, , wrist = 0] = joints;
    return joints.length === 7 && elbow > 0 ? [0, shoulder, 3.14, -elbow, 0, -wrist, 1.57] : joints;
  },
  // Names and the rate: kortex_description/arms/gen3/7dof/config/ros2_controllers.yaml
  driver: () => ({
    distro: "humble",
    // kortex_driver/src/hardware_interface.cpp wraps readings and commands. That yaml sets no `angle_wraparound`, without
    // which ros2_controllers' joint_trajectory_controller.cpp on Humble does not wrap its error.
    arm: { controller: "joint_trajectory_controller", wraps: true },
    gripper: {
      interface: "gripper_command",
      action: `/${name}/gripper_cmd`,
      controller: { name, plugin: "position_controllers/GripperActionController" },
      // kortex_description/robots/gen3.xacro sets 100 % of the 2F-85's force and speed.
      force: 235,
      speed: 0.15,
      goalTolerance: 0.01,
      stallTimeout: 1,
      allowsStalling: true,
      // hardware_interface.cpp scales a percentage to 0.81 rad, and never sets the velocity.
      reading: { velocity: 0, counts: 227, shutAt: 0.81 },
    },
    states: [{ name: "/joint_states", node: "/joint_state_broadcaster", rate: 1000, of: "all" }],
  }),
};
