import type { Trajectory } from "../arm/plan.ts";
import type { Joints } from "../arm/spec.ts";
import { unwrap } from "../arm/transform.ts";
import { Fault, Stopped } from "../intents/errors.ts";
import type { Refusal } from "../intents/ports.ts";
import type { Brake } from "./brake.ts";
import type { SentGoal } from "./canceller.ts";
import { largestGap } from "./joint_watch.ts";
import type { GoalEnd, Pending } from "./link.ts";
import { ROS_TYPE, toTime, trajectoryResultSchema } from "./messages.ts";
import type { Profile } from "./profile.ts";
import { Progress } from "./progress.ts";
import type { Senses } from "./senses.ts";

/** How far the joints may be from a trajectory's first point, in radians. */
const START_TOLERANCE = 0.01;
/** How long a controller may take over the last of the error, in seconds. Zero would mean for ever. */
const SETTLING_SECONDS = 2;

/** Sends the arm along checked trajectories, one at a time, and sees to it that each ends at rest. */
export class Motion {
  readonly #continuous: readonly boolean[];
  /** Where the arm was last left. */
  #restingAt: Joints;

  constructor(private readonly senses: Senses, private readonly brake: Brake, restingAt: Joints) {
    const { jointNames, urdf } = senses.arm;
    this.#continuous = jointNames.map((name) => urdf.joints.find((it) => it.name === name)?.type === "continuous");
    this.#restingAt = restingAt;
  }

  /** Throws if something else has moved the arm since it was last left. It says so once: a new plan starts anew. */
  checkUnmoved(joints: Joints): void {
    const gap = this.#gap(joints, this.#restingAt);
    this.#restingAt = joints;
    if (gap > START_TOLERANCE) throw movedBy(gap);
  }

  /** `abandon` is asked after each message. If it gives a reason, so does this, with the arm at rest short of the end. */
  async follow(
    planned: Trajectory,
    signal: AbortSignal,
    abandon: () => Refusal | undefined,
  ): Promise<Refusal | undefined> {
    const { senses, brake } = this, { profile, link, arm } = senses;
    const start = planned.points[0]!.positions;
    if (planned.points.every(({ positions }) => largestGap(positions, start) === 0)) return undefined;

    await brake.consultStore();
    if (!await senses.freshRoundTrip(signal)) throw new Fault("goal_rejected", `Nothing serves ${profile.arm.action}`);
    const { joints } = await senses.atRest(signal);
    if (this.#gap(joints, start) > START_TOLERANCE) throw movedBy(this.#gap(joints, start));
    signal.throwIfAborted();
    let reason = abandon();
    if (reason) return reason;

    const trajectory = shifted(planned, this.#unwrapped(start, joints));
    const progress = new Progress(
      trajectory,
      joints,
      (near) => this.#unwrapped(senses.joints.lastHeard(arm.jointNames), near),
    );
    const goal = brake.admit((): SentGoal & { sent: Pending<GoalEnd> } => {
      const args = goalOf(trajectory, arm.jointNames, profile.arm);
      const sent = link.sendGoal(profile.arm.action, ROS_TYPE.followJointTrajectory, args);
      return { sent, ended: () => sent.answer !== undefined, arrived: () => progress.begun() };
    });
    try {
      const end = await this.#awaitEnd(goal.sent, progress, signal, () => (reason ??= abandon()) !== undefined);
      if (end === "abandoned") await this.#bringToRest(signal);
      else await this.#verify(end, trajectory.points.at(-1)!.positions, signal);
      return end === "abandoned" ? reason : undefined;
    } catch (error) {
      if (error instanceof Fault) await brake.fail(error);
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

  async #awaitEnd(sent: Pending<GoalEnd>, progress: Progress, signal: AbortSignal, abandon: () => boolean) {
    const { link, profile: { timeouts } } = this.senses;
    const ending = () => sent.answer ?? (abandon() ? "abandoned" as const : undefined);
    const patience = { seconds: timeouts.progress, signal, progressed: () => progress.advanced() };
    while (true) {
      const end = await link.until(() => ending() ?? (!this.senses.armNow() && "blind" as const), patience);
      if (!end) {
        throw new Fault("no_progress", `The arm got no further, and gave no result, for ${timeouts.progress} s`);
      }
      if (end !== "blind") return end;
      if (!await link.until(() => ending() ?? this.senses.armNow(), { seconds: timeouts.link, signal })) {
        throw new Fault("link_lost", `No joint states came for ${timeouts.link} s while the arm was moving`);
      }
    }
  }

  async #bringToRest(signal: AbortSignal): Promise<void> {
    const { confirmed } = await this.brake.cancel();
    if (!confirmed) throw new Fault("link_lost", "A motion was cancelled, but the arm was not seen to stop");
    await this.senses.roundTrip(signal);
    this.#restingAt = (await this.senses.atRest(signal)).joints;
  }

  /** A status of success is not believed: most controllers check no tolerance unless they are made to. */
  async #verify(end: GoalEnd, target: Joints, signal: AbortSignal): Promise<void> {
    if (end.status === "unserved") throw new Fault("goal_rejected", `The arm's goal was not taken: ${end.reason}`);
    if (end.status === "canceled") {
      await this.brake.yieldTo(new Stopped("Something else cancelled the arm's motion"));
      throw this.brake.halted.reason;
    }
    if (end.status === "aborted") {
      const { error_code: code = 0, error_string: text = "" } = trajectoryResultSchema.safeParse(end.values).data ?? {};
      throw new Fault("goal_aborted", `The controller aborted the arm's motion with error ${code} ${text}`.trim());
    }
    const { link, profile } = this.senses;
    const arrived = await link.until(() => {
      const now = this.senses.armNow();
      return now?.atRest && this.#gap(now.positions, target) <= profile.arm.goal_tolerance && now;
    }, { seconds: profile.timeouts.link, signal });
    if (!arrived) throw new Fault("not_arrived", "The controller reported success, but the arm is not at its goal");
    this.#restingAt = arrived.positions;
  }
}

const movedBy = (gap: number): Fault =>
  new Fault("arm_moved", `Something else moved the arm, by ${gap.toFixed(3)} rad`);

/** The same motion from a start that differs by whole turns. */
function shifted({ points }: Trajectory, start: Joints): Trajectory {
  const turns = start.map((value, index) => value - points[0]!.positions[index]!);
  return { points: points.map((point) => ({ ...point, positions: point.positions.map((v, i) => v + turns[i]!) })) };
}

/** Its stamp is left at zero, which means "now" whatever the controller's clock says. */
function goalOf({ points }: Trajectory, names: readonly string[], { path_tolerance, goal_tolerance }: Profile["arm"]) {
  return {
    trajectory: {
      joint_names: names,
      points: points.map(({ positions, velocities, time }) => ({
        positions,
        velocities,
        time_from_start: toTime(time),
      })),
    },
    path_tolerance: names.map((name) => ({ name, position: path_tolerance })),
    goal_tolerance: names.map((name) => ({ name, position: goal_tolerance })),
    goal_time_tolerance: toTime(SETTLING_SECONDS),
  };
}
