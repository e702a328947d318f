import { type Area, isOver, planarDistance, type Point, radiusOf, toBase } from "./geometry.ts";
import { centreOf, type Spot } from "./layout.ts";
import { between, type Rng } from "./random.ts";
import { beneath, type Id, isOverOpening, objectOf, type Scene, type SceneObject, WALL } from "./scene.ts";

/** The gap that a proposal leaves between an object and a wall or a neighbour, in metres. */
const ELBOW_ROOM = 0.006;

export function pointInArea({ min, max }: Area, inset: number, rng: Rng): Point {
  const along = (axis: 0 | 1) => {
    const room = Math.min(inset, (max[axis] - min[axis]) / 2);
    return between(rng, min[axis] + room, max[axis] - room);
  };
  return [along(0), along(1)];
}

export function pointAround([x, y]: Point, radius: number, angle: number): Point {
  return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
}

/** In a container, on a zone, or anywhere on the top of a solid. */
export function within(host: Id): Spot {
  return {
    key: `within ${host}`,
    anchors: [host],
    host,
    accepts(scene, object, margin) {
      const outer = objectOf(scene, host), centre = object.pose.position;
      if (outer.form === "zone") return isOver(outer, centre, margin);
      if (outer.form === "solid") return object.supports.includes(host) && isOver(outer, centre, margin);
      return beneath(scene, object).includes(outer) && isOverOpening(outer, centre, margin);
    },
    propose(scene, object, rng) {
      const outer = objectOf(scene, host);
      const inset = ELBOW_ROOM + (outer.form === "container" ? WALL : 0);
      const room = (axis: 0 | 1, extent: number) => Math.max(0, outer.size[axis] / 2 - extent - inset);
      // Most proposals keep to the outside, which leaves the middle for what comes later.
      const outward = (u: number) => Math.sign(u) * Math.min(1, 2 * Math.abs(u));
      if (!outer.round) {
        const along = (axis: 0 | 1) => outward(between(rng, -1, 1)) * room(axis, object.size[axis] / 2);
        return { point: toBase(outer.pose, [along(0), along(1)]), yaw: outer.pose.yaw };
      }
      const angle = between(rng, 0, 2 * Math.PI), [x, y] = pointAround([0, 0], outward(rng()), angle);
      const point = toBase(outer.pose, [x * room(0, radiusOf(object)), y * room(1, radiusOf(object))]);
      return { point, yaw: outer.pose.yaw + angle };
    },
  };
}

/** With its centre at most `range` metres from the centre of every anchor. */
export function closeTo(anchors: readonly Id[], range: number): Spot {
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

/** Anywhere on the table but where an object stands now. */
export function awayFromNow({ pose }: SceneObject): Spot {
  return {
    key: "elsewhere",
    anchors: [],
    accepts: (_, object) =>
      object.supports.length === 0 && planarDistance(object.pose.position, pose.position) > radiusOf(object),
    propose: (scene, object, rng) => ({ point: pointInArea(scene.table.area, radiusOf(object), rng) }),
  };
}
