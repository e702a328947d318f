/** Runs a listener on a thread of its own, with a socket of its own, so that nothing that it does can delay a stop. */
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { setTimeout as sleep } from "node:timers/promises";
import { ignoreFault } from "../../intents/errors.ts";
import type { ListenerModule, ThreadListener } from "../../system/ros.ts";
import { RosbridgeConnection } from "./connection.ts";
import { FOR_IMAGES } from "./transport.ts";

interface Start {
  readonly url: string;
  readonly seconds: number;
  /** The URL of a `ListenerModule`. */
  readonly module: string;
  readonly data: unknown;
}

const RETRY_MS = 500;

/** Gives the means to send the thread a message. It ends when `ros` is lost, and its own socket is opened again until then. */
export function startListenerThread<In, Out>(
  ros: RosbridgeConnection,
  start: Omit<Start, "url">,
  { onMessage, onError }: ThreadListener<Out>,
): (message: In) => void {
  const worker = new Worker(new URL(import.meta.url), { workerData: { listener: { ...start, url: ros.url } } });
  worker.on("error", onError).on("message", (message: Out) => {
    if (ros.lost.aborted) return;
    onMessage(message);
    ros.wake();
  });
  ros.lost.addEventListener("abort", () => worker.terminate());
  return (message) => worker.postMessage(message);
}

async function listen({ url, seconds, module, data }: Start): Promise<never> {
  const { default: start }: { default: ListenerModule<unknown, unknown, unknown> } = await import(module);
  const listener = start(data, (message) => parentPort!.postMessage(message));
  parentPort!.on("message", listener.onMessage);
  while (true) {
    const ros = await RosbridgeConnection.open(url, { seconds }, FOR_IMAGES).catch(ignoreFault);
    if (ros) {
      listener.onConnected(ros);
      await new Promise((resolve) => ros.lost.addEventListener("abort", resolve));
    }
    await sleep(RETRY_MS);
  }
}

// Evaluation runs agents on threads too, and those only import this file.
if (!isMainThread && workerData?.listener) listen(workerData.listener);
