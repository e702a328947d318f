import { distance, planarDistance } from "../intents/geometry.ts";
import { nameOf } from "../intents/option.ts";
import type { Refusal } from "../intents/ports.ts";
import type { Id, Scene, SceneObject } from "../intents/scene.ts";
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

  constructor(private readonly senses: Senses, private readonly scene: Scene, supports: readonly Id[]) {
    const watched = scene.objects.filter(({ id, fixed, sighting }) =>
      supports.includes(id) && !fixed && sighting === "seen"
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
        const isShown = detections.some(({ pose }) => distance(pose.position, position) <= SAME_PLACE + blur);
        const isShaded = planarDistance(tool, position) <= HAND_SHADOW;
        this.#misses.set(object, isShown ? 0 : isShaded ? misses : misses + 1);
      }
    }
    const [gone] = [...this.#misses].find(([, misses]) => misses >= Math.min(MISSES, profile.perception.frames)) ?? [];
    return gone && { rule: "observation_age", reason: `${nameOf(this.scene, gone.id)} went out of sight` };
  }
}
