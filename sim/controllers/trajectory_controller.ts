import { ROS_TYPE, toTime, TRAJECTORY_ERROR, trajectoryGoalSchema } from "../../bridge/rosbridge/messages.ts";
import type { TrajectoryFeedback, TrajectoryGoal, TrajectoryPointMessage } from "../../bridge/rosbridge/messages.ts";
import type { GoalHandle, GoalStatus } from "../rosbridge/action.ts";
import type { Graph } from "../rosbridge/graph.ts";
import { type Controller, holdAt, type ServoJoint } from "./joints.ts";
import { type AcceptedTrajectory, faultOf, sampleSpline, type Tolerance, trajectoryOf } from "./trajectory_goal.ts";

const FEEDBACK_PERIOD = 1 / 20;

interface Run {
  readonly trajectory: AcceptedTrajectory;
  readonly handle: GoalHandle;
  /** Seconds along the trajectory. */
  elapsed: number;
  segment: number;
  feedbackDue: number;
}

/** Behaves as ros2_control's joint_trajectory_controller does on Jazzy. */
export class TrajectoryController implements Controller {
  active = true;
  /** The speed slider: the rate at which a trajectory's time runs. */
  speedScaling = 1;
  /** As on a Universal Robots arm, a goal stays active through one, and gets no further. */
  protectiveStop = false;
  #run: Run | undefined;

  constructor(readonly joints: readonly ServoJoint[], private readonly log?: (message: string) => void) {}

  get busy(): boolean {
    return this.#run !== undefined;
  }

  get rate(): number {
    return this.protectiveStop ? 0 : this.speedScaling;
  }

  /** Seconds along its trajectory, or 0 if it has none. */
  get elapsed(): number {
    return this.#run?.elapsed ?? 0;
  }

  /** Where the joints will be sent, every so many seconds from now to the end of the goal. Empty if it has none. */
  pathAhead(period: number): number[][] {
    if (!this.#run) return [];
    const { elapsed, trajectory: { segments, last } } = this.#run, path: number[][] = [];
    const motion = { position: 0, velocity: 0, acceleration: 0 };
    for (let time = elapsed;; time += period) {
      const segment = segments.find(({ ends }) => time < ends);
      if (!segment) return [...path, [...last]];
      path.push(segment.splines.map((spline) => {
        sampleSpline(spline, time - segment.begins, 1, motion);
        return motion.position;
      }));
    }
  }

  start(goal: TrajectoryGoal, handle: GoalHandle, now: number): (() => void) | undefined {
    const fault = this.active ? faultOf(goal, this.joints, now) : "The controller is not running";
    if (fault !== undefined) return void this.log?.(`Goal rejected: ${fault}`);
    this.halt("aborted", TRAJECTORY_ERROR.invalidGoal, "Current goal cancelled due to new incoming action.");
    const trajectory = trajectoryOf(goal, this.joints, now);
    this.#run = { trajectory, handle, elapsed: -trajectory.delay, segment: 0, feedbackDue: now };
    return () => this.halt("canceled", TRAJECTORY_ERROR.successful, "");
  }

  interrupt(): void {
    this.halt("aborted", TRAJECTORY_ERROR.invalidGoal, "The arm was taken from the controller");
  }

  /** Ends the goal, if there is one, and holds the joints where they are. */
  halt(ending: GoalStatus, code: number, reason: string): void {
    if (!this.#run) return;
    for (const joint of this.joints) holdAt(joint, joint.position);
    this.#end(ending, code, reason);
  }

  update(time: number, period: number): void {
    const run = this.#run;
    if (!run) return;
    const { segments, last, pathTolerances, goalTolerances, goalTime } = run.trajectory;
    while (run.elapsed >= (segments[run.segment]?.ends ?? Infinity)) run.segment++;
    const segment = segments[run.segment];
    this.joints.forEach((joint, i) => {
      if (segment) sampleSpline(segment.splines[i]!, run.elapsed - segment.begins, this.rate, joint.target);
      else holdAt(joint, last[i]!);
    });
    if (run.handle.feedback && time >= run.feedbackDue) {
      run.feedbackDue += FEEDBACK_PERIOD;
      run.handle.feedback(this.#feedback(time, run.elapsed));
    }

    if (segment) {
      if (!this.#isWithin(pathTolerances)) {
        this.halt("aborted", TRAJECTORY_ERROR.pathToleranceViolated, "Aborted due to path tolerance violation");
      }
    } else if (this.#isWithin(goalTolerances)) {
      this.#end("succeeded", TRAJECTORY_ERROR.successful, "Goal successfully reached!");
    } else if (goalTime > 0 && run.elapsed > (segments.at(-1)?.ends ?? 0) + goalTime) {
      this.halt("aborted", TRAJECTORY_ERROR.goalToleranceViolated, "Aborted due to goal_time_tolerance exceeding");
    }
    run.elapsed += period * this.rate;
  }

  #isWithin(tolerances: readonly Tolerance[]): boolean {
    return this.joints.every(({ position, velocity, target }, i) =>
      Math.abs(target.position - position) <= (tolerances[i]!.position || Infinity) &&
      Math.abs(target.velocity - velocity) <= (tolerances[i]!.velocity || Infinity)
    );
  }

  #end(ending: GoalStatus, error_code: number, error_string: string): void {
    const handle = this.#run?.handle;
    this.#run = undefined;
    handle?.end(ending, { error_code, error_string });
  }

  #feedback(time: number, elapsed: number): TrajectoryFeedback {
    const point = (read: (joint: ServoJoint, of: "position" | "velocity") => number): TrajectoryPointMessage => ({
      positions: this.joints.map((joint) => read(joint, "position")),
      velocities: this.joints.map((joint) => read(joint, "velocity")),
      accelerations: [],
      effort: [],
      time_from_start: toTime(elapsed),
    });
    return {
      header: { stamp: toTime(time), frame_id: "" },
      joint_names: this.joints.map(({ name }) => name),
      desired: point((joint, of) => joint.target[of]),
      actual: point((joint, of) => joint[of]),
      error: point((joint, of) => joint.target[of] - joint[of]),
    };
  }
}

export const TRAJECTORY_PLUGIN = "joint_trajectory_controller/JointTrajectoryController";

/** Serves FollowJointTrajectory for some joints. */
export function serveTrajectories(
  graph: Graph,
  name: string,
  joints: readonly ServoJoint[],
  log?: (message: string) => void,
): TrajectoryController {
  const controller = new TrajectoryController(joints, log);
  const start = (goal: TrajectoryGoal, handle: GoalHandle) => controller.start(goal, handle, graph.host.now());
  graph.serveAction(name, ROS_TYPE.followJointTrajectory, trajectoryGoalSchema, start);
  return controller;
}
