import { contradictionIn } from "../../../intents/goals/contradiction.ts";
import { missingObjects } from "../../../intents/goals/goal.ts";
import { objectOf } from "../../../intents/scene.ts";
import { failed, type FoundPlan, lacking, type Planner } from "../../planner.ts";
import { SKILLS } from "../../skills/mod.ts";
import { onEachTop } from "./placements.ts";
import { liftedProblem } from "./problem.ts";
import { type Budget, type LiftedDependencies, PlanSearch } from "./search.ts";

const DEFAULT_BUDGET: Budget = { simulations: 200, questions: 200, seconds: 1800 };

export type LiftedOptions =
  & Pick<LiftedDependencies, "guard" | "beliefs" | "rng">
  & Partial<Omit<LiftedDependencies, "budget"> & { readonly budget: Partial<Budget> }>;

/** The default method: searches over frozen beliefs, and asks only about the steps of the best plan. */
export function liftedPlanner(options: LiftedOptions): Planner {
  const { guard, beliefs, rng, skills = SKILLS, correction = true, problemOf = liftedProblem } = options;
  const budget = { ...DEFAULT_BUDGET, ...options.budget };
  const dependencies = { guard, beliefs, skills, rng, budget, correction, problemOf };

  return {
    async plan(scene, goal, signal) {
      const sequences = goal.filter((sequence) => missingObjects(sequence.flat(), scene).length === 0);
      if (sequences.length === 0) return lacking(scene, missingObjects(goal[0]?.flat() ?? [], scene));
      const reason = contradictionIn(sequences, scene, guard);
      if (reason) return { status: "impossible", reason };

      const timeUp = new AbortController(), searching = AbortSignal.any([signal, timeUp.signal]);
      const timer = setTimeout(() => timeUp.abort(), budget.seconds * 1000);
      try {
        const found = await new PlanSearch(scene, sequences, dependencies, searching).run();
        return "steps" in found ? withBeliefs(found, dependencies) : found;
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
function withBeliefs(plan: FoundPlan, dependencies: LiftedDependencies): FoundPlan {
  const steps = plan.steps.map((step) => {
    const { words, affordance, doubted } = dependencies.beliefs.of(step.scene, step.option);
    return { ...step, belief: { words, affordance }, doubted };
  });
  return { ...plan, steps, candidates: steps[0] ? candidatesFor(steps[0], dependencies) : [] };
}

/** A step's own place, and every other top that its object might have gone on. */
function candidatesFor({ scene, option: chosen }: FoundPlan["steps"][number], { beliefs, guard }: LiftedDependencies) {
  const tops = onEachTop(scene, objectOf(scene, chosen.object));
  return [chosen, ...tops.filter(({ supports }) => supports[0] !== chosen.supports[0])].map((option) => ({
    option,
    affordance: beliefs.of(scene, option).affordance,
    refused: guard.check(scene, option) !== undefined,
  }));
}
