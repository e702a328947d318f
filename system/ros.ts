/**
 * The parts of which ROS 2 messages are made, as rosbridge writes them in JSON. As in rosbridge, a field that is left
 * out takes its default, and a field that afford has no use for is passed over.
 * @module
 */
import { z } from "zod";
import type { Timeout } from "./waiters.ts";

export { rosName } from "../intents/input/fields.ts";

export const text = z.string().default("");

/** builtin_interfaces/Time, and Duration too. */
export const time = z.object({ sec: z.int().default(0), nanosec: z.int().nonnegative().default(0) }).prefault({});
export type Time = z.infer<typeof time>;

export const toSeconds = ({ sec, nanosec }: Time): number => sec + nanosec / 1e9;

export const header = z.object({ stamp: time, frame_id: text }).prefault({});
export type Header = z.infer<typeof header>;

export const stringSchema = z.object({ data: text });

export interface TopicSpec {
  readonly name: string;
  readonly type?: string;
  readonly latched?: boolean;
  /** The most messages a second. The bridge keeps only the newest of those that it holds back. */
  readonly maxRate?: number;
}

/** The part of a connection to rosbridge that only listens. */
export interface RosListener {
  /** Messages that do not fit `schema` are passed over. */
  subscribe<T>(topic: TopicSpec, schema: z.ZodType<T>, listener: (message: T) => void): void;
  /** Waits for `check` to give something, trying it after every message. Gives `undefined` when the time is up. */
  until<T>(check: () => T | undefined | false, timeout: Timeout): Promise<T | undefined>;
  /** Why the last frame or message was passed over, for when a wait comes to nothing. */
  readonly problem: string | undefined;
  /** Aborts, with a `link_lost` fault, when the socket closes. */
  readonly lost: AbortSignal;
}

/** The default export of a module that listens on a thread of its own. `send` reaches the thread that started it. */
export type ListenerModule<Data, In, Out> = (data: Data, send: (message: Out) => void) => {
  /** Called again with a new socket, if the last has closed. */
  onConnected(ros: RosListener): void;
  onMessage(message: In): void;
};

/** The other end of a `ListenerModule`. */
export interface ThreadListener<Out> {
  onMessage(message: Out): void;
  /** The thread has ended. */
  onError(error: Error): void;
}
