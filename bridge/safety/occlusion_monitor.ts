import { planarDistance, radiusOf } from "../../intents/geometry.ts";
import { nameOf } from "../../intents/option.ts";
import type { Refusal } from "../../intents/ports.ts";
import type { Id, Scene, SceneObject } from "../../intents/scene.ts";
import type { Detection } from "../../perception/detection.ts";
import { SAME_PLACE } from "../../perception/tracking/matching.ts";
import type { RobotIO } from "../robot_io.ts";

/** The hand and its load may well hide what is this near to the tool, across the table. In metres. */
const HAND_SHADOW = 0.15;
/** A camera may miss an object in fewer frames in a row than this, or for less than this many seconds. */
const MISSED = { frames: 3, seconds: 0.3 };
/** A camera that moves further than this within a moment is on the arm, and loses sight of things as it goes. In metres. */
const MOVING = 0.001;

/**
 * Watches a leg for what goes out of sight though the hand is not over it: one of the supports of a load, which may have
 * been taken away, or everything at once, when the camera may have gone blind.
 */
export class OcclusionMonitor {
  readonly #loose: readonly SceneObject[];
  /** When each was last shown, and how many frames have lacked it since. */
  readonly #supports: Map<SceneObject, { time: number; misses: number }>;
  #since: number;
  /** When a frame last showed anything, or need not have. */
  #sightedAt: number;
  #isOff: boolean;

  /** `isArmHiding` is for a second try, once a look from home has shown again what the first lost sight of. */
  constructor(
    private readonly io: RobotIO,
    private readonly scene: Scene,
    supports: readonly Id[],
    isArmHiding: boolean,
  ) {
    const isWatched = ({ sighting, unconfirmed }: SceneObject) => sighting === "seen" ? !isArmHiding : unconfirmed;
    const watched = scene.objects.filter((object) => !object.untracked && isWatched(object));
    this.#loose = watched.filter(({ sighting }) => sighting === "seen");
    this.#supports = new Map(
      watched.filter(({ id }) => supports.includes(id)).map((it) => [it, { time: scene.time, misses: 0 }]),
    );
    this.#since = scene.time;
    this.#sightedAt = io.armNow()?.time ?? scene.time;
    this.#isOff = io.profile.perception.sees_everything;
  }

  /** Call it after each message. */
  lost(): Refusal | undefined {
    const { camera, arm, profile } = this.io, now = this.io.armNow();
    if (this.#isOff || !now || camera.heartbeat.last <= this.#since) return undefined;
    const tool = arm.toolPose(now.positions).position;
    const isInTheOpen = ({ pose }: SceneObject) => planarDistance(tool, pose.position) > HAND_SHADOW;
    for (const frame of camera.frames.filter(({ time }) => time > this.#since)) {
      const { time, detections, blur } = camera.inMotion(frame);
      this.#isOff ||= blur > MOVING;
      if (detections.length > 0) this.#sightedAt = Math.max(this.#sightedAt, time);
      for (const [object, last] of this.#supports) {
        if (detections.some((detection) => mayShow(detection, object))) Object.assign(last, { time, misses: 0 });
        else if (isInTheOpen(object)) last.misses++;
      }
      this.#since = time;
    }
    if (this.#isOff) return undefined;
    if (!this.#loose.some(isInTheOpen)) this.#sightedAt = camera.heartbeat.last;
    if (camera.heartbeat.last - this.#sightedAt > 2 * MISSED.seconds) {
      return { rule: "observation_age", reason: "every object went out of sight while the arm moved" };
    }
    const frames = Math.min(MISSED.frames, profile.perception.frames);
    const [gone] =
      [...this.#supports].find(([, last]) => last.misses >= frames && this.#since - last.time >= MISSED.seconds) ?? [];
    return gone && { rule: "observation_age", reason: `${nameOf(this.scene, gone.id)} went out of sight` };
  }
}

/** One that has only been nudged is still there. What it stood on is not it. */
function mayShow({ label, pose: { position } }: Detection, object: SceneObject): boolean {
  const reach = SAME_PLACE + (label === object.label ? radiusOf(object) : 0);
  return planarDistance(position, object.pose.position) <= reach &&
    Math.abs(position[2] - object.pose.position[2]) <= SAME_PLACE;
}
