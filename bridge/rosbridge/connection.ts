import { Ros, type RosbridgeMessage } from "roslib";
import type { z } from "zod";
import { Fault, messageOf } from "../../intents/errors.ts";
import type { RosListener, TopicSpec } from "../../system/ros.ts";
import { type Timeout, Waiters } from "../../system/waiters.ts";
import { GOAL_STATUS } from "./messages.ts";
import { type ClientFrame, type ServerFrame, serverFrameSchema } from "./protocol.ts";
import { type SocketOptions, Transport } from "./transport.ts";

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

/** How many sockets that were given up may stay open, in case they are only slow. */
const MOST_RETIRED = 4;

interface Socket {
  readonly ros: Ros;
  openGoals: number;
  isClosed: boolean;
}

interface Subscription {
  frame: ClientFrame & { readonly op: "subscribe" };
  readonly listeners: ((frame: ServerFrame) => void)[];
}

/**
 * A connection to rosbridge. Once lost it stays lost, so no goal can be queued or sent twice. Only a socket that leaves
 * a service call unanswered is replaced, since on Humble it then takes nothing more.
 */
export class RosbridgeConnection implements RosListener {
  readonly #waiters = new Waiters();
  readonly #lost = new AbortController();
  readonly #subscriptions = new Map<string, Subscription>();
  #socket: Socket;
  #retired: Socket[] = [];
  #renewal: Promise<void> | undefined;
  #requests = 0;
  problem: string | undefined;

  private constructor(readonly url: string, private readonly options: SocketOptions) {
    this.#socket = this.#newSocket();
  }

  static async open(url: string, timeout: Timeout, options: SocketOptions = {}): Promise<RosbridgeConnection> {
    const ros = new RosbridgeConnection(url, options);
    await ros.#connect(ros.#socket, timeout);
    return ros;
  }

  /** All of them, or none. */
  static async openSeveral(count: number, url: string, timeout: Timeout): Promise<RosbridgeConnection[]> {
    const opening = Array.from({ length: count }, () => RosbridgeConnection.open(url, timeout));
    try {
      return await Promise.all(opening);
    } catch (error) {
      await Promise.allSettled(opening.map(async (link) => (await link).close()));
      throw error;
    }
  }

  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  until<T>(check: () => T | undefined | false, timeout: Timeout): Promise<T | undefined> {
    return this.#waiters.until(() => {
      const found = check();
      if (!found) this.lost.throwIfAborted();
      return found;
    }, timeout);
  }

  /** Tries the checks of `until` again, for news that came another way. */
  wake(): void {
    this.#waiters.wake();
  }

  subscribe<T>(topic: TopicSpec, schema: z.ZodType<T>, listener: (message: T) => void): void {
    const { name, type, latched, maxRate } = topic;
    const thinned = maxRate && { throttle_rate: Math.round(1000 / maxRate), queue_length: 1 };
    const frame = { op: "subscribe", topic: name, type, ...(latched && { qos: LATCHED }), ...thinned } as const;
    const subscription: Subscription = this.#subscriptions.get(name) ?? { frame, listeners: [] };
    subscription.listeners.push((frame) => {
      const message = schema.safeParse(frame.op === "publish" ? frame.msg : undefined);
      if (message.success) return listener(message.data);
      const [issue] = message.error.issues;
      this.problem = `a message on ${name} was malformed at "${issue?.path.join(".")}": ${issue?.message}`;
    });
    if (!this.#subscriptions.has(name)) this.#hear(subscription);
    this.#subscriptions.set(name, subscription);
    this.#send(frame);
  }

  /** Has the bridge drop the messages of a subscribed topic that follow the last within some milliseconds. */
  throttle(topic: string, milliseconds: number): void {
    const subscription = this.#subscriptions.get(topic)!;
    subscription.frame = { ...subscription.frame, throttle_rate: milliseconds };
    if (!this.lost.aborted) this.#send(subscription.frame);
  }

  advertise(topic: string, type: string): void {
    this.#send({ op: "advertise", topic, type });
  }

  publish(topic: string, msg: Record<string, unknown>): void {
    this.#send({ op: "publish", topic, msg });
  }

  /** Calls a service and does not wait. */
  request(service: string, args: Record<string, unknown> = {}): Pending<ServiceReply> {
    const socket = this.#socket;
    return this.#ask({ op: "call_service", service, args }, (frame) => {
      if (frame.op !== "service_response") return undefined;
      if (socket === this.#socket) this.#closeRetired(0);
      const { result, values } = frame;
      return result ? { served: true, values } : { served: false, reason: reasonIn(values) };
    });
  }

  /**
   * Calls a service that may be called twice. A bridge answers even for one that does not exist, but ROS can lose a
   * reply, so silence gets one more try on a new socket. After that it is a lost link.
   */
  async call(service: string, args: Record<string, unknown>, timeout: Timeout): Promise<ServiceReply> {
    const attempt = () => {
      const request = this.request(service, args);
      return this.until(() => request.answer, timeout);
    };
    const socket = this.#socket;
    let reply = await attempt();
    if (!reply && socket === this.#socket) await this.renew(timeout);
    reply ??= await attempt();
    if (reply) return reply;
    throw new Fault("link_lost", `rosbridge at ${this.url} did not answer ${service} in ${timeout.seconds} s, twice`);
  }

  /** Goes on by a new socket, with the same subscriptions. Answers that the old one owes still count. */
  renew(timeout: Timeout): Promise<void> {
    return this.#renewal ??= this.#replaceSocket(timeout).finally(() => this.#renewal = undefined);
  }

  sendGoal(
    action: string,
    type: string,
    args: Record<string, unknown>,
    onFeedback?: (values: unknown) => void,
  ): Pending<GoalEnd> {
    const socket = this.#socket;
    socket.openGoals++;
    return this.#ask({ op: "send_action_goal", action, action_type: type, args, feedback: !!onFeedback }, (frame) => {
      if (frame.op === "action_feedback") onFeedback?.(frame.values);
      if (frame.op !== "action_result") return undefined;
      socket.openGoals--;
      return goalEndOf(frame);
    });
  }

  async close(): Promise<void> {
    await this.#renewal?.catch(() => {});
    await this.#closeAll([this.#socket, ...this.#retired]);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #newSocket(): Socket {
    const ros = new Ros({ transportFactory: (url) => Promise.resolve(new Transport(url, this.options)) });
    const socket = { ros, openGoals: 0, isClosed: false };
    ros.on("connection", () => this.#waiters.wake());
    ros.on("error", (error) => this.problem = messageOf(error));
    ros.on("close", () => {
      // roslib names events after topics and ids too.
      if (ros.isConnected) return;
      socket.isClosed = true;
      if (socket === this.#socket) {
        const after = this.problem ? `, after this: ${this.problem}` : "";
        this.#lost.abort(new Fault("link_lost", `The link to rosbridge at ${this.url} was lost${after}`));
      }
      this.#waiters.wake();
    });
    return socket;
  }

  async #connect(socket: Socket, timeout: Timeout): Promise<void> {
    try {
      await socket.ros.connect(this.url);
      await this.#waiters.until(() => socket.ros.isConnected || socket.isClosed, timeout);
      if (!socket.ros.isConnected) throw new Fault("link_lost", `No rosbridge answers at ${this.url}`);
    } catch (error) {
      await this.#closeAll([socket]);
      throw error;
    }
  }

  async #replaceSocket(timeout: Timeout): Promise<void> {
    const old = this.#socket, next = this.#newSocket();
    await this.#connect(next, timeout);
    this.#socket = next;
    this.#retired = [...this.#retired.filter(({ isClosed }) => !isClosed), old];
    this.#closeRetired(MOST_RETIRED);
    for (const [topic, subscription] of this.#subscriptions) {
      old.ros.removeAllListeners(topic);
      this.#hear(subscription);
      this.#send(subscription.frame);
    }
  }

  /** Never one with a goal: some bridges cancel a goal when its socket closes. */
  #closeRetired(spared: number): void {
    for (const { ros, openGoals } of this.#retired.toReversed().slice(spared)) if (openGoals === 0) ros.close();
  }

  async #closeAll(sockets: readonly Socket[]): Promise<void> {
    for (const { ros } of sockets) ros.close();
    await this.#waiters.until(() => sockets.every(({ isClosed }) => isClosed), { seconds: 1 });
  }

  #ask<T>(request: ClientFrame, answerIn: (frame: ServerFrame) => T | undefined): Pending<T> {
    const id = `afford:${++this.#requests}`, { ros } = this.#socket;
    const pending: { answer: T | undefined } = { answer: undefined };
    this.#send({ ...request, id });
    this.#listen(id, (frame) => {
      pending.answer = answerIn(frame);
      if (pending.answer) ros.removeAllListeners(id);
    });
    return pending;
  }

  #hear({ frame: { topic }, listeners }: Subscription): void {
    this.#listen(topic, (frame) => listeners.forEach((listener) => listener(frame)));
  }

  #listen(event: string, listener: (frame: ServerFrame) => void): void {
    this.#socket.ros.on(event, (raw) => {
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
    this.#socket.ros.callOnConnection(frame as RosbridgeMessage);
  }
}

const ENDINGS = ["succeeded", "canceled", "aborted"] as const;

/**
 * Servers disagree on `result` and on the status of their own failures, but none gives those a result message. An
 * action's may have no fields, so an empty one is a failure only where it comes as a false abort.
 */
export function goalEndOf(
  { status, values, result }: { status: number; values?: unknown; result?: boolean | undefined },
): GoalEnd {
  const ending = ENDINGS.find((name) => GOAL_STATUS[name] === status);
  const hasResult = typeof values === "object" && values !== null &&
    (Object.keys(values).length > 0 || ending !== "aborted" || result === true);
  return ending && hasResult ? { status: ending, values } : { status: "unserved", reason: reasonIn(values) };
}

const reasonIn = (values: unknown): string => typeof values === "string" ? values : "no server answered";
