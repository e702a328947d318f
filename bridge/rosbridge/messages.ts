/** The ROS 2 messages that afford exchanges, as rosbridge writes them in JSON. Those of perception are its own. */
import { z } from "zod";
import { DETECTIONS, TF } from "../../perception/messages.ts";
import { header, text, type Time, time } from "../../system/ros.ts";

const float = z.number().default(0);
const floats = z.array(z.number()).default([]);
const names = z.array(z.string()).default([]);
/** rosbridge writes NaN as null, and drivers publish NaN for what they do not measure. */
const readings = z.array(z.number().nullable()).default([]);

export function toTime(seconds: number): Time {
  const nanoseconds = Math.round((seconds - Math.floor(seconds)) * 1e9);
  return { sec: Math.floor(seconds) + Math.floor(nanoseconds / 1e9), nanosec: nanoseconds % 1e9 };
}

export const clockSchema = z.object({ clock: time });

export const jointStateSchema = z.object({
  header,
  name: names,
  position: readings,
  velocity: readings,
  effort: readings,
});
export type JointState = z.infer<typeof jointStateSchema>;

const trajectoryPoint = z.object({
  positions: floats,
  velocities: floats,
  accelerations: floats,
  effort: floats,
  time_from_start: time,
});
export type TrajectoryPointMessage = z.infer<typeof trajectoryPoint>;

/** A tolerance of 0 keeps the controller's default, and -1 removes it. */
const tolerances = z.array(z.object({ name: text, position: float, velocity: float, acceleration: float })).default([]);

export const trajectoryGoalSchema = z.object({
  trajectory: z.object({ header, joint_names: names, points: z.array(trajectoryPoint).default([]) }).prefault({}),
  path_tolerance: tolerances,
  goal_tolerance: tolerances,
  goal_time_tolerance: time,
});
export type TrajectoryGoal = z.infer<typeof trajectoryGoalSchema>;

const trajectoryFeedbackSchema = z.object({
  header,
  joint_names: names,
  desired: trajectoryPoint.prefault({}),
  actual: trajectoryPoint.prefault({}),
  error: trajectoryPoint.prefault({}),
});
export type TrajectoryFeedback = z.infer<typeof trajectoryFeedbackSchema>;

export const trajectoryResultSchema = z.object({ error_code: z.int().default(0), error_string: text });

/** The `error_code` of a FollowJointTrajectory result. */
export const TRAJECTORY_ERROR = {
  successful: 0,
  invalidGoal: -1,
  invalidJoints: -2,
  oldHeaderTimestamp: -3,
  pathToleranceViolated: -4,
  goalToleranceViolated: -5,
} as const;

export const gripperCommandGoalSchema = z.object({
  command: z.object({ position: float, max_effort: float }).prefault({}),
});
export type GripperCommandGoal = z.infer<typeof gripperCommandGoalSchema>;

/** The result of a GripperCommand, and its feedback too. */
export interface GripperCommandResult {
  readonly position: number;
  readonly effort: number;
  readonly stalled: boolean;
  readonly reached_goal: boolean;
}

export const parallelGripperGoalSchema = z.object({
  command: z.object({ header, name: names, position: floats, velocity: floats, effort: floats }).prefault({}),
});

export const frankaMoveGoalSchema = z.object({ width: float, speed: float });
export type FrankaMoveGoal = z.infer<typeof frankaMoveGoalSchema>;

export const frankaGraspGoalSchema = frankaMoveGoalSchema.extend({
  force: float,
  epsilon: z.object({ inner: z.number().default(0.005), outer: z.number().default(0.005) }).prefault({}),
});
export type FrankaGraspGoal = z.infer<typeof frankaGraspGoalSchema>;

/** The reply of `<action>/_action/cancel_goal`. */
const cancelGoalResponseSchema = z.object({
  return_code: z.int(),
  goals_canceling: z.array(z.unknown()).default([]),
});

/** The reply of `/rosapi/get_param`. `value` is JSON. */
export const getParamResponseSchema = z.object({ value: text });

/** action_msgs/GoalStatus. */
export const GOAL_STATUS = {
  unknown: 0,
  accepted: 1,
  executing: 2,
  canceling: 3,
  succeeded: 4,
  canceled: 5,
  aborted: 6,
} as const;

export const ROS_TYPE = {
  goalStatuses: "action_msgs/msg/GoalStatusArray",
  string: "std_msgs/msg/String",
  clock: "rosgraph_msgs/msg/Clock",
  jointState: "sensor_msgs/msg/JointState",
  tf: TF.type,
  detections: DETECTIONS.type,
  cancelGoal: "action_msgs/srv/CancelGoal",
  followJointTrajectory: "control_msgs/action/FollowJointTrajectory",
  gripperCommand: "control_msgs/action/GripperCommand",
  parallelGripperCommand: "control_msgs/action/ParallelGripperCommand",
  frankaMove: "franka_msgs/action/Move",
  frankaGrasp: "franka_msgs/action/Grasp",
} as const;

/** The names that a stock ros2_control arm uses. The built-in simulator serves them, and profiles default to them. */
export const STANDARD_NAME = {
  armAction: "/arm_controller/follow_joint_trajectory",
  gripperAction: "/gripper_controller/gripper_cmd",
  jointStates: "/joint_states",
  description: "/robot_description",
  detections: DETECTIONS.name,
  tf: TF.name,
  tfStatic: "/tf_static",
  clock: "/clock",
} as const;

/** The parameter by which the built-in simulator proves that it is the one just started. */
export const IDENTITY_PARAMETER = "/afford_sim:identity";

/** The service that cancels an action's goals. An empty request means all of them, other clients' too. */
export const cancelServiceOf = (action: string): string => `${action}/_action/cancel_goal`;

export const statusTopicOf = (action: string): string => `${action}/_action/status`;

/** Where a lab reports the facts of its objects, as JSON in a String. */
export const FACTS_TOPIC = "/afford/facts";

/** A `return_code` of action_msgs/CancelGoal. */
const CANCEL_REJECTED = 1;

/** How many goals a cancel found. A server that refuses to cancel lists none but still has one, and gives `undefined`. */
export function goalsCancelling(values: unknown): number | undefined {
  const response = cancelGoalResponseSchema.safeParse(values).data;
  return response?.return_code === CANCEL_REJECTED ? undefined : response?.goals_canceling.length;
}
