import type { GraspGenerator } from "./generator.ts";
import { spanning } from "./span.ts";

/** An object is long from this many times its width. */
const LONG = 2;
/** Between one grasp and the next, in metres. */
const STEP = 0.015;
/** Further from the middle, an object's weight turns it in the fingers. As a share of its length, and in metres. */
const FURTHEST = { share: 0.25, distance: 0.045 };

/** Across a long object, to either side of its middle. */
export const along: GraspGenerator = {
  style: "along",
  grasps(gripper, object) {
    const [x, y] = object.size, length = Math.max(x, y), width = Math.min(x, y), turn = x > y ? 0 : Math.PI / 2;
    // An oval tapers, and would be squeezed out.
    if (object.form !== "solid" || object.round === true || length < LONG * width) return [];
    const steps = Math.floor(Math.min(FURTHEST.share * length, FURTHEST.distance) / STEP + 1e-9);
    return Array.from({ length: steps }, (_, index) => (index + 1) * STEP)
      .flatMap((shift) => spanning(gripper, object, { width, turns: [turn, turn + Math.PI], offset: [shift, 0] }));
  },
};
