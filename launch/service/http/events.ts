import type { Context } from "hono";
import { RequestRefused } from "../errors.ts";
import { SERVICE_LIMITS } from "../limits.ts";

interface Event {
  readonly type: string;
  readonly data: unknown;
}

/** Calls `send` with the present state and with each change, until what it gives is disposed of. */
export type Feed = (send: (event: Event) => void) => Disposable;

/** Lets a reader tell a quiet service from a dead link. In milliseconds. */
const HEARTBEAT_MS = 2000;

/** Server-sent events. Nothing waits for a reader: one that falls too far behind has its stream ended. */
export class EventStreams {
  readonly #ends = new Set<() => void>();

  respond(context: Context, feed: Feed): Response {
    if (this.#ends.size >= SERVICE_LIMITS.eventStreams) {
      throw new RequestRefused("limit_reached", `The limit of ${this.#ends.size} event streams is reached. Close one.`);
    }
    // A HEAD's body is dropped without being cancelled.
    const body = context.req.method === "HEAD" ? null : this.open(feed);
    return new Response(body, { headers: { "Content-Type": "text/event-stream" } });
  }

  /** The backlog is kept here and not in the stream, which could not drop it and still say why it ends. */
  open(feed: Feed): ReadableStream<Uint8Array> {
    const held = new DisposableStack();
    let backlog = "", wake = () => {};
    const end = () => held.dispose() ?? wake();
    const send = (text: string) => {
      if (held.disposed) return;
      const isBehind = backlog.length > SERVICE_LIMITS.eventBacklogCharacters;
      backlog = isBehind ? "event: overflow\ndata: {}\n\n" : backlog + text;
      if (isBehind) end();
      else wake();
    };
    this.#ends.add(end);
    held.defer(() => void this.#ends.delete(end));
    held.adopt(setInterval(() => send(":\n\n"), HEARTBEAT_MS), clearInterval);
    const subscription = feed(({ type, data }) => send(`event: ${type}\ndata: ${JSON.stringify(data)}\n\n`));
    if (held.disposed) subscription[Symbol.dispose]();
    else held.use(subscription);

    return new ReadableStream({
      async pull(controller) {
        if (backlog === "" && !held.disposed) await new Promise<void>((resolve) => wake = resolve);
        controller.enqueue(new TextEncoder().encode(backlog));
        backlog = "";
        if (held.disposed) controller.close();
      },
      cancel: () => held.dispose(),
    });
  }

  endAll(): void {
    this.#ends.forEach((end) => end());
  }
}
