import { contradictionIn, describeRefusal, likelyConflictIn } from "../../intents/contradiction.ts";
import { type Goal, missingObjects } from "../../intents/goal.ts";
import type { Guard } from "../../intents/guard.ts";
import { describeOption, nameAll } from "../../intents/option.ts";
import type { Rng } from "../../intents/random.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import type { Beliefs } from "../beliefs.ts";
import { breathing } from "../breathing.ts";
import { adaptiveEpsilon } from "../correction.ts";
import { type NoPlan, type Plan, type Planner, sketchOf } from "../planner.ts";
import { search } from "../search.ts";
import { onEachTop } from "./placements.ts";
import { isOption, type Knowledge, liftedProblem, type Move, type State } from "./problem.ts";
import { Refusals } from "./refusals.ts";

/** What one call of `plan` may spend. */
export interface Budget {
  /** In each search. */
  readonly simulations: number;
  /** The options tried in each search. It is what ends a search on a crowded table, where simulations are long. */
  readonly steps: number;
  /** The most options in a plan. By default it grows with the scene and the goal. */
  readonly depth?: number;
  /** Questions to the models, whether or not their answers were stored. */
  readonly questions: number;
  readonly seconds: number;
}

export const DEFAULT_BUDGET: Budget = { simulations: 200, steps: 6000, questions: 200, seconds: 1800 };

export interface LiftedOptions {
  readonly guard: Guard;
  readonly beliefs: Beliefs;
  readonly rng: Rng;
  readonly budget?: Partial<Budget>;
  /** Whether to try doubted options when no afforded plan appears. Default true. */
  readonly correction?: boolean;
  /** Another problem to search in place of `lifted`'s own, to study what a part of it adds. */
  readonly problemOf?: typeof liftedProblem;
}

/** Places are sampled, so a search that found nothing is run again before it is believed. */
const SEARCHES_BEFORE_GIVING_UP = 2;

/** How many plans may turn out to be beyond the arm before the goal is taken to be. */
const UNREACHABLE_PLANS = 12;

/** An object that falls no further than this, in metres, has been set down. */
const GENTLE_DROP = 0.005;

/** The default method: searches over frozen beliefs, and asks only about the steps of the best plan. */
export function liftedPlanner(options: LiftedOptions): Planner {
  const { guard, beliefs, correction = true } = options;
  const budget = { ...DEFAULT_BUDGET, ...options.budget };

  async function plan(scene: Scene, goal: Goal, signal: AbortSignal): Promise<Plan | NoPlan> {
    const refusals = new Refusals(guard);
    const questionsBefore = beliefs.questions;
    const searchWith = (corrected: boolean) =>
      searchOnce(scene, goal, { ...options, budget, refusals, corrected, signal });
    const failure = (what: string): NoPlan => {
      const cause = refusals.commonest ? describeRefusal(refusals.commonest) : likelyConflictIn(goal, scene);
      return { status: "failed", reason: what + (beliefs.describeBans() || (cause ? `; most often, ${cause}` : "")) };
    };

    for (let unreachable = 0; unreachable < UNREACHABLE_PLANS;) {
      const found = await searchWith(false) ?? (correction && beliefs.hasDoubts ? await searchWith(true) : undefined);
      if (!found) return failure(`no plan was found in ${budget.simulations} simulations or ${budget.steps} steps`);
      if (!await refusals.verify(found.steps, breathing(signal))) unreachable++;
      else if (await beliefs.confirm(found.steps, questionsBefore + budget.questions, signal)) return found;
      else if (beliefs.questions >= questionsBefore + budget.questions) {
        return { status: "failed", reason: `no plan was confirmed within ${budget.questions} questions` };
      }
    }
    return failure("the arm cannot carry out any plan that was found");
  }

  return {
    async plan(scene, goal, signal) {
      const missing = goal.map((route) => missingObjects(route.flat(), scene));
      if (missing.every((ids) => ids.length > 0)) {
        return {
          status: "failed",
          reason: `the goal needs ${nameAll(scene, missing[0]!)}, which is gone or hidden`,
        };
      }
      const routes = goal.filter((_, i) => missing[i]!.length === 0);
      const reason = contradictionIn(routes, scene, guard);
      if (reason) return { status: "impossible", reason };

      const timeUp = new AbortController();
      const timer = setTimeout(() => timeUp.abort(), budget.seconds * 1000);
      try {
        const found = await plan(scene, routes, AbortSignal.any([signal, timeUp.signal]));
        return "steps" in found ? withBeliefs(found, options) : found;
      } catch (error) {
        if (signal.aborted || !timeUp.signal.aborted) throw error;
        return { status: "failed", reason: `no plan was found within ${budget.seconds} s` };
      } finally {
        clearTimeout(timer);
      }
    },
    remember: (scene, option, outcome) => beliefs.remember(scene, option, outcome),
  };
}

/** A plan as it is shown: with what is believed of its steps now that they have been asked about, and of their rivals. */
function withBeliefs(plan: Plan, { beliefs, guard }: LiftedOptions): Plan {
  const candidates = plan.steps.slice(0, 1).flatMap(({ scene, option: chosen }) => {
    const rivals = onEachTop(scene, objectOf(scene, chosen.object)).filter(({ supports }) =>
      supports[0] !== chosen.supports[0]
    );
    return [chosen, ...rivals].map((option) => ({
      option,
      affordance: beliefs.of(scene, option).affordance,
      refused: guard.check(scene, option) !== undefined,
    }));
  });
  return { ...plan, candidates, steps: plan.steps.map((step) => ({ ...step, ...judged(beliefs, step) })) };
}

function judged(beliefs: Beliefs, { scene, option }: Pick<Plan["steps"][number], "scene" | "option">) {
  const { words, affordance, doubted } = beliefs.of(scene, option);
  return { belief: { words, affordance }, doubted };
}

interface Pass extends LiftedOptions {
  readonly budget: Budget;
  readonly refusals: Refusals;
  readonly corrected: boolean;
  readonly signal: AbortSignal;
}

async function searchOnce(scene: Scene, goal: Goal, pass: Pass): Promise<Plan | undefined> {
  const {
    guard,
    beliefs,
    rng,
    budget: { simulations, steps, depth },
    refusals,
    corrected,
    signal,
    problemOf = liftedProblem,
  } = pass;
  const longest = 2 * scene.objects.length * Math.max(1, ...goal.map((route) => route.length));
  const knowledge: Knowledge = {
    belief: (scene, option) => beliefs.of(scene, option),
    refusal: (scene, option) => refusals.of(scene, option),
    isGentle: (scene, option) => (guard.reach.drop?.(scene, option) ?? 0) <= GENTLE_DROP,
    permits: (scene, object, support) =>
      !guard.forbidsMoving(scene, objectOf(scene, object)) && !guard.forbidsLoading(scene, objectOf(scene, support)),
    drawEpsilon: () => corrected ? adaptiveEpsilon(depth ?? longest, rng) : 0,
  };
  const problem = problemOf(knowledge, Math.ceil(simulations / 4), rng);
  // Choices of layout are moves of the tree too, and take a few levels.
  const settings = {
    simulations,
    steps,
    depth: depth === undefined ? longest + 8 : depth + 1,
    exploration: 1,
    rng,
    signal,
  };

  for (let i = 0; i < SEARCHES_BEFORE_GIVING_UP; i++) {
    const result = await search(problem, { scene, goal, epsilon: 0, risk: 0 }, settings);
    if (!result.best) continue;
    return {
      steps: result.best.moves.flatMap(({ state: { scene }, option }) =>
        isOption(option) ? [{ scene, option, ...judged(beliefs, { scene, option }) }] : []
      ),
      simulations: result.simulations.length,
      tree: sketchOf(result.root, describeMove),
      refusals: refusals.all,
    };
  }
}

function describeMove({ scene }: State, move: Move): string {
  if (isOption(move)) return describeOption(scene, move);
  return `aim for a layout of ${move.layout.size} object${move.layout.size === 1 ? "" : "s"}`;
}
