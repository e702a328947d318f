import { bottomOf, type Box, isCircular, type Point, toBase, topOf, type Vec3 } from "../../intents/geometry.ts";
import { nameOf } from "../../intents/option.ts";
import { type Id, mugBodiesOf, type Scene, type SceneObject, WALL } from "../../intents/scene.ts";
import { add, apply, compose, fromPose, headingOf, invert, scale, subtract } from "../kinematics/transform.ts";
import { boundsOf, type Convex } from "./convex.ts";

/** What the arm keeps out of: an upright box or cylinder, or a convex shape that is seen from above as the box around it. */
export interface Obstacle extends Box {
  readonly rule: "collision" | "keep_out";
  /** The object that it is, or is a wall of. */
  readonly id?: Id;
  /** What to call it, if it is no object. */
  readonly name?: string;
  /** How far off the sides of a measured solid may be, in metres. */
  readonly error?: number;
  readonly convex: Convex;
  /** The cosine and the sine of its yaw. */
  readonly heading: readonly [number, number];
  readonly top: number;
  readonly bottom: number;
}

const ROUND_WALLS = 20;
/** A round floor is the boxes whose corners lie on its edge at these angles. */
const ROUND_FLOOR = [1, 2, 3, 4].map((step) => step * Math.PI / 10);

/** In metres. */
export const HANDLE_WIDTH = 0.02;

/** Search asks about the same objects again and again. */
const cache = new WeakMap<SceneObject, readonly Obstacle[]>();

/**
 * A solid's box, or a container's floor and walls. Where its fill is unknown, the floor is as high as the rim. A zone,
 * or an object in the hand, is in nothing's way.
 */
export function obstaclesOf(object: SceneObject): readonly Obstacle[] {
  if (object.form === "zone" || object.sighting === "held") return [];
  let obstacles = cache.get(object);
  if (!obstacles) {
    const { error = 0 } = object;
    // A circle is measured better than the four sides and the heading of a rectangle.
    const thickened = (wall: Box): Box => ({
      ...wall,
      size: add(wall.size, [0, (object.round === true ? 1 : 2) * error, error]),
    });
    const boxes = object.form === "solid"
      ? [object]
      : [...floorOf(object), ...wallsOf(object).map(thickened), ...mugWallsOf(object)];
    obstacles = boxes.map((box) =>
      obstacleOf(box, { rule: "collision", id: object.id, ...object.form === "solid" && error > 0 && { error } })
    );
    cache.set(object, obstacles);
  }
  return obstacles;
}

export const nameOfObstacle = (scene: Scene, { id, name }: Obstacle): string => name ?? nameOf(scene, id!);

/** From a point to the nearest point of an obstacle's box. */
export function distanceTo({ pose: { position }, heading, size }: Obstacle, point: Vec3): number {
  const dx = point[0] - position[0], dy = point[1] - position[1], cos = heading[0], sin = heading[1];
  const x = Math.max(Math.abs(dx * cos + dy * sin) - size[0] / 2, 0);
  const y = Math.max(Math.abs(dy * cos - dx * sin) - size[1] / 2, 0);
  const z = Math.max(Math.abs(point[2] - position[2]) - size[2] / 2, 0);
  return Math.sqrt(x * x + y * y + z * z);
}

export function obstacleOf(box: Box, source: Pick<Obstacle, "rule" | "id" | "name" | "error">): Obstacle {
  const { pose, size } = box, convex: Convex = { shape: shapeWithin(box), pose: fromPose(pose) };
  const heading = [Math.cos(pose.yaw), Math.sin(pose.yaw)] as const;
  return { pose, size, round: isCircular(box), convex, heading, top: topOf(box), bottom: bottomOf(box), ...source };
}

/** The box itself, or the cylinder within it. */
export function shapeWithin(box: Pick<Box, "size" | "round">): Convex["shape"] {
  const { size } = box;
  if (!isCircular(box)) return { kind: "box", size };
  return { kind: "cylinder", radius: Math.max(size[0], size[1]) / 2, length: size[2] };
}

/** A box's sides, with some play at both ends of the longer one. */
export function withPlay([x, y, z]: Vec3, play = 0): Vec3 {
  return x > y ? [x + 2 * play, y, z] : [x, y + 2 * play, z];
}

export const obstacleAround = (convex: Convex, name: string): Obstacle => ({
  ...obstacleOf(boxAround(convex), { rule: "collision", name }),
  convex,
});

/** The upright box around a shape, turned as that is. */
export function boxAround({ shape, pose }: Convex): Box {
  const yaw = headingOf(pose), frame = fromPose({ position: pose.position, yaw });
  const { min, max } = boundsOf({ shape, pose: compose(invert(frame), pose) });
  return { pose: { position: apply(frame, scale(add(min, max), 0.5)), yaw }, size: subtract(max, min) };
}

function floorOf(container: SceneObject): Box[] {
  const { pose: { position: [x, y], yaw }, size, round } = container;
  const height = container.unknownFill ? size[2] : WALL;
  const pose = { position: [x, y, bottomOf(container) + height / 2], yaw } as const;
  if (round !== true) return [{ pose, size: [size[0], size[1], height] }];
  return ROUND_FLOOR.map((angle) => ({ pose, size: [size[0] * Math.cos(angle), size[1] * Math.sin(angle), height] }));
}

/** The walls and the handle of a mug, either way round. */
function mugWallsOf(container: Box): Box[] {
  const [x, y, height] = container.size, width = Math.min(x, y), handle = Math.abs(x - y);
  return mugBodiesOf(container).flatMap((body): Box[] => {
    const [a, b] = toBase(body.pose, [(width + handle) / 2, 0]);
    const pose = { position: [a, b, body.pose.position[2]], yaw: body.pose.yaw } as const;
    return [...wallsOf(body), { pose, size: [handle, HANDLE_WIDTH, height] }];
  });
}

/** Boxes that stand outside the edges of a polygon around the opening. */
function wallsOf({ pose, size, round }: Box): Box[] {
  if (round === "unknown") return [true, false].flatMap((round) => wallsOf({ pose, size, round }));
  const a = size[0] / 2 - WALL, b = size[1] / 2 - WALL, step = 2 * Math.PI / ROUND_WALLS;
  const corners: Point[] = round
    ? Array.from({ length: ROUND_WALLS }, (_, index) => [a * Math.cos(index * step), b * Math.sin(index * step)])
    : [[a, b], [-a, b], [-a, -b], [a, -b]];
  // A chord cuts inside its arc, so its wall is thicker by as much.
  const thickness = WALL + (round ? Math.max(a, b) * (1 - Math.cos(step / 2)) : 0);
  return corners.map(([x0, y0], index) => {
    const [x1, y1] = corners[(index + 1) % corners.length]!, heading = Math.atan2(y1 - y0, x1 - x0);
    const [x, y] = toBase(pose, [
      (x0 + x1 + thickness * Math.sin(heading)) / 2,
      (y0 + y1 - thickness * Math.cos(heading)) / 2,
    ]);
    return {
      pose: { position: [x, y, pose.position[2]], yaw: pose.yaw + heading },
      size: [Math.hypot(x1 - x0, y1 - y0) + (round ? 1 : 2) * WALL, thickness, size[2]],
    };
  });
}
