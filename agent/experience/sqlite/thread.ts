import { setTimeout } from "node:timers/promises";
import { within } from "../../../system/deadline.ts";
import { StorageFault, storageFault, type StorageProblem } from "../../../system/file_errors.ts";
import type { DATABASE } from "./database.ts";

type Database = typeof DATABASE;
type Arguments<Name extends keyof Database> = Parameters<Database[Name]> extends [string, ...infer Rest] ? Rest : never;

export interface DatabaseRequest {
  readonly id: number;
  readonly name: keyof Database;
  readonly path: string;
  readonly args: readonly unknown[];
}

export interface Answer {
  readonly id: number;
  readonly value?: unknown;
  readonly problem?: StorageProblem;
}

export interface DatabaseTimeouts {
  /** How long to keep trying while another program holds a lock. */
  readonly lockSeconds: number;
  /** How long one try may take before the disk is taken to hang. */
  readonly diskSeconds: number;
  readonly signal?: AbortSignal | undefined;
}

const RETRY_MS = 25;

/** Runs SQLite in a worker, so that neither a lock nor a slow disk holds up the event loop that drives the arm. */
export class DatabaseThread implements Disposable {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #awaited = new Map<number, (answer: Answer) => void>();
  readonly #closed = new AbortController();
  #calls = 0;

  constructor(private readonly path: string) {
    this.#worker.onmessage = ({ data }: MessageEvent<Answer>) => this.#awaited.get(data.id)?.(data);
  }

  /** Throws a `StorageFault`, or the signal's reason. */
  async call<Name extends keyof Database>(
    timeout: DatabaseTimeouts,
    name: Name,
    ...args: Arguments<Name>
  ): Promise<ReturnType<Database[Name]>> {
    const signal = AbortSignal.any([this.#closed.signal, timeout.signal ?? this.#closed.signal]);
    for (let tries = timeout.lockSeconds * 1000 / RETRY_MS;; tries--) {
      const request = { id: this.#calls++, name, path: this.path, args };
      const { value, problem } = await this.#ask(request, timeout.diskSeconds, signal);
      if (!problem) return value as ReturnType<Database[Name]>;
      if (problem.cause !== "locked" || tries <= 0) throw new StorageFault(problem);
      await setTimeout(RETRY_MS, undefined, { signal }).catch(() => {});
    }
  }

  [Symbol.dispose](): void {
    this.#closed.abort();
    this.#worker.terminate();
  }

  async #ask(request: DatabaseRequest, seconds: number, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    const { id } = request, answer = new Promise<Answer>((resolve) => this.#awaited.set(id, resolve));
    this.#worker.postMessage(request);
    try {
      return await within(seconds, answer, signal);
    } catch (error) {
      throw signal.aborted ? error : storageFault(this.path, error);
    } finally {
      this.#awaited.delete(id);
    }
  }
}
