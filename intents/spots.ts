import {
  type Area,
  footprintGap,
  footprintsMeet,
  gapToPoint,
  isOver,
  planarDistance,
  type Point,
  radiusOf,
  toBase,
  toLocal,
} from "./geometry.ts";
import { ABOVE, centreOf, type Spot } from "./layout.ts";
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
    order: ABOVE,
    accepts(scene, object, margin) {
      const outer = objectOf(scene, host), centre = object.pose.position;
      if (outer.form === "zone") return isOver(outer, centre, margin);
      if (outer.form === "solid") return object.supports.includes(host) && isOver(outer, centre, margin);
      return beneath(scene, object).includes(outer) && isOverOpening(outer, centre, margin);
    },
    propose(scene, object, rng, attempt) {
      const outer = objectOf(scene, host);
      if (outer.form === "solid" && attempt === 0) return { point: outer.pose.position, yaw: outer.pose.yaw };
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

/** The gap between neighbours that are next to each other: at best, and at most. In metres. */
const NEXT_TO = { best: 0.015, most: 0.06 };

/** The least gap between objects that are away from each other, in metres. */
const APART = 0.15;

/** How far from a point an object may be and still be at it, in metres. */
const AT_POINT = 0.008;

/** From an object's centre to its edge, in the direction of an angle from the x axis. */
function extentOf({ round, size, pose }: SceneObject, angle: number): number {
  const x = Math.abs(Math.cos(angle - pose.yaw)) / size[0], y = Math.abs(Math.sin(angle - pose.yaw)) / size[1];
  return 0.5 / (round ? Math.hypot(x, y) : Math.max(x, y));
}

function gapBetween(object: SceneObject, other: SceneObject): number {
  return other.round ? gapToPoint(object, other.pose.position) - other.size[0] / 2 : footprintGap(object, other);
}

/** A spot whose places are best found by trying the whole table. */
function anywhereThat(key: string, anchors: readonly Id[], accepts: Spot["accepts"]): Spot {
  return {
    key,
    anchors,
    accepts,
    propose: (scene, object, rng) => ({ point: pointInArea(scene.table.area, radiusOf(object), rng) }),
  };
}

export const ON_TABLE: Spot = {
  ...anywhereThat("table", [], (_, { supports }) => supports.length === 0),
  grounded: true,
};

/** Anywhere on the table but where an object stands now. */
export function awayFromNow({ pose }: SceneObject): Spot {
  return anywhereThat(
    "elsewhere",
    [],
    (_, object) =>
      object.supports.length === 0 && planarDistance(object.pose.position, pose.position) > radiusOf(object),
  );
}

export function apartFrom(anchors: readonly Id[], gap: number = APART): Spot {
  return anywhereThat(
    `${gap} from ${anchors.join()}`,
    anchors,
    (scene, object, margin) => anchors.every((id) => gapBetween(object, objectOf(scene, id)) >= gap + margin),
  );
}

/** Neither in, on nor above any of some objects. */
export function outside(hosts: readonly Id[]): Spot {
  const isOn = (scene: Scene, object: SceneObject, host: SceneObject, margin: number) =>
    host.form === "zone" ? footprintsMeet(host, object, margin) : beneath(scene, object).includes(host);
  return anywhereThat(
    `outside ${hosts.join()}`,
    hosts,
    (scene, object, margin) => hosts.every((id) => !isOn(scene, object, objectOf(scene, id), margin)),
  );
}

/** Beside an object: close, and neither in it, on it nor under it. */
export function nextTo(anchor: Id): Spot {
  return {
    key: `next to ${anchor}`,
    anchors: [anchor],
    accepts(scene, object, margin) {
      const other = objectOf(scene, anchor);
      return gapBetween(object, other) <= NEXT_TO.most - margin && !isOver(other, object.pose.position);
    },
    propose(scene, object, rng, attempt) {
      const other = objectOf(scene, anchor),
        gap = between(rng, NEXT_TO.best, attempt < 8 ? 2 * NEXT_TO.best : NEXT_TO.most);
      const angle = between(rng, 0, 2 * Math.PI);
      return { point: pointAround(other.pose.position, extentOf(other, angle) + radiusOf(object) + gap, angle) };
    },
  };
}

/** Directions as seen from the robot, as angles from the x axis. */
export const SIDES = { behind: 0, left_of: Math.PI / 2, in_front_of: Math.PI, right_of: -Math.PI / 2 } as const;

/** To one side of all the anchors: `anywhere` on that side, or `squarely`, within 45° of it from one of them. */
export function toSideOf(anchors: readonly Id[], side: keyof typeof SIDES, how: "anywhere" | "squarely"): Spot {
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

/** On the line between two objects, and in its middle if that is free. */
export function midway(anchors: readonly Id[]): Spot {
  const lineOf = (scene: Scene) => {
    const ends = anchors.map((id) => objectOf(scene, id)),
      [x, y] = centreOf(ends),
      [farX, farY] = ends[1]!.pose.position;
    const frame = { position: [x, y, 0], yaw: Math.atan2(farY - y, farX - x) } as const;
    return { frame, half: planarDistance([x, y], [farX, farY]) };
  };
  return {
    key: `between ${anchors.join()}`,
    anchors,
    accepts(scene, object, margin) {
      const { frame, half } = lineOf(scene), [along, across] = toLocal(frame, object.pose.position);
      return Math.abs(along) <= 0.6 * half - margin && Math.abs(across) <= 0.02 - margin;
    },
    propose(scene, _, rng, attempt) {
      const { frame, half } = lineOf(scene);
      return { point: toBase(frame, [Math.min(1, attempt / 20) * between(rng, -0.6, 0.6) * half, 0]), yaw: frame.yaw };
    },
  };
}

/** At a point. With `yaw`, also turned so, up to quarter turns; `likelyYaw` is only tried first. */
export function atPoint(point: Point, { yaw, likelyYaw }: { yaw?: number; likelyYaw?: number } = {}): Spot {
  return {
    key: `at ${point.join()}`,
    anchors: [],
    accepts: (_, { pose }, margin) =>
      planarDistance(pose.position, point) <= AT_POINT - margin &&
      Math.abs(Math.sin(2 * (pose.yaw - (yaw ?? pose.yaw)))) < 0.1,
    propose(_, _object, _rng, attempt) {
      const turn = yaw ?? (attempt === 0 ? likelyYaw : undefined);
      return turn === undefined ? { point } : { point, yaw: turn };
    },
  };
}

export function offsetFrom(anchor: Id, [dx, dy]: Point): Spot {
  const spotIn = (scene: Scene) => {
    const [x, y] = objectOf(scene, anchor).pose.position;
    return atPoint([x + dx, y + dy]);
  };
  return {
    key: `at ${dx},${dy} from ${anchor}`,
    anchors: [anchor],
    accepts: (scene, object, margin) => spotIn(scene).accepts(scene, object, margin),
    propose: (scene, object, rng, attempt) => spotIn(scene).propose(scene, object, rng, attempt),
  };
}
