/** What a straight push moves and may touch, from footprints alone. The guard, the arm and the skill share it. */
import {
  type Box,
  footprintGap,
  isCircular,
  planarDistance,
  type Point,
  pointAround,
  polygonOf,
  radiusOf,
  toBase,
  toLocal,
} from "./geometry.ts";
import { nameAll, nameOf, type Option } from "./option.ts";
import type { Refusal } from "./ports.ts";
import { beneath, type Id, objectOf, type Scene, type SceneObject } from "./scene.ts";

/** The longest push between two looks, in metres. */
export const LONGEST_PUSH = 0.2;

/** How far what is pushed may turn or drift off its line: in metres, and for each metre that it goes. */
const DRIFT = { least: 0.01, direct: 0.12, indirect: 0.4 };

/** Footprints that share less than this across a push, in metres, slide past each other. */
const GRAZING = 0.004;

/** The corners of the polygon that stands for a round outline. */
const ROUND_CORNERS = 16;

/** One object that a push moves or may touch. */
export interface Swept {
  readonly object: SceneObject;
  /** How far it is meant to go along the push, in metres. Zero for one that is only brushed. */
  readonly shift: number;
  /** How far from there it may end, in metres. */
  readonly drift: number;
  /** All the space that it may take up on its way. */
  readonly corridor: Box;
}

/** A straight push, with all that it sweeps. */
export interface Push {
  /** In radians. */
  readonly heading: number;
  /** In metres. */
  readonly length: number;
  /** The option's object first. */
  readonly swept: readonly Swept[];
}

export const isPush = ({ stages }: Pick<Option, "stages">): boolean =>
  stages?.some(({ type }) => type === "push") ?? false;

/** The objects that an option is planned to move or touch by pushing. None, unless it is a push. */
export const pushedBy = (option: Option): Id[] => isPush(option) ? [option.object, ...option.disturbs ?? []] : [];

/** From the centre of a footprint to its furthest point in a direction. */
export function extentOf({ pose, size, round }: Box, heading: number): number {
  const x = size[0] / 2 * Math.cos(heading - pose.yaw), y = size[1] / 2 * Math.sin(heading - pose.yaw);
  return round === true ? Math.hypot(x, y) : Math.abs(x) + Math.abs(y);
}

export function shifted<T extends Box>(box: T, heading: number, length: number): T {
  const { position, yaw } = box.pose, [x, y] = pointAround(position, length, heading);
  return { ...box, pose: { position: [x, y, position[2]], yaw } };
}

/** The push toward an option's pose. A box would turn unless it is pushed square to a side, so that is how it goes. */
export function pushOf(scene: Scene, option: Pick<Option, "object" | "pose">, margin = 0): Push {
  const object = objectOf(scene, option.object), [x, y] = toLocal(object.pose, option.pose.position);
  const bearing = Math.atan2(y, x), quarter = Math.PI / 2;
  const turn = isCircular(object) ? bearing : Math.round(bearing / quarter) * quarter;
  const heading = object.pose.yaw + turn, length = Math.hypot(x, y) * Math.cos(bearing - turn);
  const standing = scene.objects.filter(({ form, sighting }) => form !== "zone" && sighting !== "held");

  const swept = new Map<Id, Swept>();
  const sweep = (it: SceneObject, shift: number, drift: number) =>
    swept.set(it.id, { object: it, shift, drift, corridor: corridorOf(it, heading, shift, drift) });
  for (const [it, shift] of shiftsOf(standing.filter((it) => it.supports.length === 0), object, heading, length)) {
    sweep(it, shift, margin + DRIFT.least + shift * (it === object ? DRIFT.direct : DRIFT.indirect));
  }
  // What is brushed gives way, and brushes its own neighbours by as much less as the gap to them.
  const queue = [...swept.values()];
  for (const { object: source, shift, drift } of queue) {
    const path = corridorOf(source, heading, shift, 0);
    for (const other of standing) {
      const apart = planarDistance(path.pose.position, other.pose.position) - radiusOf(path) - radiusOf(other);
      if (apart >= drift || other.supports.length > 0 || other === source) continue;
      const known = swept.get(other.id), left = drift - footprintGap(shift > 0 ? path : source, other);
      if (known ? known.shift > 0 || other === object || known.drift >= left : left <= 0) continue;
      queue.push(sweep(other, 0, left).get(other.id)!);
    }
  }
  for (const load of standing.filter(({ id, supports }) => supports.length > 0 && !swept.has(id))) {
    const bearer = beneath(scene, load).map(({ id }) => swept.get(id)).find((it) => it !== undefined);
    if (bearer) sweep(load, bearer.shift, bearer.drift);
    else if (queue.some(({ corridor }) => footprintGap(corridor, load) === 0)) sweep(load, 0, DRIFT.least);
  }
  return { heading, length, swept: [...swept.values()] };
}

/** All that pushes square to an object's sides may sweep on its way to a point, by either corner. */
export function wayBetween({ pose, size }: Box, to: Point): Box {
  const [x, y] = toLocal(pose, to), [a, b] = toBase(pose, [x / 2, y / 2]);
  return {
    pose: { position: [a, b, pose.position[2]], yaw: pose.yaw },
    size: [size[0] + Math.abs(x), size[1] + Math.abs(y), size[2]],
  };
}

/** The scene once the fingers have taken the object `travelled` metres of a push's way. */
export function pushedScene(scene: Scene, push: Push, travelled = push.length): Scene {
  const after = (object: SceneObject) => {
    const shift = (push.swept.find((it) => it.object.id === object.id)?.shift ?? 0) - (push.length - travelled);
    return shift > 0 ? shifted(object, push.heading, shift) : object;
  };
  return { ...scene, objects: scene.objects.map(after) };
}

/** Refuses a push that may touch anything which its option does not name. */
export function unnamedIn(scene: Scene, { swept }: Push, option: Option): Refusal | undefined {
  const blockers = swept.slice(1).map(({ object }) => object.id).filter((id) => !option.disturbs?.includes(id));
  if (blockers.length === 0) return undefined;
  const reason = `a push of ${nameOf(scene, option.object)} may touch ${nameAll(scene, blockers)}`;
  return { rule: "collision", reason, blockers };
}

/** Whether each thing that a push moves by way of another is met near its middle. Otherwise it would glance off. */
export function isHeadOn({ heading, swept }: Push): boolean {
  const { position } = swept[0]!.object.pose, across = heading + Math.PI / 2;
  return swept.every(({ object, shift }) =>
    shift === 0 || object.supports.length > 0 ||
    Math.abs(toLocal({ position, yaw: heading }, object.pose.position)[1]) <=
      Math.min(extentOf(object, across), extentOf(swept[0]!.object, across)) / 2
  );
}

function corridorOf(box: Box, heading: number, shift: number, margin: number): Box {
  if (shift === 0) {
    const size = [box.size[0] + 2 * margin, box.size[1] + 2 * margin, box.size[2]] as const;
    return { pose: box.pose, size, round: box.round === true };
  }
  const side = (direction: number) => 2 * (extentOf(box, direction) + margin);
  return {
    pose: { position: shifted(box, heading, shift / 2).pose.position, yaw: heading },
    size: [side(heading) + shift, side(heading + Math.PI / 2), box.size[2]],
  };
}

/** How far each object goes, when one is pushed and takes along those that it runs into. */
function shiftsOf(objects: readonly SceneObject[], first: SceneObject, heading: number, length: number) {
  const frame = { position: first.pose.position, yaw: heading }, shifts = new Map([[first, length]]);
  const along = (box: Box) => toLocal(frame, box.pose.position)[0];
  const outline = (box: Box) => polygonOf(box, ROUND_CORNERS).map((point) => toLocal(frame, point));
  for (const next of objects.filter((it) => along(it) > 0).sort((a, b) => along(a) - along(b))) {
    const near = [...shifts].filter(([it, shift]) =>
      planarDistance(it.pose.position, next.pose.position) < shift + radiusOf(it) + radiusOf(next)
    );
    const shift = Math.max(...near.map(([it, shift]) => shift - Math.max(0, freeTravel(outline(it), outline(next)))));
    if (shift > 0) shifts.set(next, shift);
  }
  return shifts;
}

/** How far one convex polygon can go along x before it runs into another. */
function freeTravel(moving: readonly Point[], standing: readonly Point[]): number {
  const [a, b] = [moving.map(([, y]) => y), standing.map(([, y]) => y)];
  const low = Math.max(Math.min(...a), Math.min(...b)) + GRAZING / 2;
  const high = Math.min(Math.max(...a), Math.max(...b)) - GRAZING / 2;
  if (low >= high) return Infinity;
  const lines = [low, high, ...[...a, ...b].filter((y) => y > low && y < high)];
  return Math.min(...lines.map((y) => Math.min(...crossings(standing, y)) - Math.max(...crossings(moving, y))));
}

/** The x of each point at which a polygon's edges cross a line along x. */
function crossings(polygon: readonly Point[], y: number): number[] {
  return polygon.flatMap(([x0, y0], corner) => {
    const [x1, y1] = polygon[(corner + 1) % polygon.length]!;
    return y0 !== y1 && (y0 - y) * (y1 - y) <= 0 ? [x0 + (x1 - x0) * (y - y0) / (y1 - y0)] : [];
  });
}
