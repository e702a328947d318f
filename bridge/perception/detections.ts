import { compose, norm, type Transform } from "../../arm/transform.ts";
import { lookUp } from "../../intents/catalogue.ts";
import { Fault } from "../../intents/errors.ts";
import { distance, radiusOf, type Vec3 } from "../../intents/geometry.ts";
import { LIMITS } from "../../intents/limits.ts";
import { transformOf } from "../arm_spec.ts";
import type { Profile } from "../profile.ts";
import { uprightBox } from "./boxes.ts";
import type { Detection } from "./camera.ts";
import { SAME_PLACE } from "./matching.ts";
import { centreOf, type Exposure, type Report } from "./reports.ts";
import { type Flaws, FURTHEST } from "./validation.ts";

/** Taken in a simulator for an object whose size nothing tells, so that it is still an obstacle. */
const UNKNOWN_SIZE: Vec3 = [0.1, 0.1, 0.1];

export interface Context {
  readonly profile: Profile;
  readonly topic: string;
  readonly flaws: Flaws;
  /** The frames around this one, which may tell what it lacks. */
  readonly exposures: readonly Exposure[];
  /** Where a frame lies in the base frame. */
  readonly locate: (frame: string) => Transform;
}

/** The reports of one frame as upright boxes in the base frame, without those that cannot be placed. */
export function detectionsOf(reports: readonly Report[], context: Context): Detection[] {
  const { profile: { perception }, topic, flaws, exposures, locate } = context;
  const tooLong = reports.some(({ id, label }) => Math.max(id.length, label.length) > LIMITS.labelCharacters);
  if (reports.length > LIMITS.objects || tooLong) {
    const limits = `${LIMITS.objects} objects, or ${LIMITS.labelCharacters} characters in an id or a label`;
    throw new Fault("perception_lost", `${topic} reports more than the limit of ${limits}`);
  }
  const correction = transformOf(perception.correction);
  const sized = reports.every(isWhole) ? [] : exposures.flatMap(({ reports }) => reports.filter(({ size }) => size));
  return reports.flatMap((given) => {
    const report = completed(given, sized), { id, label, score, frame, stated } = report;
    const inBase = compose(correction, locate(frame));
    // Tags that far off have the wrong size in their detector, which `doctor` says.
    if (!perception.tags && norm(compose(inBase, report.pose).position) > FURTHEST) {
      flaws.note("distance", label);
      return [];
    }
    if (!report.size && sized.some((other) => other.label === label && other.id === id)) return [];
    const size = report.size ?? usualSizeOf(label, context), box = uprightBox(centreOf(report, size, inBase), size);
    const across = 2 * radiusOf(box), anyHeading: Vec3 = [across, across, box.size[2]];
    return [{ id, label, score, stated, pose: box.pose, size: report.lacksHeading ? anyHeading : box.size }];
  });
}

const isWhole = ({ size, lacksHeading }: Report): boolean => size !== undefined && !lacksHeading;

/** What one frame lacks of an object is taken from another that shows it at the same place. */
function completed(report: Report, others: readonly Report[]): Report {
  const { position } = report.pose;
  const whole = !isWhole(report) &&
    others.findLast((other) =>
      isWhole(other) && other.frame === report.frame && distance(other.pose.position, position) <= SAME_PLACE
    );
  return whole ? { ...report, size: whole.size, pose: { ...whole.pose, position }, lacksHeading: false } : report;
}

function usualSizeOf(label: string, { profile, topic, flaws }: Context): Vec3 {
  if (!profile.hardware) return lookUp(label)?.size ?? UNKNOWN_SIZE;
  throw new Fault(
    "perception_lost",
    `${topic} gives no size for ${JSON.stringify(label)}, and hardware does not move on a guess. Give it in ` +
      `the profile, as \`perception.labels: { ITS_CLASS: { size: [x, y, z] } }\`. ${flaws}`.trim(),
  );
}
