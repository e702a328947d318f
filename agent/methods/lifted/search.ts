import { likelyConflictIn, misfitIn } from "../../../intents/goals/contradiction.ts";
import { type Goal, goalHolds, mostSubgoalsOf, remaining } from "../../../intents/goals/goal.ts";
import type { PlacementConstraint } from "../../../intents/goals/layout/layout.ts";
import type { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import { type Left, type Remainder, remainderOf } from "../../../intents/goals/partial.ts";
import { describeRefusal, type Guard } from "../../../intents/guard.ts";
import { inPlace } from "../../../intents/option.ts";
import { isPush } from "../../../intents/pushing.ts";
import { type Rng, seeded } from "../../../intents/random.ts";
import { objectOf, type Scene } from "../../../intents/scene.ts";
import type { Beliefs } from "../../experience/beliefs.ts";
import { describeLeft, failed, type FoundPlan, type NoPlan, sketchOf } from "../../planner.ts";
import { cooperativeYield } from "../../search/cooperative_yield.ts";
import { adaptiveEpsilon } from "../../search/correction.ts";
import { search, type Simulation } from "../../search/mcts.ts";
import { skillOf } from "../../skills/mod.ts";
import type { Skill } from "../../skills/skill.ts";
import type { PlanningContext } from "./context.ts";
import { diagnoseFailure, stuckAt } from "./diagnosis.ts";
import { type OptionFilter, optionFilterOf, partingOf } from "./filter.ts";
import { HopelessObjects } from "./hopeless.ts";
import { hostOf, type PlacementSampler } from "./placements.ts";
import { isOption, type LiftedMove, type liftedProblem, type LiftedState } from "./problem.ts";
import { pruned } from "./pruning.ts";
import { Refusals } from "./refusals.ts";

/** What one planning may spend. */
export interface Budget {
  /** In each search. */
  readonly simulations: number;
  /** The most places that one search may try. By default it falls as the scene grows. */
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
  readonly moves: Moves;
  /** How many places had been tried when it was found. */
  readonly foundAt: number;
  /** What cannot be placed from there, once that has been looked into. */
  stuck?: readonly Left[];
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

/** Where only containers and tops remain to be filled, search ends once this many places have brought it no closer. */
const PACKING_PATIENCE = 1500;

/** How often an object is packed tightly, once gentle packing has had its turn. */
const TIGHT = 0.75;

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
  /** Makes a plan of some moves, with the statistics of the last search. */
  #planOf: (moves: Moves) => FoundPlan = () => ({ steps: [] });
  /** The goal without what has been given up. */
  #goal: Goal;
  #left: readonly Left[] = [];
  #isIndivisible = false;
  #hasSimulated = false;

  constructor(
    readonly scene: Scene,
    readonly goal: Goal,
    readonly dependencies: LiftedDependencies,
    readonly signal: AbortSignal,
  ) {
    this.#goal = goal;
    this.#refusals = new Refusals(dependencies.guard);
    this.#places = dependencies.budget.places ?? placesAmong(scene.objects.length);
    this.#longestPlan = dependencies.budget.depth ?? 2 * scene.objects.length * mostSubgoalsOf(goal);
  }

  async run(): Promise<FoundPlan | NoPlan> {
    const { beliefs, budget } = this.dependencies, lastQuestion = beliefs.questions + budget.questions;
    this.#leaveTheHopeless();
    while (this.#left.length === 0 || !goalHolds(this.#goal, this.scene)) {
      const found = await this.#searchInRounds(lastQuestion);
      if (found) return found;
      const reason = this.#whyNoPlan(), stuck = this.#refusals.beyondTheArm;
      const rest = (stuck && this.#restWithout([stuck])) ?? this.#restWithout(this.#stuck());
      if (!rest || rest.sequence.flat().length === 0) return failed(reason);
      this.#settleFor([rest]);
    }
    return this.#nothingToDo();
  }

  /** Undefined if no round finds a plan that the arm can carry out. */
  async #searchInRounds(lastQuestion: number): Promise<FoundPlan | NoPlan | undefined> {
    const { beliefs, budget, correction } = this.dependencies;
    let empty = 0, unreachable = 0, wasted = 0;
    while (empty < EMPTY_ROUNDS && unreachable < UNREACHABLE_PLANS && wasted < WASTED_SEARCHES * this.#places) {
      const spentBefore = this.#spent;
      let plan = await this.#search("afforded");
      const mayCorrect = !plan && correction && beliefs.hasDoubts && (!this.#whatFits() || this.#mayPart());
      if (mayCorrect) plan = await this.#search("corrected");
      const fitting = plan ? undefined : this.#whatFits();
      if (fitting) plan = this.#planOf(this.#closest!.moves);
      const achieved = fitting ? [fitting.sequence] : this.#goal;
      plan &&= { ...plan, steps: pruned(plan.steps, achieved, !!fitting, this.#planning("afforded")) };
      if (plan && fitting) {
        // If the arm or an answer speaks against it, the next search must find another.
        this.#closest = undefined;
        if (plan.steps.length === 0) {
          this.#settleFor([fitting]);
          return this.#nothingToDo();
        }
      }

      if (plan && await this.#refusals.verify(plan.steps, cooperativeYield(this.signal))) {
        const left = [...this.#left, ...fitting?.left ?? []];
        if (await beliefs.confirm(plan.steps, lastQuestion, this.signal)) return { ...plan, ...left[0] && { left } };
        if (beliefs.questions < lastQuestion) continue;
        return failed(`no plan was confirmed within ${budget.questions} questions`);
      }
      const stuck = plan && this.#refusals.beyondTheArm;
      if (stuck && this.#restWithout([stuck])?.sequence.flat().length) return undefined;
      if (plan) unreachable++;
      else empty++;
      wasted += this.#spent - spentBefore;
    }
  }

  async #search(scope: "afforded" | "corrected"): Promise<FoundPlan | undefined> {
    const { scene, signal, dependencies: { budget, rng, problemOf, skills } } = this, { simulations } = budget;
    const problem = problemOf(this.#planning(scope), Math.ceil(simulations / 4), rng);
    const depth = this.#longestPlan + (budget.depth === undefined ? LAYOUT_LEVELS : 1);

    for (let i = 0; i < TRIES; i++) {
      const spentBefore = this.#spent;
      let isPacked = false, isReached = false;
      this.#hasSimulated = this.#closest !== undefined;
      const onSimulation = (simulation: LiftedSimulation) => {
        this.#hasSimulated = true;
        isReached ||= simulation.reached;
        if (!isReached) this.#noteClosest(simulation);
        const closest = isReached ? undefined : this.#closest;
        isPacked = closest !== undefined && this.#spent - closest.foundAt >= PACKING_PATIENCE && !!this.#whatFits();
      };
      const isSpent = (best: LiftedSimulation | undefined) => {
        const spent = this.#spent - spentBefore;
        return isPacked || spent >= this.#places ||
          (best !== undefined && spent >= (packs(best) ? PACKING_PATIENCE : POLISHING_PLACES) &&
            movesNothingTwice(best));
      };
      const start: LiftedState = { scene, goal: remaining(this.#goal, scene), epsilon: 0, risk: 0 };
      const settings = { simulations, depth, isSpent, onSimulation, exploration: 1, rng, signal };
      const result = await search(problem, start, settings);
      this.#planOf = (moves) => ({
        steps: moves.flatMap(({ state: { scene }, option }) => isOption(option) ? [{ scene, option }] : []),
        simulations: result.simulations.length,
        tree: sketchOf(result.root, (state, move) => describeMove(skills, state, move)),
        refusals: this.#refusals.all,
      });
      if (result.best) return this.#planOf(result.best.moves);
      if (isPacked) return undefined;
    }
  }

  /** Keeps the alternatives of the goal that leave the fewest objects, if each leaves some. */
  #leaveTheHopeless(): void {
    const hopeless = new HopelessObjects(this.scene, { ...this.#planning("afforded"), spend() {} });
    const rests: Remainder[] = [];
    for (const sequence of this.goal) {
      const rest = remainderOf(sequence, this.scene, hopeless.in(sequence));
      if (rest.left.length === 0) return;
      rests.push(rest);
    }
    const [least] = rests.sort(byLoss), idsOf = ({ left }: Remainder) => left.map(({ id }) => id).join();
    this.#settleFor(rests.filter((rest) => idsOf(rest) === idsOf(least!)));
  }

  #settleFor(rests: readonly Remainder[]): void {
    this.#goal = rests.map(({ sequence }) => sequence);
    this.#left = [...this.#left, ...rests[0]!.left];
    this.#isIndivisible = rests[0]!.isIndivisible;
    this.#closest = undefined;
  }

  /** The most that can be had of the goal without some objects, if that is any less than now. */
  #restWithout(stuck: readonly Left[]): Remainder | undefined {
    return this.#goal.map((sequence) => remainderOf(sequence, this.scene, stuck))
      .filter(({ left }) => left.length > 0).sort(byLoss)[0];
  }

  /** What could not be placed where search came closest, if that was in the goal's last stage. */
  #stuck(): readonly Left[] {
    const closest = this.#closest;
    if (closest?.subgoalsLeft !== 1) return [];
    return closest.stuck ??= stuckAt(...this.#placingAt(closest.progress)) ?? [];
  }

  /** What holds of the goal where search came closest, if all the rest was to go into containers or onto tops. */
  #whatFits(): Remainder | undefined {
    const progress = this.#closest?.progress;
    if (!progress?.unsettled.every((it) => !progress.layout.has(it.id) || hostOf(it, progress))) return undefined;
    const stuck = this.#stuck();
    if (stuck.length === 0) return undefined;
    return this.#goal.map((sequence) => remainderOf(sequence, progress.scene, stuck)).find(({ sequence, left }) =>
      left.length > 0 && sequence.at(-1)!.every((condition) => condition.holds(progress.scene)) &&
      left.every(({ id }) => stuck.some((it) => it.id === id)) && !progress.layout.values().some(isOnAnyOf(left))
    );
  }

  /** Whether what is stuck where search came closest could be parted, if doubts were put aside. */
  #mayPart(): boolean {
    const [placing] = this.#placingAt(this.#closest!.progress);
    const { progress: { scene }, planning: { guard } } = placing;
    const hemmedIn = this.#stuck().map(({ id }) => objectOf(scene, id))
      .filter((object) => guard.reach.screen(scene, inPlace(object))?.atPick);
    return partingOf(hemmedIn.map(({ id }) => id), [], placing, 1) !== undefined;
  }

  /** The ending when all that can be had of the goal holds already. */
  #nothingToDo(): NoPlan {
    const { scene, goal } = this, left = this.#left, misfit = misfitIn(goal, scene);
    const ending = this.#isIndivisible ? {} : { left };
    if (misfit && left.length === 1) return { status: "impossible", reason: left[0]!.reason, ...ending };
    if (misfit) return { status: "impossible", reason: describeLeft(scene, left), ...ending };
    const bans = this.dependencies.beliefs.describeBans();
    if (bans) return { ...failed(`no plan was found${bans}`), ...ending };
    const isAlone = left.length === 1 || this.#isIndivisible;
    return { ...failed(`no plan was found: ${isAlone ? left[0]!.reason : describeLeft(scene, left)}`), ...ending };
  }

  #planning(scope: "afforded" | "corrected"): PlanningContext {
    const { guard, beliefs, rng, skills } = this.dependencies;
    return {
      skills,
      guard,
      belief: (scene, option) => beliefs.of(scene, option),
      refusal: (scene, option) => this.#refusals.of(scene, option),
      drawEpsilon: () => scope === "corrected" ? adaptiveEpsilon(this.#longestPlan, rng) : 0,
      // The first simulation sets everything down gently, and a later one wins only if it does better.
      drawTight: () => this.#hasSimulated && rng() < TIGHT,
      spend: (places) => void (this.#spent += places),
    };
  }

  #noteClosest({ moves, end }: LiftedSimulation): void {
    for (const [depth, { goal, progress }] of [...moves.map(({ state }) => state), end].entries()) {
      if (!progress?.unsettled.length) continue;
      const subgoalsLeft = Math.min(...goal.map((sequence) => sequence.length)), closest = this.#closest;
      const lead = closest &&
        (closest.subgoalsLeft - subgoalsLeft || closest.progress.movesLeft - progress.movesLeft ||
          closest.depth - depth);
      if (lead !== undefined && lead <= 0) continue;
      this.#closest = { progress, subgoalsLeft, depth, moves: moves.slice(0, depth), foundAt: this.#spent };
    }
  }

  #whyNoPlan(): string {
    const bans = this.dependencies.beliefs.describeBans(), unreachable = this.#refusals.lastUnreachable;
    if (bans) return `no plan was found${bans}`;
    if (unreachable) return `the arm cannot carry out any plan that was found: ${describeRefusal(unreachable)}`;
    const cause = this.#closest
      ? diagnoseFailure(...this.#placingAt(this.#closest.progress))
      : likelyConflictIn(this.#goal, this.scene);
    return cause ? `no plan was found: ${cause}` : "no plan was found within search's budget";
  }

  #placingAt(progress: GoalProgress): [PlacementSampler, OptionFilter] {
    const { correction } = this.dependencies;
    const placing = { progress, planning: this.#planning("afforded"), rng: seeded(0) };
    return [placing, optionFilterOf(placing, correction ? 1 : 0)];
  }
}

const byLoss = (a: Remainder, b: Remainder): number => a.left.length - b.left.length;

const isOnAnyOf = (left: readonly Left[]) => ({ supports }: PlacementConstraint): boolean =>
  left.some(({ id }) => supports.includes(id));

/** Whether all that a simulation aims for is to bring objects into containers or onto tops. */
function packs({ moves }: LiftedSimulation): boolean {
  return moves.every(({ option }) =>
    isOption(option) || option.layout.values().every(({ regions }) => regions.some(({ host }) => host !== undefined))
  );
}

function movesNothingTwice({ moves }: LiftedSimulation): boolean {
  const moved = moves.flatMap(({ option }) => isOption(option) && !isPush(option) ? option.object : []);
  return new Set(moved).size === moved.length;
}

function describeMove(skills: readonly Skill[], { scene }: LiftedState, move: LiftedMove): string {
  if (isOption(move)) return skillOf(skills, move).describe(scene, move);
  return `aim for a layout of ${move.layout.size} object${move.layout.size === 1 ? "" : "s"}`;
}
