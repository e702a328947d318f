import { contradictionIn } from "../../../intents/goals/contradiction.ts";
import { missingObjects } from "../../../intents/goals/goal.ts";
import { objectOf } from "../../../intents/scene.ts";
import { type Candidate, failed, lacking, type Plan, type Planner, type Step } from "../../planner.ts";
import { onEachTop } from "./placements.ts";
import { liftedProblem } from "./problem.ts";
import { type Budget, type Found, type Means, Planning } from "./search.ts";

const DEFAULT_BUDGET: Budget = { simulations: 200, questions: 200, seconds: 1800 };

export interface LiftedOptions extends Pick<Means, "guard" | "beliefs" | "rng"> {
  readonly budget?: Partial<Budget>;
  /** Whether to try doubted options when no afforded plan appears. Default true. */
  readonly correction?: boolean;
  /** Another problem to search in place of `lifted`'s own, to study what a part of it adds. */
  readonly problemOf?: typeof liftedProblem;
}

/** The default method: searches over frozen beliefs, and asks only about the steps of the best plan. */
export function liftedPlanner(options: LiftedOptions): Planner {
  const { guard, beliefs, rng, correction = true, problemOf = liftedProblem } = options;
  const budget = { ...DEFAULT_BUDGET, ...options.budget };
  const means = { guard, beliefs, rng, budget, correction, problemOf };

  return {
    async plan(scene, goal, signal) {
      const routes = goal.filter((route) => missingObjects(route.flat(), scene).length === 0);
      if (routes.length === 0) return lacking(scene, missingObjects(goal[0]?.flat() ?? [], scene));
      const reason = contradictionIn(routes, scene, guard);
      if (reason) return { status: "impossible", reason };

      const timeUp = new AbortController();
      const timer = setTimeout(() => timeUp.abort(), budget.seconds * 1000);
      try {
        const found = await new Planning(scene, routes, means, AbortSignal.any([signal, timeUp.signal])).run();
        return "steps" in found ? withBeliefs(found, means) : found;
      } catch (error) {
        if (signal.aborted || !timeUp.signal.aborted) throw error;
        return failed(`no plan was found within ${budget.seconds} s`);
      } finally {
        clearTimeout(timer);
      }
    },
    remember: (scene, option, outcome) => beliefs.remember(scene, option, outcome),
  };
}

/** A plan with what is believed of its steps, now that they have been asked about. */
function withBeliefs(plan: Found, means: Means): Plan {
  const steps = plan.steps.map((step) => {
    const { words, affordance, doubted } = means.beliefs.of(step.scene, step.option);
    return { ...step, belief: { words, affordance }, doubted };
  });
  return { ...plan, steps, candidates: steps[0] ? candidatesFor(steps[0], means) : [] };
}

/** A step's own place, and every other top that its object might have gone on. */
function candidatesFor({ scene, option: chosen }: Step, { beliefs, guard }: Means): Candidate[] {
  const tops = onEachTop(scene, objectOf(scene, chosen.object));
  return [chosen, ...tops.filter(({ supports }) => supports[0] !== chosen.supports[0])].map((option) => ({
    option,
    affordance: beliefs.of(scene, option).affordance,
    refused: guard.check(scene, option) !== undefined,
  }));
}
