import { addAbortListener } from "node:events";
import { type Fault, Stopped } from "../../intents/errors.ts";
import type { StopResult } from "../../intents/ports.ts";
import { Waiters } from "../../system/waiters.ts";
import type { Canceller } from "./canceller.ts";
import type { SentGoal } from "./skill_canceller.ts";

/** Where a stop is kept until a person lifts it. No method throws or blocks, and each gives up on a disk that hangs. */
export interface StopStore {
  /** Why the stop is set, if it is. One that cannot be read is set. */
  read(): string | undefined | Promise<string | undefined>;
  /** It is called after the cancel has left. A stop that is set already keeps its reason. */
  set(reason: string): void | Promise<void>;
  lift?(): Promise<void>;
  /** Waits for the notes that the next run would need if this one were killed now. */
  flush?(): Promise<unknown>;
}

export interface StopLatchOptions {
  readonly hardware: boolean;
  /** How long a stop may take to be confirmed, in seconds. Cancelling goes on after that, until `close`. */
  readonly seconds: number;
  readonly store?: StopStore | undefined;
}

/** A stop that is stored on this machine takes effect sooner than its notice can come by way of ROS. */
const STORE_WATCH_MS = 20;

/** Ends all motion, for good: a connection whose latch was engaged never sends another goal. */
export class StopLatch {
  readonly #halted = new AbortController();
  readonly #closed = new AbortController();
  readonly #waiters = new Waiters();
  readonly #storeWatch: ReturnType<typeof setInterval> | undefined;
  #goals: SentGoal[] = [];
  #reading: Promise<void> | undefined;
  /** Set only once: a person may have lifted the stop since. */
  #storing: Promise<void> | undefined;
  #cancelling: Promise<void> | undefined;
  /** Shared by all who ask, so that nobody hears late that a stop is unconfirmed. */
  #deadline: Promise<unknown> | undefined;
  /** Set by a stop, and not by a cancel or a fault that needs no person. */
  stopped: Stopped | undefined;
  /** The stop was learnt of from the store, or from a cancel that another program sent. */
  stoppedFromOutside = false;

  constructor(private readonly canceller: Canceller, private readonly options: StopLatchOptions) {
    this.#storeWatch = options.store && setInterval(() => {
      this.#reading ??= this.#heedStore().finally(() => this.#reading = undefined);
    }, STORE_WATCH_MS);
  }

  /** Aborts with what ended the run: a `Stopped`, or a `Fault`. */
  get halted(): AbortSignal {
    return this.#halted.signal;
  }

  get hasOpenGoals(): boolean {
    return this.#goals.some((goal) => !goal.ended());
  }

  /** Comes before each goal's last checks, so that a slow disk cannot outdate them. Throws if a stop is set. */
  async consultStore(): Promise<void> {
    const consulted = Promise.resolve(this.options.store?.flush?.()).then(() => this.#heedStore());
    await new Promise((resolve, reject) => {
      const listener = addAbortListener(this.halted, resolve);
      consulted.then(resolve, reject).finally(() => listener[Symbol.dispose]());
    });
    this.halted.throwIfAborted();
  }

  /** The only way for a goal to leave. `send` is not called if a stop is set. */
  admit<Goal extends SentGoal>(send: () => Goal): Goal {
    this.halted.throwIfAborted();
    const goal = send();
    this.#goals = [...this.#goals.filter((earlier) => !earlier.ended()), goal];
    return goal;
  }

  /** Cancels, and then stores the stop. Only `close` waits for the store. */
  async stop(reason: Stopped): Promise<StopResult> {
    const result = this.cancel(), { store } = this.options;
    this.stopped ??= reason;
    this.#halted.abort(reason);
    this.#storing ??= Promise.resolve(store?.set(reason.message));
    return await result;
  }

  /** Ends the task and its motion, and stores no stop. */
  cancelTask(reason: Stopped): Promise<StopResult> {
    const result = this.cancel();
    this.#halted.abort(reason);
    return result;
  }

  /** Stops because another program has. */
  yieldTo(reason: Stopped): Promise<StopResult> {
    this.stoppedFromOutside ||= !this.halted.aborted;
    return this.stop(reason);
  }

  /** Ends the run for a fault of a motion, and throws. On hardware that is a stop, which a person must lift. */
  async fail(fault: Fault): Promise<never> {
    const isStop = this.options.hardware && fault.code !== "goal_rejected" && !this.halted.aborted;
    if (isStop) await this.stop(new Stopped(fault.message, { cause: fault }));
    else await this.halt(fault);
    throw this.halted.reason;
  }

  /** Ends the run, and cancels what is under way, but stores no stop. */
  async halt(fault: Fault): Promise<void> {
    const result = this.hasOpenGoals ? this.cancel() : undefined;
    this.#halted.abort(fault);
    await result;
  }

  /** Cancels the arm's goals until it is at rest and every goal is accounted for. The run may go on afterwards. */
  async cancel(): Promise<StopResult> {
    if (this.#closed.signal.aborted) return { confirmed: false };
    if (!this.#cancelling) {
      this.#cancelling = this.#cancelUntilSettled();
      this.#deadline = this.#waiters.until(() => !this.#cancelling, { seconds: this.options.seconds });
    }
    await this.#deadline;
    return { confirmed: !this.#cancelling && !this.#closed.signal.aborted };
  }

  /** Sees to it that no goal outlives whatever went wrong while it ran. */
  async settle(): Promise<void> {
    if (this.hasOpenGoals) await this.cancel();
  }

  async close(): Promise<void> {
    clearInterval(this.#storeWatch);
    this.#closed.abort();
    await this.#cancelling;
    await Promise.all([this.canceller.close(), this.#storing, this.#reading]);
  }

  async #heedStore(): Promise<void> {
    const stored = this.halted.aborted ? undefined : await this.options.store?.read();
    if (stored === undefined || this.halted.aborted || this.#closed.signal.aborted) return;
    this.#storing ??= Promise.resolve();
    this.yieldTo(refusalToStart(stored));
  }

  async #cancelUntilSettled(): Promise<void> {
    const { signal } = this.#closed;
    try {
      while (!await this.canceller.round(this.#goals, signal)) signal.throwIfAborted();
      this.#goals = [];
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.#cancelling = undefined;
      this.#waiters.wake();
    }
  }
}

export function refusalToStart(reason: string): Stopped {
  return new Stopped(`The stop is set: ${reason.replace(/\.$/, "")}. When it is safe, lift it with \`afford resume\`.`);
}
