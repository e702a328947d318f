import { once } from "node:events";
import protocol from "@foxglove/ws-protocol";
import type { Channel, IWebSocket, ServerInfo, Service } from "@foxglove/ws-protocol";
import { WebSocket } from "ws";

export interface Received {
  readonly topic: string;
  readonly message: unknown;
}

export interface WatchOptions {
  readonly protocols?: string[];
  readonly origin?: string;
}

/** A viewer made of the protocol package's own client. It subscribes to everything. */
export async function watch(url: string, { protocols = ["foxglove.websocket.v1"], origin }: WatchOptions = {}) {
  const socket = new WebSocket(url, protocols, origin === undefined ? {} : { origin });
  // The client would refuse the newer name of the subprotocol when the socket opens.
  const client = new protocol.FoxgloveClient({ ws: socket as unknown as IWebSocket });
  socket.onopen = null;
  const subscribed = new Map<number, Channel>(), received: Received[] = [], complaints: string[] = [];
  const closed = new Promise<number>((resolve) => socket.on("close", resolve));
  const info = new Promise<ServerInfo>((resolve) => client.on("serverInfo", resolve));
  const services = new Promise<Service[]>((resolve) => client.on("advertiseServices", resolve));
  client.on("advertise", (all) => all.forEach((channel) => subscribed.set(client.subscribe(channel.id), channel)));
  client.on("status", ({ message }) => complaints.push(message));
  client.on("message", ({ subscriptionId, data }) => {
    const message: unknown = JSON.parse(new TextDecoder().decode(data));
    received.push({ topic: subscribed.get(subscriptionId)!.topic, message });
  });
  await once(socket, "open");

  return {
    socket,
    client,
    closed,
    complaints,
    received,
    info: await info,
    services: await services,
    channels: [...subscribed.values()],
    on: (topic: string) => received.filter((each) => each.topic === topic).map(({ message }) => message),
    async until(holds: () => unknown): Promise<void> {
      while (!holds()) await once(socket, "message");
    },
    /** Resolves when the server has dealt with all that was sent before, and its answers have come. */
    async settled(): Promise<void> {
      socket.ping();
      await once(socket, "pong");
    },
    async [Symbol.asyncDispose]() {
      socket.terminate();
      await closed;
    },
  };
}
