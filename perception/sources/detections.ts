import { compose, norm, type Transform } from "../../arm/kinematics/transform.ts";
import { transformOf } from "../../bridge/profile/arm_spec.ts";
import type { Profile } from "../../bridge/profile/profile.ts";
import { lookUp } from "../../intents/catalogue.ts";
import { Fault } from "../../intents/errors.ts";
import { distance, planarDistance, radiusOf, topOf, type Vec3 } from "../../intents/geometry.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { FLAT_MARK } from "../bodies.ts";
import { uprightBox } from "../boxes.ts";
import type { Detection } from "../detection.ts";
import { SAME_PLACE } from "../tracking/matching.ts";
import { centreOf, type DetectionFrame, type RawDetection } from "./reports.ts";
import { type Flaws, FURTHEST } from "./validation.ts";

/** Taken in a simulator for an object whose size nothing tells, so that it is still an obstacle. It reaches the table. */
const UNKNOWN_SIZE: Vec3 = [0.1, 0.1, 0.1];
/** Nothing that matters lies further under the table than this, in metres. */
const DEEPEST = 0.25;
/** The cosine of the greatest tilt at which a frame's x and y tell a place on the table. */
const UPRIGHT = 0.99;

export interface DetectionContext {
  readonly profile: Profile;
  readonly topic: string;
  readonly flaws: Flaws;
  /** The frames around this one, which may tell what it lacks. */
  readonly exposures: readonly DetectionFrame[];
  /** Where a frame lies in the base frame. */
  readonly locate: (frame: string) => Transform;
}

/** The reports of one frame as upright boxes in the base frame, without those that cannot be placed. */
export function detectionsOf(reports: readonly RawDetection[], context: DetectionContext): Detection[] {
  const { profile: { perception, table }, topic, flaws, exposures } = context;
  const tooLong = reports.some(({ id, label }) => Math.max(id.length, label.length) > LIMITS.labelCharacters);
  if (reports.length > LIMITS.objects || tooLong) {
    const limits = `${LIMITS.objects} objects, or ${LIMITS.labelCharacters} characters in an id or a label`;
    throw new Fault("perception_lost", `${topic} reports more than the limit of ${limits}`);
  }
  const others = reports.every(isWhole) ? [] : exposures.flatMap(({ reports }) => reports.filter(isWhole));
  const detections = reports.flatMap((report) => detectionOf(report, others, context) ?? []);
  // If all are down there, it is the table's height that is wrong, which `doctor` says and `calibrate` mends.
  const isSunk = (detection: Detection) => topOf(detection) < table.height - DEEPEST;
  const sunk = perception.tags || detections.every(isSunk) ? [] : detections.filter(isSunk);
  for (const detection of detections) {
    if (sunk.includes(detection)) flaws.note("depth", detection.label);
    else flaws.notePlaced(detection.label);
  }
  return detections.filter((detection) => !sunk.includes(detection));
}

const isWhole = ({ size, lacksHeading, lacksHeight }: RawDetection): boolean =>
  size !== undefined && !lacksHeading && !lacksHeight;

function detectionOf(
  given: RawDetection,
  whole: readonly RawDetection[],
  context: DetectionContext,
): Detection | undefined {
  const { profile: { perception, table }, flaws, locate } = context;
  const report = completed(given, whole), { id, label, score, frame, stated, lacksHeight } = report;
  const inBase = compose(transformOf(perception.correction), locate(frame));
  const { position } = compose(inBase, report.pose), height = position[2] - table.height;
  // Tags that far off have the wrong size in their detector, which `doctor` says.
  if (!perception.tags && norm(position) > FURTHEST) return void flaws.note("distance", label);
  if (lacksHeight && Math.abs(inBase.rotation[2][2]) < UPRIGHT) return void flaws.note("position", label);

  const isMark = stated?.form === "zone" || height <= FLAT_MARK;
  const known = report.size ?? (isMark ? report.flatSize : undefined);
  if (!known && report.flatSize) flaws.note("size", label);
  if (!known && whole.some((other) => other.label === label && other.id === id)) return undefined;
  const usual = known ?? usualSizeOf(label, context), size = usual ?? UNKNOWN_SIZE;
  const box = uprightBox(centreOf(report, size, inBase), size), [x, y, z] = box.pose.position;
  const across = 2 * radiusOf(box), tall = usual ? box.size[2] : Math.max(box.size[2], 2 * height);
  return {
    id,
    label,
    score,
    stated,
    pose: { position: [x, y, lacksHeight ? table.height + tall / 2 : z], yaw: box.pose.yaw },
    size: report.lacksHeading ? [across, across, tall] : [box.size[0], box.size[1], tall],
  };
}

/** What one frame lacks of an object is taken from another that shows it at the same place. */
function completed(report: RawDetection, whole: readonly RawDetection[]): RawDetection {
  const gap = report.lacksHeight ? planarDistance : distance;
  const other = !isWhole(report) &&
    whole.findLast(({ frame, pose, label }) =>
      frame === report.frame && (!report.lacksHeight || label === report.label) &&
      gap(pose.position, report.pose.position) <= SAME_PLACE
    );
  if (!other) return report;
  const pose = report.lacksHeight ? other.pose : { ...other.pose, position: report.pose.position };
  return { ...report, size: other.size, pose, lacksHeading: false, lacksHeight: false };
}

function usualSizeOf(label: string, { profile, topic, flaws }: DetectionContext): Vec3 | undefined {
  if (!profile.hardware) return lookUp(label)?.size;
  throw new Fault(
    "perception_lost",
    `${topic} gives no size for ${JSON.stringify(label)}, and hardware does not move on a guess. Give it in ` +
      `the profile, as \`perception.labels: { ITS_CLASS: { size: [x, y, z] } }\`. ${flaws}`.trim().slice(0, -1),
  );
}
