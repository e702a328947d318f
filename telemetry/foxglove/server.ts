import { setTimeout as delay } from "node:timers/promises";
import { type Listener, listenOnLoopback, type LoopbackOptions } from "../../system/loopback.ts";
import type { Channel, EncodedMessage, Sink } from "./channel.ts";
import { Viewer, type ViewerOptions } from "./viewer.ts";

/** Two names for one wire format. `foxglove.sdk.v1.1` is another format. */
const SUBPROTOCOLS = ["foxglove.websocket.v1", "foxglove.sdk.v1"];

/** Viewers send only subscriptions and stops. */
const MAX_REQUEST_BYTES = 256_000;

/** How long viewers get to take the last messages, in milliseconds. */
const FAREWELL = 250;

export interface FoxgloveOptions extends Pick<LoopbackOptions, "port" | "origins">, Pick<ViewerOptions, "onStop"> {
  readonly channels: readonly Channel[];
}

/** Serves channels to Foxglove viewers on loopback. All that a viewer can ask for is a stop. */
export async function serveFoxglove({ channels, onStop, port, origins }: FoxgloveOptions): Promise<Sink & Listener> {
  const kept = new Map<Channel, EncodedMessage[]>(channels.map((channel) => [channel, []]));
  const viewers = new Set<Viewer>();
  const sessionId = crypto.randomUUID();

  const listener = await listenOnLoopback((socket) => {
    const viewer = new Viewer(socket, { kept, sessionId, onStop });
    viewers.add(viewer);
    socket.on("close", () => viewers.delete(viewer));
  }, {
    port,
    origins,
    maxPayload: MAX_REQUEST_BYTES,
    handleProtocols: (offered) => SUBPROTOCOLS.find((name) => offered.has(name)) ?? false,
  });

  return {
    url: listener.url,
    write(message) {
      const history = kept.get(message.channel)!;
      if (history.push(message) > message.channel.history) history.shift();
      for (const viewer of viewers) viewer.catchUp(message.channel);
    },
    async close() {
      const left = new AbortController();
      const farewells = Promise.all([...viewers].map((viewer) => viewer.dismiss()));
      await Promise.race([farewells, delay(FAREWELL, undefined, { signal: left.signal })]);
      left.abort();
      await listener.close();
    },
  };
}
