/** Preloaded into a process, with V8's `--expose-gc`. On SIGUSR2 it says what memory the process really holds. */
declare function gc(): void;

Deno.addSignalListener("SIGUSR2", () => {
  gc();
  const { heapUsed, rss } = Deno.memoryUsage();
  console.error(`memory ${heapUsed} ${rss}`);
});
