/** How long to wait. */
export interface Timeout {
  readonly seconds: number;
  readonly signal?: AbortSignal | undefined;
  /** Asked now and then. Each time it is true, the seconds start anew. */
  readonly progressed?: () => boolean;
}

/**
 * Time is counted in ticks of the event loop. While this process is busy or suspended it reads no messages,
 * and that must not be held against the robot.
 */
const TICK_SECONDS = 0.02;

/** Waits that end as soon as a message satisfies them, and never outlast their deadline. */
export class Waiters {
  readonly #checks = new Set<() => void>();

  /** Tries every waiting check again. */
  wake(): void {
    for (const check of this.#checks) check();
  }

  /** Gives the first value of `check` that is truthy, or `undefined` when the time is up. */
  async until<T>(check: () => T | undefined | false, timeout: Timeout): Promise<T | undefined> {
    const { seconds, signal, progressed } = timeout;
    signal?.throwIfAborted();
    const atOnce = check();
    if (atOnce) return atOnce;

    const { promise, resolve, reject } = Promise.withResolvers<T | undefined>();
    const attempt = () => {
      try {
        signal?.throwIfAborted();
        const found = check();
        if (found) resolve(found);
      } catch (error) {
        reject(error);
      }
    };
    let idleTicks = 0;
    const timer = setInterval(() => {
      attempt();
      idleTicks = progressed?.() ? 0 : idleTicks + 1;
      if (idleTicks * TICK_SECONDS >= seconds) resolve(undefined);
    }, TICK_SECONDS * 1000);

    this.#checks.add(attempt);
    signal?.addEventListener("abort", attempt);
    try {
      return await promise;
    } finally {
      clearInterval(timer);
      this.#checks.delete(attempt);
      signal?.removeEventListener("abort", attempt);
    }
  }
}
