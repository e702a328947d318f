import { planarDistance, radiusOf } from "../intents/geometry.ts";
import { nameOf } from "../intents/option.ts";
import type { Refusal } from "../intents/ports.ts";
import type { Id, Scene, SceneObject } from "../intents/scene.ts";
import type { Detection } from "./perception/camera.ts";
import { SAME_PLACE } from "./perception/matching.ts";
import type { Senses } from "./senses.ts";

/** The hand and its load may well hide what is this near to the tool, across the table. In metres. */
const HAND_SHADOW = 0.15;
/** A camera may miss an object in fewer frames in a row than this. */
const MISSES = 3;

/** Tells when what a load is to rest on has gone out of sight, though the hand is not over it. It may have been taken. */
export class SupportWatch {
  /** In how many frames in a row each has been missed. */
  readonly #misses: Map<SceneObject, number>;
  #since: number;

  /** `hiddenByArm` were lost to sight on the last try. If they are seen again now, it is the arm that hides them. */
  constructor(
    private readonly senses: Senses,
    private readonly scene: Scene,
    supports: readonly Id[],
    hiddenByArm: readonly Id[],
  ) {
    const watched = scene.objects.filter(({ id, fixed, sighting, unconfirmed }) =>
      supports.includes(id) && !fixed && (sighting === "seen" ? !hiddenByArm.includes(id) : unconfirmed)
    );
    this.#misses = new Map(senses.profile.perception.sees_everything ? [] : watched.map((object) => [object, 0]));
    this.#since = scene.time;
  }

  /** Call it after each message. */
  vanished(): Refusal | undefined {
    const { camera, arm, profile } = this.senses, joints = this.senses.armNow()?.positions;
    if (this.#misses.size === 0 || !joints) return undefined;
    for (const exposure of camera.exposures.filter(({ time }) => time > this.#since)) {
      const { detections, blur } = camera.viewInMotion(exposure), tool = arm.toolPose(joints).position;
      this.#since = exposure.time;
      for (const [object, misses] of this.#misses) {
        const { position } = object.pose;
        const isShown = detections.some((detection) => mayShow(detection, object, blur));
        const isShaded = planarDistance(tool, position) <= HAND_SHADOW;
        this.#misses.set(object, isShown ? 0 : isShaded ? misses : misses + 1);
      }
    }
    const [gone] = [...this.#misses].find(([, misses]) => misses >= Math.min(MISSES, profile.perception.frames)) ?? [];
    return gone && { rule: "observation_age", reason: `${nameOf(this.scene, gone.id)} went out of sight` };
  }
}

/** One that has only been nudged is still there. What it stood on is not it. */
function mayShow({ label, pose: { position } }: Detection, object: SceneObject, blur: number): boolean {
  const reach = SAME_PLACE + blur + (label === object.label ? radiusOf(object) : 0);
  return planarDistance(position, object.pose.position) <= reach &&
    Math.abs(position[2] - object.pose.position[2]) <= SAME_PLACE + blur;
}
