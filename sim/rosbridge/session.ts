import { GOAL_STATUS } from "../../bridge/rosbridge/messages.ts";
import { type ClientFrame, clientFrameSchema, type ServerFrame } from "../../bridge/rosbridge/protocol.ts";
import { messageOf } from "../../intents/errors.ts";
import type { GoalListener } from "./action.ts";
import { fullName, fullType, type Graph, readFields } from "./graph.ts";
import { Throttle } from "./throttle.ts";
import type { Topic } from "./topic.ts";

type Frame<Op> = Extract<ClientFrame, { op: Op }>;

export interface ClientSessionOptions {
  /** As on Humble's defaults: a goal occupies its connection's one worker, and all that follows it waits. */
  readonly blocking?: boolean | undefined;
  /** Takes what rosbridge would write to its log and never tell the client. */
  readonly log?: ((message: string) => void) | undefined;
}

/** One client's conversation with the bridge, by the rules of upstream rosbridge. */
export class ClientSession {
  readonly #subscriptions = new Map<Topic, Throttle>();
  readonly #advertised = new Set<Topic>();
  /** Goal ids belong to a connection: no other can cancel by id, or get the result. */
  readonly #cancels = new Map<string | undefined, () => void>();
  readonly #waiting: string[] = [];

  constructor(
    private readonly graph: Graph,
    private readonly send: (frame: string) => void,
    private readonly options: ClientSessionOptions = {},
  ) {}

  receive(text: string): void {
    this.#waiting.push(text);
    this.#work();
  }

  /** Its goals run on, as they do upstream. */
  close(): void {
    this.#waiting.length = 0;
    for (const topic of this.#subscriptions.keys()) this.#unsubscribe(topic);
    for (const topic of this.#advertised) this.#unadvertise(topic);
  }

  #work(): void {
    while (this.#waiting.length > 0 && !(this.options.blocking && this.#cancels.size > 0)) {
      try {
        this.#handle(clientFrameSchema.parse(JSON.parse(this.#waiting.shift()!)));
      } catch (error) {
        this.options.log?.(messageOf(error));
      }
    }
  }

  #handle(frame: ClientFrame): void {
    switch (frame.op) {
      case "subscribe":
        return this.#subscribe(frame);
      case "unsubscribe":
        return this.#unsubscribe(this.#topic(frame.topic), frame.id);
      case "advertise":
        return this.#advertise(this.#topic(frame.topic, frame.type));
      case "unadvertise":
        return this.#unadvertise(this.#topic(frame.topic));
      case "publish":
        this.#advertise(this.#topic(frame.topic));
        return this.#topic(frame.topic).latch(frame.msg, this);
      case "call_service":
        return this.#call(frame);
      case "send_action_goal":
        return this.#sendGoal(frame);
      case "cancel_action_goal":
        return this.#cancels.get(frame.id)?.();
    }
  }

  #reply(frame: ServerFrame): void {
    this.send(JSON.stringify(frame));
  }

  #topic(name: string, type?: string | null): Topic {
    const known = type
      ? this.graph.topic(fullName(name), fullType(type, "msg"))
      : this.graph.topics.get(fullName(name));
    if (!known) throw new Error(`Cannot infer the type of ${name}, as it is not yet advertised`);
    if (type && known.type !== fullType(type, "msg")) {
      throw new Error(`${name} has the type ${known.type}, not ${type}`);
    }
    return known;
  }

  #subscribe(
    { id, topic: name, type, throttle_rate: period = 0, queue_length: queueLength = 0 }: Frame<"subscribe">,
  ): void {
    const topic = this.#topic(name, type), pace = { period, queueLength };
    const earlier = this.#subscriptions.get(topic);
    if (earlier) return void earlier.paces.set(id, pace);

    // A client is answered under the name that it used.
    const send = (frame: string): void =>
      this.send(name === topic.name ? frame : JSON.stringify({ ...JSON.parse(frame), topic: name }));
    const throttle = new Throttle(send, () => this.graph.host.now());
    throttle.paces.set(id, pace);
    this.#subscriptions.set(topic, throttle);
    topic.subscribe(throttle.offer);
    this.graph.onSubscribe();
  }

  #unsubscribe(topic: Topic, id?: string): void {
    const throttle = this.#subscriptions.get(topic);
    throttle?.paces.delete(id);
    if (!throttle || (id !== undefined && throttle.paces.size > 0)) return;
    throttle.close();
    topic.unsubscribe(throttle.offer);
    this.#subscriptions.delete(topic);
    this.graph.prune(topic);
  }

  #advertise(topic: Topic): void {
    topic.advertise(this);
    this.#advertised.add(topic);
  }

  #unadvertise(topic: Topic): void {
    topic.unadvertise(this);
    this.#advertised.delete(topic);
    this.graph.prune(topic);
  }

  #call({ id, service: name, args }: Frame<"call_service">): void {
    const reply = { op: "service_response", id, service: name } as const;
    try {
      const service = this.graph.services.get(fullName(name));
      if (!service) throw new Error(`Service ${name} does not exist`);
      if (service.deaf) return;
      this.#reply({ ...reply, values: service.call(Array.isArray(args) && !args.length ? {} : args), result: true });
    } catch (error) {
      this.#reply({ ...reply, values: messageOf(error), result: false });
    }
  }

  #sendGoal({ id, action, action_type: type, args, feedback }: Frame<"send_action_goal">): void {
    const reply = { op: "action_result", id, action } as const;
    try {
      const server = this.graph.actions.get(fullName(action));
      if (server?.type !== fullType(type, "action")) throw new Error("No action server available");
      const goal = readFields(server.schema, type, args);
      const listener: GoalListener = {
        feedback: feedback ? (values) => this.#reply({ op: "action_feedback", id, action, values }) : undefined,
        result: (status, values) => {
          this.#cancels.delete(id);
          this.#reply({ ...reply, values, status, result: true });
          this.#work();
        },
      };
      const cancel = this.graph.gate({ action: fullName(action), listener, start: (to) => server.send(goal, to) });
      if (!cancel) throw new Error("Action goal was rejected");
      this.#cancels.set(id, cancel);
    } catch (error) {
      this.#reply({ ...reply, values: messageOf(error), status: GOAL_STATUS.unknown, result: false });
    }
  }
}
