import { hostname } from "node:os";
import { z } from "zod";
import { LIMITS } from "../../intents/input/limits.ts";
import { stringSchema } from "../../system/ros.ts";
import type { Timeout } from "../../system/waiters.ts";
import type { RosbridgeConnection } from "../rosbridge/connection.ts";
import { ROS_TYPE } from "../rosbridge/messages.ts";
import { fromJson } from "../rosbridge/protocol.ts";

/** Every afford on a ROS graph speaks here, in JSON. `ros2 topic echo` shows who drives and who stopped it. */
export const PRESENCE_TOPIC = "/afford/presence";

const short = z.string().max(LIMITS.labelCharacters);

const noticeSchema = z.object({
  kind: z.enum(["claim", "driving", "left", "stop", "stopped"]),
  /** The arm's action, which names it on the graph whatever profiles call it. */
  arm: z.string(),
  /** The sender, unique to one connection. */
  from: short,
  /** The sender as a person would find it. */
  who: short,
  /** The connection that is being answered. rosbridge replays old notices, but none of them can name a new one. */
  to: short.optional(),
  /** Of `stopped`: the arm was seen at rest, with every goal accounted for. */
  confirmed: z.boolean().optional(),
});
export type Notice = z.infer<typeof noticeSchema>;

/** Between repeats of a question, in milliseconds. A new publisher is not heard until it has been discovered. */
const REPEAT_MS = 100;

/** Notices between the affords that reach one arm, from whatever machine. It needs a socket that no goal blocks. */
export class Peers {
  readonly #id = crypto.randomUUID();
  readonly #who = `process ${Deno.pid} on ${hostname()}`;
  readonly #answers = new Map<Notice["kind"], Notice>();
  /** Called with each notice that another afford gives about this arm. */
  onNotice: ((notice: Notice) => void) | undefined;

  constructor(readonly ros: RosbridgeConnection, private readonly arm: string) {
    ros.advertise(PRESENCE_TOPIC, ROS_TYPE.string);
    ros.subscribe({ name: PRESENCE_TOPIC, type: ROS_TYPE.string }, stringSchema, ({ data }) => {
      const notice = fromJson(noticeSchema, data);
      if (notice?.arm !== arm || notice.from === this.#id) return;
      if (notice.to === this.#id) this.#answers.set(notice.kind, notice);
      this.onNotice?.(notice);
    });
  }

  /** Does nothing once the link is lost, which is noticed elsewhere. */
  tell(kind: Notice["kind"], details: Pick<Notice, "to" | "confirmed"> = {}): void {
    if (this.ros.lost.aborted) return;
    const notice: Notice = { kind, arm: this.arm, from: this.#id, who: this.#who, ...details };
    this.ros.publish(PRESENCE_TOPIC, { data: JSON.stringify(notice) });
  }

  isForMe({ to }: Notice): boolean {
    return to === this.#id;
  }

  answer(kind: Notice["kind"], timeout: Timeout): Promise<Notice | undefined> {
    return this.ros.until(() => this.#answers.get(kind), timeout);
  }

  /** Repeats a notice until one of the kind `answer` comes back. */
  async ask(kind: Notice["kind"], answer: Notice["kind"], timeout: Timeout): Promise<Notice | undefined> {
    this.tell(kind);
    const timer = setInterval(() => this.tell(kind), REPEAT_MS);
    try {
      return await this.answer(answer, timeout);
    } finally {
      clearInterval(timer);
    }
  }
}
