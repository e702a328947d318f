import { z } from "zod";
import { cancelServiceOf, ROS_TYPE } from "../../bridge/rosbridge/messages.ts";
import { type ActionHost, ActionServer, cancelRequestSchema, type GoalListener, type GoalStarter } from "./action.ts";
import { Topic } from "./topic.ts";

export interface Service {
  readonly type: string;
  /** A fault: calls are lost on their way to it. */
  deaf?: boolean;
  /** Throws if the request is malformed. */
  call(request: unknown): unknown;
}

export type Cancel = () => void;

/** A goal on its way from the bridge to its action server. */
export interface IncomingGoal {
  readonly action: string;
  readonly listener: GoalListener;
  /** Hands it to the server, which gives nothing if it rejects it. */
  start(listener: GoalListener): Cancel | undefined;
}

/** All that a client can reach through the bridge, by name. */
export class Graph {
  readonly topics = new Map<string, Topic>();
  readonly services = new Map<string, Service>();
  readonly actions = new Map<string, ActionServer>();
  /** Keyed as rosapi names them: `/node:parameter`. */
  readonly parameters = new Map<string, string | readonly string[]>();
  /** Told of each new subscription, so that a publisher can send its state at once. */
  onSubscribe: () => void = () => {};
  /** Every goal passes through here, where a fault may befall it. */
  gate: (arrival: IncomingGoal) => Cancel | undefined = ({ start, listener }) => start(listener);

  constructor(readonly host: ActionHost) {}

  /** The topic of a name, made if it is new. */
  topic(name: string, type: string): Topic {
    const topic = this.topics.get(name) ?? new Topic(name, type);
    this.topics.set(name, topic);
    return topic;
  }

  /** A topic that the simulator itself publishes. */
  advertise(name: string, type: string): Topic {
    const topic = this.topic(name, type);
    topic.advertise(this);
    return topic;
  }

  /** Forgets a topic that nobody uses any more. */
  prune(topic: Topic): void {
    if (!topic.hasPublishers && !topic.hasSubscribers) this.topics.delete(topic.name);
  }

  serve<Request>(name: string, type: string, schema: z.ZodType<Request>, answer: (request: Request) => unknown): void {
    this.services.set(name, { type, call: (request) => answer(readFields(schema, type, request)) });
  }

  serveAction<Goal>(name: string, type: string, schema: z.ZodType<Goal>, start: GoalStarter<Goal>): void {
    const server = new ActionServer(type, schema, start, this.host);
    this.actions.set(name, server as ActionServer);
    this.serve(cancelServiceOf(name), ROS_TYPE.cancelGoal, cancelRequestSchema, (it) => server.cancel(it));
  }
}

/** Fields of the real messages that the simulator accepts and has no use for. */
const UNUSED = new Set(["multi_dof_trajectory", "component_path_tolerance", "component_goal_tolerance"]);

/** Reads a message as rosbridge does: a missing field takes its default, and an unknown or mistyped one throws. */
export function readFields<T>(schema: z.ZodType<T>, type: string, fields: unknown): T {
  const result = schema.safeParse(fields ?? {});
  if (!result.success) throw new TypeError(`${type} message is malformed: ${z.prettifyError(result.error)}`);
  const unknown = unknownField(fields, result.data);
  if (unknown !== undefined) throw new TypeError(`Message type ${type} does not have a field ${unknown}`);
  return result.data;
}

function unknownField(given: unknown, known: unknown): string | undefined {
  if (!isObject(given) || !isObject(known)) return undefined;
  if (Array.isArray(given) && !isObject(given[0])) return undefined;
  for (const key of Object.keys(given)) {
    if (UNUSED.has(key)) continue;
    if (!Object.hasOwn(known, key)) return key;
    const inner = unknownField(given[key], known[key]);
    if (inner !== undefined) return `${key}.${inner}`;
  }
  return undefined;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** ROS 2 takes "std_msgs/String" for "std_msgs/msg/String". */
export function fullType(type: string, kind: "msg" | "srv" | "action"): string {
  const [first, ...rest] = type.split("/").filter(Boolean);
  return rest.length === 1 ? `${first}/${kind}/${rest[0]}` : type;
}

/** The bridge's node lives in the root namespace, so a relative name is resolved against that. */
export const fullName = (name: string): string => name.startsWith("/") ? name : `/${name}`;
