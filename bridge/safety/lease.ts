import { Fault, Stopped } from "../../intents/errors.ts";
import { type Timeout, Waiters } from "../../system/waiters.ts";
import type { Notice, Peers } from "./peers.ts";
import type { StopLatch } from "./stop_latch.ts";

/** This afford's hold on an arm. It answers other affords for the arm, and obeys their stops. */
export class Lease {
  readonly #waiters = new Waiters();
  /** Stops heard while listening, by sender. rosbridge may replay one whose sender has long left. */
  #early: Map<string, Notice> | undefined;
  #owed = 0;
  #answered = false;

  constructor(private readonly peers: Peers, private readonly latch: StopLatch) {
    peers.onNotice = (notice) => this.#hear(notice);
  }

  /** Throws if another afford says in time that it has the arm. Two that start at once both give way. */
  async contest(timeout: Timeout): Promise<void> {
    const early = this.#early = new Map<string, Notice>();
    const other = await this.peers.ask("claim", "driving", timeout);
    this.#early = undefined;
    if (other) throw busy(other);
    for (const stop of early.values()) await this.#obey(stop);
    this.latch.halted.throwIfAborted();
  }

  /** Gives the arm up. A stop from elsewhere can outrun its own notice, which is owed an answer for a moment longer. */
  async release(): Promise<void> {
    const isDone = () => this.#owed === 0 && (this.#answered || !this.latch.stoppedFromOutside);
    await this.#waiters.until(() => isDone() || this.peers.ros.lost.aborted, { seconds: 2 });
    this.peers.tell("left");
  }

  #hear(notice: Notice): void {
    const { kind, from } = notice;
    if (kind === "claim" || kind === "stop") this.peers.tell("driving", { to: from });
    if (this.#early) {
      if (kind === "stop") this.#early.set(from, notice);
      if (kind === "left") this.#early.delete(from);
    } else if (kind === "stop") this.#obey(notice);
    else if (kind === "driving" && this.peers.isForMe(notice)) this.latch.halt(busy(notice));
  }

  async #obey({ from, who }: Notice): Promise<void> {
    this.#owed++;
    const { confirmed } = await this.latch.stop(new Stopped(`Stopped by ${who}`));
    this.peers.tell("stopped", { to: from, confirmed });
    this.#owed--;
    this.#answered = true;
    this.#waiters.wake();
  }
}

const busy = ({ who }: Notice): Fault => new Fault("arm_busy", `Another afford is driving this arm: ${who}`);
