import type { Condition } from "../goal.ts";
import { restsCentredOn } from "../layout.ts";
import { nameOf } from "../option.ts";
import { type Id, objectOf } from "../scene.ts";

/** A tower, bottom first, each object centred directly on the one before. The bottom may stand anywhere. */
export function stack(ids: readonly Id[]): Condition {
  const pairs = ids.slice(1).map((upper, i) => [upper, ids[i]!] as const);
  return {
    objects: ids,
    holds: (scene) => pairs.every(([upper, lower]) => restsCentredOn(objectOf(scene, upper), [objectOf(scene, lower)])),
    layOut: (draft) => pairs.forEach(([upper, lower]) => draft.restOn(upper, [lower])),
    describe: (scene) => pairs.map(([upper, lower]) => `${nameOf(scene, upper)} on ${nameOf(scene, lower)}`).join(", "),
  };
}
