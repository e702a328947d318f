/** A load that was partly hidden when it was measured shows its true extent in the hand. */
import { bottomOf, toBase, toLocal, topOf } from "../../../intents/geometry.ts";
import { percentile, thinned } from "../../segmentation/statistics.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { areAlike } from "../colours.ts";
import type { Expected } from "../objects.ts";

/** A part of the load begins this near to its box, and ends no further away than `FURTHEST`. In metres. */
const NEAREST = 0.04, FURTHEST = 0.12;

/** The load with a box around those of some patches that adjoin it and have its colour, and the other patches. */
export function withOverhang(
  cloud: Cloud,
  load: Expected,
  patches: readonly number[][],
): { grown?: Expected; others: number[][] } {
  const gapTo = cloud.gapTo(load), { pose, size, colour } = load;
  const parts = patches.filter((patch) => {
    const gaps = thinned(patch, 200).map(gapTo);
    return colour && areAlike(colour, cloud.colourOf(patch)) && Math.min(...gaps) < NEAREST &&
      Math.max(...gaps) < FURTHEST;
  });
  const others = patches.filter((patch) => !parts.includes(patch));
  if (parts.length === 0) return { others };
  const points = parts.flatMap((patch) => thinned(patch, 300)).map((pixel) => cloud.pointOf(pixel));
  const span = (values: number[], low: number, high: number) =>
    [Math.min(low, percentile(values, 0.01)), Math.max(high, percentile(values, 0.99))] as const;
  const [x, y] = ([0, 1] as const).map((axis) =>
    span(points.map((it) => toLocal(pose, it)[axis]), -size[axis] / 2, size[axis] / 2)
  );
  const z = span(points.map((it) => it[2]), bottomOf(load), topOf(load));
  const [a, b] = toBase(pose, [(x![0] + x![1]) / 2, (y![0] + y![1]) / 2]);
  const box = {
    pose: { position: [a, b, (z[0] + z[1]) / 2], yaw: pose.yaw },
    size: [x![1] - x![0], y![1] - y![0], z[1] - z[0]],
  } as const;
  return { grown: { ...load, ...box, round: false }, others };
}
