import { AbstractTransport, type RosbridgeMessage } from "roslib";
// @ts-types="@types/ws"
import { WebSocket } from "ws";
import { LIMITS } from "../../intents/input/limits.ts";

/** A JSON string, or one of the bare words that Python writes for a float that is not finite. */
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** Upstream rosbridge leaves a bare NaN in covariances, which is not JSON and would cost the whole message. */
export function withoutBareNaN(frame: string): string {
  return frame.replace(STRING_OR_NON_FINITE, (token) => token.startsWith('"') ? token : "null");
}

/** Parsing comes first because an image's base64 often spells NaN, and is too long to search. */
function parsedOrMended(frame: string): unknown {
  try {
    return JSON.parse(frame);
  } catch {
    return withoutBareNaN(frame);
  }
}

export interface SocketOptions {
  /** A longer frame closes the socket. Default: `LIMITS.messageBytes`. */
  readonly messageBytes?: number;
}

/** For a socket that carries a camera's images. */
export const FOR_IMAGES: SocketOptions = { messageBytes: LIMITS.imageMessageBytes };

/** A frozen peer never completes the closing handshake. In milliseconds. */
const CLOSING_MS = 300;

/**
 * A transport for roslib with a limit on the size of a frame, and a cure for bare NaN.
 * It is built on `ws` because Deno's own WebSocket leaves Nagle's algorithm on, which holds a cancel back by 40 ms.
 */
export class Transport extends AbstractTransport {
  readonly #socket: WebSocket;

  constructor(url: string, { messageBytes = LIMITS.messageBytes }: SocketOptions = {}) {
    super();
    this.#socket = new WebSocket(url, { maxPayload: messageBytes, perMessageDeflate: false })
      .on("open", () => this.emit("open", undefined))
      .on("close", () => this.emit("close", undefined))
      .on("error", (error) => this.emit("error", error))
      .on("message", (data) => this.handleRawMessage(parsedOrMended(data.toString())));
  }

  send(message: RosbridgeMessage): void {
    this.#socket.send(JSON.stringify(message));
  }

  close(): void {
    if (this.isClosed()) return;
    const timer = setTimeout(() => this.#socket.terminate(), CLOSING_MS);
    this.#socket.once("close", () => clearTimeout(timer)).close();
  }

  isConnecting(): boolean {
    return this.#socket.readyState === WebSocket.CONNECTING;
  }

  isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  isClosing(): boolean {
    return this.#socket.readyState === WebSocket.CLOSING;
  }

  isClosed(): boolean {
    return this.#socket.readyState === WebSocket.CLOSED;
  }
}
