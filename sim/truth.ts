import { type Scene, type SceneObject, withSupports } from "../intents/scene.ts";
import { boxOf } from "./physics/body.ts";
import type { World } from "./physics/world.ts";

/** The table as it really is. */
export function trueScene({ bodies, table, time, held }: World): Scene {
  const objects = bodies.map((body): SceneObject => ({
    ...body.object,
    ...boxOf(body),
    sighting: body.object.id === held ? "held" : "seen",
    seenAt: time,
  }));
  return { table, time, objects: withSupports(objects) };
}
