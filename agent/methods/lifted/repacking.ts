import { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import { within } from "../../../intents/goals/placement/hosts.ts";
import { intendedScene, type Option } from "../../../intents/option.ts";
import { isRefusal } from "../../../intents/ports.ts";
import { loadOf, type SceneObject } from "../../../intents/scene.ts";
import { optionFilterOf } from "./filter.ts";
import { hostOf, type PlacementSampler, placesFor } from "./placements.ts";

/** A move of something that was in an object's container, or on its surface, to another place there that makes room. */
export function repackingFor(object: SceneObject, placing: PlacementSampler, epsilon: number): Option | undefined {
  const { progress } = placing, { scene, layout } = progress, host = hostOf(object, progress);
  if (!host || host.unknownFill) return undefined;

  function firstAllowed({ id }: SceneObject, progress: GoalProgress): Option | undefined {
    const sampler = { ...placing, progress }, filter = optionFilterOf(sampler, epsilon);
    for (const place of placesFor(progress.object(id), sampler)) {
      const verdict = filter(place);
      if (!isRefusal(verdict)) return verdict;
      if (verdict.atPick) return undefined;
    }
  }

  const constraint = { supports: [], regions: [{ ...within(host.id), oneLayer: true }] };
  for (const content of loadOf(scene, host.id)) {
    if (content.fixed || progress.isCovered(content.id) || !progress.isSettled(content.id)) continue;
    // What the goal sent there is packed already.
    if (layout.has(content.id)) continue;
    const asked = new Map([...layout, [content.id, constraint]]);
    const option = firstAllowed(content, new GoalProgress(scene, asked));
    if (option && firstAllowed(object, new GoalProgress(intendedScene(scene, option), layout))) return option;
  }
}
