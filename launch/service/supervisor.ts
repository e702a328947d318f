import { setTimeout as sleep } from "node:timers/promises";
import type { Agent } from "../../agent/agent.ts";
import { Cancelled, Fault, InputError, Stopped } from "../../intents/errors.ts";
import type { StopResult } from "../../intents/ports.ts";
import { storedStop } from "../robot/stored_stop.ts";
import type { Session } from "../task/session.ts";
import { warn } from "./records.ts";
import type { HealthJson } from "./schemas.ts";

const TICK_MS = 100;
/** The least time between two looks that nobody asked for. */
const LOOK_MS = 1000;

interface Stop {
  readonly reason: string;
  confirmed?: boolean;
  /** It was seen in the store, so its absence there means that a person has lifted it. */
  wasStored?: boolean;
}

export interface SupervisorOptions {
  /** Whether somebody is looking at the table, so that it should be kept up to date. */
  isWatched(): boolean;
  onChange(): void;
}

/** Lends the agent to one caller at a time. In between, it mends the link and heeds stops from elsewhere. */
export class Supervisor implements AsyncDisposable {
  readonly #closed = new AbortController();
  readonly #watching: Promise<void>;
  #turns: Promise<unknown> = Promise.resolve();
  #users = 0;
  #stop: Stop | undefined;
  #fault: string | undefined;
  #lookedAt = -Infinity;

  constructor(private readonly session: Session, private readonly options: SupervisorOptions) {
    this.#watching = this.#watch();
  }

  get state(): Pick<HealthJson, "status" | "reason" | "confirmed"> {
    if (this.#stop) return { status: "stopped", reason: this.#stop.reason, confirmed: this.#stop.confirmed };
    return this.#fault === undefined ? { status: "ready" } : { status: "unavailable", reason: this.#fault };
  }

  /** Waits for those who asked earlier. */
  use<T>(work: (agent: Agent) => Promise<T>): Promise<T> {
    this.#users++;
    const turn = this.#turns.then(() => work(this.session.agent)).finally(() => this.#users--);
    this.#turns = turn.catch(() => {});
    return turn;
  }

  /** The cancel has left by the time this returns its promise. */
  async stop(reason: string): Promise<StopResult> {
    const stopping = this.session.agent.stop(reason), stop: Stop = this.#stop = { reason };
    this.options.onChange();
    const result = await stopping;
    stop.confirmed = result.confirmed;
    this.options.onChange();
    return result;
  }

  /** Takes note of a stop that came from elsewhere. */
  noteStop(reason: string): void {
    const halt: unknown = this.session.robot.halted?.reason;
    this.#stop ??= { reason: halt instanceof Stopped && !(halt instanceof Cancelled) ? halt.message : reason };
    this.options.onChange();
  }

  /** A stop that comes meanwhile is not the one that a person chose to lift, and stays. */
  async resume(): Promise<void> {
    const stop = this.#stop;
    if (!stop) return;
    await this.use(async (agent) => this.#stop === stop && await agent.resume());
    if (this.#stop === stop) this.#stop = undefined;
    this.options.onChange();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closed.abort();
    await this.#watching;
    await this.#turns;
  }

  async #watch(): Promise<void> {
    const { signal } = this.#closed;
    while (await sleep(TICK_MS, true, { signal }).catch(() => false)) {
      if (this.#stop) await this.#heedResume(this.#stop);
      else if (this.#users === 0 && this.#isLookDue) await this.use((agent) => this.#look(agent));
    }
  }

  async #heedResume(stop: Stop): Promise<void> {
    const isStored = await storedStop.read() !== undefined, isLifted = stop.wasStored && !isStored;
    stop.wasStored = isStored;
    if (isLifted && this.#stop === stop) await this.resume().catch(warn);
  }

  get #isLookDue(): boolean {
    if (this.session.robot.halted?.aborted && this.#fault === undefined) return true;
    return (this.#fault !== undefined || this.options.isWatched()) && performance.now() - this.#lookedAt > LOOK_MS;
  }

  async #look(agent: Agent): Promise<void> {
    try {
      await agent.observe({ signal: this.#closed.signal });
      this.#fault = undefined;
    } catch (error) {
      if (error instanceof Cancelled) return;
      if (error instanceof Stopped) this.noteStop(error.message);
      else if (error instanceof Fault || error instanceof InputError) this.#fault = error.message;
      else throw error;
    }
    this.#lookedAt = performance.now();
    this.options.onChange();
  }
}
