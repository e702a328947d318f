import { Buffer } from "node:buffer";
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
const MESSAGE_TOO_BIG = 1009;

export interface ServerOptions extends SessionOptions {
  /** Default: any free port. */
  readonly port?: number | undefined;
  /** Web origins to accept besides the known viewers', such as "http://localhost:8080". */
  readonly origins?: readonly string[] | undefined;
}

/** The rosbridge protocol over WebSocket, on loopback only. */
export class BridgeServer {
  readonly url: string;
  readonly #server: Deno.HttpServer<Deno.NetAddr>;
  readonly #origins: ReadonlySet<string>;
  /** Each open socket, with a promise of its end. */
  readonly #sockets = new Map<WebSocket, Promise<void>>();

  constructor(private readonly graph: Graph, private readonly options: ServerOptions = {}) {
    const { port = 0, origins = [] } = options;
    const allowed = origins.map(originOf);
    try {
      this.#server = Deno.serve({ hostname: HOST, port, onListen() {} }, (request) => this.#accept(request));
    } catch (cause) {
      throw new InputError(`Cannot listen on port ${port}: ${messageOf(cause)}. Choose another port.`, { cause });
    }
    const address = `${HOST}:${this.#server.addr.port}`;
    this.url = `ws://${address}`;
    // Some clients that are no browser send the server's own address as their origin.
    const own = [`http://${address}`, `http://localhost:${this.#server.addr.port}`];
    this.#origins = new Set([...VIEWER_ORIGINS, ...own, ...allowed]);
  }

  async close(): Promise<void> {
    const stopped = this.#server.shutdown();
    for (const socket of this.#sockets.keys()) socket.close();
    await Promise.all([stopped, ...this.#sockets.values()]);
  }

  #accept(request: Request): Response {
    const origin = request.headers.get("origin");
    if (origin !== null && !this.#origins.has(origin)) {
      return new Response("This web origin is not allowed. Add it with --allow-origin.\n", { status: 403 });
    }
    if (request.headers.get("upgrade")?.toLowerCase() !== "websocket") {
      return new Response("This is a rosbridge server: connect with a WebSocket.\n", { status: 400 });
    }
    const { socket, response } = Deno.upgradeWebSocket(request, { idleTimeout: 0 });
    const send = (frame: string): void => {
      // As upstream does, drop what a stalled reader would let pile up.
      if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount < LIMITS.messageBytes) socket.send(frame);
    };
    const session = new Session(this.graph, send, this.options);
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (Buffer.byteLength(data) > LIMITS.messageBytes) socket.close(MESSAGE_TOO_BIG, "Message too big");
      else session.receive(typeof data === "string" ? data : new TextDecoder().decode(data));
    };
    const { promise: closed, resolve } = Promise.withResolvers<void>();
    this.#sockets.set(socket, closed);
    socket.onclose = () => {
      session.close();
      this.#sockets.delete(socket);
      resolve();
    };
    return response;
  }
}

function originOf(text: string): string {
  const origin = URL.parse(text)?.origin;
  if (origin !== undefined && origin !== "null") return origin;
  throw new InputError(`${JSON.stringify(text)} is not a web origin. Write one as http://localhost:8080.`);
}
