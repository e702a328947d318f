import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
// @ts-types="@types/ws"
import { type ServerOptions, type WebSocket, WebSocketServer } from "ws";
import { InputError, messageOf } from "../intents/errors.ts";

/** Foxglove and Lichtblick on the web, and their desktop apps. */
const VIEWER_ORIGINS = [
  "https://app.foxglove.dev",
  "https://studio.foxglove.dev",
  "https://lichtblick-suite.github.io",
  "file://",
];

export const HOST = "127.0.0.1";

export interface LoopbackOptions extends Pick<ServerOptions, "maxPayload" | "handleProtocols"> {
  /** Default: any free port. */
  readonly port?: number | undefined;
  /** Web origins to accept besides the known viewers', such as "http://localhost:8080". */
  readonly origins?: readonly string[] | undefined;
}

export interface Listener {
  readonly url: string;
  close(): Promise<void>;
}

/** The port is taken, or is not this user's to take. */
export class PortError extends InputError {}

export function refusePort(port: number, cause: unknown): never {
  throw new PortError(`Cannot listen on port ${port}: ${messageOf(cause)}. Choose another port.`, { cause });
}

/** A WebSocket server for this machine alone. Any web page can reach one, so pages of unknown origin are refused. */
export async function listenOnLoopback(
  attend: (socket: WebSocket, request: IncomingMessage) => void,
  { port = 0, origins = [], ...options }: LoopbackOptions,
): Promise<Listener> {
  const allowed = new Set([...VIEWER_ORIGINS, ...origins.map(originOf)]);
  const server = new WebSocketServer({
    ...options,
    host: HOST,
    port,
    verifyClient: ({ origin }, answer) =>
      answer(origin === undefined || allowed.has(origin), 403, "Unknown web origin. Allow it with --allow-origin."),
  });
  try {
    await once(server, "listening");
  } catch (cause) {
    refusePort(port, cause);
  }
  const taken = (server.address() as AddressInfo).port;
  // Some clients that are no browser send the server's own address as their origin.
  allowed.add(`http://${HOST}:${taken}`).add(`http://localhost:${taken}`);
  server.on("connection", attend);
  return {
    url: `ws://${HOST}:${taken}`,
    async close() {
      for (const socket of server.clients) socket.terminate();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export function originOf(text: string): string {
  const origin = URL.parse(text)?.origin;
  if (origin !== undefined && origin !== "null") return origin;
  throw new InputError(`${JSON.stringify(text)} is not a web origin. Write one as http://localhost:8080.`);
}
