import { parentPort, workerData } from "node:worker_threads";
import { Fault, InputError } from "../intents/errors.ts";
import { type Job, openBench } from "./bench.ts";
import type { Episode } from "./suite.ts";

/** An error loses its class between threads, so the kind goes beside it. */
export type Report =
  | { readonly episode: Episode }
  | { readonly error: unknown; readonly kind: "input" | "fault" | "bug" };

const port = parentPort!;
const send = (report: Report) => port.postMessage(report);

// A worker is stopped by being terminated.
const bench = openBench(workerData, new AbortController().signal);
bench.catch(() => {});

port.on("message", async (job: Job) => {
  try {
    send({ episode: JSON.parse(JSON.stringify(await (await bench).run(job))) });
  } catch (error) {
    send({ error, kind: error instanceof InputError ? "input" : error instanceof Fault ? "fault" : "bug" });
  }
});
