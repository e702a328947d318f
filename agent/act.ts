import { describeRefusal } from "../intents/contradiction.ts";
import { Fault, messageOf, Stopped } from "../intents/errors.ts";
import { describeGoal, type Goal, isReached, remaining } from "../intents/goal.ts";
import type { Guard } from "../intents/guard.ts";
import {
  describeOption,
  differences,
  intendedScene,
  isInterferedWith,
  outcomeOf,
  realigned,
} from "../intents/option.ts";
import type { Refusal, Robot } from "../intents/ports.ts";
import { heldObject, type Scene } from "../intents/scene.ts";
import { type ApprovalOptions, Approvals } from "./approval.ts";
import type { Emit, Result, StepTaken } from "./events.ts";
import type { Planner, Step } from "./planner.ts";

export interface ActOptions extends ApprovalOptions {
  readonly robot: Robot;
  readonly planner: Planner;
  readonly guard: Guard;
  /** The most options that the arm may begin. By default it grows with the scene and the goal. */
  readonly maxAttempts?: number;
  readonly emit?: Emit;
  readonly signal: AbortSignal;
}

type Ending = Pick<Result, "status" | "reason">;

/** How many plans in a row may come to nothing before a motion, because the guard refused or the table changed. */
const MAX_IDLE_PLANS = 6;

/** Reaches a goal, and reports how that went. Faults and stops are results; only bad input and bugs are thrown. */
export async function act(goal: Goal | ((first: Scene) => Goal), options: ActOptions): Promise<Result> {
  const run = new Run(options);
  const ending = await run.pursue(goal).catch((error) => run.endOn(error));
  const result = { ...ending, steps: run.steps, guardRefusals: run.refusals.length, scene: run.scene };
  run.emit({ type: "ended", result });
  return result;
}

class Run {
  readonly steps: StepTaken[] = [];
  readonly refusals: Refusal[] = [];
  readonly emit: Emit;
  scene: Scene | undefined;

  constructor(readonly options: ActOptions) {
    this.emit = options.emit ?? (() => {});
  }

  /** observe → search → approve → guard → move → verify → remember, until the goal holds. */
  async pursue(wanted: Goal | ((first: Scene) => Goal)): Promise<Ending> {
    const { robot, planner, guard, signal } = this.options;
    const approvals = new Approvals(robot.identity, this.options, this.emit);
    let scene = await this.#observe(), goal = typeof wanted === "function" ? wanted(scene) : wanted;
    guard.requireKnownNames(scene);
    this.emit({ type: "started", robot: robot.identity, goal, words: describeGoal(goal, scene) });
    const { maxAttempts = 10 + 3 * scene.objects.length * Math.max(...goal.map(({ length }) => length)) } =
      this.options;

    for (let ahead: readonly Step[] = [], idlePlans = 0;;) {
      goal = remaining(goal, scene);
      if (isReached(goal) && !heldObject(scene)) return { status: "done" };
      if (this.steps.length >= maxAttempts) return failed(`the goal was not reached in ${maxAttempts} attempts`);

      const [step] = ahead, surprises = step ? differences(step.scene, scene) : [];
      if (step && surprises.length === 0) {
        const taken = await this.#attempt(step, scene);
        scene = this.scene!;
        ahead = taken?.outcome === "as intended" ? ahead.slice(1) : [];
        if (taken) idlePlans = 0;
        continue;
      }

      if (idlePlans++ === MAX_IDLE_PLANS) return failed(this.#whyIdle());
      this.emit({ type: "thinking", surprises });
      const plan = await planner.plan(scene, goal, signal);
      if ("status" in plan) return plan;
      this.emit({ type: "planned", plan });
      const objection = await approvals.objection(plan, signal);
      if (objection) return { status: "declined", reason: objection };
      ahead = plan.steps;
      scene = await this.#observe();
    }
  }

  async endOn(error: unknown): Promise<Ending> {
    const { robot, signal } = this.options;
    const cause = signal.aborted ? signal.reason : error;
    if (cause instanceof Fault) return failed(cause.message);
    if (!signal.aborted && !(error instanceof Stopped)) throw error;
    const { confirmed } = await robot.stop();
    const state = confirmed ? "the arm is at rest" : "the stop is UNCONFIRMED: use the emergency stop";
    return {
      status: "stopped",
      reason: cause instanceof Stopped ? `${messageOf(cause).replace(/\.$/, "")}; ${state}` : state,
    };
  }

  async #observe(): Promise<Scene> {
    this.options.signal.throwIfAborted();
    const scene = this.scene = await this.options.robot.observe(this.options.signal);
    this.emit({ type: "observed", scene });
    return scene;
  }

  /** Guards, moves, verifies and remembers. Undefined if the step was refused. */
  async #attempt(step: Step, before: Scene): Promise<StepTaken | undefined> {
    const { robot, planner, guard, signal } = this.options;
    const option = realigned(step.option, step.scene, before), words = describeOption(before, option);
    const refusal = guard.check(before, option);
    if (refusal) return await this.#refuse(words, refusal);

    const predicted = intendedScene(before, option);
    signal.throwIfAborted();
    this.emit({ type: "moving", step: { ...step, option }, words, predicted });
    const attempt = await robot.execute(option, before, signal);
    if (attempt.result === "refused") return await this.#refuse(words, attempt.refusal);

    const observed = await this.#observe();
    const taken = { option, words, result: attempt.result, outcome: outcomeOf(before, option, observed) };
    this.steps.push(taken);
    this.emit({ type: "moved", step: taken, before, predicted, observed });
    if (attempt.result === "released" && !isInterferedWith(before, option, observed)) {
      planner.remember?.(before, option, taken.outcome);
    }
    return taken;
  }

  async #refuse(words: string, refusal: Refusal): Promise<undefined> {
    this.refusals.push(refusal);
    this.emit({ type: "refused", words, refusal });
    await this.#observe();
  }

  #whyIdle(): string {
    const refusal = this.refusals.at(-1);
    return refusal
      ? `the guard refused every plan; the last because ${describeRefusal(refusal)}`
      : "the table kept changing between planning and moving";
  }
}

const failed = (reason: string): Ending => ({ status: "failed", reason });
