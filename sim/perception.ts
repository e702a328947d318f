import { fromPose } from "../arm/transform.ts";
import type { Detection3DArray } from "../bridge/messages.ts";
import { headerOf, poseMessage } from "./feed.ts";
import { boxOf } from "./physics/body.ts";
import type { World } from "./physics/world.ts";

export function detectionsOf({ bodies, rig, time }: World): Detection3DArray {
  const header = headerOf(time, rig.spec.base);
  return {
    header,
    detections: bodies.map((body) => {
      const { id, label } = body.object,
        box = boxOf(body),
        [x, y, z] = box.size,
        pose = poseMessage(fromPose(box.pose));
      return {
        header,
        id,
        results: [{ hypothesis: { class_id: label, score: 1 }, pose: { pose } }],
        bbox: { center: pose, size: { x, y, z } },
      };
    }),
  };
}
