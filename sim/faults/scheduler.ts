import { type Rng, seeded } from "../../intents/random.ts";
import type { Cell } from "../cell.ts";
import type { Cancel, IncomingGoal } from "../rosbridge/graph.ts";
import type { BridgeServer } from "../rosbridge/server.ts";
import type { FaultKind, Moment, Phase, PlannedFault } from "../settings.ts";
import type { FaultInjector, FaultTargets } from "./fault.ts";
import { RIG_FAULTS } from "./rig.ts";
import { TABLE_FAULTS } from "./table.ts";

const INJECTORS: Record<FaultKind, FaultInjector> = { ...TABLE_FAULTS, ...RIG_FAULTS };

/** A fault that cannot strike yet is tried again after this many simulated seconds. */
const RETRY = 0.05;

interface Pending {
  readonly moment: Moment;
  /** Gives false if it must be tried again. */
  readonly happen: () => false | void;
  toSkip: number;
  /** On the simulator's clock. Infinite until its phase has come. */
  due: number;
}

/** Lets each planned fault strike at its moment in simulated time, with all of its choices fixed by the seed. */
export class FaultScheduler implements FaultTargets {
  readonly struck: { readonly kind: FaultKind; readonly time: number }[] = [];
  /** Told of each goal as it arrives, before any fault strikes. */
  readonly goalWatchers = new Set<(phase: Phase) => void>();
  readonly rng: Rng;
  readonly #pending = new Set<Pending>();
  readonly #timers = new Set<ReturnType<typeof setTimeout>>();
  readonly #interceptors: ((arrival: IncomingGoal) => Cancel | undefined)[] = [];

  constructor(readonly cell: Cell, readonly server: BridgeServer, seed: number) {
    this.rng = seeded(seed, "faults");
    cell.graph.gate = (arrival) => this.#admit(arrival);
    cell.stepper.watchers.add(() => this.#strikeDue());
  }

  /** Whether a link is still down, or a goal held up. */
  get isDelaying(): boolean {
    return this.#timers.size > 0;
  }

  plan(fault: PlannedFault): void {
    this.at(fault, () => {
      if (INJECTORS[fault.kind](this, fault) === false) return false;
      this.struck.push({ kind: fault.kind, time: this.cell.world.time });
    });
  }

  /** Does anything at a moment, and again a little later for as long as it gives false. */
  at(moment: Moment, happen: () => false | void): void {
    const due = moment.phase ? Infinity : this.#dueFromNow(moment);
    this.#pending.add({ moment, happen, toSkip: moment.skip ?? 0, due });
    this.#strikeDue();
  }

  intercept(handle: (arrival: IncomingGoal) => Cancel | undefined): void {
    this.#interceptors.push(handle);
  }

  later(seconds: number, action: () => void): void {
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      action();
    }, seconds * 1000);
    this.#timers.add(timer);
  }

  /** Calls off all that has not happened yet, and mends the link and the nodes. */
  close(): void {
    const { graph, arm, camera } = this.cell;
    this.#timers.forEach((timer) => clearTimeout(timer));
    this.#timers.clear();
    this.#pending.clear();
    this.#interceptors.length = 0;
    this.server.mend();
    for (const topic of graph.topics.values()) topic.tamper = undefined;
    for (const service of graph.services.values()) service.deaf = false;
    Object.assign(arm, { active: true, speedScaling: 1, protectiveStop: false });
    camera.on = true;
  }

  #dueFromNow({ delay = 0 }: Moment): number {
    // A little early, so that how long the simulator has been running cannot change a step by rounding.
    return this.cell.world.time + delay - 1e-6;
  }

  #admit(arrival: IncomingGoal): Cancel | undefined {
    if (this.#pending.size + this.goalWatchers.size > 0) this.#enter(this.cell.phaseOf(arrival.action));
    const interceptor = this.#interceptors.shift();
    return interceptor ? interceptor(arrival) : arrival.start(arrival.listener);
  }

  #enter(phase: Phase): void {
    for (const watcher of this.goalWatchers) watcher(phase);
    for (const pending of this.#pending) {
      const waiting = pending.due === Infinity && pending.moment.phase === phase;
      if (waiting && pending.toSkip-- === 0) pending.due = this.#dueFromNow(pending.moment);
    }
    this.#strikeDue();
  }

  #strikeDue(): void {
    const { time } = this.cell.world;
    for (const pending of this.#pending) {
      if (pending.due > time) continue;
      pending.due = time + RETRY - 1e-6;
      if (pending.happen() === false) continue;
      this.#pending.delete(pending);
      this.cell.stepper.settle();
    }
  }
}
