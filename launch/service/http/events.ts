import type { Context } from "hono";
import { RequestRefused } from "../errors.ts";
import { SERVICE_LIMITS } from "../limits.ts";

interface Event {
  readonly type: string;
  readonly data: string | { readonly id?: string; readonly status?: string };
}

/** Each event holds a whole state, so a slow reader needs only the later of two in a row about the same subject. */
const subjectOf = ({ type, data }: Event): string =>
  typeof data === "string" ? type : `${type} ${data.id} ${data.status}`;

/** Calls `send` with the present state and with each change, until what it gives is disposed of. */
export type Feed = (send: (event: Event) => void) => Disposable;

/** Lets a reader tell a quiet service from a dead link. */
const HEARTBEAT: Event = { type: "", data: "" }, HEARTBEAT_MS = 2000;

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

  /**
   * The backlog is kept here and not in the stream, which could not drop it and still say why it ends. It holds the
   * events and not their text, so that they share their memory with the records.
   */
  open(feed: Feed): ReadableStream<Uint8Array> {
    const held = new DisposableStack();
    let backlog: Event[] = [], wake = () => {};
    const end = () => {
      held.dispose();
      wake();
    };
    const send = (event: Event) => {
      if (held.disposed) return;
      if (backlog.length > 0 && subjectOf(backlog.at(-1)!) === subjectOf(event)) backlog.pop();
      if (backlog.push(event) <= SERVICE_LIMITS.eventBacklog) return wake();
      backlog = [{ type: "overflow", data: {} }];
      end();
    };
    this.#ends.add(end);
    held.defer(() => void this.#ends.delete(end));
    held.adopt(setInterval(() => backlog.length === 0 && send(HEARTBEAT), HEARTBEAT_MS), clearInterval);
    held.use(feed(send));

    return new ReadableStream({
      async pull(controller) {
        if (backlog.length === 0 && !held.disposed) await new Promise<void>((resolve) => wake = resolve);
        const event = backlog.shift();
        if (event === undefined) return controller.close();
        const text = event === HEARTBEAT ? ":" : `event: ${event.type}\ndata: ${JSON.stringify(event.data)}`;
        controller.enqueue(new TextEncoder().encode(`${text}\n\n`));
      },
      cancel: () => held.dispose(),
    });
  }

  endAll(): void {
    this.#ends.forEach((end) => end());
  }
}
