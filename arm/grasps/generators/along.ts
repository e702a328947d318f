import type { GraspGenerator } from "./generator.ts";
import { isLong, mayBeRod, spanning } from "./span.ts";

/** Between one grasp and the next, in metres. */
const STEP = 0.015;
/** Further from the middle, an object's weight turns it in the fingers. As a share of its length, and in metres. */
const FURTHEST = { share: 0.25, distance: 0.045 };

/** Across a long object, to either side of its middle. Its weight may turn it in the fingers there. */
export const along: GraspGenerator = {
  style: "along",
  lastResort: true,
  grasps(gripper, object) {
    const [x, y] = object.size, length = Math.max(x, y), width = Math.min(x, y), turn = x > y ? 0 : Math.PI / 2;
    // An oval tapers, and would be squeezed out. Pads touch a rod so narrowly that it would swing between them.
    if (object.form !== "solid" || object.round === true || !isLong(object) || mayBeRod(object)) return [];
    const steps = Math.floor(Math.min(FURTHEST.share * length, FURTHEST.distance) / STEP + 1e-9);
    return Array.from({ length: steps }, (_, index) => (index + 1) * STEP)
      .flatMap((shift) => spanning(gripper, object, { width, turns: [turn, turn + Math.PI], offset: [shift, 0] }));
  },
};
