import { parentPort, workerData } from "node:worker_threads";
import { Fault, type FaultCode, type InputCode, InputError } from "../../intents/errors.ts";
import type { Episode } from "../suite.ts";
import { runEpisodes, type Work } from "./episodes.ts";

/** An error loses its class between threads, so its kind goes beside it. */
export type WorkerMessage =
  | { readonly episode: Episode }
  | { readonly error: unknown; readonly kind: "input"; readonly code: InputCode }
  | { readonly error: unknown; readonly kind: FaultCode | "bug" };

const send = (report: WorkerMessage) => parentPort?.postMessage(report);

try {
  // A worker is stopped by being terminated.
  for await (const episode of runEpisodes(workerData as Work, new AbortController().signal)) {
    // A suite's details may hold what JSON leaves out and a message cannot carry.
    send({ episode: JSON.parse(JSON.stringify(episode)) });
  }
} catch (error) {
  if (error instanceof InputError) send({ error, kind: "input", code: error.code });
  else send({ error, kind: error instanceof Fault ? error.code : "bug" });
}
