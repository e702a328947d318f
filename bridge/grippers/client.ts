import { type Gripper, maxWidthOf, minWidthOf, THINNEST_WALL } from "../../arm/grippers/gripper.ts";
import type { Grasp } from "../../arm/motion/trajectory.ts";
import { Fault, Stopped } from "../../intents/errors.ts";
import { millimetres } from "../../intents/units.ts";
import type { RobotIO } from "../robot_io.ts";
import { type GoalEnd, type Pending, RosbridgeConnection } from "../rosbridge/connection.ts";
import type { StopLatch } from "../safety/stop_latch.ts";
import { closingOf, type DrivenGripper, type GoalRequest, type GripperInterface } from "./interface.ts";
import { GRIPPER_INTERFACES } from "./mod.ts";

/** Gaps that differ by less than this are the same to a gripper, in metres. */
export const WIDTH_TOLERANCE = 0.003;
/** A gap this near to the last that was sent is not worth a goal, in metres. */
const SAME_WIDTH = 0.0005;
/** Fingers that have moved less than this, in metres, for `STALL_SECONDS` have stalled. */
const STALL_WIDTH = 0.001;
const STALL_SECONDS = 2;
/** How long after their result fingers that may have nowhere to go are given to start, in seconds. */
const STARTING_SECONDS = 1;

/** A wall may be thinner than the tolerance, so a grasp on one is judged against the gap measured with nothing in it. */
export function isShut(gripper: Gripper, width: number, grasp?: Grasp): boolean {
  const shut = grasp?.wall?.shut;
  return width <= (shut === undefined ? minWidthOf(gripper) + WIDTH_TOLERANCE : shut + THINNEST_WALL);
}

export const isWideOpen = (gripper: Gripper, width: number): boolean => width >= maxWidthOf(gripper) - WIDTH_TOLERANCE;

/** Drives the gripper, and believes only the measured gap: to most controllers, holding an object is a failure. */
export class GripperClient {
  readonly #gripper: DrivenGripper;
  readonly #interface: GripperInterface;
  /**
   * Fingers that jitter never finish their goal, which on Humble blocks the socket that sent it. The next goal then
   * takes a new socket. The old one is kept until then, since some bridges cancel a goal when its socket closes.
   */
  #ros: RosbridgeConnection;
  #lastGoal: Pending<GoalEnd> | undefined;
  /** The gap that the last goal brought the fingers to, unless it closed them. */
  #movedTo = NaN;

  constructor(ros: RosbridgeConnection, private readonly io: RobotIO, private readonly latch: StopLatch) {
    this.#ros = ros;
    this.#gripper = { ...io.arm.spec.gripper, action: io.profile.gripper.action };
    this.#interface = GRIPPER_INTERFACES[io.profile.gripper.interface];
  }

  /** Closes on whatever is between the fingers, and gives the gap that is left, in metres. They may be on it already. */
  close(signal: AbortSignal): Promise<number> {
    const { ros, joints } = this.io, { joint } = this.#gripper;
    return this.#command(closingOf(this.#interface, this.#gripper), signal, async (hasMoved) => {
      const since = joints.fresh([joint])?.time ?? 0;
      await ros.until(() => {
        const now = joints.fresh([joint]);
        return hasMoved() || now?.clockPaused || (now && now.time - since >= STARTING_SECONDS);
      }, { seconds: STALL_SECONDS, signal });
    });
  }

  /** As `close`, for fingers that stand clear of their object. */
  closeOnObject(signal: AbortSignal): Promise<number> {
    const request = closingOf(this.#interface, this.#gripper), timeout = { seconds: STALL_SECONDS, signal };
    return this.#command(request, signal, (hasMoved) => this.io.ros.until(hasMoved, timeout));
  }

  /** Throws if the fingers do not get there, since the next motion was checked with that gap. */
  async moveTo(width: number, signal: AbortSignal): Promise<void> {
    const { profile, ros } = this.io;
    const isThere = (gap = this.io.widthNow() ?? Infinity) => Math.abs(gap - width) <= WIDTH_TOLERANCE;
    if (Math.abs(width - this.#movedTo) <= SAME_WIDTH && isThere()) return;
    const measured = await this.#command(this.#interface.moveTo(this.#gripper, width), signal, () => {
      const stall = new Stall(() => this.io.widthNow());
      return ros.until(isThere, { seconds: profile.timeouts.link, signal, progressed: () => stall.closedIn() });
    });
    if (isThere(measured)) return void (this.#movedTo = width);
    const what = `The fingers were sent to ${millimetres(width)}, but stand at ${millimetres(measured)}`;
    await this.latch.fail(new Fault("not_arrived", what));
  }

  disconnect(): Promise<void> {
    return this.#ros.close();
  }

  /** A controller may give its result before the fingers have begun to move, so `awaitMotion` follows that. */
  async #command(
    request: GoalRequest,
    signal: AbortSignal,
    awaitMotion: (hasMoved: () => boolean) => Promise<unknown>,
  ): Promise<number> {
    const { io, latch } = this;
    this.#movedTo = NaN;
    const blocked = this.#lastGoal && !this.#lastGoal.answer ? this.#ros : undefined;
    if (blocked) {
      this.#ros = await RosbridgeConnection.open(io.profile.url, { seconds: io.profile.timeouts.link, signal });
    }
    try {
      await latch.consultStore();
      await io.freshRoundTrip(signal);
      await io.atRest(signal);
      signal.throwIfAborted();
      const goal = latch.admit(() => this.#send(request));
      await this.#awaitEnd(goal, signal);
      await io.roundTrip(signal);
      await awaitMotion(() => goal.stall.hasMoved());
      return await this.#restingWidth(goal.stall, signal);
    } finally {
      await blocked?.close();
    }
  }

  #send({ action, type, args }: GoalRequest) {
    const sent = this.#lastGoal = this.#ros.sendGoal(action, type, args);
    const stall = new Stall(() => this.io.widthNow());
    // No cancel reaches this goal, so a stop must wait for it to end.
    return { sent, stall, arrived: () => false, ended: () => sent.answer !== undefined || stall.isOver() };
  }

  async #awaitEnd(goal: { sent: Pending<GoalEnd>; stall: Stall; ended(): boolean }, signal: AbortSignal) {
    const { progress: seconds } = this.io.profile.timeouts;
    try {
      if (!await this.#ros.until(() => goal.ended(), { seconds, signal, progressed: () => goal.stall.closedIn() })) {
        throw new Fault("no_progress", `The gripper neither moved nor gave a result for ${seconds} s`);
      }
      const end = goal.sent.answer;
      if (end?.status === "canceled") {
        await this.latch.yieldTo(new Stopped("Something else cancelled the gripper's motion"));
        this.latch.halted.throwIfAborted();
      }
      if (end?.status === "unserved") {
        throw new Fault("goal_rejected", `The gripper's goal was not taken: ${end.reason}`);
      }
    } catch (error) {
      if (error instanceof Fault) await this.latch.fail(error);
      throw error;
    }
  }

  /** Some controllers report before the fingers have stopped, and some joint states come late. */
  async #restingWidth(stall: Stall, signal: AbortSignal): Promise<number> {
    const { ros, joints } = this.io, progressed = () => stall.closedIn();
    await ros.until(() => joints.fresh([this.#gripper.joint])?.atRest, { seconds: STALL_SECONDS, signal, progressed });
    return (await this.io.atRest(signal)).width;
  }
}

/** Tells when fingers have moved and then stalled, for controllers that never say so. */
class Stall {
  readonly #start: number | undefined;
  #furthest = 0;
  #reported = 0;
  #over = false;
  #furthestAt = performance.now();

  constructor(private readonly width: () => number | undefined) {
    this.#start = width();
  }

  hasMoved(): boolean {
    this.#measure();
    return this.#furthest > 0;
  }

  /** Whether the fingers have got further since this was last asked. */
  closedIn(): boolean {
    this.#measure();
    const further = this.#furthest > this.#reported;
    this.#reported = this.#furthest;
    return further;
  }

  isOver(): boolean {
    if (this.#over || this.width() === undefined) return this.#over;
    return this.#over = this.hasMoved() && performance.now() - this.#furthestAt >= STALL_SECONDS * 1000;
  }

  #measure(): void {
    const width = this.width();
    const travel = width === undefined ? 0 : Math.abs(width - (this.#start ?? width));
    if (travel > this.#furthest + STALL_WIDTH) [this.#furthest, this.#furthestAt] = [travel, performance.now()];
  }
}
