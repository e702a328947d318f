import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
// @ts-types="@types/ws"
import type { WebSocket } from "ws";
import { LIMITS } from "../../intents/input/limits.ts";
import { type Listener, listenOnLoopback, type LoopbackOptions } from "../../system/loopback.ts";
import type { Graph } from "./graph.ts";
import { ClientSession, type ClientSessionOptions } from "./session.ts";

export interface ServerOptions extends ClientSessionOptions, Pick<LoopbackOptions, "port" | "origins"> {}

/** A client that answers no ping in this long is not waited for again until it has. */
const PONG_MS = 2000;

/** The rosbridge protocol over WebSocket, on a link that can be cut or frozen. */
export class BridgeServer {
  readonly #sockets = new Set<WebSocket>();
  readonly #owingPong = new WeakSet<WebSocket>();
  #listener!: Listener;
  #down = false;
  /** While the link is frozen: all that is on its way, in both directions. */
  #held: (() => void)[] | undefined;

  private constructor(private readonly graph: Graph, private readonly options: ServerOptions) {}

  static async listen(graph: Graph, options: ServerOptions = {}): Promise<BridgeServer> {
    const server = new BridgeServer(graph, options), { port, origins } = options;
    const attend = (socket: WebSocket, request: IncomingMessage) => server.#attend(socket, request.socket);
    server.#listener = await listenOnLoopback(attend, { port, origins, maxPayload: LIMITS.messageBytes });
    return server;
  }

  get url(): string {
    return this.#listener.url;
  }

  /** Drops every connection, and each new one until `mend`. */
  cut(): void {
    this.#down = true;
    this.#held = undefined;
    for (const socket of this.#sockets) socket.terminate();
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

  /** One ping shows that the clients have read all that was sent, and a second that their answers have arrived. */
  async clientsTurn(rounds = 2): Promise<void> {
    for (let round = 0; round < rounds && !this.#held; round++) {
      await Promise.all([...this.#sockets].map((socket) => this.#ping(socket)));
    }
  }

  close(): Promise<void> {
    this.cut();
    return this.#listener.close();
  }

  async #ping(socket: WebSocket): Promise<void> {
    if (socket.readyState !== socket.OPEN || this.#owingPong.has(socket)) return;
    const { promise, resolve } = Promise.withResolvers<void>(), answered = () => resolve();
    const timer = setTimeout(answered, PONG_MS);
    this.#owingPong.add(socket);
    socket.once("pong", answered).once("close", answered).ping();
    await promise;
    clearTimeout(timer);
    socket.off("pong", answered).off("close", answered);
  }

  #pass(deliver: () => void): void {
    if (this.#held) this.#held.push(deliver);
    else deliver();
  }

  #attend(socket: WebSocket, tcp: Socket): void {
    socket.on("error", (error) => this.options.log?.(error.message));
    if (this.#down) return socket.terminate();
    const send = (frame: string): void => {
      batchWrites(tcp);
      // As upstream does, drop what a stalled reader would let pile up.
      if (socket.readyState === socket.OPEN && socket.bufferedAmount < LIMITS.imageMessageBytes) socket.send(frame);
    };
    const session = new ClientSession(this.graph, (frame) => this.#pass(() => send(frame)), this.options);
    this.#sockets.add(socket);
    socket.on("message", (data) => this.#pass(() => session.receive(data.toString())));
    socket.on("pong", () => this.#owingPong.delete(socket));
    socket.on("close", () => {
      this.#sockets.delete(socket);
      this.#pass(() => session.close());
    });
  }
}

/** A burst of steps sends dozens of frames. They go out together when it ends, in one system call. */
function batchWrites(tcp: Socket): void {
  if (tcp.writableCorked) return;
  tcp.cork();
  queueMicrotask(() => tcp.uncork());
}
