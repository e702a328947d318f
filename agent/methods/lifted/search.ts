import { likelyConflictIn } from "../../../intents/goals/contradiction.ts";
import { type Goal, mostSubgoalsOf } from "../../../intents/goals/goal.ts";
import type { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import { describeRefusal, type Guard } from "../../../intents/guard.ts";
import { isPush } from "../../../intents/pushing.ts";
import type { Rng } from "../../../intents/random.ts";
import type { Scene } from "../../../intents/scene.ts";
import type { Beliefs } from "../../experience/beliefs.ts";
import { describeLeft, failed, type FoundPlan, type NoPlan, sketchOf } from "../../planner.ts";
import { cooperativeYield } from "../../search/cooperative_yield.ts";
import { adaptiveEpsilon } from "../../search/correction.ts";
import { search, type Simulation } from "../../search/mcts.ts";
import { skillOf } from "../../skills/mod.ts";
import type { Skill } from "../../skills/skill.ts";
import type { PlanningContext } from "./context.ts";
import { diagnoseFailure, overflowOf } from "./diagnosis.ts";
import { type OptionFilter, optionFilterOf } from "./filter.ts";
import type { PlacementSampler } from "./placements.ts";
import { isOption, type LiftedMove, type liftedProblem, type LiftedState } from "./problem.ts";
import { Refusals } from "./refusals.ts";

/** What one planning may spend. */
export interface Budget {
  /** In each search. */
  readonly simulations: number;
  /** Tried in each search, which ends it where simulations are long. By default it falls as the scene grows. */
  readonly places?: number;
  /** The most options in a plan. By default it grows with the scene and the goal. */
  readonly depth?: number;
  /** Questions to the models, whether or not their answers were stored. */
  readonly questions: number;
  readonly seconds: number;
}

export interface LiftedDependencies {
  readonly guard: Guard;
  readonly beliefs: Beliefs;
  readonly skills: readonly Skill[];
  readonly rng: Rng;
  readonly budget: Budget;
  /** Whether to try doubted options when no afforded plan appears. Default true. */
  readonly correction: boolean;
  /** Another problem may stand in for `lifted`'s own, to study what a part of it adds. */
  readonly problemOf: typeof liftedProblem;
}

type LiftedSimulation = Simulation<LiftedState, LiftedMove>;
type Moves = LiftedSimulation["moves"];

interface Closest {
  readonly progress: GoalProgress;
  readonly subgoalsLeft: number;
  readonly depth: number;
  /** The way there. */
  plan(): FoundPlan;
}

/** Places are sampled, so a search that found nothing is run again before doubted options are tried. */
const TRIES = 2;

/** The most rounds of search that may find no plan, and the most plans that may prove to be beyond the arm. */
const EMPTY_ROUNDS = 4, UNREACHABLE_PLANS = 12;

/** The places that a search may try. Each takes longer to check among more objects. */
const placesAmong = (objects: number): number => objects <= 25 ? 120_000 : 60_000;

/** No round begins once those that came to nothing have spent this many searches' worth of places. */
const WASTED_SEARCHES = 2;

/** A plan that moves nothing twice leaves little to gain, so a search that has one ends after this many places. */
const POLISHING_PLACES = 15_000;

/** Choices of layout are moves of the tree too, and take a few of its levels. */
const LAYOUT_LEVELS = 8;

/** The search for one plan: over frozen beliefs, and again if the arm or an answer speaks against what it found. */
export class PlanSearch {
  readonly #refusals: Refusals;
  readonly #longestPlan: number;
  readonly #places: number;
  /** In places tried. */
  #spent = 0;
  /** Where a search that found no plan came closest to one. */
  #closest: Closest | undefined;

  constructor(
    readonly scene: Scene,
    readonly goal: Goal,
    readonly dependencies: LiftedDependencies,
    readonly signal: AbortSignal,
  ) {
    this.#refusals = new Refusals(dependencies.guard);
    this.#places = dependencies.budget.places ?? placesAmong(scene.objects.length);
    this.#longestPlan = dependencies.budget.depth ?? 2 * scene.objects.length * mostSubgoalsOf(goal);
  }

  async run(): Promise<FoundPlan | NoPlan> {
    const { beliefs, budget, correction } = this.dependencies, lastQuestion = beliefs.questions + budget.questions;
    let empty = 0, unreachable = 0, wasted = 0;
    while (empty < EMPTY_ROUNDS && unreachable < UNREACHABLE_PLANS && wasted < WASTED_SEARCHES * this.#places) {
      const spentBefore = this.#spent;
      let plan = await this.#search("afforded");
      if (!plan && correction && beliefs.hasDoubts) plan = await this.#search("corrected");
      plan ??= this.#whatFits();
      if (plan?.left && plan.steps.length === 0) {
        return { ...failed(describeLeft(this.scene, plan.left)), left: plan.left };
      }

      if (plan && await this.#refusals.verify(plan.steps, cooperativeYield(this.signal))) {
        if (await beliefs.confirm(plan.steps, lastQuestion, this.signal)) return plan;
        if (beliefs.questions < lastQuestion) continue;
        return failed(`no plan was confirmed within ${budget.questions} questions`);
      }
      if (plan) unreachable++;
      else empty++;
      wasted += this.#spent - spentBefore;
    }
    return failed(this.#whyNoPlan());
  }

  async #search(scope: "afforded" | "corrected"): Promise<FoundPlan | undefined> {
    const { scene, goal, signal, dependencies: { budget, rng, problemOf, skills } } = this, { simulations } = budget;
    const problem = problemOf(this.#planning(scope), Math.ceil(simulations / 4), rng);
    const depth = this.#longestPlan + (budget.depth === undefined ? LAYOUT_LEVELS : 1);

    for (let i = 0; i < TRIES; i++) {
      const spentBefore = this.#spent;
      const isSpent = (best: LiftedSimulation | undefined) => {
        const spent = this.#spent - spentBefore;
        return spent >= this.#places || (spent >= POLISHING_PLACES && best !== undefined && movesNothingTwice(best));
      };
      const start: LiftedState = { scene, goal, epsilon: 0, risk: 0 };
      const result = await search(problem, start, { simulations, depth, isSpent, exploration: 1, rng, signal });
      const planOf = (moves: Moves): FoundPlan => ({
        steps: moves.flatMap(({ state: { scene }, option }) => isOption(option) ? [{ scene, option }] : []),
        simulations: result.simulations.length,
        tree: sketchOf(result.root, (state, move) => describeMove(skills, state, move)),
        refusals: this.#refusals.all,
      });
      if (result.best) return planOf(result.best.moves);
      for (const simulation of result.simulations) this.#noteClosest(simulation, planOf);
    }
  }

  /** The way to where search came closest, if only full containers stopped it there. */
  #whatFits(): FoundPlan | undefined {
    const closest = this.#closest;
    const left = closest?.subgoalsLeft === 1 && overflowOf(...this.#placingAt(closest.progress));
    if (!left) return undefined;
    // If the arm or an answer speaks against it, the next search must find another.
    this.#closest = undefined;
    return { ...closest.plan(), left };
  }

  #planning(scope: "afforded" | "corrected"): PlanningContext {
    const { guard, beliefs, rng, skills } = this.dependencies;
    return {
      skills,
      guard,
      belief: (scene, option) => beliefs.of(scene, option),
      refusal: (scene, option) => this.#refusals.of(scene, option),
      drawEpsilon: () => scope === "corrected" ? adaptiveEpsilon(this.#longestPlan, rng) : 0,
      spend: (places) => void (this.#spent += places),
    };
  }

  #noteClosest({ moves, end }: LiftedSimulation, planOf: (moves: Moves) => FoundPlan): void {
    for (const [depth, { goal, progress }] of [...moves.map(({ state }) => state), end].entries()) {
      if (!progress?.unsettled.length) continue;
      const subgoalsLeft = Math.min(...goal.map((sequence) => sequence.length)), closest = this.#closest;
      const lead = closest &&
        (closest.subgoalsLeft - subgoalsLeft || closest.progress.movesLeft - progress.movesLeft ||
          closest.depth - depth);
      if (lead !== undefined && lead <= 0) continue;
      this.#closest = { progress, subgoalsLeft, depth, plan: () => planOf(moves.slice(0, depth)) };
    }
  }

  #whyNoPlan(): string {
    const bans = this.dependencies.beliefs.describeBans(), unreachable = this.#refusals.lastUnreachable;
    if (bans) return `no plan was found${bans}`;
    if (unreachable) return `the arm cannot carry out any plan that was found: ${describeRefusal(unreachable)}`;
    const cause = this.#closest
      ? diagnoseFailure(...this.#placingAt(this.#closest.progress))
      : likelyConflictIn(this.goal, this.scene);
    return cause ? `no plan was found: ${cause}` : "no plan was found within search's budget";
  }

  #placingAt(progress: GoalProgress): [PlacementSampler, OptionFilter] {
    const { rng, correction } = this.dependencies, placing = { progress, planning: this.#planning("afforded"), rng };
    return [placing, optionFilterOf(placing, correction ? 1 : 0)];
  }
}

function movesNothingTwice({ moves }: LiftedSimulation): boolean {
  const moved = moves.flatMap(({ option }) => isOption(option) && !isPush(option) ? option.object : []);
  return new Set(moved).size === moved.length;
}

function describeMove(skills: readonly Skill[], { scene }: LiftedState, move: LiftedMove): string {
  if (isOption(move)) return skillOf(skills, move).describe(scene, move);
  return `aim for a layout of ${move.layout.size} object${move.layout.size === 1 ? "" : "s"}`;
}
