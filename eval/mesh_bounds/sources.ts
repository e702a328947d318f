/** A folder of a repository that is, or once was, a package. */
export interface MeshSource {
  /** On GitHub. */
  readonly repository: string;
  readonly folder: string;
  /** As URDFs name it. */
  readonly name: string;
  /** Matches the paths, within the package, of the meshes to measure. */
  readonly meshes: RegExp;
  /** Where the package's name tells no maker, the name that the URDF must give its robot. */
  readonly robot?: string;
  /** One to measure although no branch or tag leads to it. */
  readonly commit?: string;
}

const UR = /^meshes\/ur\w+\/collision\/[a-z\d]+\.stl$/;
const FRANKA = /^meshes\/(robot_arms\/\w+\/|robot_ee\/franka_hand_\w+\/)?collision\/(link\d|hand)\.stl$/;
const PANDA = /meshes\/collision\/(link\d|hand)\.stl$/;
const EXAMPLE_PANDA = /^robots\/panda_description\/meshes\/collision\/(link\d|hand)\.stl$/;
/** The end effector's mesh is an empty one. */
const KINOVA = /^arms\/gen3(_lite)?\/\ddof\/meshes\/(?!end_effector)\w+\.(STL|dae)$/;
const BRACKET = /7dof\/meshes\/realsense_bracket_for_kinova\.dae$/;
const XARM =
  /^meshes\/((xarm\d(_1305)?|lite6|uf850)\/(visual\/\w+\.stl|collision\/\w+\.(stl|obj))|end_tool\/collision\/\w+\.stl)$/i;
const ROBOTIQ = /^meshes\/collision\/(2f_85\/)?(robotiq_base|ur_to_robotiq_adapter)\.stl$/;
const IIWA = "kuka_lbr_iiwa_support", DATASET = "Daniella1/urdf_files_dataset", KORTEX = "Kinovarobotics/ros2_kortex";

function from(repository: string, name: string, meshes: RegExp, folder = name): MeshSource {
  return { repository, folder, name, meshes };
}

export const SOURCES: readonly MeshSource[] = [
  from("UniversalRobots/Universal_Robots_ROS2_Description", "ur_description", UR, ""),
  from("UniversalRobots/Universal_Robots_ROS2_Description", "ur_description", UR),
  from("ros-industrial/universal_robot", "ur_description", UR),
  from("frankaemika/franka_description", "franka_description", FRANKA, ""),
  from("frankaemika/franka_ros", "franka_description", FRANKA),
  from("frankaemika/franka_ros2", "franka_description", FRANKA),
  from("moveit/moveit_resources", "moveit_resources_panda_description", PANDA, "panda_description"),
  from("Gepetto/example-robot-data", "example-robot-data", EXAMPLE_PANDA, ""),
  from(KORTEX, "kortex_description", KINOVA),
  // The package's own gen3_2f85.urdf names this bracket, which only a pull request held.
  { ...from(KORTEX, "kortex_description", BRACKET), commit: "acb4a3c86c31321ada29bcb2b52609563f872a95" },
  from("Kinovarobotics/ros_kortex", "kortex_description", KINOVA),
  from("xArm-Developer/xarm_ros2", "xarm_description", XARM),
  from("xArm-Developer/xarm_ros", "xarm_description", XARM),
  from("bulletphysics/bullet3", "xarm_description", XARM, "examples/pybullet/gym/pybullet_data/xarm/xarm_description"),
  from("PickNikRobotics/ros2_robotiq_gripper", "robotiq_description", ROBOTIQ),
  from("ros-industrial/kuka_experimental", IIWA, /^meshes\/lbr_iiwa_14_r820\/collision\/\w+\.stl$/),
  {
    ...from(DATASET, "collision", /\.stl$/, `urdf_files/ros-industrial/kuka/${IIWA}/meshes/lbr_iiwa_14_r820/collision`),
    robot: "kuka_lbr_iiwa_14_r820",
  },
  from(
    "Interbotix/interbotix_ros_manipulators",
    "interbotix_xsarm_descriptions",
    /^meshes\/(wx250s|vx300s)_meshes\/\w+\.stl$/,
    "interbotix_ros_xsarms/interbotix_xsarm_descriptions",
  ),
  from(
    DATASET,
    "interbotix_descriptions",
    /^meshes\/meshes_wx250s\/.+\.stl$/,
    "urdf_files/robotics-toolbox/xacro_generated/interbotix_descriptions",
  ),
  { ...from("TheRobotStudio/SO-ARM100", "assets", /\.stl$/, "Simulation/SO101/assets"), robot: "so101_new_calib" },
];
