import type { PlanningContext } from "../../../agent/methods/lifted/context.ts";
import { onEachTop } from "../../../agent/methods/lifted/placements.ts";
import { type LiftedMove, liftedProblem, type LiftedState } from "../../../agent/methods/lifted/problem.ts";
import type { Problem } from "../../../agent/search/mcts.ts";
import { pointInArea, radiusOf } from "../../../intents/geometry.ts";
import type { Option } from "../../../intents/option.ts";
import { choose, type Rng } from "../../../intents/random.ts";
import { beneath, restingPose } from "../../../intents/scene.ts";

/** `lifted` without layouts: any object onto any top or the table, and rollouts that draw uniformly among those. */
export function unguidedProblem(
  planning: PlanningContext,
  layouts: number,
  rng: Rng,
): Problem<LiftedState, LiftedMove> {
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
