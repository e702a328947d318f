import type { Vec3 } from "../intents/geometry.ts";
import { type Scene, type SceneObject, withSupports } from "../intents/scene.ts";
import type { Body } from "./physics/model.ts";
import type { World } from "./physics/world.ts";

/** The table as it really is. */
export function trueScene({ bodies, table, time, held }: World): Scene {
  const objects = bodies.map((body): SceneObject => ({
    ...body.object,
    ...uprightBoxOf(body),
    sighting: body.object.id === held ? "held" : "seen",
    seenAt: time,
  }));
  return { table, time, objects: withSupports(objects) };
}

/** An object that has tipped over stands on another side of its box. */
function uprightBoxOf({ object: { size }, frame: { position, rotation } }: Body): Pick<SceneObject, "pose" | "size"> {
  const up = [0, 1, 2].reduce((best, axis) =>
    Math.abs(rotation[axis]![2]) > Math.abs(rotation[best]![2]) ? axis : best
  );
  const [first, second] = [(up + 1) % 3, (up + 2) % 3];
  const [x, y] = rotation[first]!;
  return { pose: { position, yaw: Math.atan2(y, x) }, size: [size[first]!, size[second]!, size[up]!] satisfies Vec3 };
}
