import { planarDistance, type Point, toBase, toLocal } from "../../geometry.ts";
import { between } from "../../random.ts";
import { type Id, objectOf, type Scene } from "../../scene.ts";
import { centreOf, type PlacementRegion } from "../layout/layout.ts";

/** How far from a point an object may be and still be at it, in metres. */
export const AT_POINT = 0.008;

/** How far from a yaw an object may be turned and still have it, in radians. */
const AT_YAW = 0.05;

/** The middle of the line between two objects: its share of the length, and half its width in metres. */
const MIDDLE = { share: 0.6, halfWidth: 0.02 };

/** At a point. With `yaw`, also turned so, up to quarter turns; `likelyYaw` is only tried first. */
export function atPoint(point: Point, { yaw, likelyYaw }: { yaw?: number; likelyYaw?: number } = {}): PlacementRegion {
  return {
    key: `at ${point.join()}`,
    anchors: [],
    bounds: () => ({
      min: [point[0] - AT_POINT, point[1] - AT_POINT],
      max: [point[0] + AT_POINT, point[1] + AT_POINT],
    }),
    accepts: (_, { pose }, margin) =>
      planarDistance(pose.position, point) <= AT_POINT - margin &&
      Math.abs(Math.sin(2 * (pose.yaw - (yaw ?? pose.yaw)))) < 2 * AT_YAW,
    propose: (_, _object, _rng, attempt) => ({ point, yaw: yaw ?? (attempt === 0 ? likelyYaw : undefined) }),
  };
}

export function offsetFrom(anchor: Id, [dx, dy]: Point): PlacementRegion {
  const regionIn = (scene: Scene) => {
    const [x, y] = objectOf(scene, anchor).pose.position;
    return atPoint([x + dx, y + dy]);
  };
  return {
    key: `at ${dx},${dy} from ${anchor}`,
    anchors: [anchor],
    accepts: (scene, object, margin) => regionIn(scene).accepts(scene, object, margin),
    propose: (scene, object, rng, attempt) => regionIn(scene).propose(scene, object, rng, attempt),
  };
}

/** On the line between two objects, and in its middle if that is free. */
export function midway(anchors: readonly Id[]): PlacementRegion {
  const lineOf = (scene: Scene) => {
    const ends = anchors.map((id) => objectOf(scene, id));
    const [x, y] = centreOf(ends), [farX, farY] = ends[1]!.pose.position;
    const frame = { position: [x, y, 0], yaw: Math.atan2(farY - y, farX - x) } as const;
    return { frame, half: planarDistance([x, y], [farX, farY]) };
  };
  return {
    key: `between ${anchors.join()}`,
    anchors,
    accepts(scene, object, margin) {
      const { frame, half } = lineOf(scene), [along, across] = toLocal(frame, object.pose.position);
      return Math.abs(along) <= MIDDLE.share * half - margin && Math.abs(across) <= MIDDLE.halfWidth - margin;
    },
    propose(scene, _, rng, attempt) {
      const { frame, half } = lineOf(scene), stray = Math.min(1, attempt / 20);
      return { point: toBase(frame, [stray * between(rng, -MIDDLE.share, MIDDLE.share) * half, 0]), yaw: frame.yaw };
    },
  };
}
