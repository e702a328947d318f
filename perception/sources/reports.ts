import { compose, invert, type Transform, translation } from "../../arm/kinematics/transform.ts";
import { transformOf } from "../../bridge/profile/arm_spec.ts";
import type { Profile } from "../../bridge/profile/profile.ts";
import { type Detection3DArray, toSeconds } from "../../bridge/rosbridge/messages.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Stated } from "../detection.ts";
import { type Edge, frameName } from "./frames.ts";
import { type Flaw, soundPartsOf } from "./validation.ts";

/** One object as a source reports it, in the source's own frame. */
export interface RawDetection {
  /** Empty where the source gives none. */
  readonly id: string;
  readonly label: string;
  /** How sure the detector is of the label, on its own scale. */
  readonly score?: number | undefined;
  readonly frame: string;
  /** The object's own frame: at its centre, or else on the middle of its top with z either out or in. */
  readonly pose: Transform;
  readonly onTop?: boolean;
  /** The source gave a position, and no usable orientation. */
  readonly lacksHeading?: boolean;
  /** It gave an x and a y, and no z. */
  readonly lacksHeight?: boolean;
  /** Its size, if it proves to be a flat thing. */
  readonly flatSize?: Vec3 | undefined;
  /** Undefined if neither the source nor the profile gives one. */
  readonly size: Vec3 | undefined;
  readonly stated?: Stated;
}

/** What one camera frame showed. `time` is on the robot's clock. */
export interface DetectionFrame {
  readonly time: number;
  readonly reports: readonly RawDetection[];
}

type Settings = Profile["perception"];
type Detection = Detection3DArray["detections"][number];

/** `onFlaw` is told of all that is physically impossible, and so is left out. */
export function exposureOfDetections(
  { header, detections }: Detection3DArray,
  { labels, ids }: Settings,
  onFlaw: (flaw: Flaw, label: string) => void,
): DetectionFrame {
  const reports = detections.flatMap((detection): RawDetection[] => {
    const best = likeliestOf(detection), kind = classOf(detection), { id } = detection;
    const stated: Stated = { ...entryOf(labels, kind), ...entryOf(ids, id) }, label = stated.label ?? kind;
    const frame = frameName(detection.header.frame_id || header.frame_id);
    const { pose, size = stated.size, flatSize, flaws } = soundPartsOf(detection.bbox, best?.pose.pose, frame);
    for (const flaw of flaws) onFlaw(flaw, label);
    const lacks = { lacksHeading: flaws.includes("orientation"), lacksHeight: flaws.includes("height") };
    return pose ? [{ id, label, score: best?.hypothesis.score, frame, pose, size, flatSize, stated, ...lacks }] : [];
  });
  return { time: toSeconds(header.stamp) || toSeconds(detections[0]?.header.stamp ?? header.stamp), reports };
}

const likeliestOf = ({ results }: Detection) =>
  results.toSorted((a, b) => (b.hypothesis.score || 0) - (a.hypothesis.score || 0))[0];

export const classOf = (detection: Detection): string => likeliestOf(detection)?.hypothesis.class_id.trim() || "object";

const entryOf = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** One exposure for each of the profile's tags among some TF edges. */
export function exposuresOfTags(edges: readonly Edge[], tags: NonNullable<Settings["tags"]>): DetectionFrame[] {
  return edges.flatMap(({ frame, parent, transform, time }) => {
    const tag = tags.find((tag) => frameName(tag.frame) === frame);
    if (!tag || transform.position.every((value) => value === 0)) return [];
    const { id, label, size, offset, form, round } = tag;
    const pose = offset ? compose(transform, invert(transformOf(offset))) : transform;
    return [{ time, reports: [{ id, label, size, frame: parent, pose, onTop: !offset, stated: { form, round } }] }];
  });
}

/** The frame at an object's centre, given where the report's frame lies in the base frame. */
export function centreOf({ pose, onTop }: RawDetection, size: Vec3, frame: Transform): Transform {
  const inBase = compose(frame, pose);
  if (!onTop) return inBase;
  // Detectors differ on which way a tag's z points, but its object is under it.
  const down = inBase.rotation[2][2] < 0 ? 1 : -1;
  return compose(inBase, translation([0, 0, down * size[2] / 2]));
}
