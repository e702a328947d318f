/**
 * The message types that no package brings, as bare field lists. ROS 2 derives a type's hash from its fields, and a
 * test holds these to the hashes of the real definitions.
 * @module
 */

const floats = (...names: string[]): string[] => names.map((name) => `float64 ${name}`);
const POINT = "trajectory_msgs/JointTrajectoryPoint";
const MULTI_DOF_POINT = "trajectory_msgs/MultiDOFJointTrajectoryPoint";
const GRIPPER_STATE = [...floats("position", "effort"), "bool stalled", "bool reached_goal"];

export interface InterfacePackage {
  readonly name: string;
  readonly dependencies: readonly string[];
  /** The lines of each definition file. */
  readonly files: Readonly<Record<string, readonly string[]>>;
}

export const INTERFACE_PACKAGES: readonly InterfacePackage[] = [{
  name: "control_msgs",
  dependencies: ["builtin_interfaces", "std_msgs", "trajectory_msgs"],
  files: {
    "msg/GripperCommand.msg": floats("position", "max_effort"),
    "msg/JointTolerance.msg": ["string name", ...floats("position", "velocity", "acceleration")],
    "msg/JointComponentTolerance.msg": [
      "string joint_name",
      "uint16 component",
      ...floats("position", "velocity", "acceleration"),
    ],
    "action/GripperCommand.action": ["GripperCommand command", "---", ...GRIPPER_STATE, "---", ...GRIPPER_STATE],
    "action/FollowJointTrajectory.action": [
      "trajectory_msgs/JointTrajectory trajectory",
      "trajectory_msgs/MultiDOFJointTrajectory multi_dof_trajectory",
      "JointTolerance[] path_tolerance",
      "JointComponentTolerance[] component_path_tolerance",
      "JointTolerance[] goal_tolerance",
      "JointComponentTolerance[] component_goal_tolerance",
      "builtin_interfaces/Duration goal_time_tolerance",
      "---",
      "int32 error_code",
      "string error_string",
      "---",
      "std_msgs/Header header",
      "string[] joint_names",
      ...["desired", "actual", "error"].map((name) => `${POINT} ${name}`),
      "string[] multi_dof_joint_names",
      ...["desired", "actual", "error"].map((name) => `${MULTI_DOF_POINT} multi_dof_${name}`),
    ],
  },
}, {
  name: "tf2_msgs",
  dependencies: ["geometry_msgs"],
  files: { "msg/TFMessage.msg": ["geometry_msgs/TransformStamped[] transforms"] },
}, {
  name: "vision_msgs",
  dependencies: ["std_msgs", "geometry_msgs"],
  files: {
    "msg/BoundingBox3D.msg": ["geometry_msgs/Pose center", "geometry_msgs/Vector3 size"],
    "msg/ObjectHypothesis.msg": ["string class_id", "float64 score"],
    "msg/ObjectHypothesisWithPose.msg": ["ObjectHypothesis hypothesis", "geometry_msgs/PoseWithCovariance pose"],
    "msg/Detection3D.msg": [
      "std_msgs/Header header",
      "ObjectHypothesisWithPose[] results",
      "BoundingBox3D bbox",
      "string id",
    ],
    "msg/Detection3DArray.msg": ["std_msgs/Header header", "Detection3D[] detections"],
  },
}];
