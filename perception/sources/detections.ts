import { norm } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { rosName, toSeconds } from "../../system/ros.ts";
import { FURTHEST, isOptical, isPossible, LONGEST } from "../camera/validation.ts";
import type { RawDetection } from "../detection.ts";
import { type Detection3DArray, DETECTIONS, detectionsSchema, fromRos, isNumeric } from "../messages.ts";
import { defineSource } from "../source.ts";

type Detection3D = Detection3DArray["detections"][number];
type PoseMessage = Detection3D["bbox"]["center"];

/** Boxes from a detector, as `vision_msgs/Detection3DArray`. It is the source of a profile that names none. */
export const detections = defineSource({
  key: "detections",
  settings: {
    detections: rosName.optional().describe("A Detection3DArray topic. Default: /detections, unless there are tags."),
  },
  configure({ detections: name = DETECTIONS.name }) {
    const topic = { ...DETECTIONS, name };
    return {
      topics: [topic],
      open({ ros, emit }) {
        ros.subscribe(topic, detectionsSchema, ({ header, detections }) =>
          emit({
            time: toSeconds(header.stamp) || toSeconds(detections[0]?.header.stamp ?? header.stamp),
            detections: detections.map((it) => rawDetectionOf(it, it.header.frame_id || header.frame_id)),
          }));
      },
    };
  },
});

const likeliestOf = ({ results }: Detection3D) =>
  results.toSorted((a, b) => (b.hypothesis.score || 0) - (a.hypothesis.score || 0))[0];

export const classOf = (message: Detection3D): string => likeliestOf(message)?.hypothesis.class_id.trim() || "object";

const UNKNOWN = { x: NaN, y: NaN, z: NaN, w: NaN };

const placeOf = ({ position: { x, y, z } }: PoseMessage): Vec3 => [x, y, z];

/** There are two places for a pose, and a producer may fill only one, or fill the box with the image's. */
function rawDetectionOf(message: Detection3D, frameId: string): RawDetection {
  const { id, bbox: { center, size: { x, y, z } } } = message, best = likeliestOf(message), result = best?.pose.pose;
  const isPlaced = (pose: PoseMessage) => isPossible(placeOf(pose), frameId), range = norm(placeOf(center));
  const isFarOut = result && isPlaced(result) && range > norm(placeOf(result)) + FURTHEST;
  const isInImage = isOptical(frameId) && center.position.z === 0 && range > 0;
  const inOtherUnits = Math.max(x, y, z) > LONGEST || isFarOut || isInImage;
  const poses = [...inOtherUnits ? [] : [center], ...result ? [result] : []];

  const placed = poses.filter(isPlaced);
  const lacksOnlyZ = ({ position: { x, y, z } }: PoseMessage) => Number.isNaN(z) && isPossible([x, y, 0], frameId);
  const usable = placed.length > 0 ? placed : poses.filter(lacksOnlyZ);
  const turned = [...usable, ...poses.filter(({ orientation }) => Math.abs(orientation.w) < 1)]
    .find(({ orientation }) => isNumeric(orientation));
  const pose = fromRos(usable[0]?.position ?? UNKNOWN, turned?.orientation ?? UNKNOWN);
  return { id, label: classOf(message), score: best?.hypothesis.score, frameId, pose, size: [x, y, z], inOtherUnits };
}
