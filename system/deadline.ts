const TICK_MS = 50;

/**
 * Waits for work that cannot be cancelled, such as a call to a disk, and throws a `TimeoutError` if it takes too long.
 * Time is counted in ticks, so that a busy event loop is not taken for slow work.
 */
export async function within<T>(seconds: number, work: Promise<T>, signal?: AbortSignal): Promise<T> {
  const { promise: givenUp, reject } = Promise.withResolvers<never>(), abort = () => reject(signal!.reason);
  let ticks = seconds * 1000 / TICK_MS;
  const timer = setInterval(() => {
    if (--ticks <= 0) reject(new DOMException(`no answer in ${seconds} s`, "TimeoutError"));
  }, TICK_MS);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  try {
    return await Promise.race([work, givenUp]);
  } finally {
    clearInterval(timer);
    signal?.removeEventListener("abort", abort);
  }
}
