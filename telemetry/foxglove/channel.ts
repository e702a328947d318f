import type { Time } from "@foxglove/schemas";

/** A topic of JSON messages, the same for a live viewer and in a recording. */
export interface Channel<Message = unknown> {
  readonly topic: string;
  /** A JSON schema. Its title is the name that viewers know it by. */
  readonly schema: { readonly title: string };
  /** How many of its last messages a viewer is given when it joins. */
  readonly history: number;
  /** Never set: it only ties the channel to the type of its messages. */
  readonly message?: Message;
}

export interface EncodedMessage {
  readonly channel: Channel;
  /** Nanoseconds since 1970. */
  readonly time: bigint;
  readonly data: Uint8Array<ArrayBuffer>;
}

/** Where messages go. `write` returns at once, however slow the other end is. */
export interface Sink {
  write(message: EncodedMessage): void;
  close(): Promise<void>;
}

/** Sends one message, which is made for the time that it is sent at. */
export type Publish = <Message>(channel: Channel<Message>, make: (timestamp: Time) => NoInfer<Message>) => void;

const NANOSECONDS = 1_000_000_000n;

/** Publishes to whichever sinks are in the list at the time. `now` gives milliseconds since 1970. */
export function publisherTo(sinks: readonly Sink[], now: () => number): Publish {
  const encoder = new TextEncoder();
  let time = 0n;
  return (channel, make) => {
    // Viewers order messages by time alone, so no two may share one.
    const clock = BigInt(Math.round(now() * 1000)) * 1000n;
    time = clock > time ? clock : time + 1000n;
    const timestamp = { sec: Number(time / NANOSECONDS), nsec: Number(time % NANOSECONDS) };
    const message = { channel, time, data: encoder.encode(JSON.stringify(make(timestamp))) };
    for (const sink of sinks) sink.write(message);
  };
}
