import { Draft } from "../../intents/draft.ts";
import type { Stage } from "../../intents/goal.ts";
import type { Layout } from "../../intents/layout.ts";
import type { Rng } from "../../intents/random.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import { awayFromNow } from "../../intents/spots/table.ts";

/** How often a tower that may stand anywhere is laid out away from where its bottom is now, which may be hemmed in. */
const RELOCATION = 0.15;

/** One way to satisfy a stage, unless the choices made turn out to conflict. */
export function sampleLayout(stage: Stage, scene: Scene, suits: Draft["suits"], rng: Rng): Layout | undefined {
  const draft = new Draft(scene, rng, suits);
  for (const condition of stage) condition.layOut(draft);
  const layout = draft.finish();
  if (!layout || rng() >= RELOCATION) return layout;

  const bottoms = [...layout.values()].flatMap(({ supports }) => supports).filter((id) => !layout.has(id));
  const bottom = draft.choose(bottoms);
  if (bottom === undefined) return layout;
  draft.confine(bottom, awayFromNow(objectOf(scene, bottom)));
  return draft.finish();
}

/** Equal for layouts that ask the same. */
export function keyOf(layout: Layout): string {
  const demands = [...layout].map(([id, { supports, spots }]) => `${id}:${supports}:${spots.map(({ key }) => key)}`);
  return demands.sort().join("\n");
}
