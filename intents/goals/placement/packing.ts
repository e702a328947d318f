import {
  type Box,
  cornersOf,
  footprintsMeet,
  isCircular,
  isOver,
  mayBeBall,
  planarDistance,
  type Point,
  radiusOf,
  toBase,
  toLocal,
  topOf,
} from "../../geometry.ts";
import type { Rng } from "../../random.ts";
import { beneath, isOverOpening, mayEnter, type Scene, type SceneObject, WALL } from "../../scene.ts";
import { centreOf } from "../layout/layout.ts";

/** A place in or on a host, with what would bear an object there. */
export interface Spot {
  readonly point: Point;
  readonly yaw: number;
  readonly on: readonly SceneObject[];
}

/** What an object keeps from its neighbours, and from the host's walls or edges. In metres. */
export interface PackingClearance {
  readonly gap: number;
  readonly edge: number;
}

/** The grid of places has at most this many steps along a side, and none shorter than `LEAST_STEP` metres. */
const STEPS = 28, LEAST_STEP = 0.004;

/** Tops that differ by less than this, in metres, bear an object together. */
const LEVEL = 0.002;

/** How far a second layer may reach over the rim, in metres. */
const OVER_RIM = 0.004;

/** The points of an object's underside, in thirds of its sides. Most must have something under them. */
const UNDERSIDE = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): Point => [x / 3, y / 3]));

const contentsOf = (scene: Scene, host: SceneObject): SceneObject[] =>
  scene.objects.filter((other) => other.supports.length > 0 && beneath(scene, other).includes(host));

/** Bottom-left packing of one object into a container or onto a top, from the corner where its contents lie. */
export class Packing {
  readonly #contents: readonly SceneObject[];
  readonly #corner: Point;

  constructor(scene: Scene, readonly host: SceneObject, readonly object: SceneObject, rng: Rng) {
    this.#contents = contentsOf(scene, host).filter(({ id }) => id !== object.id);
    const offset = this.#contents.length > 0 ? toLocal(host.pose, centreOf(this.#contents)) : [0, 0] as const;
    const sideOf = (along: number) => Math.sign(Math.abs(along) > LEAST_STEP ? along : rng() - 0.5) || 1;
    this.#corner = [sideOf(offset[0]), sideOf(offset[1])];
  }

  /** The free places on the host itself, the tightest packed first. */
  *floor({ gap, edge }: PackingClearance): Generator<Spot> {
    for (const box of clearOf(this.#contents, gap, gridOf(this.host, this.object, edge, this.#corner))) {
      yield { point: box.pose.position, yaw: box.pose.yaw, on: [this.host] };
    }
  }

  /** The places within a container's rim on those of its contents that `bears` accepts, the lowest first. */
  upperLayers({ gap, edge }: PackingClearance, bears: (content: SceneObject) => boolean): Spot[] {
    const { host, object } = this, ceiling = topOf(host) + OVER_RIM - object.size[2];
    const bearers = this.#contents.filter((it) => it.form === "solid" && topOf(it) <= ceiling && bears(it))
      // Only what rolls anyway, or is dropped anyway, goes on something that it would roll off.
      .filter((it) => !mayBeBall(it) || mayBeBall(object) || host.unknownFill);
    if (bearers.length === 0) return [];
    const centred = bearers.flatMap(({ pose }) =>
      [0, Math.PI / 2].map((turn) => boxAt(object, pose.position, pose.yaw + turn))
    ).filter((box) => isWithin(host, box, 0));

    const tall = this.#contents.filter((it) => topOf(it) > ceiling);
    const boxes = [...centred, ...gridOf(host, object, edge, this.#corner)];
    const spots = [...clearOf(tall, gap, boxes)].flatMap((box) => {
      if (!bearers.some(({ pose, size }) => planarDistance(pose.position, box.pose.position) < radiusOf({ size }))) {
        return [];
      }
      const near = this.#contents.filter((other) => footprintsMeet(box, outlineOf(other), gap));
      const level = Math.max(...near.map(topOf));
      const on = near.filter((other) => topOf(other) > level - LEVEL && footprintsMeet(box, other, -WALL));
      if (on.length === 0 || !on.every((it) => bearers.includes(it)) || !isSteady(box, on)) return [];
      return { point: box.pose.position, yaw: box.pose.yaw, on, rank: Math.round(level / WALL) };
    });
    return spots.sort((a, b) => +a.on.some(mayBeBall) - +b.on.some(mayBeBall) || a.rank - b.rank);
  }
}

/** Whether an object of some size would go into a container that is empty, at any turn about the vertical. */
export const fitsInto = (container: SceneObject, object: Outline): boolean =>
  mayEnter(object, container) && !grid(container, object, 0, [1, 1]).next().done;

/** Neighbouring places are mostly taken by the same thing, so that is tried first. */
function* clearOf(contents: readonly Box[], gap: number, boxes: readonly Box[]): Generator<Box> {
  const others = contents.map(outlineOf);
  let last: Box | undefined;
  for (const box of boxes) {
    if (last && footprintsMeet(box, last, gap)) continue;
    last = others.find((other) => footprintsMeet(box, other, gap));
    if (!last) yield box;
  }
}

/** Search asks for the same grids again and again. */
const grids = new WeakMap<SceneObject, Map<string, readonly Box[]>>();

function gridOf(host: SceneObject, object: Outline, edge: number, corner: Point): readonly Box[] {
  return grids.getOrInsertComputed(host, () => new Map())
    .getOrInsertComputed([object.size, object.round, edge, corner].join(), () => [...grid(host, object, edge, corner)]);
}

type Outline = Pick<Box, "size" | "round">;

/** The arm knows circles and boxes, so an ellipse is packed as its box. */
const boxAt = (object: Outline, [x, y]: Point, yaw: number): Box => (
  { size: object.size, round: isCircular(object), pose: { position: [x, y, 0], yaw } }
);

const outlineOf = (object: Box): Box => boxAt(object, object.pose.position, object.pose.yaw);

const widthOf = ({ size }: Outline): number => Math.min(size[0], size[1]);

/** An object at every point of a grid over a host, row by row from one corner. It lies askew only after that. */
function* grid(host: SceneObject, object: Outline, edge: number, corner: Point): Generator<Box> {
  const [x, y] = object.size, inset = edge + (host.form === "container" ? WALL : 0);
  const [long, short] = host.size[0] >= host.size[1] ? [0, 1] as const : [1, 0] as const;
  const isSquare = Math.abs(x - y) < LEAST_STEP / 2, diagonal = Math.atan2(host.size[1] - y, host.size[0] - y);
  const square = isSquare ? [0] : [0, Math.PI / 2], askew = isSquare ? [] : [diagonal, -diagonal];

  for (const turns of [square, askew]) {
    const rows = turns.flatMap((turn) => {
      const cos = Math.abs(Math.cos(turn)), sin = Math.abs(Math.sin(turn));
      const extent = [(x * cos + y * sin) / 2, (x * sin + y * cos) / 2] as const;
      const offsets = (axis: 0 | 1) => stepsAcross(host.size[axis] / 2 - inset - extent[axis]);
      const across = offsets(short), lengthwise = offsets(long), isRoomy = across.length > 1 && lengthwise.length > 1;
      return lengthwise.map((along) => ({ turn, along, across, isRoomy, reach: extent[long] - along }));
    });
    for (const { turn, along, across, isRoomy } of rows.sort((a, b) => a.reach - b.reach)) {
      for (const aside of across) {
        const [u, v] = long === 0 ? [along, aside] : [aside, along];
        const box = boxAt(object, toBase(host.pose, [u * corner[0], v * corner[1]]), host.pose.yaw + turn);
        // What is too large to keep its distance, or to stand wholly on a top, may still go in the middle.
        const isMiddle = u === 0 && v === 0 && (host.form === "solid" || isWithin(host, box, 0));
        if (isMiddle || (!host.round && isRoomy) || isWithin(host, box, edge)) yield box;
      }
    }
  }
}

/** From `half` down to its negative, by way of zero. */
function stepsAcross(half: number): number[] {
  if (half <= 0) return [0];
  const steps = Math.min(STEPS / 2, Math.ceil(half / LEAST_STEP));
  return Array.from({ length: 2 * steps + 1 }, (_, i) => half * (steps - i) / steps);
}

function isWithin(host: SceneObject, box: Box, edge: number): boolean {
  const holds = host.form === "container" ? isOverOpening : isOver;
  if (box.round) return holds(host, box.pose.position, box.size[0] / 2 + edge - 1e-9);
  return cornersOf(box).every((corner) => holds(host, corner, edge - 1e-9));
}

/** Whether a box would rest with its middle, and most of its underside, on some level tops. */
function isSteady(box: Box, tops: readonly SceneObject[]): boolean {
  const { pose, size } = box, overhang = Math.max(size[0], size[1]) / 2;
  const borne = UNDERSIDE.filter(([x, y]) => tops.some((top) => isOver(top, toBase(pose, [x * size[0], y * size[1]]))));
  const isBalanced = tops.length === 1
    ? isOver(tops[0]!, pose.position, Math.min(widthOf(box), widthOf(tops[0]!)) / 3) &&
      widthOf(tops[0]!) >= 0.75 * widthOf(box)
    : tops.every((top) => isOver(top, pose.position, -overhang)) &&
      [0, 1].every((axis) => Math.abs(borne.reduce((sum, point) => sum + point[axis]!, 0)) < 0.5);
  return isBalanced && borne.length > UNDERSIDE.length / 2;
}
