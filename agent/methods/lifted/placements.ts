import { footprintsMeet, type Point, pointInArea, radiusOf, topOf } from "../../../intents/geometry.ts";
import { centreOf, type PlacementRegion } from "../../../intents/goals/layout/layout.ts";
import type { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import type { Option } from "../../../intents/option.ts";
import { between, choose, type Rng } from "../../../intents/random.ts";
import { containerOf, overlapping, restingPose, type Scene, type SceneObject } from "../../../intents/scene.ts";
import type { PlanningContext } from "./context.ts";

/** How far within a region a place must be, in metres, so that a small error in placing leaves it there. */
const MARGIN = 0.004;

/** An object that falls no further than this, in metres, has been set down. */
const GENTLE_DROP = 0.005;

/** How many places are tried in each region. */
const PROPOSALS = 40;

/** Gaps to try around a parked object, in metres: room for the hand, for fingers, or whatever the guard allows. */
const PARKING_GAPS = [0.06, 0.03, -Infinity];

function optionAt(scene: Scene, object: SceneObject, point: Point, yaw: number, on: readonly SceneObject[]): Option {
  const pose = restingPose(scene.table, object, { point, yaw }, on);
  return { object: object.id, pose, supports: on.map(({ id }) => id) };
}

/** Whether an object would fit, but so narrowly that a small error would land it on a neighbour's edge. */
function grazes(scene: Scene, placed: SceneObject): boolean {
  const [x, y, z] = placed.size, padded = { ...placed, size: [x + 2 * MARGIN, y + 2 * MARGIN, z] as const };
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
  const [host] = regions.flatMap(({ host }) => host === undefined ? [] : progress.object(host))
    .filter(({ form }) => form !== "zone")
    .toSorted((a, b) => radiusOf(a) - radiusOf(b));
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
  yield* pilesFor(object, regions, progress).filter(isAccepted);
}

/** When a container, a zone or a region is full, what is in it bears the rest: the lowest first, and up to the rim. */
function* pilesFor(object: SceneObject, regions: readonly PlacementRegion[], progress: GoalProgress) {
  const { scene, layout } = progress;
  const shares = (other: SceneObject, region: PlacementRegion) =>
    region.host !== undefined
      ? region.accepts(scene, other, 0)
      : region.bounds !== undefined && layout.get(other.id)?.regions.some(({ key }) => key === region.key);
  const bears = (other: SceneObject) => {
    const container = containerOf(scene, other);
    const isFilled = container && regions.some(({ host }) => host === container.id);
    return isFilled ? topOf(other) + object.size[2] <= topOf(container) + MARGIN : !other.unconfirmed;
  };
  const contents = scene.objects.filter((other) =>
    other.form === "solid" && progress.isSettled(other.id) && !progress.isCovered(other.id) &&
    regions.some((region) => shares(other, region)) && bears(other)
  );
  for (const under of contents.toSorted((a, b) => a.pose.position[2] - b.pose.position[2])) {
    yield* centredOn(scene, object, [under]);
  }
}

/** Places on the table that are out of the way, of other objects and of the places that the layout will want. */
export function* parkingFor(object: SceneObject, { progress, planning, rng }: PlacementSampler): Generator<Option> {
  const { scene, layout } = progress;
  const wanted = progress.unsettled.flatMap((other) => {
    const region = layout.get(other.id)?.regions.find(({ host }) => host === undefined);
    if (!region || other === object) return [];
    return [{ ...other, pose: optionAt(scene, other, region.propose(scene, other, rng, 0).point, 0, []).pose }];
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
