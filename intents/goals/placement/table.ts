import { planarDistance, pointInArea, radiusOf } from "../../geometry.ts";
import type { Id, SceneObject } from "../../scene.ts";
import type { PlacementRegion } from "../layout/layout.ts";

/** A region whose places are best found by trying the whole table. */
export function anywhereThat(
  key: string,
  anchors: readonly Id[],
  accepts: PlacementRegion["accepts"],
): PlacementRegion {
  return {
    key,
    anchors,
    accepts,
    propose: (scene, object, rng) => ({ point: pointInArea(scene.table.area, radiusOf(object), rng) }),
  };
}

export const ON_TABLE: PlacementRegion = {
  ...anywhereThat("table", [], (_, { supports }) => supports.length === 0),
  grounded: true,
};

/** Anywhere on the table but where an object stands now. */
export function awayFromNow({ pose }: SceneObject): PlacementRegion {
  const hasLeft = (object: SceneObject) => planarDistance(object.pose.position, pose.position) > radiusOf(object);
  return anywhereThat("elsewhere", [], (_, object) => object.supports.length === 0 && hasLeft(object));
}
