import type { Condition } from "../goal.ts";
import { nameOf } from "../option.ts";
import { type Id, objectOf } from "../scene.ts";
import { within } from "../spots.ts";

/** An object in a container, or on a zone. */
export function inside(id: Id, host: Id): Condition {
  const spot = within(host);
  return {
    objects: [id, host],
    holds: (scene) => spot.accepts(scene, objectOf(scene, id), 0),
    layOut: (draft) => draft.confine(id, spot),
    describe: (scene) => `${nameOf(scene, id)} in ${nameOf(scene, host)}`,
  };
}
