import { Fault, Stopped } from "../intents/errors.ts";
import { describeGoal, type Goal, isDone, mostSubgoalsOf, remaining } from "../intents/goals/goal.ts";
import { describeRefusal, type Guard } from "../intents/guard.ts";
import {
  describeOption,
  differences,
  intendedScene,
  isInterferedWith,
  nameOf,
  type Option,
  type Outcome,
  outcomeOf,
  realigned,
} from "../intents/option.ts";
import type { Attempt, Refusal, Robot } from "../intents/ports.ts";
import { findObject, type Id, type Scene } from "../intents/scene.ts";
import { type ApprovalOptions, Approvals, lookFromHome } from "./approval.ts";
import { type ConfirmationOptions, Confirmations, unconfirmedEnding } from "./confirmation.ts";
import type { Emit, Result, StepTaken } from "./events.ts";
import { failed, type NoPlan, type Plan, type Planner, type Step } from "./planner.ts";

export interface ActOptions extends ApprovalOptions, Pick<ConfirmationOptions, "ask"> {
  readonly robot: Robot;
  readonly planner: Planner;
  readonly guard: Guard;
  /** The most options that the arm may begin. By default it grows with the scene and the goal. */
  readonly maxAttempts?: number;
  readonly emit?: Emit;
  readonly signal: AbortSignal;
}

type Ending = Pick<Result, "status" | "reason" | "left">;

/** How many plans in a row may come to nothing before a motion, because the guard refused or the table changed. */
const MAX_IDLE_PLANS = 6;

/** How often the fingers may miss one object or lose it: twice for each of two grasps. */
const MAX_FAILED_GRASPS = 4;

/** Reaches a goal, and reports how that went. Faults and stops are results; only bad input and bugs are thrown. */
export async function act(wanted: Goal | ((first: Scene) => Goal), options: ActOptions): Promise<Result> {
  const run = new Run(options);
  const ending = await run.start(wanted).catch((error) => endingOn(error, options))
    .finally(() => options.robot.endTask?.());
  const result = { ...ending, steps: run.steps, guardRefusals: run.refusals.length, scene: run.scene };
  run.emit({ type: "ended", result });
  return result;
}

/** How a run ends on an error. After a stop it brings the arm to rest; what is neither a stop nor a fault is thrown on. */
export async function endingOn(error: unknown, options: Pick<ActOptions, "robot" | "signal">): Promise<Ending> {
  const { robot, signal } = options;
  const cause = signal.aborted ? signal.reason : error;
  if (cause instanceof Fault) return failed(cause.message);
  if (!signal.aborted && !(error instanceof Stopped)) throw error;
  const { confirmed } = await robot.stop();
  const state = confirmed ? "the arm is at rest" : "the stop is UNCONFIRMED: use the emergency stop";
  const why = cause instanceof Stopped ? `${cause.message.replace(/\.$/, "")}; ` : "";
  return { status: "stopped", reason: why + state };
}

class Run {
  readonly steps: StepTaken[] = [];
  readonly refusals: Refusal[] = [];
  readonly emit: Emit;
  /** The last that was observed. */
  scene: Scene | undefined;
  readonly #approvals: Approvals;
  readonly #confirmations: Confirmations;
  #idlePlans = 0;

  constructor(readonly options: ActOptions) {
    this.emit = options.emit ?? (() => {});
    this.#confirmations = new Confirmations(options, this.emit);
    this.#approvals = new Approvals(options.robot.identity, options, this.emit);
  }

  /** observe → search → approve → guard → move → verify → remember, until the goal holds. */
  async #loop(goal: Goal, scene: Scene, maxAttempts: number): Promise<Ending> {
    const { guard, signal } = this.options;
    let ahead: readonly Step[] = [];

    while (true) {
      ({ goal, scene } = await this.#confirm(goal, scene));
      const unconfirmed = unconfirmedEnding(goal, scene);
      goal = remaining(goal, scene);
      const ending = unconfirmed ?? (isDone(goal, scene) ? { status: "done" } : this.#giveUp(scene, maxAttempts));
      if (ending) return ending;

      const [step, ...later] = ahead;
      const surprises = step ? differences(step.scene, scene) : [];
      if (!step || surprises.length > 0) {
        const found = await this.#search(scene, goal, surprises);
        if ("status" in found) return found.left && this.steps.length > 0 ? { ...found, status: "partial" } : found;
        const objection = found.plan && await this.#approvals.objection(found.plan, signal);
        if (objection) return declined(objection);
        [goal, ahead, scene] = [found.goal, found.plan?.steps ?? [], await this.#observe()];
        continue;
      }

      const before = scene, option = realigned(step.option, step.scene, before);
      const refusal = guard.check(before, option);
      const attempt: Attempt = refusal ? { result: "refused", refusal } : await this.#move(before, { ...step, option });
      if (attempt.result === "refused") this.#noteRefusal(before, option, attempt.refusal);
      scene = await this.#observe();
      const outcome = attempt.result === "refused" ? undefined : this.#verify(before, option, attempt.result, scene);
      ahead = outcome === "as intended" ? later : [];
    }
  }

  async start(wanted: Goal | ((first: Scene) => Goal)): Promise<Ending> {
    const { robot, guard, maxAttempts } = this.options;
    const objection = await lookFromHome(this.options);
    if (objection) return declined(objection);
    const goalIn = (scene: Scene) => typeof wanted === "function" ? wanted(scene) : wanted;
    let scene = await this.#observe();
    guard.requireKnownNames(scene);
    if (await this.#confirmations.askIfEmptied(goalIn(scene), scene)) scene = await this.#observe();
    const goal = goalIn(scene);
    this.emit({ type: "started", robot: robot.identity, goal, words: describeGoal(goal, scene) });
    return await this.#loop(goal, scene, maxAttempts ?? 10 + 3 * scene.objects.length * mostSubgoalsOf(goal));
  }

  async #confirm(goal: Goal, scene: Scene): Promise<{ goal: Goal; scene: Scene }> {
    const next = await this.#confirmations.lookInto(goal, scene);
    return next ? await this.#confirm(next, await this.#observe()) : { goal, scene };
  }

  #giveUp(scene: Scene, maxAttempts: number): Ending | undefined {
    if (this.steps.length >= maxAttempts) return failed(`the goal was not reached in ${maxAttempts} attempts`);
    const object = this.steps.at(-1)?.option.object;
    const failures = this.steps.filter(({ option, result }) => option.object === object && result !== "released");
    if (object === undefined || failures.length < MAX_FAILED_GRASPS) return undefined;
    return failed(`the fingers missed or lost ${nameOf(scene, object)} ${failures.length} times`);
  }

  async #observe(): Promise<Scene> {
    const { robot, signal } = this.options;
    signal.throwIfAborted();
    const scene = await robot.observe(signal);
    this.scene = scene;
    this.emit({ type: "observed", scene });
    return scene;
  }

  /** A plan that would end on something unconfirmed is put aside, until that has been looked into. */
  async #search(scene: Scene, goal: Goal, surprises: readonly Id[]): Promise<{ goal: Goal; plan?: Plan } | NoPlan> {
    if (this.#idlePlans++ === MAX_IDLE_PLANS) {
      const refusal = this.refusals.at(-1);
      return failed(
        refusal
          ? `the guard refused every plan; the last because ${describeRefusal(refusal)}`
          : "the table kept changing between planning and moving",
      );
    }
    this.emit({ type: "thinking", surprises });
    const found = await this.options.planner.plan(scene, goal, this.options.signal);
    if ("status" in found) return found;
    const last = found.steps.at(-1);
    const next = last && await this.#confirmations.lookInto(goal, scene, intendedScene(last.scene, last.option));
    if (next) return { goal: next };
    const plan = this.#approvals.withSwings(found, this.options.robot.swings);
    this.emit({ type: "planned", plan });
    return { goal, plan };
  }

  #move(scene: Scene, step: Step): Promise<Attempt> {
    const { robot, signal } = this.options, { option } = step;
    signal.throwIfAborted();
    this.emit({ type: "moving", step, words: describeOption(scene, option), predicted: intendedScene(scene, option) });
    return robot.execute(option, scene, signal, this.#approvals.permit);
  }

  #noteRefusal(scene: Scene, option: Option, refusal: Refusal): void {
    this.refusals.push(refusal);
    this.emit({ type: "refused", words: describeOption(scene, option), refusal });
  }

  /** Judges a move by what the sensors show, and remembers its outcome if that can only be its own doing. */
  #verify(before: Scene, option: Option, result: StepTaken["result"], observed: Scene): Outcome {
    const outcome = outcomeOf(before, option, observed);
    const step = { option, words: describeOption(before, option), result, outcome };
    this.steps.push(step);
    this.#idlePlans = 0;
    this.emit({ type: "moved", step, before, predicted: intendedScene(before, option), observed });
    const isSeen = findObject(observed, option.object)?.sighting !== "inferred";
    if (result === "released" && isSeen && !isInterferedWith(before, option, observed)) {
      this.options.planner.remember?.(before, option, outcome);
    }
    return outcome;
  }
}

const declined = (reason: string): Ending => ({ status: "declined", reason });
