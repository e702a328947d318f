import { z } from "zod";
import { GOAL_STATUS, toTime } from "../../bridge/rosbridge/messages.ts";
import type { Time } from "../../system/ros.ts";

export type GoalStatus = "succeeded" | "canceled" | "aborted";

/** A goal, as the controller that runs it sees it. */
export interface GoalHandle {
  /** Undefined when the client asked for no feedback. */
  readonly feedback: ((values: unknown) => void) | undefined;
  end(ending: GoalStatus, values: unknown): void;
}

/** Starts a goal and returns the means to cancel it, or rejects it by returning nothing. */
export type GoalStarter<Goal> = (goal: Goal, handle: GoalHandle) => (() => void) | undefined;

export interface GoalListener {
  readonly feedback: ((values: unknown) => void) | undefined;
  result(status: number, values: unknown): void;
}

const UUID_BYTES = 16;
const CANCEL_CODE = { none: 0, unknownGoal: 2 } as const;

export const cancelRequestSchema = z.object({
  goal_info: z.object({
    goal_id: z.object({ uuid: z.union([z.base64(), z.array(z.int().min(0).max(255))]).default([]) }).prefault({}),
    stamp: z.object({ sec: z.int().default(0), nanosec: z.int().default(0) }).prefault({}),
  }).prefault({}),
});

/** What the simulator around an action server does for it. */
export interface ActionHost {
  now(): number;
  /** Told that a goal has begun. */
  wake(): void;
  /** Sends a result, now or once the table has settled. */
  deliver(send: () => void): void;
}

/** The goals of one action that are running, whichever client sent them. */
export class ActionServer<Goal = unknown> {
  readonly #running = new Map<{ goal_id: { uuid: string }; stamp: Time }, () => void>();
  #count = 0;

  constructor(
    readonly type: string,
    readonly schema: z.ZodType<Goal>,
    private readonly start: GoalStarter<Goal>,
    private readonly host: ActionHost,
  ) {}

  /** Returns the means to cancel the goal, or nothing if it was rejected. */
  send(goal: Goal, listener: GoalListener): (() => void) | undefined {
    const uuid = btoa(String(++this.#count).padStart(UUID_BYTES, "0"));
    const info = { goal_id: { uuid }, stamp: toTime(this.host.now()) };
    let ended = false;
    const cancel = this.start(goal, {
      feedback: listener.feedback,
      end: (ending, values) => {
        ended = true;
        this.#running.delete(info);
        this.host.deliver(() => listener.result(GOAL_STATUS[ending], values));
      },
    });
    if (!cancel) return undefined;
    if (!ended) this.#running.set(info, cancel);
    this.host.wake();
    return () => this.#running.get(info)?.();
  }

  /** The service `_action/cancel_goal`: by id, by stamp (all goals accepted until then), or all when both are zero. */
  cancel({ goal_info: { goal_id, stamp } }: z.infer<typeof cancelRequestSchema>): unknown {
    const bytes = typeof goal_id.uuid === "string" ? atob(goal_id.uuid) : String.fromCharCode(...goal_id.uuid);
    const hasId = [...bytes].some((byte) => byte !== "\0");
    const hasStamp = stamp.sec !== 0 || stamp.nanosec !== 0;
    const chosen = [...this.#running.keys()].filter((info) =>
      (!hasId && !hasStamp) || info.goal_id.uuid === btoa(bytes) ||
      (hasStamp && (info.stamp.sec - stamp.sec || info.stamp.nanosec - stamp.nanosec) <= 0)
    );
    for (const info of chosen) this.#running.get(info)?.();
    const unknown = hasId && !hasStamp && chosen.length === 0;
    return { return_code: unknown ? CANCEL_CODE.unknownGoal : CANCEL_CODE.none, goals_canceling: chosen };
  }
}
