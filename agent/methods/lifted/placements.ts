import { footprintsMeet, planarDistance, type Point, pointInArea, radiusOf } from "../../../intents/geometry.ts";
import { centreOf, type PlacementRegion } from "../../../intents/goals/layout/layout.ts";
import type { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import { Packing, type PackingClearance, type Spot } from "../../../intents/goals/placement/packing.ts";
import type { Option } from "../../../intents/option.ts";
import { wayBetween } from "../../../intents/pushing.ts";
import { between, choose, type Rng } from "../../../intents/random.ts";
import { overlapping, restingPose, type Scene, type SceneObject } from "../../../intents/scene.ts";
import type { PlanningContext } from "./context.ts";

/** How far within a region a place must be, in metres, so that a small error in placing leaves it there. */
const MARGIN = 0.004;

/** An object that falls no further than this, in metres, has been set down. */
const GENTLE_DROP = 0.005;

/** How many places are tried in each region. */
const PROPOSALS = 40;

/** What to leave around a packed object, the roomier first. Where the fill is unknown, it is dropped and must miss the rim. */
const CLEARANCES: Record<"top" | "container" | "unseen", readonly PackingClearance[]> = {
  top: [{ gap: 0.02, edge: 0.01 }, { gap: MARGIN, edge: 0 }],
  container: [{ gap: 0.006, edge: 0.006 }, { gap: MARGIN, edge: 0.002 }],
  unseen: [{ gap: 0.002, edge: 0.006 }],
};

/** By what share of a host's length each try widens the circle around the places that were tried. */
const SPREAD = 0.008;

/** Looking over this many spots of a host takes about as long as trying one place. */
const SPOTS_A_PLACE = 25;

/** An object that is no taller than this, over its width, is not toppled by a fall. */
const SQUAT = 1.25;

/** Falls that differ by less than this, in metres, are as good as each other. */
const SAME_DROP = 0.02;

/** Gaps to try around a parked object, in metres: room for the hand, for fingers, or whatever the guard allows. */
const PARKING_GAPS = [0.06, 0.03, -Infinity];

function optionAt(scene: Scene, object: SceneObject, point: Point, yaw: number, on: readonly SceneObject[]): Option {
  const pose = restingPose(scene.table, object, { point, yaw }, on);
  return { object: object.id, pose, supports: on.map(({ id }) => id) };
}

/** Whether an object would fit, but so narrowly that a small error would land it on a neighbour's edge. */
function grazes(scene: Scene, placed: SceneObject): boolean {
  const [x, y, z] = placed.size, room = 2 * (MARGIN + (placed.error ?? 0));
  const padded = { ...placed, size: [x + room, y + room, z] as const };
  return overlapping(scene, padded).some(({ form }) => form === "solid") && overlapping(scene, placed).length === 0;
}

function* centredOn(scene: Scene, object: SceneObject, supports: readonly SceneObject[]): Generator<Option> {
  const { pose, size } = supports[0]!;
  // Long sides lie together. Several supports stand in a row along their own x.
  const crosswise = (supports.length > 1 ? 1 : size[0] - size[1]) * (object.size[0] - object.size[1]) < 0;
  for (const turn of [0, Math.PI / 2, Math.PI / 4]) {
    yield optionAt(scene, object, centreOf(supports), pose.yaw + turn + (crosswise ? Math.PI / 2 : 0), supports);
  }
}

/** An object centred on, or in, each thing that carries nothing. */
export function onEachTop(scene: Scene, object: SceneObject): Option[] {
  const covered = new Set(scene.objects.flatMap((other) => other === object ? [] : other.supports));
  return scene.objects.filter((other) => other !== object && other.form !== "zone" && !covered.has(other.id))
    .flatMap((top) => [...centredOn(scene, object, [top]).take(1)]);
}

/** What it takes to think of places. */
export interface PlacementSampler {
  readonly progress: GoalProgress;
  readonly planning: PlanningContext;
  readonly rng: Rng;
}

/** Options that would meet an object's constraint, the better ones first. The guard has not seen them. */
export function* placesFor(object: SceneObject, placing: PlacementSampler): Generator<Option> {
  const { progress, planning, rng } = placing, { scene } = progress;
  const { supports, regions } = progress.layout.get(object.id)!;
  if (supports.length > 0) return yield* centredOn(scene, object, supports.map((id) => progress.object(id)));

  const placedBy = ({ pose, supports }: Option): SceneObject => ({ ...object, pose, supports });
  const isAccepted = (option: Option) => regions.every((region) => region.accepts(scene, placedBy(option), MARGIN));
  const host = hostOf(object, progress);
  if (host && regions.every((region) => region.host !== undefined)) {
    return yield* packedInto(host, object, placing, isAccepted);
  }

  const drops: Option[] = [];
  for (let i = 0; i < PROPOSALS * regions.length; i++) {
    planning.spend(1);
    const { point, yaw } = regions[i % regions.length]!.propose(scene, object, rng, Math.floor(i / regions.length));
    const turn = yaw ?? choose(rng, [object.pose.yaw, 0, between(rng, 0, Math.PI)])!;
    const option = optionAt(scene, object, point, turn, host ? [host] : []);
    // One that overlaps is for the guard to refuse, which also names what is in the way.
    if (!isAccepted(option) || grazes(scene, placedBy(option))) continue;
    if (host?.form === "container" && (planning.guard.reach.drop?.(scene, option) ?? 0) > GENTLE_DROP) {
      drops.push(option);
    } else yield option;
  }

  yield* drops;
  if (!host) yield* pilesFor(object, regions, progress).filter(isAccepted);
}

/** The container or the top that a layout wants an object in or on: the innermost, if it names several. */
export function hostOf({ id }: SceneObject, progress: GoalProgress): SceneObject | undefined {
  return progress.layout.get(id)?.regions.flatMap(({ host }) => host === undefined ? [] : progress.object(host))
    .filter(({ form }) => form !== "zone")
    .sort((a, b) => radiusOf(a) - radiusOf(b))[0];
}

/** Some objects, of which those that are bound for containers and tops have changed places: the largest first. */
export function inPackingOrder(objects: readonly SceneObject[], progress: GoalProgress): SceneObject[] {
  const packed = objects.filter((object) => hostOf(object, progress));
  const sorted = packed.toSorted((a, b) => b.size[0] * b.size[1] - a.size[0] * a.size[1]);
  return objects.map((object) => sorted[packed.indexOf(object)] ?? object);
}

/** Side by side on a host, where the hand can set it down before where it would fall, and then in a second layer. */
function* packedInto(
  host: SceneObject,
  object: SceneObject,
  { progress, planning, rng }: PlacementSampler,
  isAccepted: (option: Option) => boolean,
): Generator<Option> {
  const { scene, layout } = progress, { reach } = planning.guard, packing = new Packing(scene, host, object, rng);
  const middle = optionAt(scene, object, host.pose.position, host.pose.yaw, [host]);
  const isAlone = !progress.isCovered(host.id) &&
    progress.unsettled.every((other) => other === object || hostOf(other, progress) !== host);
  if (host.form === "solid" && isAlone) yield* centredOn(scene, object, [host]).take(2).filter(isAccepted);

  const isSquat = object.size[2] <= SQUAT * Math.min(object.size[0], object.size[1]);
  const isTight = planning.drawTight();
  const mindsDrop = host.form === "container" && !host.unknownFill && !(isSquat && isTight);

  /** Each place that is passed over rules out a wider circle, so that few tries cover the whole host. */
  function* spread(spots: Iterable<Spot>): Generator<Option> {
    const tried: Spot[] = [];
    for (const spot of spots) {
      planning.spend(1 / SPOTS_A_PLACE);
      const radius = SPREAD * Math.max(host.size[0], host.size[1]) * tried.length;
      const isNear = ({ point, yaw, on }: Spot) =>
        yaw === spot.yaw && on[0] === spot.on[0] && planarDistance(point, spot.point) < radius;
      if (tried.some(isNear)) continue;
      const option = optionAt(scene, object, spot.point, spot.yaw, spot.on);
      if (!isAccepted(option) || !reach.covers(option.pose.position)) continue;
      planning.spend(1);
      tried.push(spot);
      yield option;
    }
  }

  function* gentlestFirst(spots: Iterable<Spot>): Generator<Option> {
    const drops: { option: Option; drop: number }[] = [];
    for (const option of spread(spots)) {
      const drop = mindsDrop ? reach.drop?.(scene, option) ?? 0 : 0;
      // One that the hand has no way to is for the guard to refuse, which also names what is in the way.
      if (drop <= GENTLE_DROP || drop === Infinity) yield option;
      else drops.push({ option, drop: Math.ceil(drop / SAME_DROP) });
    }
    yield* drops.sort((a, b) => a.drop - b.drop).map(({ option }) => option);
  }

  const { error = 0 } = object;
  const usual = CLEARANCES[host.form === "solid" ? "top" : host.unknownFill ? "unseen" : "container"];
  const clearances = usual.map(({ gap, edge }) => ({ gap: gap + error, edge: edge + error + (host.error ?? 0) }));
  // In a container it does no harm if a camera's errors add up, and two things touch.
  if (error > 0 && host.form === "container") {
    clearances.push({ gap: usual.at(-1)!.gap + error / 3, edge: usual.at(-1)!.edge + error });
  }
  for (const clearance of clearances.slice(isTight ? -1 : 0)) yield* gentlestFirst(packing.floor(clearance));
  if (host.form === "container" && !layout.get(object.id)!.regions.some(({ oneLayer }) => oneLayer)) {
    planning.spend(PROPOSALS);
    yield* gentlestFirst(packing.upperLayers(clearances.at(-1)!, ({ id }) => progress.isSettled(id)));
  }
  // If the middle is taken, its refusal tells by what.
  if (isAccepted(middle) && !grazes(scene, { ...object, ...middle })) yield middle;
}

/** When a zone or a region is full, what was sent there bears the rest, the lowest first. */
function* pilesFor(object: SceneObject, regions: readonly PlacementRegion[], progress: GoalProgress) {
  const { scene, layout } = progress;
  const shares = (other: SceneObject, region: PlacementRegion) =>
    region.bounds !== undefined && layout.get(other.id)?.regions.some(({ key }) => key === region.key);
  const contents = scene.objects.filter((other) =>
    other.form === "solid" && progress.isSettled(other.id) && !progress.isCovered(other.id) &&
    regions.some((region) => shares(other, region)) && !other.unconfirmed
  );
  for (const under of contents.toSorted((a, b) => a.pose.position[2] - b.pose.position[2])) {
    yield* centredOn(scene, object, [under]);
  }
}

function canLift(object: SceneObject, scene: Scene, { guard }: PlanningContext): boolean {
  const alone = { ...scene, objects: [{ ...object, supports: [] }] };
  return guard.reach.screen(alone, { object: object.id, pose: object.pose, supports: [] })?.rule !== "grasp";
}

/** Places on the table that are out of the way: of other objects, of the places that the layout wants, and of pushes. */
export function* parkingFor(object: SceneObject, { progress, planning, rng }: PlacementSampler): Generator<Option> {
  const { scene, layout } = progress;
  const wanted = progress.unsettled.flatMap((other) => {
    const region = layout.get(other.id)?.regions.find(({ host }) => host === undefined);
    if (!region || other === object) return [];
    const place = { ...other, pose: optionAt(scene, other, region.propose(scene, other, rng, 0).point, 0, []).pose };
    return canLift(other, scene, planning) ? [place] : [place, wayBetween(other, place.pose.position)];
  });
  const others = [...scene.objects, ...wanted];
  for (const gap of PARKING_GAPS) {
    for (let i = 0; i < PROPOSALS; i++) {
      planning.spend(1);
      const option = optionAt(scene, object, pointInArea(scene.table.area, radiusOf(object), rng), object.pose.yaw, []);
      const parked = { pose: option.pose, size: object.size };
      if (!others.some((other) => footprintsMeet(parked, other, gap))) yield option;
    }
  }
}
