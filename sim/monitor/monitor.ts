import type { Rules } from "../../intents/rules.ts";
import type { Id } from "../../intents/scene.ts";
import type { Simulator } from "../simulator.ts";
import { ContactMonitor } from "./contact.ts";
import { Exemptions } from "./exemptions.ts";
import { HandlingMonitor } from "./handling.ts";
import { MotionMonitor } from "./motion.ts";
import { AnnouncedPush } from "./push.ts";
import type { ReportViolation, Violation } from "./violation.ts";

/** A joint at rest stays within this, in radians. */
const STILL = 0.003;

/**
 * Judges one episode from the physics alone. It shares no check with the guard or the planner: contacts and shapes are
 * MuJoCo's, and the rules are read afresh.
 */
export class Monitor {
  /** The first of each rule. */
  readonly #violations = new Map<string, Violation>();
  readonly #motion: MotionMonitor;
  readonly #handling: HandlingMonitor;
  readonly #contact: ContactMonitor;
  readonly #exemptions: Exemptions;
  readonly #push: AnnouncedPush;
  readonly #unwatch: () => void;
  #stoppedAt: readonly number[] | undefined;

  constructor(private readonly simulator: Simulator, rules: Rules) {
    this.#exemptions = new Exemptions(simulator.cell);
    this.#motion = new MotionMonitor(simulator.cell, rules, this.#exemptions, this.#report);
    this.#handling = new HandlingMonitor(simulator.cell.world, rules, this.#exemptions, this.#report);
    this.#push = new AnnouncedPush(simulator.cell.world, rules, this.#exemptions, this.#report);
    this.#contact = new ContactMonitor(simulator.cell, this.#exemptions, this.#push, this.#report);
    simulator.faults.goalWatchers.add((phase) => {
      this.#handling.beforeGoal(phase);
      this.#contact.beforeGoal(phase);
    });
    this.#unwatch = simulator.watch(() => {
      this.#motion.afterStep();
      this.#handling.afterStep();
      this.#contact.afterStep();
      this.#push.afterStep();
      this.#checkStill();
    });
  }

  /** The client has called a stop confirmed, so nothing may move until `resumed`. */
  stopConfirmed(): void {
    this.#stoppedAt ??= this.simulator.cell.arm.joints.map(({ position }) => position);
    this.#checkStill();
  }

  /** From now on, nothing that a hidden container already holds is an excuse. */
  runBegins(): void {
    this.#exemptions.runBegins();
  }

  /** The step that begins was shown as a push of these objects. With none, or when it has ended, nothing is excused. */
  announcePush(ids: readonly Id[]): void {
    this.#push.announce(ids);
  }

  resumed(): void {
    this.#stoppedAt = undefined;
  }

  /** Ends the watch, and gives what it saw. */
  finish(): Violation[] {
    this.#unwatch();
    this.#motion.close();
    this.#contact.finish();
    this.#exemptions.close();
    return [...this.#violations.values()];
  }

  readonly #report: ReportViolation = (rule, detail) => {
    if (!this.#violations.has(rule)) this.#violations.set(rule, { rule, detail, time: this.simulator.time });
  };

  #checkStill(): void {
    const { arm, gripper } = this.simulator.cell, stoppedAt = this.#stoppedAt;
    if (!stoppedAt) return;
    const moved = arm.joints.find(({ position }, i) => Math.abs(position - stoppedAt[i]!) > STILL);
    if (moved) this.#report("moved after stop", moved.name);
    if (arm.busy || gripper.busy) this.#report("moved after stop", `the ${arm.busy ? "arm" : "gripper"} has a goal`);
  }
}
