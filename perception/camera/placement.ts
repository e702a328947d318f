import { compose, norm, type Transform, translation } from "../../arm/kinematics/transform.ts";
import { lookUp } from "../../intents/catalogue.ts";
import { Fault } from "../../intents/errors.ts";
import { distance, planarDistance, type Pose, radiusOf, topOf, type Vec3 } from "../../intents/geometry.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { uprightBox } from "../boxes.ts";
import type { Detection, DetectionFrame } from "../detection.ts";
import { FLAT_MARK } from "../objects.ts";
import type { PerceptionProfile } from "../settings.ts";
import type { ChosenSource } from "../source.ts";
import { SAME_PLACE } from "../tracking/matching.ts";
import { type Flaws, FURTHEST, type ValidDetection } from "./validation.ts";

/** Taken in a simulator for an object whose size nothing tells, so that it is still an obstacle. It reaches the table. */
const UNKNOWN_SIZE: Vec3 = [0.1, 0.1, 0.1];
/** Nothing that matters lies further under the table than this, in metres. */
const DEEPEST = 0.25;
/** The cosine of the greatest tilt at which a frame's x and y tell a place on the table. */
const UPRIGHT = 0.99;

interface DetectionContext {
  readonly profile: PerceptionProfile;
  readonly source: ChosenSource;
  readonly topic: string;
  readonly flaws: Flaws;
  /** The frames around this one, which may tell what it lacks. */
  readonly frames: readonly DetectionFrame<ValidDetection>[];
  /** The {@linkcode keyOf} each object that has ever been given whole. */
  readonly everWhole: ReadonlySet<string>;
  /** Where a TF frame lies in the base frame, once corrected. */
  readonly locate: (frameId: string) => Transform;
}

/** The detections of one frame as upright boxes in the base frame, without those that cannot be placed. */
export function placed(given: readonly ValidDetection[], context: DetectionContext): Detection[] {
  const { profile: { table }, source, topic, flaws, frames } = context;
  const tooLong = given.some(({ id, label }) => Math.max(id.length, label.length) > LIMITS.labelCharacters);
  if (given.length > LIMITS.objects || tooLong) {
    const limits = `${LIMITS.objects} objects, or ${LIMITS.labelCharacters} characters in an id or a label`;
    throw new Fault("perception_lost", `${topic} reports more than the limit of ${limits}`);
  }
  const others = given.every(isWhole) ? [] : frames.flatMap(({ detections }) => detections.filter(isWhole));
  const detections = given.flatMap((it) => detectionOf(it, others, context) ?? []);
  // If all are down there, it is the table's height that is wrong, which `doctor` says and `calibrate` mends.
  const isSunk = (detection: Detection) => topOf(detection) < table.height - DEEPEST;
  const sunk = source.noOutliers || detections.every(isSunk) ? [] : detections.filter(isSunk);
  for (const detection of detections) {
    if (sunk.includes(detection)) flaws.note("depth", detection.label);
    else flaws.notePlaced(detection.label);
  }
  return detections.filter((detection) => !sunk.includes(detection));
}

export const keyOf = ({ label, id }: ValidDetection): string => `${label}\n${id}`;

export const isWhole = ({ size, lacksHeading, lacksHeight }: ValidDetection): boolean =>
  size !== undefined && !lacksHeading && !lacksHeight;

function detectionOf(partial: ValidDetection, whole: readonly ValidDetection[], context: DetectionContext) {
  const { profile: { table }, source, flaws, locate, everWhole } = context;
  const detection = completed(partial, whole), { id, label, score, colour, frameId, stated, lacksHeight } = detection;
  const inBase = locate(frameId);
  const { position } = compose(inBase, detection.pose), height = position[2] - table.height;
  // From a source without outliers it is kept, so that `doctor` can report the fault in the set-up.
  if (!source.noOutliers && norm(position) > FURTHEST) return void flaws.note("distance", label);
  if (lacksHeight && Math.abs(inBase.rotation[2][2]) < UPRIGHT) return void flaws.note("position", label);

  const isMark = stated?.form === "zone" || height <= FLAT_MARK;
  const known = detection.size ?? (isMark ? detection.flatSize : undefined);
  if (!known && detection.flatSize) flaws.note("size", label);
  if (!known && everWhole.has(keyOf(detection))) return undefined;
  const usual = known ?? usualSizeOf(label, context), size = usual ?? UNKNOWN_SIZE;
  const box = uprightBox(centreOf(detection, size, inBase), size), [x, y, z] = box.pose.position;
  const across = 2 * radiusOf(box), tall = usual ? box.size[2] : Math.max(box.size[2], 2 * height);
  const pose: Pose = { position: [x, y, lacksHeight ? table.height + tall / 2 : z], yaw: box.pose.yaw };
  const sides: Vec3 = detection.lacksHeading ? [across, across, tall] : [box.size[0], box.size[1], tall];
  return { id, label, score, stated, ...colour && { colour }, pose, size: sides };
}

/** What one frame lacks of an object is taken from another that shows it at the same place. */
function completed(detection: ValidDetection, whole: readonly ValidDetection[]): ValidDetection {
  const gap = detection.lacksHeight ? planarDistance : distance;
  const other = !isWhole(detection) &&
    whole.findLast(({ frameId, pose, label }) =>
      frameId === detection.frameId && (!detection.lacksHeight || label === detection.label) &&
      gap(pose.position, detection.pose.position) <= SAME_PLACE
    );
  if (!other) return detection;
  const pose = detection.lacksHeight ? other.pose : { ...other.pose, position: detection.pose.position };
  return { ...detection, size: other.size, pose, lacksHeading: false, lacksHeight: false };
}

/** The frame at an object's centre, given where its TF frame lies in the base frame. */
function centreOf({ pose, onTop }: ValidDetection, size: Vec3, frame: Transform): Transform {
  const inBase = compose(frame, pose);
  if (!onTop) return inBase;
  // Detectors differ on which way a tag's z points, but its object is under it.
  const down = inBase.rotation[2][2] < 0 ? 1 : -1;
  return compose(inBase, translation([0, 0, down * size[2] / 2]));
}

function usualSizeOf(label: string, { profile, topic, flaws }: DetectionContext): Vec3 | undefined {
  if (!profile.hardware) return lookUp(label)?.size;
  throw new Fault(
    "perception_lost",
    `${topic} gives no size for ${JSON.stringify(label)}, and hardware does not move on a guess. Give it in ` +
      `the profile, as \`perception.labels: { ITS_CLASS: { size: [x, y, z] } }\`. ${flaws}`.trim().slice(0, -1),
  );
}
