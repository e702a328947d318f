import { setTimeout } from "node:timers/promises";

/** The longest that thinking keeps the event loop from a stop, in milliseconds. It has no effect on any result. */
const SLICE_MS = 5;

/** A function for long work to await often. It lets other events in now and then, and throws once `signal` aborts. */
export function cooperativeYield(signal: AbortSignal): () => Promise<void> {
  let yieldedAt = performance.now();
  return async () => {
    if (performance.now() - yieldedAt > SLICE_MS) {
      // A timer, since Deno reads its sockets only now and then between immediates.
      await setTimeout(0);
      yieldedAt = performance.now();
    }
    signal.throwIfAborted();
  };
}
