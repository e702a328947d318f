import { Fault } from "../../intents/errors.ts";
import { RosbridgeConnection } from "../rosbridge/connection.ts";
import { cancelServiceOf, goalsCancelling } from "../rosbridge/messages.ts";
import { JointWatch } from "../state/joint_watch.ts";
import { type SentGoal, SkillCanceller } from "./skill_canceller.ts";

/** What it takes to stop an arm. A profile will do. */
export interface StopTarget {
  readonly url: string;
  readonly arm: { readonly action: string; readonly joint_states: readonly string[] };
  readonly gripper: { readonly joint: string };
  /** The lab's own actions whose goals are cancelled too, whoever sent them. */
  readonly skills?: readonly { readonly action: string }[];
}

/** Between cancels, in seconds. One that overtakes its goal does nothing, so they are repeated. */
const REPEAT_SECONDS = 0.02;
/** A socket that answers no cancel for this long is replaced, in seconds. Each next one is given twice as long. */
const REPLY_SECONDS = { first: 0.15, most: 1 };
/** How long the joints must have been at rest for a stop to be confirmed, in seconds. */
const REST_SECONDS = 0.1;
/** The same, while a velocity keeps saying otherwise. */
const DISPUTED_REST_SECONDS = 1;

/**
 * The socket that exists only to cancel the goals of the arm and of skills. On Humble a running goal blocks the socket
 * that sent it. It never cancels the gripper's goals, which would loosen a grip.
 */
export class Canceller {
  #joints: JointWatch | undefined;
  #skills: SkillCanceller | undefined;
  /** On the robot's clock. */
  #restingSince: number | undefined;
  #disputedAt = -Infinity;
  #replySeconds = REPLY_SECONDS.first;
  /** Whether the arm's action server answered the last cancel. */
  acknowledged = false;

  /** `jointNames` are those that must come to rest. Default: all but the gripper's. */
  constructor(
    private ros: RosbridgeConnection,
    private readonly target: StopTarget,
    private readonly jointNames?: readonly string[],
  ) {}

  /**
   * Cancels every goal of the arm, whoever sent it. The request leaves before this function first waits.
   * Says whether the arm has settled: it has no goal left, none is on its way to it, and it was seen at rest.
   */
  async round(goals: readonly SentGoal[], signal: AbortSignal): Promise<boolean> {
    try {
      if (this.ros.lost.aborted) await this.#reopen(signal);
      return await this.#cancel(goals, signal);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      await this.ros.close();
      await new Promise((resolve) => setTimeout(resolve, REPEAT_SECONDS * 1000));
      return false;
    }
  }

  close(): Promise<void> {
    return this.ros.close();
  }

  async #reopen(signal: AbortSignal): Promise<void> {
    this.ros = await RosbridgeConnection.open(this.target.url, { seconds: REPLY_SECONDS.most, signal });
    this.#joints = this.#skills = undefined;
  }

  async #cancel(goals: readonly SentGoal[], signal: AbortSignal): Promise<boolean> {
    const ros = this.ros, { arm, gripper, skills = [] } = this.target;
    const request = ros.request(cancelServiceOf(arm.action));
    // After the arm's, which a server that hangs must not hold up.
    const ofSkills = (this.#skills ??= new SkillCanceller(ros, skills.map(({ action }) => action))).round(goals);
    const open = goals.filter((goal) => !goal.action && !goal.ended());
    const withinReach = open.every((goal) => goal.arrived());
    // The main socket may be the thing that failed.
    const joints = this.#joints ??= JointWatch.on(ros, arm.joint_states, { gripper, needed: this.jointNames });

    const isAnswered = () => request.answer && ofSkills.isAnswered();
    const wasAnswered = await ros.until(isAnswered, { seconds: this.#replySeconds, signal });
    const cancelling = request.answer?.served ? goalsCancelling(request.answer.values) : undefined;
    this.acknowledged = cancelling !== undefined;
    if (!wasAnswered) {
      this.#replySeconds = Math.min(2 * this.#replySeconds, REPLY_SECONDS.most);
      await ros.renew({ seconds: REPLY_SECONDS.most, signal });
      return false;
    }
    const accountedFor = this.acknowledged ? cancelling === 0 && withinReach : open.length === 0;
    const isSettled = () => [this.#staysAtRest(joints), ofSkills.isSettled(), accountedFor].every(Boolean);
    const settled = await ros.until(isSettled, { seconds: REPEAT_SECONDS, signal });
    if (settled) this.#replySeconds = REPLY_SECONDS.first;
    return settled ?? false;
  }

  /** One reading will not do: a joint that overshoots as it is halted stands still for an instant, and then swings back. */
  #staysAtRest(watch: JointWatch): boolean {
    const joints = watch.fresh(this.jointNames ?? watch.names.filter((name) => name !== this.target.gripper.joint));
    if (!joints) return false;
    if (!joints.atRest) {
      this.#restingSince = undefined;
      return false;
    }
    this.#restingSince ??= joints.time;
    if (joints.reportsMotion) this.#disputedAt = joints.time;
    const needed = joints.time - this.#disputedAt < REST_SECONDS ? DISPUTED_REST_SECONDS : REST_SECONDS;
    return joints.clockPaused || joints.time - Math.max(this.#restingSince, joints.stillSince) >= needed;
  }
}
