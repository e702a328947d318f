import type { Subgoal } from "../../../intents/goals/goal.ts";
import { LayoutBuilder } from "../../../intents/goals/layout/builder.ts";
import type { Layout } from "../../../intents/goals/layout/layout.ts";
import { awayFromNow } from "../../../intents/goals/placement/table.ts";
import type { Rng } from "../../../intents/random.ts";
import { objectOf, type Scene } from "../../../intents/scene.ts";

/** How often a tower that may stand anywhere is laid out away from where its bottom is now, which may be hemmed in. */
const RELOCATION = 0.15;

/** One way to satisfy a subgoal, unless the choices made turn out to conflict. */
export function sampleLayout(
  subgoal: Subgoal,
  scene: Scene,
  suits: LayoutBuilder["suits"],
  rng: Rng,
): Layout | undefined {
  const layoutOf = (conditions: Subgoal) => layOut(conditions, new LayoutBuilder(scene, rng, suits), rng);
  // A condition can fit its choices only to those before it, so the other order may do better.
  return layoutOf(subgoal) ?? (subgoal.length > 1 ? layoutOf(subgoal.toReversed()) : undefined);
}

function layOut(conditions: Subgoal, builder: LayoutBuilder, rng: Rng): Layout | undefined {
  for (const condition of conditions) condition.layOut(builder);
  const layout = builder.finish();
  if (!layout || rng() >= RELOCATION) return layout;

  const bottoms = [...layout.values()].flatMap(({ supports }) => supports).filter((id) => !layout.has(id));
  const bottom = builder.choose(bottoms);
  if (bottom === undefined) return layout;
  builder.confine(bottom, awayFromNow(objectOf(builder.scene, bottom)));
  return builder.finish();
}

/** Equal for layouts that ask the same. */
export function keyOf(layout: Layout): string {
  const constraints = [...layout].map(([id, { supports, regions }]) =>
    `${id}:${supports}:${regions.map(({ key }) => key)}`
  );
  return constraints.sort().join("\n");
}
