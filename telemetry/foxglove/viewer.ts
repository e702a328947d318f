// The package's named exports type-check, but cannot be imported at run time.
import protocol from "@foxglove/ws-protocol";
import type { FoxgloveServer, IWebSocket } from "@foxglove/ws-protocol";
// @ts-types="@types/ws"
import type { WebSocket } from "ws";
import type { Channel, EncodedMessage } from "./channel.ts";

/** The service that stops the arm. A message on the topic of this name does the same, for viewers' Publish buttons. */
export const STOP = "/afford/stop";

/** A viewer with this many bytes unread is sent no more messages until it has caught up. */
const BEHIND_BYTES = 512_000;

/** One that lets this much pile up keeps asking and never reads, and is dropped. */
const HOPELESS_BYTES = 32_000_000;

const GOING_AWAY = 1001;

const jsonOf = (schemaName: string, properties: object) => ({
  encoding: "json",
  schemaName,
  schemaEncoding: "jsonschema",
  schema: JSON.stringify({ type: "object", properties }),
});

const request = jsonOf("afford.Stop_Request", {});
const response = jsonOf("afford.Stop_Response", { success: { type: "boolean" }, message: { type: "string" } });

/** Older viewers know only the last two fields, and fail without them. */
const STOP_SERVICE = {
  name: STOP,
  type: "afford.Stop",
  request,
  response,
  requestSchema: request.schema,
  responseSchema: response.schema,
};

const STOP_RESPONSE = { success: true, message: "Stopping. /afford/state shows when the arm is at rest." };

export interface ViewerOptions {
  /** Every channel, with its last messages. */
  readonly kept: ReadonlyMap<Channel, readonly EncodedMessage[]>;
  readonly sessionId: string;
  readonly onStop: () => void;
}

/**
 * One connection. It has a protocol server to itself, because the library neither reports a channel's second
 * subscriber nor sends to one client alone. Joining late and falling behind are then the same thing: the viewer is
 * sent whatever is kept and newer than what it has.
 */
export class Viewer {
  readonly #server: FoxgloveServer;
  /** Each with the time of the last message that was sent. */
  readonly #subscriptions = new Map<Channel, { readonly id: number; sent: bigint }>();
  #behind = false;

  constructor(private readonly socket: WebSocket, private readonly options: ViewerOptions) {
    const { services, clientPublish } = protocol.ServerCapability;
    this.#server = new protocol.FoxgloveServer({
      name: "afford",
      capabilities: [services, clientPublish],
      supportedEncodings: ["json"],
      sessionId: options.sessionId,
    });
    this.#offerChannels();
    this.#offerStop();
    this.#connect();
  }

  catchUp(channel: Channel): void {
    const subscription = this.#subscriptions.get(channel);
    if (!subscription) return;
    for (const { time, data } of this.options.kept.get(channel)!) {
      if (time <= subscription.sent) continue;
      this.#behind ||= this.socket.bufferedAmount > BEHIND_BYTES;
      if (this.#behind) return;
      subscription.sent = time;
      this.#server.sendMessage(subscription.id, time, data);
    }
  }

  /** Resolves when the viewer has read all that it was sent, which may be never. */
  dismiss(): Promise<void> {
    this.socket.close(GOING_AWAY, "afford has finished");
    return new Promise((resolve) => this.socket.once("close", () => resolve()));
  }

  #offerChannels(): void {
    const channels = new Map<number, Channel>();
    for (const channel of this.options.kept.keys()) {
      const { topic, schema } = channel;
      const advertised = { topic, schemaName: schema.title, schema: JSON.stringify(schema) };
      channels.set(this.#server.addChannel({ ...advertised, encoding: "json", schemaEncoding: "jsonschema" }), channel);
    }
    this.#server.on("subscribe", (id) => {
      this.#subscriptions.set(channels.get(id)!, { id, sent: -1n });
      this.catchUp(channels.get(id)!);
    });
    this.#server.on("unsubscribe", (id) => this.#subscriptions.delete(channels.get(id)!));
  }

  #offerStop(): void {
    const server = this.#server, { onStop } = this.options;
    const complain = (message: string) => server.sendStatus({ level: protocol.StatusLevel.ERROR, message });
    server.addService(STOP_SERVICE);
    server.on("serviceCallRequest", ({ serviceId, callId }, connection) => {
      onStop();
      const data = new TextEncoder().encode(JSON.stringify(STOP_RESPONSE));
      server.sendServiceCallResponse({ serviceId, callId, encoding: "json", data }, connection);
    });
    server.on("message", ({ channel }) => {
      if (channel.topic === STOP) onStop();
      else complain(`afford takes messages on ${STOP} only`);
    });
    // A viewer that stayed open since an earlier run does not advertise its stop button again, and it must still work.
    server.on("error", ({ message }) => message.includes("data for unknown channel") ? onStop() : complain(message));
  }

  #connect(): void {
    const { socket } = this;
    const connection = { send: (data: string | Uint8Array) => this.#send(data) } as IWebSocket;
    this.#server.handleConnection(connection, "viewer");
    socket.binaryType = "arraybuffer";
    socket.onmessage = (event) => connection.onmessage?.(event);
    socket.onerror = () => socket.terminate();
  }

  #send(data: string | Uint8Array): void {
    const { socket } = this;
    if (socket.bufferedAmount > HOPELESS_BYTES) return socket.terminate();
    socket.send(data, () => {
      if (!this.#behind || socket.bufferedAmount > BEHIND_BYTES / 2) return;
      this.#behind = false;
      for (const channel of this.#subscriptions.keys()) this.catchUp(channel);
    });
  }
}
