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
  readonly #server: WebSocketServer;
  readonly #origins: Set<string>;
  #down = false;
  /** While the link is frozen: all that is on its way, in both directions. */
  #held: (() => void)[] | undefined;

  private constructor(private readonly graph: Graph, private readonly options: ServerOptions) {
    this.#origins = new Set([...VIEWER_ORIGINS, ...options.origins?.map(originOf) ?? []]);
    this.#server = new WebSocketServer({
      host: HOST,
      port: options.port ?? 0,
      maxPayload: LIMITS.messageBytes,
      verifyClient: ({ origin }, answer) => {
        if (this.#down) answer(false, 503);
        else answer(origin === undefined || this.#origins.has(origin), 403, "Allow this origin with --allow-origin.");
      },
    });
    this.#server.on("connection", (socket) => this.#attend(socket));
  }

  static async listen(graph: Graph, options: ServerOptions = {}): Promise<BridgeServer> {
    const server = new BridgeServer(graph, options);
    try {
      await once(server.#server, "listening");
    } catch (cause) {
      const message = `Cannot listen on port ${options.port}: ${messageOf(cause)}. Choose another port.`;
      throw new InputError(message, { cause });
    }
    // Some clients that are no browser send the server's own address as their origin.
    for (const host of [HOST, "localhost"]) server.#origins.add(`http://${host}:${server.#port}`);
    return server;
  }

  get url(): string {
    return `ws://${HOST}:${this.#port}`;
  }

  get #port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  /** Drops every connection, and takes no new one until `mend`. */
  cut(): void {
    this.#down = true;
    this.#held = undefined;
    for (const socket of this.#server.clients) socket.terminate();
  }

  /** Holds every frame back until `mend`, which delivers it late. */
  freeze(): void {
    this.#held ??= [];
  }

  mend(): void {
    const held = this.#held ?? [];
    this.#down = false;
    this.#held = undefined;
    for (const deliver of held) deliver();
  }

  async close(): Promise<void> {
    this.cut();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #pass(deliver: () => void): void {
    if (this.#held) this.#held.push(deliver);
    else deliver();
  }

  #attend(socket: WebSocket): void {
    const send = (frame: string): void => {
      // As upstream does, drop what a stalled reader would let pile up.
      if (socket.readyState === socket.OPEN && socket.bufferedAmount < LIMITS.messageBytes) socket.send(frame);
    };
    const session = new Session(this.graph, (frame) => this.#pass(() => send(frame)), this.options);
    socket.on("message", (data) => this.#pass(() => session.receive(data.toString())));
    socket.on("error", (error) => this.options.log?.(error.message));
    socket.on("close", () => this.#pass(() => session.close()));
  }
}

function originOf(text: string): string {
  const origin = URL.parse(text)?.origin;
  if (origin !== undefined && origin !== "null") return origin;
  throw new InputError(`${JSON.stringify(text)} is not a web origin. Write one as http://localhost:8080.`);
}
