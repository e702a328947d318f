import { footprintGap, isOver, planarDistance, type Point, pointAround, radiusOf, toLocal } from "../../geometry.ts";
import { between } from "../../random.ts";
import { type Id, objectOf, type Scene, type SceneObject } from "../../scene.ts";
import { centreOf, type PlacementRegion } from "../layout/layout.ts";
import { ELBOW_ROOM } from "./hosts.ts";
import { AT_POINT } from "./points.ts";
import { anywhereThat } from "./table.ts";

/** The gap between neighbours that are next to each other: at best, and at most. In metres. */
const NEXT_TO = { best: 0.015, most: 0.06 };

/** The least gap between objects that are away from each other, in metres. */
const APART = 0.15;

/** From an object's centre to its edge, in the direction of an angle from the x axis. */
function extentOf({ round, size, pose }: SceneObject, angle: number): number {
  const x = Math.abs(Math.cos(angle - pose.yaw)) / size[0], y = Math.abs(Math.sin(angle - pose.yaw)) / size[1];
  return 0.5 / (round === true ? Math.hypot(x, y) : Math.max(x, y));
}

/** With its centre at most `range` metres from the centre of every anchor. */
export function closeTo(anchors: readonly Id[], range: number): PlacementRegion {
  const of = (scene: Scene) => anchors.map((id) => objectOf(scene, id));
  return {
    key: `within ${range} of ${anchors.join()}`,
    anchors,
    accepts: (scene, object, margin) =>
      of(scene).every(({ pose }) => planarDistance(pose.position, object.pose.position) <= range - margin),
    propose(scene, object, rng) {
      const others = of(scene), centre = centreOf(others), [first] = others;
      const radius = others.length === 1
        ? between(rng, Math.min(range, radiusOf(first!) + radiusOf(object) + ELBOW_ROOM), range)
        : rng() ** 2 * (range - planarDistance(centre, first!.pose.position));
      return { point: pointAround(centre, radius, between(rng, 0, 2 * Math.PI)) };
    },
  };
}

export function apartFrom(anchors: readonly Id[], gap: number = APART): PlacementRegion {
  return anywhereThat(
    `${gap} from ${anchors.join()}`,
    anchors,
    (scene, object, margin) => anchors.every((id) => footprintGap(object, objectOf(scene, id)) >= gap + margin),
  );
}

/** Beside an object: close, and neither in it, on it nor under it. */
export function nextTo(anchor: Id): PlacementRegion {
  return {
    key: `next to ${anchor}`,
    anchors: [anchor],
    accepts(scene, object, margin) {
      const other = objectOf(scene, anchor);
      return footprintGap(object, other) <= NEXT_TO.most - margin && !isOver(other, object.pose.position);
    },
    propose(scene, object, rng, attempt) {
      const other = objectOf(scene, anchor);
      const gap = between(rng, NEXT_TO.best, attempt < 8 ? 2 * NEXT_TO.best : NEXT_TO.most);
      const angle = between(rng, 0, 2 * Math.PI);
      return { point: pointAround(other.pose.position, extentOf(other, angle) + radiusOf(object) + gap, angle) };
    },
  };
}

export const SIDE_NAMES = ["left_of", "right_of", "behind", "in_front_of"] as const;
export type Side = typeof SIDE_NAMES[number];

/** Directions as seen from the robot, as angles from the x axis. */
const SIDES: Record<Side, number> = { behind: 0, left_of: Math.PI / 2, in_front_of: Math.PI, right_of: -Math.PI / 2 };

/** To one side of all the anchors: `anywhere` on that side, or `squarely`, within 45° of it from one of them. */
export function toSideOf(anchors: readonly Id[], side: Side, how: "anywhere" | "squarely"): PlacementRegion {
  const relativeTo = (other: SceneObject, point: Point) =>
    toLocal({ position: other.pose.position, yaw: SIDES[side] }, point);
  const of = (scene: Scene) => anchors.map((id) => objectOf(scene, id));
  const depthOf = (other: SceneObject) => extentOf(other, SIDES[side]);
  return {
    key: `${side} ${anchors.join()}`,
    order: side,
    anchors,
    accepts(scene, { pose: { position } }, margin) {
      const offsets = of(scene).map((other) => ({ other, offset: relativeTo(other, position) }));
      if (how === "anywhere") return offsets.every(({ offset: [along] }) => along > AT_POINT);
      return offsets.every(({ other, offset: [along] }) => along >= depthOf(other) + margin) &&
        offsets.some(({ offset: [along, across] }) => Math.abs(across) <= along - margin);
    },
    propose(scene, object, rng, attempt) {
      const outermost = of(scene).reduce((a, b) => relativeTo(a, b.pose.position)[0] + depthOf(b) > depthOf(a) ? b : a);
      const stray = Math.min(1, attempt / 30), nearest = depthOf(outermost) + radiusOf(object);
      const length = nearest + NEXT_TO.best + stray * between(rng, -NEXT_TO.best, 0.2);
      return { point: pointAround(outermost.pose.position, length, SIDES[side] + stray * between(rng, -0.7, 0.7)) };
    },
  };
}
