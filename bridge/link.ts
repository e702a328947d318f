import { Ros, type RosbridgeMessage } from "roslib";
import type { z } from "zod";
import { Fault, messageOf } from "../intents/errors.ts";
import { GOAL_STATUS } from "./messages.ts";
import { type ClientFrame, type ServerFrame, serverFrameSchema } from "./protocol.ts";
import { Transport } from "./transport.ts";
import { type Patience, Waiters } from "./waiters.ts";

/** How a goal ended. `unserved` is the bridge's own word: the goal was rejected, or reached no action server. */
export type GoalEnd =
  | { readonly status: "succeeded" | "canceled" | "aborted"; readonly values: unknown }
  | { readonly status: "unserved"; readonly reason: string };

export type ServiceReply =
  | { readonly served: true; readonly values: unknown }
  | { readonly served: false; readonly reason: string };

/** A request that was sent. `answer` is set when it comes, which may be never. */
export interface Pending<T> {
  readonly answer: T | undefined;
}

/** Without this, a subscriber that comes before a latched publisher is discovered misses its message. */
const LATCHED = { durability: "transient_local", reliability: "reliable", history: "keep_last", depth: 100 };

/** One socket to rosbridge. It never reconnects, so nothing can be queued or sent twice. */
export class Link {
  readonly #ros = new Ros({ transportFactory: (url) => Promise.resolve(new Transport(url)) });
  readonly #waiters = new Waiters();
  readonly #lost = new AbortController();
  #requests = 0;
  /** Why the last frame or message was passed over, for when a wait comes to nothing. */
  problem: string | undefined;

  private constructor(readonly url: string) {
    this.#ros.on("connection", () => this.#waiters.wake());
    this.#ros.on("error", (error) => this.problem = messageOf(error));
    this.#ros.on("close", () => {
      // roslib names events after topics and ids too.
      if (this.#ros.isConnected) return;
      const after = this.problem ? `, after this: ${this.problem}` : "";
      this.#lost.abort(new Fault("link_lost", `The link to rosbridge at ${url} was lost${after}`));
      this.#waiters.wake();
    });
  }

  static async open(url: string, patience: Patience): Promise<Link> {
    const link = new Link(url);
    try {
      await link.#ros.connect(url);
      await link.#waiters.until(() => link.#ros.isConnected || link.lost.aborted, patience);
      if (link.#ros.isConnected) return link;
      throw new Fault("link_lost", `No rosbridge answers at ${url}`);
    } catch (error) {
      await link.close();
      throw error;
    }
  }

  /** All of them, or none. */
  static async openSeveral(count: number, url: string, patience: Patience): Promise<Link[]> {
    const opening = Array.from({ length: count }, () => Link.open(url, patience));
    try {
      return await Promise.all(opening);
    } catch (error) {
      await Promise.allSettled(opening.map(async (link) => (await link).close()));
      throw error;
    }
  }

  /** Aborts, with a `link_lost` fault, when the socket closes. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** Waits for `check` to give something, trying it after every message. Gives `undefined` when patience runs out. */
  until<T>(check: () => T | undefined | false, patience: Patience): Promise<T | undefined> {
    return this.#waiters.until(() => {
      const found = check();
      if (!found) this.lost.throwIfAborted();
      return found;
    }, patience);
  }

  /** Messages that do not fit `schema` are passed over. */
  subscribe<T>(
    topic: { readonly name: string; readonly type?: string; readonly latched?: boolean },
    schema: z.ZodType<T>,
    listener: (message: T) => void,
  ): void {
    this.#listen(topic.name, (frame) => {
      const message = schema.safeParse(frame.op === "publish" ? frame.msg : undefined);
      if (message.success) return listener(message.data);
      const [issue] = message.error.issues;
      this.problem = `a message on ${topic.name} was malformed at "${issue?.path.join(".")}": ${issue?.message}`;
    });
    this.#send({ op: "subscribe", topic: topic.name, type: topic.type, ...(topic.latched && { qos: LATCHED }) });
  }

  advertise(topic: string, type: string): void {
    this.#send({ op: "advertise", topic, type });
  }

  publish(topic: string, msg: Record<string, unknown>): void {
    this.#send({ op: "publish", topic, msg });
  }

  /** Calls a service and does not wait. */
  request(service: string, args: Record<string, unknown> = {}): Pending<ServiceReply> {
    return this.#ask({ op: "call_service", service, args }, (frame) => {
      if (frame.op !== "service_response") return undefined;
      const { result, values } = frame;
      return result ? { served: true, values } : { served: false, reason: reasonIn(values) };
    });
  }

  /** Calls a service. Silence is a lost link, since a bridge answers even for a service that does not exist. */
  async call(service: string, args: Record<string, unknown>, patience: Patience): Promise<ServiceReply> {
    const request = this.request(service, args);
    const reply = await this.until(() => request.answer, patience);
    if (reply) return reply;
    throw new Fault("link_lost", `rosbridge at ${this.url} did not answer ${service} in ${patience.seconds} s`);
  }

  sendGoal(action: string, type: string, args: Record<string, unknown>): Pending<GoalEnd> {
    return this.#ask(
      { op: "send_action_goal", action, action_type: type, args, feedback: false },
      (frame) => frame.op === "action_result" ? goalEndOf(frame) : undefined,
    );
  }

  async close(): Promise<void> {
    this.#ros.close();
    await this.#waiters.until(() => this.lost.aborted, { seconds: 1 });
  }

  #ask<T>(request: ClientFrame, answerIn: (frame: ServerFrame) => T | undefined): Pending<T> {
    const id = `afford:${++this.#requests}`;
    const pending: { answer: T | undefined } = { answer: undefined };
    this.#send({ ...request, id });
    this.#listen(id, (frame) => {
      pending.answer = answerIn(frame);
      if (pending.answer) this.#ros.removeAllListeners(id);
    });
    return pending;
  }

  #listen(event: string, listener: (frame: ServerFrame) => void): void {
    this.#ros.on(event, (raw) => {
      const frame = serverFrameSchema.safeParse(raw);
      if (frame.success) listener(frame.data);
      else this.problem = `a frame for ${event} was malformed`;
      this.#waiters.wake();
    });
  }

  #send(frame: ClientFrame): void {
    // roslib would queue it for a later connection.
    this.lost.throwIfAborted();
    // roslib's types know neither `qos` nor a subscription without an id.
    this.#ros.callOnConnection(frame as RosbridgeMessage);
  }
}

const ENDINGS = ["succeeded", "canceled", "aborted"] as const;

/** Servers disagree on `result` and on the status of their own failures, but none gives those a result message. */
export function goalEndOf({ status, values }: { status: number; values?: unknown }): GoalEnd {
  const ending = ENDINGS.find((name) => GOAL_STATUS[name] === status);
  const hasResult = typeof values === "object" && values !== null && Object.keys(values).length > 0;
  return ending && hasResult ? { status: ending, values } : { status: "unserved", reason: reasonIn(values) };
}

const reasonIn = (values: unknown): string => typeof values === "string" ? values : "no server answered";
