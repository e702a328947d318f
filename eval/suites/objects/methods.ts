import type { PlanningContext } from "../../../agent/methods/lifted/context.ts";
import { onEachTop } from "../../../agent/methods/lifted/placements.ts";
import type { LiftedOptions } from "../../../agent/methods/lifted/planner.ts";
import { type LiftedMove, liftedProblem, type LiftedState } from "../../../agent/methods/lifted/problem.ts";
import { lifted, type Method } from "../../../agent/methods/mod.ts";
import type { Problem } from "../../../agent/search/mcts.ts";
import type { Context } from "../../../intents/context.ts";
import { pointInArea, radiusOf } from "../../../intents/geometry.ts";
import type { Option } from "../../../intents/option.ts";
import { choose, type Rng } from "../../../intents/random.ts";
import { beneath, restingPose } from "../../../intents/scene.ts";
import { UNSTEADY } from "./tasks.ts";

/** `lifted`, with one thing changed. */
export interface Ablation {
  readonly answers: "model" | "none" | "truth";
  readonly shuffledLabels?: true;
  readonly forgets?: true;
  readonly unguarded?: true;
  readonly search?: Pick<LiftedOptions, "correction" | "problemOf">;
}

export const CONTROLS: Readonly<Record<string, Ablation>> = {
  "lifted": { answers: "model" },
  "no LLM": { answers: "none" },
  "shuffled labels": { answers: "model", shuffledLabels: true },
  "true affordances": { answers: "truth" },
};

export const ABLATIONS: Readonly<Record<string, Ablation>> = {
  "no experience": { answers: "model", forgets: true },
  "no correction": { answers: "model", search: { correction: false } },
  "uniform rollouts": { answers: "model", search: { problemOf: unguidedProblem } },
  "LLM alone": { answers: "model", unguarded: true, search: { problemOf: unguidedProblem } },
};

const truth = ({ target }: Context): Promise<number> => Promise.resolve(UNSTEADY.includes(target ?? "table") ? 0 : 1);

export function methodOf({ answers, forgets, search }: Ablation): Method {
  return (dependencies) => {
    const judge = answers === "truth" ? { affords: truth, stays: truth } : dependencies.judge;
    const planner = lifted(search)({ ...dependencies, judge });
    return forgets ? { plan: planner.plan } : planner;
  };
}

/** `lifted` without layouts: any object onto any top or the table, and rollouts that draw uniformly among those. */
function unguidedProblem(planning: PlanningContext, layouts: number, rng: Rng): Problem<LiftedState, LiftedMove> {
  function options({ scene }: LiftedState): Option[] {
    const epsilon = planning.drawEpsilon();
    return scene.objects.flatMap((object): Option[] => {
      const point = pointInArea(scene.table.area, radiusOf(object), rng);
      const pose = restingPose(scene.table, object, { point, yaw: 0 }, []);
      // No scene can describe an object on top of its own load.
      const tops = onEachTop(scene, object).filter((option) => !beneath(scene, option).includes(object));
      return [...tops, { object: object.id, pose, supports: [] }];
    }).filter((option) => {
      const { doubted, banned } = planning.belief(scene, option);
      return !banned && (!doubted || rng() < epsilon) && !planning.refusal(scene, option);
    });
  }
  const { step } = liftedProblem(planning, layouts, rng);
  return { options, step, rollout: (state) => choose(rng, options(state)), bound: () => -1 };
}
