import { type Goal, goalHolds, objectsNamedBy, remaining } from "../../../intents/goals/goal.ts";
import { isPush } from "../../../intents/pushing.ts";
import type { Scene } from "../../../intents/scene.ts";
import type { FoundPlan } from "../../planner.ts";
import { skillOf } from "../../skills/mod.ts";
import type { PlanningContext } from "./context.ts";

type Steps = FoundPlan["steps"];

/**
 * A plan without the moves that it can do without: those that the next move repeats, and in a partial plan those that
 * serve only what is left. `goal` is what the plan achieves.
 */
export function pruned(steps: Steps, goal: Goal, isPartial: boolean, planning: PlanningContext): Steps {
  const start = steps[0]?.scene, named = new Set(objectsNamedBy(goal));
  // From the end, since a move may be needed only by a later one that is not.
  for (let i = steps.length - 1; start && i >= 0; i--) {
    const { option } = steps[i]!, next = steps[i + 1]?.option;
    const isRepeated = next?.object === option.object && !isPush(option) && !isPush(next);
    if (!isRepeated && !(isPartial && !named.has(option.object))) continue;
    steps = replayed(steps.toSpliced(i, 1), start, goal, planning) ?? steps;
  }
  return steps;
}

/** Steps with the scenes that they would find, if all are allowed and they reach the goal. */
function replayed(steps: Steps, scene: Scene, goal: Goal, planning: PlanningContext): Steps | undefined {
  const taken: Steps[number][] = [];
  for (const { option, scene: expected } of steps) {
    if (scene !== expected && planning.refusal(scene, option)) return undefined;
    taken.push({ scene, option });
    goal = remaining(goal, scene);
    scene = skillOf(planning.skills, option).intent(scene, option);
  }
  return goalHolds(goal, scene) ? taken : undefined;
}
