import type { Joints } from "../../arm/spec.ts";
import {
  type Box,
  boxesOverlap,
  distance,
  gapToPoint,
  radiusOf,
  toLocal,
  topOf,
  type Vec3,
} from "../../intents/geometry.ts";
import type { Refusal } from "../../intents/ports.ts";
import { type Push, shifted } from "../../intents/pushing.ts";
import type { SceneObject } from "../../intents/scene.ts";
import { haveLikeSizes } from "../../perception/boxes.ts";
import type { Detection } from "../../perception/detection.ts";
import type { RobotIO } from "../robot_io.ts";

/**
 * The fingers are held up if they take `factor` times as long over a `stride` as they have done, and at least `seconds`.
 * They are measured against themselves, so that a turned-down speed slider is no stall.
 */
const STALL = { stride: 0.002, factor: 3, seconds: 0.12 };
/** Over the last of a push the fingers brake. In metres. */
const BRAKING = 0.004;
/** Fingers that are this far off their line, in metres, or lean this far, in radians, are being forced. */
const FORCED = { distance: 0.008, lean: 0.03 };
/** How late the camera may show what is pushed, in seconds, and by how much it may misplace it, in metres. */
const CAMERA = { lag: 0.5, error: 0.008 };

/** Watches the stroke of a push: that the object yields, keeps to its corridor, and has that to itself. */
export class PushMonitor {
  /** Each stride that the fingers have made. */
  readonly #marks: { readonly time: number; readonly travel: number }[] = [];

  /** `end` is where the tool is bound. */
  constructor(private readonly io: RobotIO, private readonly push: Push, private readonly end: Vec3) {}

  /** How far the fingers have taken the object, in metres. It is negative until they reach it. */
  travelAt(joints: Joints): number {
    return this.push.length + this.#fromEnd(joints)[0];
  }

  /** Refuses, with the rule "push", once the object holds the fingers up. Call it after each message. */
  stalled(): Refusal | undefined {
    const now = this.io.armNow();
    if (!now) return undefined;
    const travel = this.travelAt(now.positions), marks = this.#marks;
    if (travel >= (marks.at(-1)?.travel ?? -Infinity) + STALL.stride) marks.push({ time: now.time, travel });
    // The first stride includes the wait for the controller, so it counts only until there is another.
    const first = marks[marks.length > 2 ? 1 : 0]!, last = marks.at(-1)!;
    const usual = first === last ? Infinity : STALL.stride * (last.time - first.time) / (last.travel - first.travel);
    const isHeldUp = travel < this.push.length - BRAKING &&
      now.time - last.time > Math.max(STALL.seconds, STALL.factor * usual);
    const isForced = Math.hypot(...this.#fromEnd(now.positions).slice(1)) > FORCED.distance ||
      this.io.arm.toolPose(now.positions).rotation[2][2] > -Math.cos(FORCED.lean);
    if (!isHeldUp && !isForced) return undefined;
    return { rule: "push", reason: `the ${this.push.swept[0]!.object.label} does not yield` };
  }

  /** Whether a detection is of something that the push moves or brushes, about where that should be at the time. */
  explains(detection: Detection, time: number): boolean {
    const { push: { heading, length, swept }, io } = this, now = io.armNow();
    const least = this.#marks.findLast((mark) => mark.time < time - CAMERA.lag)?.travel ?? 0;
    const most = now ? this.travelAt(now.positions) : length, { position } = detection.pose;
    return swept.some(({ object, shift, drift }) => {
      const isAlike = detection.label === object.label ||
        (!io.camera.source.isExact && haveLikeSizes(detection, object));
      const [from, to] = [least, most].map((travel) => Math.max(0, travel - (length - shift)));
      const along = toLocal({ ...object.pose, yaw: heading }, position)[0];
      const nearest = shifted(object, heading, Math.min(Math.max(along, from!), to!)).pose.position;
      return isAlike && distance(nearest, position) <= drift && Math.abs(nearest[2] - position[2]) <= CAMERA.error;
    });
  }

  /** Whether a box of depth may be a part of what the push moves. */
  covers(box: Box): boolean {
    return this.push.swept.some(({ corridor }) =>
      topOf(box) <= topOf(corridor) + 2 * CAMERA.error && gapToPoint(corridor, box.pose.position) <= CAMERA.error &&
      radiusOf(box) <= radiusOf(corridor)
    );
  }

  /** Refuses if one of some objects, which nothing explains, is in the push's corridor. */
  intrusion(objects: readonly SceneObject[]): Refusal | undefined {
    const { swept } = this.push, met = objects.find((it) => swept.some(({ corridor }) => boxesOverlap(corridor, it)));
    if (!met) return undefined;
    return swept.some(({ object }) => object.label === met.label)
      ? { rule: "push", reason: `the ${met.label} is not where the push should have it` }
      : { rule: "collision", reason: `the ${met.label} came into the way of the push` };
  }

  #fromEnd(joints: Joints): Vec3 {
    const { position } = this.io.arm.toolPose(joints);
    const [along, across] = toLocal({ position: this.end, yaw: this.push.heading }, position);
    return [along, across, position[2] - this.end[2]];
  }
}
