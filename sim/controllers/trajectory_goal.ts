import type { TrajectoryGoal } from "../../bridge/rosbridge/messages.ts";
import { toSeconds } from "../../system/ros.ts";
import type { JointMotion, ServoJoint } from "./joints.ts";

/** The most that a joint may be off. 0 is unchecked. */
export interface Tolerance {
  readonly position: number;
  readonly velocity: number;
}

export interface Segment {
  /** Seconds from the trajectory's start. */
  readonly begins: number;
  readonly ends: number;
  readonly splines: readonly Spline[];
}

/** An accepted goal, with all that is given per joint in the controller's own order. */
export interface AcceptedTrajectory {
  /** Seconds from its acceptance to its start. Negative when it was stamped in the past. */
  readonly delay: number;
  readonly segments: readonly Segment[];
  readonly last: readonly number[];
  readonly pathTolerances: readonly Tolerance[];
  readonly goalTolerances: readonly Tolerance[];
  /** Seconds past its end in which to meet the goal tolerances. 0 waits for ever. */
  readonly goalTime: number;
}

const FLOAT_EPSILON = 1.2e-7;
const DEFAULT_PATH_TOLERANCE = { position: 0, velocity: 0 };
const DEFAULT_GOAL_TOLERANCE = { position: 0, velocity: 0.01 };

/** Why ros2_control would reject a goal, if it would. Like it, this looks at no joint or speed limit. */
export function faultOf(
  { trajectory }: TrajectoryGoal,
  joints: readonly ServoJoint[],
  now: number,
): string | undefined {
  const { header, joint_names: names, points } = trajectory;
  const last = points.at(-1);
  if (names.length !== joints.length || !joints.every(({ name }) => names.includes(name))) {
    return "Joints on incoming trajectory don't match the controller joints";
  }
  if (!last) return "Empty trajectory received";
  if (last.velocities.some((velocity) => Math.abs(velocity) > FLOAT_EPSILON)) {
    return "Velocity of last trajectory point is not zero";
  }
  if (toSeconds(header.stamp) !== 0 && toSeconds(header.stamp) + toSeconds(last.time_from_start) < now) {
    return "Received trajectory with non-zero start time that ends in the past";
  }
  for (const [i, { positions, velocities, accelerations, effort, time_from_start }] of points.entries()) {
    if (i > 0 && toSeconds(time_from_start) <= toSeconds(points[i - 1]!.time_from_start)) {
      return `Time between points ${i - 1} and ${i} is not strictly increasing`;
    }
    const optional = [velocities, accelerations].filter(({ length }) => length > 0);
    if ([positions, ...optional].some(({ length }) => length !== names.length)) {
      return `Mismatch between joint_names size and the values at point ${i}`;
    }
    if (effort.length > 0) return "Trajectories with effort fields are only supported with an effort interface";
  }
  return undefined;
}

/** The path from where the joints are now through the points of a valid goal. */
export function trajectoryOf(goal: TrajectoryGoal, joints: readonly ServoJoint[], now: number): AcceptedTrajectory {
  const { header, joint_names: names, points } = goal.trajectory;
  const order = joints.map(({ name }) => names.indexOf(name));
  const delay = toSeconds(header.stamp) === 0 ? 0 : toSeconds(header.stamp) - now;

  const segments: Segment[] = [];
  let begins = -delay;
  let from: Knot[] = joints.map(({ position, velocity }) => ({ position, velocity, acceleration: 0 }));
  for (const { positions, velocities, accelerations, time_from_start } of points) {
    const ends = toSeconds(time_from_start);
    const to = order.map((i) => ({ position: positions[i]!, velocity: velocities[i], acceleration: accelerations[i] }));
    if (ends > begins) {
      segments.push({ begins, ends, splines: to.map((knot, i) => splineBetween(from[i]!, knot, ends - begins)) });
    }
    [begins, from] = [ends, to];
  }

  // One unknown joint among the tolerances discards them all.
  const usable = [...goal.path_tolerance, ...goal.goal_tolerance].every(({ name }) => names.includes(name));
  const resolve = (given: TrajectoryGoal["path_tolerance"], fallback: Tolerance): Tolerance[] =>
    joints.map((joint) => {
      const tolerance = usable ? given.find(({ name }) => name === joint.name) : undefined;
      return {
        position: Math.max(0, tolerance?.position || fallback.position),
        velocity: Math.max(0, tolerance?.velocity || fallback.velocity),
      };
    });
  return {
    delay,
    segments,
    last: from.map(({ position }) => position),
    pathTolerances: resolve(goal.path_tolerance, DEFAULT_PATH_TOLERANCE),
    goalTolerances: resolve(goal.goal_tolerance, DEFAULT_GOAL_TOLERANCE),
    goalTime: usable ? Math.max(0, toSeconds(goal.goal_time_tolerance)) : 0,
  };
}

/** One joint at one point of a trajectory. */
interface Knot {
  readonly position: number;
  readonly velocity: number | undefined;
  readonly acceleration: number | undefined;
}

/** The coefficients of a polynomial in the time since a segment began, lowest power first. */
type Spline = readonly [number, number, number, number, number, number];

/** As in ros2_control: linear between positions, cubic with velocities, and quintic with accelerations too. */
export function splineBetween(from: Knot, to: Knot, t: number): Spline {
  const { position: p0, velocity: v0, acceleration: a0 } = from;
  const { velocity: v1, acceleration: a1 } = to;
  const rise = to.position - p0;
  if (v0 === undefined || v1 === undefined) return [p0, rise / t, 0, 0, 0, 0];
  if (a0 === undefined || a1 === undefined) {
    return [p0, v0, (3 * rise - (2 * v0 + v1) * t) / t ** 2, ((v0 + v1) * t - 2 * rise) / t ** 3, 0, 0];
  }
  return [
    p0,
    v0,
    a0 / 2,
    (20 * rise - (12 * v0 + 8 * v1) * t - (3 * a0 - a1) * t ** 2) / (2 * t ** 3),
    (-30 * rise + (16 * v0 + 14 * v1) * t + (3 * a0 - 2 * a1) * t ** 2) / (2 * t ** 4),
    (12 * rise - 6 * (v0 + v1) * t - (a0 - a1) * t ** 2) / (2 * t ** 5),
  ];
}

/** Writes a spline's value at `t` into `motion`, with time running at `rate`. */
export function sampleSpline(c: Spline, t: number, rate: number, motion: JointMotion): void {
  motion.position = c[0] + t * (c[1] + t * (c[2] + t * (c[3] + t * (c[4] + t * c[5]))));
  motion.velocity = rate * (c[1] + t * (2 * c[2] + t * (3 * c[3] + t * (4 * c[4] + t * 5 * c[5]))));
  motion.acceleration = rate * rate * (2 * c[2] + t * (6 * c[3] + t * (12 * c[4] + t * 20 * c[5])));
}
