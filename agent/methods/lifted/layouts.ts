import type { Stage } from "../../../intents/goals/goal.ts";
import { Draft } from "../../../intents/goals/layout/builder.ts";
import type { Layout } from "../../../intents/goals/layout/layout.ts";
import { awayFromNow } from "../../../intents/goals/placement/table.ts";
import type { Rng } from "../../../intents/random.ts";
import { objectOf, type Scene } from "../../../intents/scene.ts";

/** How often a tower that may stand anywhere is laid out away from where its bottom is now, which may be hemmed in. */
const RELOCATION = 0.15;

/** One way to satisfy a stage, unless the choices made turn out to conflict. */
export function sampleLayout(stage: Stage, scene: Scene, suits: Draft["suits"], rng: Rng): Layout | undefined {
  const layoutOf = (conditions: Stage) => layOut(conditions, new Draft(scene, rng, suits), rng);
  // A condition can fit its choices only to those before it, so the other order may do better.
  return layoutOf(stage) ?? (stage.length > 1 ? layoutOf(stage.toReversed()) : undefined);
}

function layOut(conditions: Stage, draft: Draft, rng: Rng): Layout | undefined {
  for (const condition of conditions) condition.layOut(draft);
  const layout = draft.finish();
  if (!layout || rng() >= RELOCATION) return layout;

  const bottoms = [...layout.values()].flatMap(({ supports }) => supports).filter((id) => !layout.has(id));
  const bottom = draft.choose(bottoms);
  if (bottom === undefined) return layout;
  draft.confine(bottom, awayFromNow(objectOf(draft.scene, bottom)));
  return draft.finish();
}

/** Equal for layouts that ask the same. */
export function keyOf(layout: Layout): string {
  const demands = [...layout].map(([id, { supports, spots }]) => `${id}:${supports}:${spots.map(({ key }) => key)}`);
  return demands.sort().join("\n");
}
