import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { InputError, messageOf } from "../../intents/errors.ts";
import { LIMITS } from "../../intents/limits.ts";
import type { Graph } from "./graph.ts";
import { Session, type SessionOptions } from "./session.ts";

/** Foxglove and Lichtblick on the web, and their desktop apps. */
const VIEWER_ORIGINS = [
  "https://app.foxglove.dev",
  "https://studio.foxglove.dev",
  "https://lichtblick-suite.github.io",
  "file://",
];

const HOST = "127.0.0.1";

export interface ServerOptions extends SessionOptions {
  /** Default: any free port. */
  readonly port?: number | undefined;
  /** Web origins to accept besides the known viewers', such as "http://localhost:8080". */
  readonly origins?: readonly string[] | undefined;
}

/** The rosbridge protocol over WebSocket, on loopback only. */
export class BridgeServer {
  private constructor(private readonly server: WebSocketServer, readonly url: string) {}

  static async listen(graph: Graph, options: ServerOptions = {}): Promise<BridgeServer> {
    const { port = 0, origins = [] } = options;
    const allowed = new Set([...VIEWER_ORIGINS, ...origins.map(originOf)]);
    const server = new WebSocketServer({
      host: HOST,
      port,
      maxPayload: LIMITS.messageBytes,
      verifyClient: ({ origin }, answer) =>
        answer(origin === undefined || allowed.has(origin), 403, "Unknown web origin. Allow it with --allow-origin."),
    });
    try {
      await once(server, "listening");
    } catch (cause) {
      throw new InputError(`Cannot listen on port ${port}: ${messageOf(cause)}. Choose another port.`, { cause });
    }
    const taken = (server.address() as AddressInfo).port;
    // Some clients that are no browser send the server's own address as their origin.
    allowed.add(`http://${HOST}:${taken}`).add(`http://localhost:${taken}`);
    server.on("connection", (socket) => attend(socket, graph, options));
    return new BridgeServer(server, `ws://${HOST}:${taken}`);
  }

  async close(): Promise<void> {
    for (const socket of this.server.clients) socket.terminate();
    await new Promise((resolve) => this.server.close(resolve));
  }
}

function attend(socket: WebSocket, graph: Graph, options: SessionOptions): void {
  const session = new Session(graph, (frame) => {
    // As upstream does, drop what a stalled reader would let pile up.
    if (socket.readyState === socket.OPEN && socket.bufferedAmount < LIMITS.messageBytes) socket.send(frame);
  }, options);
  socket.on("message", (data) => session.receive(data.toString()));
  socket.on("error", (error) => options.log?.(error.message));
  socket.on("close", () => session.close());
}

function originOf(text: string): string {
  const origin = URL.parse(text)?.origin;
  if (origin !== undefined && origin !== "null") return origin;
  throw new InputError(`${JSON.stringify(text)} is not a web origin. Write one as http://localhost:8080.`);
}
