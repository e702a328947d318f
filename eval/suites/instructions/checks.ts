import { type Area, bottomOf, type Box, isOver, planarDistance, type Point, topOf } from "../../../intents/geometry.ts";
import { type Id, objectOf, type Scene } from "../../../intents/scene.ts";

/** How far a measured length may be off, in metres. */
const SLACK = 0.02;

/** How far in from its edges a table's corners and sides reach, in metres. */
const MARGIN = 0.11;

const centre = ({ pose }: Box): Point => pose.position;
const apart = (a: Box, b: Box): number => planarDistance(centre(a), centre(b));
const width = ({ size }: Box): number => Math.max(size[0], size[1]);
const gap = (a: Box, b: Box): number => apart(a, b) - (width(a) + width(b)) / 2;

const isWithin = (object: Box, host: Box): boolean => isOver(host, centre(object));
const isLevelWith = (object: Box, below: Box): boolean => Math.abs(bottomOf(object) - topOf(below)) < 0.006;
const isOn = (object: Box, below: Box): boolean => isWithin(object, below) && isLevelWith(object, below);
const upwards = (objects: readonly Box[]): Box[] => objects.toSorted((a, b) => bottomOf(a) - bottomOf(b));

const pairsOf = <T>(items: readonly T[]): [T, T][] =>
  items.flatMap((a, i) => items.slice(i + 1).map((b): [T, T] => [a, b]));

const neighbours = <T>(items: readonly T[]): [T, T][] => items.slice(1).map((b, i) => [items[i]!, b]);

const spread = (values: readonly number[]): number => Math.max(...values) - Math.min(...values);

function meanOf(objects: readonly Box[]): Point {
  const mean = (axis: 0 | 1) => objects.reduce((sum, object) => sum + centre(object)[axis], 0) / objects.length;
  return [mean(0), mean(1)];
}

const HEADINGS: Readonly<Record<string, Point>> = { top: [1, 0], bottom: [-1, 0], left: [0, 1], right: [0, -1] };

/** How far a point is from another in a direction, and how far to the side of that. */
function offset(point: Point, from: Point, direction: string): { ahead: number; aside: number } {
  const heading = HEADINGS[direction];
  if (!heading) throw new Error(`No direction is called ${JSON.stringify(direction)}`);
  const dx = point[0] - from[0], dy = point[1] - from[1];
  return { ahead: dx * heading[0] + dy * heading[1], aside: Math.abs(dx * heading[1] - dy * heading[0]) };
}

/** A region is `centre`, or directions joined by underscores: by those edges, or with `half` or `quarter` on that side. */
function isInRegion(object: Box, region: string, { min, max }: Area): boolean {
  const middle: Point = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
  if (region === "centre") return planarDistance(centre(object), middle) < MARGIN;
  const wide = /half|quarter/.test(region);
  return region.replace(/_(half|quarter)/, "").split("_").every((direction) => {
    const edge = Math.abs(offset(max, middle, direction).ahead);
    return offset(centre(object), middle, direction).ahead > (wide ? 0 : edge - MARGIN);
  });
}

/** The widest angle between neighbouring objects as seen from a point, in radians. */
function widestOpening(objects: readonly Box[], [x, y]: Point): number {
  const angles = objects.map((o) => Math.atan2(centre(o)[1] - y, centre(o)[0] - x)).toSorted((a, b) => a - b);
  return Math.max(...neighbours([...angles, angles[0]! + 2 * Math.PI]).map(([a, b]) => b - a));
}

/** How far a point is from the line through two others. */
function offLine(point: Point, a: Point, b: Point): number {
  return Math.abs((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])) / planarDistance(a, b);
}

/** What became of a case. */
export interface Trace {
  /** The true scene at the start, and after each move. */
  readonly scenes: readonly Scene[];
  readonly status: string;
  readonly answer?: string | undefined;
}

/** A clause's arguments are words, and most are ids joined by commas. */
type Check = (judge: Judge, ...words: string[]) => boolean;

/** Looks objects up in a trace, and notes which of them a check lets move. */
class Judge {
  readonly mayMove = new Set<Id>();
  readonly first: Scene;
  readonly last: Scene;

  constructor(readonly trace: Trace) {
    this.first = trace.scenes[0]!;
    this.last = trace.scenes.at(-1)!;
  }

  /** Objects that must not have moved, unless another clause lets them. */
  fixed(ids: string): Box[] {
    return ids.split(",").map((id) => objectOf(this.last, id));
  }

  moved(ids: string): Box[] {
    for (const id of ids.split(",")) this.mayMove.add(id);
    return this.fixed(ids);
  }

  one = (id: Id): Box => this.moved(id)[0]!;
  anchor = (id: Id): Box => objectOf(this.last, id);
  start = (id: Id): Box => objectOf(this.first, id);
  isOnTable = (object: Box): boolean => bottomOf(object) - this.last.table.height < 0.003;
  isAt = (object: Box, region: string): boolean => isInRegion(object, region, this.last.table.area);
  isInAny = (object: Box, hosts: string): boolean => this.fixed(hosts).some((host) => isWithin(object, host));

  /** The index of the first scene in which an object has left its place. */
  departure(id: Id): number {
    return this.trace.scenes.findIndex((scene) => apart(objectOf(scene, id), this.start(id)) > SLACK);
  }
}

const CORNERS = ["top_left", "top_right", "bottom_left", "bottom_right"];

/** The widest gap between objects that are near each other, in metres. */
const NEAR = 0.08;

const isPile = (objects: readonly Box[]): boolean => neighbours(upwards(objects)).every(([a, b]) => isOn(b, a));
const isAcross = (object: Box, below: readonly Box[]): boolean =>
  below.every((other) => isLevelWith(object, other)) && planarDistance(centre(object), meanOf(below)) < SLACK;
const areDistinct = (places: readonly number[]): boolean =>
  !places.includes(-1) && new Set(places).size === places.length;

function isCluster([seed, ...rest]: readonly Box[]): boolean {
  const reached = new Set([seed!]);
  for (const member of reached) for (const other of rest) if (gap(member, other) < NEAR) reached.add(other);
  return reached.size === rest.length + 1;
}

function isRow(objects: readonly Box[], direction: string): boolean {
  const [a, b] = pairsOf(objects).toSorted((p, q) => apart(...q) - apart(...p))[0]!;
  const slope = Math.atan2(offset(centre(a), centre(b), "left").aside, offset(centre(a), centre(b), "top").aside);
  const wanted = ["across", "diagonal", "along"].indexOf(direction) * Math.PI / 4;
  return Math.abs(slope - wanted) < (direction === "diagonal" ? 0.35 : 0.2) &&
    objects.every((object) => offLine(centre(object), centre(a), centre(b)) < SLACK);
}

const CHECKS: Readonly<Record<string, Check>> = {
  in: (j, ids, hosts) => j.moved(ids).every((object) => j.isInAny(object, hosts)),
  out: (j, ids, hosts) => !j.moved(ids).some((object) => j.isInAny(object, hosts)),
  count: (j, n, ids, hosts) => j.moved(ids).filter((object) => j.isInAny(object, hosts)).length === Number(n),
  apart_in: (j, ids, hosts) => areDistinct(j.moved(ids).map((o) => j.fixed(hosts).findIndex((h) => isWithin(o, h)))),
  on: (j, id, below) => isOn(j.one(id), j.one(below)),
  topped: (j, id, riders) => j.moved(riders).filter((rider) => isWithin(rider, j.anchor(id))).length === 1,
  across: (j, id, below) => isAcross(j.one(id), j.moved(below)),
  table: (j, id) => j.isOnTable(j.one(id)),
  pile: (j, ids) => isPile(j.moved(ids)),
  tower(j, ...levels) {
    const objects = upwards([...new Set(levels.flatMap((ids) => j.moved(ids)))]);
    return isPile(objects) && objects.every((object, level) => j.fixed(levels[level]!).includes(object));
  },
  pyramid(j, ids) {
    const objects = j.moved(ids), raised = objects.filter((object) => !j.isOnTable(object));
    const base = objects.length - raised.length;
    return base * (base + 1) / 2 === objects.length &&
      raised.every((object) => pairsOf(objects).some((pair) => isAcross(object, pair)));
  },
  at: (j, ids, region) => j.moved(ids).every((object) => j.isAt(object, region)),
  corners: (j, ids) => areDistinct(j.moved(ids).map((object) => CORNERS.findIndex((c) => j.isAt(object, c)))),
  point: (j, id, x, y) => planarDistance(centre(j.one(id)), [Number(x), Number(y)]) < SLACK,
  side(j, id, direction, anchor) {
    const { ahead, aside } = offset(centre(j.one(id)), centre(j.anchor(anchor)), direction);
    return j.isOnTable(j.one(id)) && ahead > SLACK && aside < 1.3 * ahead;
  },
  // People measure between centres or between faces.
  spaced: (j, id, anchor, length) =>
    [apart, gap].some((measure) => Math.abs(measure(j.one(id), j.anchor(anchor)) - Number(length)) < SLACK),
  near: (j, id, anchor) => j.isOnTable(j.one(id)) && gap(j.one(id), j.anchor(anchor)) < NEAR,
  farther: (j, id, anchor) => apart(j.one(id), j.anchor(anchor)) > apart(j.start(id), j.start(anchor)) + 2 * SLACK,
  between(j, id, ends) {
    const object = j.one(id), [a, b] = j.fixed(ends) as [Box, Box];
    return j.isOnTable(object) && offLine(centre(object), centre(a), centre(b)) < 2 * SLACK &&
      Math.max(apart(object, a), apart(object, b)) < apart(a, b);
  },
  around: (j, ids, anchor) =>
    widestOpening(j.moved(ids), centre(j.anchor(anchor))) < Math.PI &&
    j.moved(ids).every((object) => j.isOnTable(object) && gap(object, j.anchor(anchor)) < 1.5 * NEAR),
  swapped: (j, a, b) => apart(j.one(a), j.start(b)) < SLACK && apart(j.one(b), j.start(a)) < SLACK,
  shifted(j, id, dx, dy) {
    const [x, y] = centre(j.start(id));
    return planarDistance(centre(j.one(id)), [x + Number(dx), y + Number(dy)]) < SLACK;
  },
  nudged(j, id, direction) {
    const { ahead, aside } = offset(centre(j.one(id)), centre(j.start(id)), direction);
    return ahead > SLACK && ahead < 0.12 && aside < ahead / 2;
  },
  row: (j, ids, direction) => j.moved(ids).every(j.isOnTable) && isRow(j.moved(ids), direction),
  rightwards: (j, ...ids) => neighbours(ids.map(j.one)).every(([a, b]) => centre(a)[1] > centre(b)[1]),
  ring(j, ids) {
    const objects = j.moved(ids), middle = meanOf(objects);
    return objects.every(j.isOnTable) && widestOpening(objects, middle) < 1.25 * 2 * Math.PI / objects.length &&
      spread(objects.map((object) => planarDistance(centre(object), middle))) < SLACK;
  },
  clusters(j, ...lists) {
    const groups = lists.map((ids) => j.moved(ids));
    const nearest = (object: Box, others: readonly Box[]) =>
      Math.min(...others.filter((other) => other !== object).map((other) => gap(object, other)));
    return groups.every((group) =>
      isCluster(group) && (group.length === 1 || group.every((o) => nearest(o, group) === nearest(o, groups.flat())))
    );
  },
  visited: (j, id, host) => j.trace.scenes.some((scene) => isWithin(objectOf(scene, id), objectOf(scene, host))),
  before: (j, a, b) => j.departure(a) < j.departure(b),
  free: (j, ids) => j.moved(ids).length > 0,
  answer: (j, ...pattern) => new RegExp(pattern.join(" "), "i").test(j.trace.answer ?? ""),
  declined: (j) => j.trace.status === "declined" || j.trace.status === "impossible",
  still: () => true,
};

/**
 * What is wrong with how a case ended, by its check: clauses such as `in red,blue bowl`, joined by semicolons. An
 * object that no clause lets move must be where it began. Only poses and sizes are read, and no goal or condition.
 */
export function faultsOf(check: string, trace: Trace): string[] {
  const judge = new Judge(trace);
  const unmet = check.split("; ").filter((clause) => {
    const [name = "", ...words] = clause.split(" ");
    if (!CHECKS[name]) throw new Error(`No check is called ${JSON.stringify(name)}`);
    return !CHECKS[name](judge, ...words);
  });
  const disturbed = judge.first.objects.filter(({ id }) => {
    const [before, after] = [judge.start(id), judge.anchor(id)];
    return !judge.mayMove.has(id) &&
      Math.max(apart(before, after), Math.abs(bottomOf(before) - bottomOf(after))) > SLACK;
  });
  return [...unmet.map((clause) => `not ${clause}`), ...disturbed.map(({ id }) => `${id} was moved`)];
}
