import type { Controller } from "./controllers/joints.ts";
import { STEP } from "./physics/model.ts";
import type { World } from "./physics/world.ts";
import type { ActionHost } from "./rosbridge/action.ts";
import type { Speed } from "./settings.ts";

/** All that publishes the simulator's state. */
export interface Publisher {
  /** After each step: publishes what is due. */
  tick(): void;
  /** Publishes the present state, due or not. */
  publish?(): void;
  /** Sends the last state again, while time stands still. */
  repeat?(): void;
}

/** The longest that stepping keeps the event loop, and so a cancel, waiting. */
const SLICE_MS = 10;
const PACE_MS = 4;
const REPEAT_MS = 100;
/** A table that has not come to rest in this many steps is not waited for. */
const MOST_SETTLING_STEPS = Math.round(5 / STEP);

/**
 * Makes time pass. Paced, it follows the wall clock. In lock step it runs as fast as it can while a goal is active and
 * then until the table has settled, and otherwise stands still. Either way, a fresh state precedes each result.
 */
export class Stepper implements ActionHost {
  readonly controllers: Controller[] = [];
  readonly publishers: Publisher[] = [];
  readonly watchers = new Set<() => void>();
  /** The table has settled when it has been at rest for this many steps. */
  dwell = 1;
  /** Ends when the clients have read all that was sent, and what they did about it has arrived. */
  clientsTurn: () => Promise<void> = () => Promise.resolve();
  readonly #results: (() => void)[] = [];
  readonly #interval: ReturnType<typeof setInterval>;
  #timeout: ReturnType<typeof setTimeout> | undefined;
  #running = false;
  #stepping = false;
  #closed = false;
  #turnDue = false;
  #quietSteps = 0;
  #settlingSteps = 0;
  #awakeUntil = 0;
  #pacedUntil = performance.now();

  /** In lock step it passes no more than `topSpeed` simulated seconds for each real one. */
  constructor(private readonly world: World, readonly speed: Speed, readonly topSpeed = Infinity) {
    this.#interval = speed === "max"
      ? setInterval(() => this.repeat(), REPEAT_MS)
      : setInterval(() => this.#keepPace(speed), PACE_MS);
  }

  /** Whether a goal is active. */
  get isBusy(): boolean {
    return this.controllers.some(({ busy }) => busy);
  }

  get #settled(): boolean {
    return !this.isBusy && this.#quietSteps >= this.dwell;
  }

  /** Whether no goal is active, and the table is at rest or has been waited for long enough. */
  get isQuiet(): boolean {
    return !this.isBusy && this.#quietSteps > 0;
  }

  /** For how many steps it has been quiet. */
  get quietSteps(): number {
    return this.isBusy ? 0 : this.#quietSteps;
  }

  now(): number {
    return this.world.time;
  }

  wake(): void {
    this.#quietSteps = this.#settlingSteps = 0;
    if (this.speed !== "max" || this.#running) return;
    this.#running = true;
    queueMicrotask(() => this.#runSlice());
  }

  deliver(send: () => void): void {
    this.#results.push(send);
    this.wake();
  }

  /** Does something once, at the first step after which a condition holds. */
  when(condition: () => boolean, action: () => void): void {
    const watcher = (): void => {
      if (condition() && this.watchers.delete(watcher)) action();
    };
    this.watchers.add(watcher);
  }

  /** In lock step, lets the clients react before more time passes. `after` is a publisher that has just sent its news. */
  giveTurn(after?: Publisher): void {
    if (this.#running && this.isBusy) this.pauseFor(after);
  }

  /** The same, but also while the table settles. The other publishers send the state of this very moment. */
  pauseFor(cause?: Publisher): void {
    for (const publisher of this.publishers) if (publisher !== cause) publisher.publish?.();
    this.#turnDue = this.#running;
  }

  /** The table does not count as at rest before a time, since something is still to happen. */
  keepAwakeUntil(time: number): void {
    this.#awakeUntil = Math.max(this.#awakeUntil, time);
  }

  /** After a change from outside: in lock step and between goals, lets the table settle before this returns. */
  settle(): void {
    this.#quietSteps = this.#settlingSteps = 0;
    if (this.#stepping || this.isBusy || this.#closed) return;
    if (this.speed === "max") {
      while (!this.#settled) this.#step();
    }
    this.#flush();
  }

  /** Sends the last state again, unless a fresher one is on its way. */
  repeat(): void {
    if (!this.#running) this.publishers.forEach((publisher) => publisher.repeat?.());
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#interval);
    clearTimeout(this.#timeout);
  }

  #step(): void {
    this.#stepping = true;
    for (const controller of this.controllers) controller.update(this.world.time, STEP);
    this.world.step();
    if (!this.isBusy) {
      const atRest = this.world.time > this.#awakeUntil + STEP / 2 && this.world.isAtRest;
      this.#quietSteps = ++this.#settlingSteps > MOST_SETTLING_STEPS || atRest ? this.#quietSteps + 1 : 0;
    }
    for (const watcher of this.watchers) watcher();
    for (const publisher of this.publishers) publisher.tick();
    this.#stepping = false;
    if (this.#results.length > 0 && (this.speed !== "max" || this.isBusy)) this.#flush();
  }

  #flush(): void {
    for (const publisher of this.publishers) publisher.publish?.();
    for (const send of this.#results.splice(0)) send();
  }

  #runSlice(): void {
    const deadline = performance.now() + SLICE_MS;
    for (let steps = 1; !this.#closed && !this.#settled; steps++) {
      // setImmediate would be cheaper, but Deno reads its sockets only once in many of those.
      if (steps % 8 === 0 && performance.now() > deadline) {
        return void (this.#timeout = setTimeout(() => this.#runSlice()));
      }
      if (this.topSpeed < Infinity && !this.#spendStep(this.topSpeed)) {
        return void (this.#timeout = setTimeout(() => this.#runSlice(), PACE_MS));
      }
      this.#step();
      if (this.#turnDue) {
        this.#turnDue = false;
        return void this.clientsTurn().then(() => this.#runSlice());
      }
    }
    this.#running = false;
    if (!this.#closed) this.#flush();
  }

  #keepPace(speed: number): void {
    const deadline = performance.now() + SLICE_MS;
    while (performance.now() < deadline && !this.#closed && this.#spendStep(speed)) this.#step();
  }

  /** Whether the wall clock has time for one more step at some speed. If so, that time is used up. */
  #spendStep(speed: number): boolean {
    const now = performance.now(), stepMs = 1000 * STEP / speed;
    // Time that a busy machine lost is not made up for in a rush.
    this.#pacedUntil = Math.max(this.#pacedUntil, now - REPEAT_MS - stepMs);
    if (this.#pacedUntil + stepMs > now) return false;
    this.#pacedUntil += stepMs;
    return true;
  }
}
