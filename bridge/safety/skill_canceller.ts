import { z } from "zod";
import type { Pending, RosbridgeConnection, ServiceReply } from "../rosbridge/connection.ts";
import { cancelServiceOf, GOAL_STATUS, goalsCancelling, ROS_TYPE, statusTopicOf } from "../rosbridge/messages.ts";

const statusSchema = z.object({ status_list: z.array(z.object({ status: z.int() })).default([]) });

/** A goal that was sent, and that may yet move something. */
export interface SentGoal {
  /** That of a lab's skill. Default: the arm's. */
  readonly action?: string;
  /** Its result came, or it has visibly run its course. */
  ended(): boolean;
  /** Its action server has it, and so a cancel reaches it. Until then it may still be on its way. */
  arrived(): boolean;
}

/**
 * Cancels the goals of a lab's own actions, on the stop's socket. A server may take long to obey, or refuse to, and
 * then lists no goal as cancelling. So only a result, or the action's status topic, accounts for a goal that was sent.
 */
export class SkillCanceller {
  /** By action, whether its status topic shows a goal that has not ended. Undefined until it has been heard. */
  readonly #isBusy = new Map<string, boolean | undefined>();
  /** The actions on which a cancel has found a goal. */
  readonly #reached = new Set<string>();

  /** `always` are cancelled whoever sent their goals. Otherwise a device that others use too is left alone. */
  constructor(private readonly ros: RosbridgeConnection, private readonly always: readonly string[]) {}

  /** Sends one cancel to each action. */
  round(goals: readonly SentGoal[]): { isAnswered(): boolean; isSettled(): boolean } {
    const actions = new Set([...this.always, ...goals.flatMap((goal) => goal.ended() ? [] : goal.action ?? [])]);
    const requests = [...actions].map((action) => ({ action, reply: this.ros.request(cancelServiceOf(action)) }));
    for (const action of actions) this.#watch(action);
    const sentTo = (action: string) => goals.filter((goal) => goal.action === action);
    return {
      isAnswered: () => requests.every(({ reply }) => reply.answer),
      isSettled: () =>
        requests.map(({ action, reply }) => this.#isSettled(action, reply, sentTo(action))).every(Boolean),
    };
  }

  #isSettled(action: string, { answer }: Pending<ServiceReply>, sent: readonly SentGoal[]): boolean {
    const cancelling = answer?.served ? goalsCancelling(answer.values) : undefined, isBusy = this.#isBusy.get(action);
    if (cancelling) this.#reached.add(action);
    if (sent.length === 0) return !isBusy && (cancelling === 0 || answer?.served === false);
    const isOver = cancelling === 0 && isBusy === false;
    return sent.every((goal) => goal.ended() || (isOver && (goal.arrived() || this.#reached.has(action))));
  }

  #watch(action: string): void {
    if (this.#isBusy.has(action)) return;
    this.#isBusy.set(action, undefined);
    const topic = { name: statusTopicOf(action), type: ROS_TYPE.goalStatuses, latched: true };
    this.ros.subscribe(topic, statusSchema, ({ status_list }) => {
      this.#isBusy.set(action, status_list.some(({ status }) => status < GOAL_STATUS.succeeded));
    });
  }
}
