import { InputError } from "../intents/errors.ts";
import {
  type Goal,
  goalHolds,
  isDone,
  mostSubgoalsOf,
  objectsNamedBy,
  remaining,
  wantsFacts,
} from "../intents/goals/goal.ts";
import { type Left, remainderOf } from "../intents/goals/partial.ts";
import { describeRefusal } from "../intents/guard.ts";
import { argumentsOf, isInterferedWith, nameOf, type Option, realigned, surprisesIn } from "../intents/option.ts";
import type { Attempt, Refusal, Robot, SkillResult } from "../intents/ports.ts";
import { findObject, type Id, type Scene } from "../intents/scene.ts";
import { Approvals, swingsOf } from "./approval.ts";
import { Confirmations, unconfirmedEnding } from "./confirmation.ts";
import type { Result, StepInWords, StepTaken } from "./events.ts";
import { rememberGrasp, withGraspFailures } from "./experience/grasps.ts";
import { unreportedEnding } from "./facts.ts";
import type { ActOptions } from "./options.ts";
import { describeLeft, EMPTY_PLAN, failed, type FoundPlan, type NoPlan, type Plan, type Step } from "./planner.ts";
import { withSideEffects } from "./side_effects.ts";
import { skillOf, staged } from "./skills/mod.ts";

export type Ending = Pick<Result, "status" | "code" | "reason" | "answer" | "left">;

/** How a task would end if every step of its plan brought about its intent. */
export interface Forecast extends Ending {
  readonly plan?: Plan;
  readonly steps?: readonly StepInWords[];
  readonly scene?: Scene;
}

/** How many plans in a row may come to nothing before a motion, because the guard refused or the table changed. */
const MAX_IDLE_PLANS = 6;

/** How often the fingers may miss one object or lose it: twice for each of two grasps. */
const MAX_FAILED_GRASPS = 4;

/** It grows with the scene and the goal, and with a lab's skills, whose rules may have to be found by trying. */
const usualAttempts = (goal: Goal, { objects }: Scene, { labSkills }: Robot): number =>
  10 + 3 * objects.length * mostSubgoalsOf(goal) +
  (wantsFacts(goal) ? 5 * (labSkills?.skills.length ?? 0) : 0);

type Begun = Exclude<Attempt | SkillResult, { result: "refused" }>;

export const declined = (reason: string): Ending => ({ status: "declined", reason });

/** The act loop of one task, with the record of what it has done. */
export class ActLoop {
  readonly steps: StepTaken[] = [];
  readonly refusals: Refusal[] = [];
  /** The last that was observed. */
  scene: Scene | undefined;
  readonly #approvals: Approvals;
  readonly #confirmations: Confirmations;
  /** The objects that the fingers have failed on too often, and those that depend on them. */
  readonly #givenUp: Left[] = [];
  /** The options that the arm set out on, those that it gave up on the way included. */
  readonly #begun: Option[] = [];
  /** The scene that the task began in. `run` is called again when more objects come into view. */
  #start: Scene | undefined;
  #idlePlans = 0;

  constructor(readonly options: ActOptions) {
    this.#confirmations = new Confirmations(options);
    this.#approvals = new Approvals(options);
  }

  /** Does all of a goal that can be done. It is `partial` if something is left and something else was gained. */
  async run(goal: Goal, scene: Scene, proposed?: Plan): Promise<Ending> {
    this.#start ??= scene;
    const ending = await this.#doWhatCanBeDone(goal, scene, proposed);
    const course = { before: this.#start, after: this.scene ?? scene, begun: this.#begun };
    return withSideEffects(ending, course, this.options.guard);
  }

  async #doWhatCanBeDone(goal: Goal, scene: Scene, proposed?: Plan): Promise<Ending> {
    const ending = await this.#pursue(goal, scene, proposed);
    const left = [...this.#givenUp, ...ending.left ?? []];
    if (left.length === 0 || (ending.status !== "done" && !ending.left)) return ending;
    const named = objectsNamedBy(goal).filter((id) => left.every((it) => it.id !== id));
    const hasGained = this.steps.some(({ option, result }) =>
      (result === "released" || result === "succeeded") && argumentsOf(option).some((id) => named.includes(id))
    );
    if (!hasGained && this.#givenUp.length === 0) return ending;
    const reason = describeLeft(this.scene ?? scene, left);
    return { ...hasGained ? { status: "partial", reason } : failed(reason, "grasp_failed"), left };
  }

  /** observe → search → approve → guard → move → verify → remember, until the goal holds. */
  async #pursue(goal: Goal, scene: Scene, proposed?: Plan): Promise<Ending> {
    const { robot, signal, maxAttempts = usualAttempts(goal, scene, robot) } = this.options;
    let ahead: readonly Step[] = [];

    while (true) {
      ({ goal, scene } = await this.#confirm(goal, scene));
      const ending = this.#endingAt(goal, scene, maxAttempts);
      // An ending is judged again after the retreat, so no stage of the goal is crossed off before that.
      if (!ending) goal = remaining(goal, scene);
      const [step, ...later] = ahead;
      const surprises = step ? surprisesIn(step.scene, scene) : [];
      const needsPlan = !step || surprises.length > 0;

      // A task ends, and a plan is made, with the arm at home.
      if ((ending || needsPlan) && await robot.finishRetreat?.(signal, this.#approvals.swings.permit)) {
        scene = await this.observe();
      } else if (ending) {
        return ending;
      } else if (needsPlan) {
        const found = await this.#search(scene, goal, surprises, proposed);
        if ("status" in found) return found;
        const objection = found.plan && await this.#approvals.objection(found.plan);
        if (objection) return declined(objection);
        goal = found.goal;
        ahead = found.plan?.steps ?? [];
        proposed = undefined;
        scene = await this.observe();
      } else {
        const next = this.#stepOf({ ...step, option: realigned(step.option, step.scene, scene), scene });
        const attempt = await this.#moveIfAllowed(next, later[0]);
        scene = await this.observe();
        const taken = attempt && this.#verify(next, attempt, scene);
        if (taken) this.#remember(next.scene, taken, scene);
        ahead = taken?.outcome === "as intended" ? later : [];
        goal = this.#withoutUngraspable(goal, scene);
      }
    }
  }

  /** As `run`, up to the first plan. Nothing moves, and nobody is asked. */
  async forecast(goal: Goal, scene: Scene): Promise<Forecast> {
    const { robot, emit } = this.options;
    const unconfirmed = unconfirmedEnding(goal, scene);
    if (unconfirmed) return unconfirmed;
    goal = remaining(goal, scene);
    if (isDone(goal, scene)) return { status: "done" };

    const found = await this.#plan(scene, goal, []);
    if ("status" in found) return found;
    const plan = { ...found, swings: swingsOf(robot, found.steps) };
    emit({ type: "planned", plan });
    for (const { option } of plan.steps) {
      scene = this.#intentOf({ scene, option });
      goal = remaining(goal, scene);
    }
    const foreseen = { plan, steps: plan.steps.map(({ option, words }) => ({ option, words })), scene };
    if (isDone(goal, scene)) return { ...foreseen, status: "done" };
    if (plan.left) return { ...foreseen, status: "partial", reason: describeLeft(scene, plan.left), left: plan.left };
    const reason = "this method plans one move at a time, and its next move does not reach the goal";
    return { ...foreseen, ...failed(reason) };
  }

  /** The scene that a task starts from. With `mayMove`, an arm that hides the table goes home for it, if approved. */
  async firstLook({ mayMove }: { mayMove: boolean }): Promise<Scene | Ending> {
    let scene = await this.observe();
    if (mayMove && this.options.robot.blocksView?.()) {
      const objection = await this.#approvals.goHome(scene);
      if (objection) return declined(objection);
      scene = await this.observe();
    }
    const identified = await this.#identify(scene);
    if (!("status" in identified)) this.options.guard.requireKnownNames(identified);
    return identified;
  }

  /** The scene once a person has said which objects the rules mean, where the camera leaves that open. */
  async #identify(scene: Scene): Promise<Scene | Ending> {
    const { view: { naming }, signal } = this.options;
    while (await naming?.identify(signal)) scene = await this.observe();
    return naming?.objection ? declined(naming.objection) : scene;
  }

  /** The scene once a person has said which of the goal's hidden containers are empty. */
  async askIfEmptied(goal: Goal, scene: Scene): Promise<Scene> {
    return await this.#confirmations.askIfEmptied(goal, scene) ? await this.observe() : scene;
  }

  async observe(): Promise<Scene> {
    const { view, facts, emit, signal } = this.options;
    signal.throwIfAborted();
    const scene = this.scene = facts.addTo(await view.observe(signal));
    emit({ type: "observed", scene });
    return scene;
  }

  async #confirm(goal: Goal, scene: Scene): Promise<{ goal: Goal; scene: Scene }> {
    const next = await this.#confirmations.lookInto(goal, scene);
    return next ? await this.#confirm(next, await this.observe()) : { goal, scene };
  }

  /** How the task ends in this scene, if it does. */
  #endingAt(goal: Goal, scene: Scene, maxAttempts: number): Ending | undefined {
    const unconfirmed = unconfirmedEnding(goal, scene) ?? unreportedEnding(goal, scene);
    if (unconfirmed) return unconfirmed;
    if (goalHolds(goal, scene)) return { status: "done" };
    if (this.steps.length >= maxAttempts) {
      return failed(`the goal was not reached in ${maxAttempts} attempts`, "attempts_spent");
    }
    const stuck = this.#ungraspable(scene);
    const isJustGivenUp = stuck?.failures === MAX_FAILED_GRASPS && this.#givenUp.some(({ id }) => id === stuck.id);
    return stuck && !isJustGivenUp ? failed(stuck.reason, "grasp_failed") : undefined;
  }

  /** The object of the last step, if the fingers have failed on it too often. */
  #ungraspable(scene: Scene): (Left & { failures: number }) | undefined {
    const id = this.steps.at(-1)?.option.object;
    const attempts = this.steps.filter(({ option }) => option.object === id);
    const failures = attempts.filter(({ result }) => result === "missed" || result === "slipped").length;
    if (id === undefined || failures < MAX_FAILED_GRASPS) return undefined;
    return { id, failures, reason: `the fingers missed or lost ${nameOf(scene, id)} ${failures} times` };
  }

  /** The rest of a goal, if it has parts that do without an object that the fingers keep failing on. */
  #withoutUngraspable(goal: Goal, scene: Scene): Goal {
    const stuck = this.#ungraspable(scene), [sequence] = goal;
    if (!stuck || sequence?.length !== 1 || goalHolds(goal, scene)) return goal;
    const rest = remainderOf(sequence, scene, [stuck]);
    if (rest.left.length === 0 || rest.sequence.flat().length === 0) return goal;
    this.#givenUp.push(...rest.left);
    return [rest.sequence];
  }

  /** A plan that would end on something unconfirmed is put aside, until that has been looked into. */
  async #search(
    seen: Scene,
    goal: Goal,
    surprises: readonly Id[],
    proposed?: Plan,
  ): Promise<{ goal: Goal; plan?: Plan } | Ending> {
    const scene = await this.#identify(seen);
    if ("status" in scene) return scene;
    if (this.#idlePlans++ === MAX_IDLE_PLANS) {
      const refusal = this.refusals.at(-1);
      if (!refusal) return failed("the table kept changing between planning and moving", "table_changed");
      return failed(`the guard refused every plan; the last because ${describeRefusal(refusal)}`, "guard_refused");
    }
    const found = proposed ?? await this.#plan(scene, goal, surprises);
    if ("status" in found) return found;
    const last = found.steps.at(-1);
    const next = last && await this.#confirmations.lookInto(goal, scene, this.#intentOf(last));
    if (next) return { goal: next };
    const left = [...this.#givenUp, ...found.left ?? []];
    const plan = this.#approvals.withSwings(left.length > 0 ? { ...found, left } : found);
    this.options.emit({ type: "planned", plan });
    return { goal, plan };
  }

  async #plan(scene: Scene, goal: Goal, surprises: readonly Id[]): Promise<Plan | NoPlan> {
    const { planner, emit, signal } = this.options;
    emit({ type: "thinking", surprises });
    const found = await planner.plan(scene, goal, signal);
    if ("status" in found) return found;
    if (found.steps.length === 0) return failed("the method gave a plan without steps");
    return { ...EMPTY_PLAN, ...found, steps: found.steps.map((step) => this.#stepOf(step)) };
  }

  /** Stages and words come from the option's skill, whatever a method gave. */
  #stepOf(step: FoundPlan["steps"][number]): Step {
    const { skills, experience, robot: { reach: { graspStyles = [] } } } = this.options;
    const { scene, option } = step;
    const skill = skillOf(skills, option);
    const ranked = withGraspFailures(experience, graspStyles, scene, staged(skill, scene, option));
    return { doubted: false, ...step, option: ranked, words: skill.describe(scene, option) };
  }

  #intentOf({ scene, option }: { scene: Scene; option: Option }): Scene {
    return skillOf(this.options.skills, option).intent(scene, option);
  }

  /** Undefined if the guard or the robot refuses the step. */
  async #moveIfAllowed(step: Step, following?: Step): Promise<Begun | undefined> {
    const { guard, emit } = this.options;
    const refusal = guard.check(step.scene, step.option);
    const attempt = refusal ? { result: "refused", refusal } as const : await this.#move(step, following);
    if (attempt.result !== "refused") return attempt;
    this.refusals.push(attempt.refusal);
    emit({ type: "refused", words: step.words, refusal: attempt.refusal });
  }

  async #move(step: Step, following?: Step): Promise<Attempt | SkillResult> {
    const { robot, facts, emit, signal } = this.options;
    signal.throwIfAborted();
    this.#begun.push(step.option);
    emit({ type: "moving", step, words: step.words, predicted: this.#intentOf(step) });
    const { scene, option } = step;
    // A lab's own skill may count on finding the arm at home.
    const isLast = !following || following.option.call !== undefined;
    if (!option.call) return await robot.execute(option, scene, signal, this.#approvals.swings.permit, { isLast });
    if (!robot.perform) throw new InputError("The robot has labSkills, and no `perform` to carry them out.");
    this.#approvals.noteCall();
    const attempt = await robot.perform(option.call, scene, signal);
    if (attempt.result === "succeeded") facts.note(scene, option.call, option.makes);
    return attempt;
  }

  /** Judges a move by what the sensors show. */
  #verify(planned: Step, attempt: Begun, observed: Scene): StepTaken {
    const { skills, emit } = this.options;
    const { scene: before, option, words } = planned;
    const step = { option, words, ...attempt, outcome: skillOf(skills, option).outcome(before, option, observed) };
    this.steps.push(step);
    this.#idlePlans = 0;
    emit({ type: "moved", step, before, predicted: this.#intentOf(planned), observed });
    return step;
  }

  /** A release is learnt from only if it was seen, and nothing else can have caused its outcome. */
  #remember(before: Scene, { option, result, outcome }: StepTaken, after: Scene): void {
    const { planner, experience, robot: { lastGraspStyle: style } } = this.options;
    if (result === "succeeded" || result === "aborted") {
      return planner.rememberCall?.(before, { option, outcome, succeeded: result === "succeeded" }, after);
    }
    if (style !== undefined) rememberGrasp(experience, before, option, { style, result });
    const isSeen = findObject(after, option.object)?.sighting !== "inferred";
    if (result === "released" && isSeen && !isInterferedWith(before, option, after)) {
      planner.remember?.(before, option, outcome);
    }
  }
}
