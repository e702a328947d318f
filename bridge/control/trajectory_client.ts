import { unwrap } from "../../arm/kinematics/transform.ts";
import { endOf } from "../../arm/motion/spline.ts";
import type { Trajectory } from "../../arm/motion/trajectory.ts";
import type { Joints } from "../../arm/spec.ts";
import { Fault, Stopped } from "../../intents/errors.ts";
import type { Refusal } from "../../intents/ports.ts";
import type { RobotIO } from "../robot_io.ts";
import { controllerServing } from "../rosbridge/action_server.ts";
import type { GoalEnd, Pending } from "../rosbridge/connection.ts";
import { ROS_TYPE, toTime, TRAJECTORY_ERROR, trajectoryResultSchema } from "../rosbridge/messages.ts";
import type { SentGoal } from "../safety/skill_canceller.ts";
import type { StopLatch } from "../safety/stop_latch.ts";
import { largestGap } from "../state/joint_watch.ts";
import { corridorOf, meetsHalfTurn, TrajectoryProgress } from "./tracking.ts";

/** How far the joints may be from a trajectory's first point, in radians. */
const START_TOLERANCE = 0.01;
/** How long a controller may take over the last of the error, in seconds. Zero would mean for ever. */
const SETTLING_SECONDS = 2;

/** Sends the arm along checked trajectories, one at a time, and sees to it that each ends at rest. */
export class TrajectoryClient {
  readonly #continuous: readonly boolean[];
  /** Where the arm was last sent, if it got there. It may yet creep from `restingAt` towards that. */
  #sentTo: Joints | undefined;

  /** `positioned` is from {@linkcode positionedJointsOf}. */
  constructor(
    private readonly io: RobotIO,
    private readonly latch: StopLatch,
    /** Where the arm was last left. */
    private restingAt: Joints,
    private readonly positioned: readonly string[],
  ) {
    this.#continuous = io.arm.chain.joints.map(({ type }) => type === "continuous");
  }

  /** Whether a motion that was planned beforehand begins where the arm has come to stand. */
  startsAt({ points }: Trajectory, joints: Joints): boolean {
    return this.#gap(joints, points[0]!.positions) <= START_TOLERANCE / 2;
  }

  /** Throws if something else has moved the arm since it was last left. It says so once: a new plan starts anew. */
  checkUnmoved(joints: Joints): void {
    const [left, sent] = [this.restingAt, this.#sentTo ?? this.restingAt].map((it) => this.#unwrapped(it, joints));
    const gap = Math.max(...joints.map((value, i) => outside(value, left![i]!, sent![i]!)));
    this.restingAt = joints;
    if (gap > START_TOLERANCE) throw movedBy(gap);
  }

  /** Takes the arm to be where something else was allowed to leave it. */
  findAt(joints: Joints): void {
    [this.restingAt, this.#sentTo] = [joints, undefined];
  }

  /** `abandon` is asked after each message. If it gives a reason, so does this, with the arm at rest short of the end. */
  async follow(
    planned: Trajectory,
    signal: AbortSignal,
    abandon: () => Refusal | undefined,
  ): Promise<Refusal | undefined> {
    const { io, latch } = this, { profile, ros, arm } = io;
    const start = planned.points[0]!.positions;
    if (planned.points.every(({ positions }) => largestGap(positions, start) === 0)) return undefined;

    await latch.consultStore();
    if (!await io.freshRoundTrip(signal)) throw new Fault("goal_rejected", `Nothing serves ${profile.arm.action}`);
    const { joints } = await io.atRest(signal);
    if (this.#gap(joints, start) > START_TOLERANCE) throw movedBy(this.#gap(joints, start));
    signal.throwIfAborted();
    let reason = abandon();
    if (reason) return reason;

    const trajectory = shifted(planned, this.#unwrapped(start, joints));
    const heard = (near: Joints) => this.#unwrapped(io.joints.lastHeard(arm.jointNames), near);
    const progress = new TrajectoryProgress(trajectory, joints, heard);
    const { path_tolerance } = profile.arm;
    const wrapping = arm.jointNames.filter((_, i) =>
      this.#continuous[i] && meetsHalfTurn(trajectory, i, path_tolerance)
    );
    const unchecked = wrapping.filter((name) => this.positioned.includes(name));
    const corridor = unchecked.length > 0 && corridorOf(trajectory, path_tolerance, (a, b) => this.#gap(a, b));
    const isCalledOff = () => {
      const now = io.armNow();
      if (corridor && now && !corridor.contains(now.positions)) {
        throw new Fault("goal_aborted", `The arm strayed from its path by over ${path_tolerance} rad`);
      }
      return (reason ??= abandon()) !== undefined;
    };
    this.#sentTo = undefined;
    const goal = latch.admit((): SentGoal & { sent: Pending<GoalEnd> } => {
      const args = goalOf(trajectory, io, unchecked);
      const sent = ros.sendGoal(profile.arm.action, ROS_TYPE.followJointTrajectory, args);
      return { sent, ended: () => sent.answer !== undefined, arrived: () => progress.begun() };
    });
    try {
      const end = await this.#awaitEnd(goal.sent, progress, signal, isCalledOff);
      if (end === "abandoned") await this.#bringToRest(signal);
      else await this.#verify(end, endOf(trajectory), wrapping.filter((it) => !unchecked.includes(it)), signal);
      return end === "abandoned" ? reason : undefined;
    } catch (error) {
      if (error instanceof Fault) await latch.fail(error);
      throw error;
    }
  }

  /** Some drivers report a continuous joint within one turn, whatever they were sent. */
  #unwrapped(joints: Joints, near: Joints): Joints {
    return joints.map((value, index) => this.#continuous[index] ? unwrap(value, near[index]) : value);
  }

  #gap(a: Joints, b: Joints): number {
    return largestGap(this.#unwrapped(a, b), b);
  }

  async #awaitEnd(sent: Pending<GoalEnd>, progress: TrajectoryProgress, signal: AbortSignal, abandon: () => boolean) {
    const { ros, profile: { timeouts } } = this.io;
    const ending = () => sent.answer ?? (abandon() ? "abandoned" as const : undefined);
    const timeout = { seconds: timeouts.progress, signal, progressed: () => progress.advanced() };
    while (true) {
      const end = await ros.until(() => ending() ?? (!this.io.armNow() && "blind" as const), timeout);
      if (!end) {
        throw new Fault("no_progress", `The arm got no further, and gave no result, for ${timeouts.progress} s`);
      }
      if (end !== "blind") return end;
      if (!await ros.until(() => ending() ?? this.io.armNow(), { seconds: timeouts.link, signal })) {
        throw new Fault("link_lost", `No joint states came for ${timeouts.link} s while the arm was moving`);
      }
    }
  }

  async #bringToRest(signal: AbortSignal): Promise<void> {
    const { confirmed } = await this.latch.cancel();
    if (!confirmed) throw new Fault("link_lost", "A motion was cancelled, but the arm was not seen to stop");
    await this.io.roundTrip(signal);
    this.restingAt = (await this.io.atRest(signal)).joints;
  }

  /** A status of success is not believed: most controllers check no tolerance unless they are made to. */
  async #verify(end: GoalEnd, target: Joints, wrapping: readonly string[], signal: AbortSignal): Promise<void> {
    if (end.status === "unserved") throw new Fault("goal_rejected", `The arm's goal was not taken: ${end.reason}`);
    if (end.status === "canceled") {
      await this.latch.yieldTo(new Stopped("Something else cancelled the arm's motion"));
      throw this.latch.halted.reason;
    }
    if (end.status === "aborted") {
      const { error_code: code = 0, error_string: text = "" } = trajectoryResultSchema.safeParse(end.values).data ?? {};
      const what = `The controller aborted the arm's motion with error ${code} ${text}`.trim();
      throw new Fault("goal_aborted", what + this.#causeOf(code, wrapping));
    }
    const { ros, profile } = this.io;
    const arrived = await ros.until(() => {
      const now = this.io.armNow();
      return now?.atRest && this.#gap(now.positions, target) <= profile.arm.goal_tolerance && now;
    }, { seconds: profile.timeouts.link, signal });
    if (!arrived) {
      const gap = this.#gap(this.io.joints.lastHeard(this.io.arm.jointNames), target).toFixed(3);
      const what = `The controller reported success, but the arm is not at its goal: a joint is ${gap} rad off`;
      const rival = "If the arm did arrive, something other than its driver publishes its joint states";
      throw new Fault("not_arrived", `${what}, and arm.goal_tolerance is ${profile.arm.goal_tolerance}. ${rival}`);
    }
    [this.restingAt, this.#sentTo] = [arrived.positions, target];
  }

  /** What in the set-up may have made the controller give up. */
  #causeOf(code: number, wrapping: readonly string[]): string {
    const { pathToleranceViolated, goalToleranceViolated } = TRAJECTORY_ERROR;
    if (code === pathToleranceViolated && wrapping.length > 0) {
      return `. If ${wrapping[0]} wraps at half a turn, set the controller's gains.${wrapping[0]}.angle_wraparound`;
    }
    if (code !== goalToleranceViolated) return "";
    const tolerance = this.io.profile.arm.goal_tolerance;
    return `. If this arm always ends a little off, raise arm.goal_tolerance from ${tolerance} in the profile`;
  }
}

/**
 * The continuous joints that the controller commands by position. Only those may go unchecked by it at half a turn:
 * one that it drives by its error would be spun round, were it not for the path tolerance.
 */
export async function positionedJointsOf({ arm, ros, profile }: RobotIO, signal: AbortSignal): Promise<string[]> {
  const continuous = arm.chain.joints.filter(({ type }) => type === "continuous").map(({ name }) => name);
  if (continuous.length === 0) return [];
  const controller = await controllerServing(ros, profile.arm.action, { seconds: profile.timeouts.link, signal });
  return continuous.filter((name) => controller?.commands.includes(`${name}/position`));
}

/** How far a value is from the range between two others. */
const outside = (value: number, a: number, b: number): number =>
  Math.max(Math.min(a, b) - value, value - Math.max(a, b), 0);

const movedBy = (gap: number): Fault =>
  new Fault("arm_moved", `Something else moved the arm, by ${gap.toFixed(3)} rad`);

/** The same motion from a start that differs by whole turns. */
function shifted({ points }: Trajectory, start: Joints): Trajectory {
  const turns = start.map((value, index) => value - points[0]!.positions[index]!);
  return { points: points.map((point) => ({ ...point, positions: point.positions.map((v, i) => v + turns[i]!) })) };
}

/** Its stamp is left at zero, which means "now" whatever the controller's clock says. */
function goalOf({ points }: Trajectory, { arm, profile }: RobotIO, unchecked: readonly string[]) {
  const names = arm.jointNames, { path_tolerance, goal_tolerance } = profile.arm;
  const within = (position: number) =>
    names.map((name) => ({ name, position: unchecked.includes(name) ? -1 : position }));
  const timed = points.map(({ positions, velocities, time }) => ({
    positions,
    velocities,
    time_from_start: toTime(time),
  }));
  return {
    trajectory: { joint_names: names, points: timed },
    path_tolerance: within(path_tolerance),
    goal_tolerance: within(goal_tolerance),
    goal_time_tolerance: toTime(SETTLING_SECONDS),
  };
}
