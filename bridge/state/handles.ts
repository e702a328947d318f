import { compose, dot, fromPose, scale, subtract, type Transform, turnAbout } from "../../arm/kinematics/transform.ts";
import type { Grasp } from "../../arm/motion/trajectory.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Id, SceneObject } from "../../intents/scene.ts";

/** A mug whose length has kept its heading to within this cosine is taken not to have been turned round. */
const SAME_HEADING = 0.85;

/**
 * At which end of its box a mug has its handle. The fingers turn a mug until its body is straight before them, so one
 * that is hidden in the hand lands off its target, towards the handle. The next move allows for that. Being wrong costs
 * only accuracy: the grasp and the room that it keeps suit either end.
 */
export class Handles {
  /** The direction from each body to its handle. */
  readonly #known = new Map<Id, Vec3>();

  /** Learns from where an object is seen, after a grasp let it go with its centre expected elsewhere. */
  noteLanding({ wall }: Grasp, expected: Vec3, { id, pose, size, sighting }: SceneObject): void {
    const axis = fromPose(pose).rotation[size[0] > size[1] ? 0 : 1],
      miss = dot(subtract(pose.position, expected), axis);
    if (!wall?.play || sighting !== "seen" || Math.abs(miss) < wall.play / 2) return void this.#known.delete(id);
    this.#known.set(id, scale(axis, Math.sign(miss)));
  }

  /** A grasp as it will be once the fingers have turned the object, if it is known which way they will. */
  turned(grasp: Grasp, tool: Transform): Grasp {
    const { object, wall, offset } = grasp, known = this.#known.get(object);
    const along = known ? dot(known, tool.rotation[0]) : 0;
    if (!wall?.play || Math.abs(along) < SAME_HEADING) return grasp;
    const angle = -Math.sign(along) * Math.atan(wall.play / offset.position[1]);
    return { ...grasp, offset: compose(turnAbout([0, 0, 1], angle), offset) };
  }
}
