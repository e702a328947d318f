/** Completes shapes to boxes, by what each stands on and what stands on it. */
import {
  bottomOf,
  type Box,
  footprintsMeet,
  isOver,
  planarDistance,
  toBase,
  toLocal,
  topOf,
  type Vec3,
} from "../../../intents/geometry.ts";
import { WALL } from "../../../intents/scene.ts";
import { holdsCentreOf } from "../../boxes.ts";
import { percentile, shareOf } from "../../segmentation/statistics.ts";
import { boxOf, type Footprint } from "./outline.ts";
import { seenPartOf, type Shape } from "./shape.ts";

/** Two faces that touch are measured at most this far apart, in metres. */
const CONTACT = 0.008;

/** Under a cover only the near sides are seen. Such a shape is taken to be flat, and like its cover in all that is not seen. */
export function withCoveredParts<S extends Shape>(shapes: readonly S[], camera: Vec3): S[] {
  const done: S[] = [];
  for (const shape of shapes.toSorted((a, b) => b.top - a.top)) {
    const seen = seenPartOf(shape);
    // A block that is turned against its cover shows the corners of its top.
    const isUnder = (other: Shape) =>
      footprintsMeet(seenPartOf(other), seen, 2 * CONTACT) &&
      shareOf(shape.points, (point) => isOver(seenPartOf(other), point, -1.5 * CONTACT)) > 0.85;
    const adjoins = (other: Shape) =>
      shape.crown === "hidden" && Math.abs(other.lowest - shape.top - 2 * CONTACT) < 4 * CONTACT &&
      footprintsMeet(seenPartOf(other), seen, CONTACT);
    const cover = !shape.isHollow &&
      done.findLast((other) =>
        !other.isHollow && other.top > shape.top + 2 * CONTACT && (isUnder(other) || adjoins(other))
      );
    if (cover) {
      const footprint = reachingUnder(shape, cover, camera);
      done.push({ ...shape, top: topUnderCover(shape), footprint, crown: "flat", isCovered: true });
    } else done.push(shape);
  }
  // Each side of a covered block may be a segment of its own.
  const isDouble = (shape: Shape, other: Shape) =>
    shape.isCovered && other.isCovered && other.pixels.length > 2 * shape.pixels.length &&
    holdsCentreOf(seenPartOf(other), seenPartOf(shape));
  return done.filter((shape) => !done.some((other) => isDouble(shape, other)));
}

/** Its highest points may have their depth from the cover. Those of a side are evenly spread, so its middle half tells more. */
function topUnderCover({ points, top }: Shape): number {
  const heights = points.map(([, , z]) => z), low = percentile(heights, 0.25), high = percentile(heights, 0.75);
  return Math.min(top, high + (high - low) / 2 + CONTACT / 4);
}

function reachingUnder(shape: Shape, cover: Shape, camera: Vec3): Footprint {
  const { footprint } = shape, { pose } = seenPartOf(shape), [length, width] = cover.footprint.size;
  const above = seenPartOf(cover);
  const isFlush = (point: Vec3) => isOver(above, point, -CONTACT) && !isOver(above, point, WALL);
  if (shareOf(shape.points, isFlush) > 0.8) return cover.footprint;
  const turn = cover.footprint.yaw - footprint.yaw, isAlong = Math.abs(Math.cos(turn)) > Math.abs(Math.sin(turn));
  const covering = isAlong ? [length, width] : [width, length], toCamera = toLocal(pose, camera);
  const side = (axis: 0 | 1) => footprint.size[axis] < 0.8 * covering[axis]! ? covering[axis]! : footprint.size[axis];
  const shift = (axis: 0 | 1) => -Math.sign(toCamera[axis]) * (side(axis) - footprint.size[axis]) / 2;
  const round = footprint.round && cover.footprint.round;
  return { ...footprint, centre: toBase(pose, [shift(0), shift(1)]), size: [side(0), side(1)], round };
}

/** No underside is seen, so a shape reaches down to whatever is under it: a solid, a container's floor, or the table. */
export function standing(
  { footprint, lowest, top, isHollow }: Shape,
  others: readonly (Box & { form: string })[],
  table: number,
): Box {
  const seen = boxOf(footprint, lowest, top), centre = footprint.centre;
  const solids = others.filter((it) =>
    it.form === "solid" && topOf(it) < top - CONTACT / 2 &&
    (topOf(it) < lowest + CONTACT || !isHollow && planarDistance(it.pose.position, centre) < CONTACT) &&
    footprintsMeet(it, seen, -WALL)
  );
  const bearing = solids.filter((it) =>
    isOver(it, centre) ||
    solids.some((other) => other !== it && Math.abs(topOf(it) - topOf(other)) < CONTACT && topOf(it) > lowest - CONTACT)
  );
  const around = others.filter((it) =>
    it.form === "container" && it.size[1] > footprint.size[1] && isOver(it, centre, WALL) && bottomOf(it) < lowest
  );
  const bottom = Math.max(table, ...bearing.map(topOf), ...around.map((it) => bottomOf(it) + WALL));
  return boxOf(footprint, Math.min(bottom, top - 0.002), top);
}
