import { footprintsMeet, type Point, pointInArea, radiusOf, topOf } from "../../../intents/geometry.ts";
import { centreOf, type Demand, type Spot } from "../../../intents/goals/layout/layout.ts";
import type { Survey } from "../../../intents/goals/layout/progress.ts";
import type { Option } from "../../../intents/option.ts";
import { between, choose, type Rng } from "../../../intents/random.ts";
import { containerOf, overlapping, restingPose, type Scene, type SceneObject } from "../../../intents/scene.ts";
import type { Knowledge } from "./context.ts";

/** How far within a spot a place must be, in metres, so that a small error in placing leaves it there. */
const MARGIN = 0.004;

/** How many places are tried in each spot. */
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
export interface Placing {
  readonly survey: Survey;
  readonly knowledge: Pick<Knowledge, "isGentle" | "spend">;
  readonly rng: Rng;
}

/** Options that would meet an object's demand, the better ones first. The guard has not seen them. */
export function* placesFor(object: SceneObject, demand: Demand, placing: Placing): Generator<Option> {
  const { survey, knowledge, rng } = placing, { scene } = survey, { supports, spots } = demand;
  if (supports.length > 0) return yield* centredOn(scene, object, supports.map((id) => survey.object(id)));

  const placedBy = ({ pose, supports }: Option): SceneObject => ({ ...object, pose, supports });
  const isAccepted = (option: Option) => spots.every((spot) => spot.accepts(scene, placedBy(option), MARGIN));
  const [host] = spots.flatMap(({ host }) => host === undefined ? [] : survey.object(host))
    .filter(({ form }) => form !== "zone")
    .toSorted((a, b) => radiusOf(a) - radiusOf(b));
  const drops: Option[] = [];
  for (let i = 0; i < PROPOSALS * spots.length; i++) {
    knowledge.spend(1);
    const { point, yaw } = spots[i % spots.length]!.propose(scene, object, rng, Math.floor(i / spots.length));
    const turn = yaw ?? choose(rng, [object.pose.yaw, 0, between(rng, 0, Math.PI)])!;
    const option = optionAt(scene, object, point, turn, host ? [host] : []);
    // One that overlaps is for the guard to refuse, which also names what is in the way.
    if (!isAccepted(option) || grazes(scene, placedBy(option))) continue;
    if (host?.form === "container" && !knowledge.isGentle(scene, option)) drops.push(option);
    else yield option;
  }

  yield* drops;
  yield* pilesFor(object, spots, survey).filter(isAccepted);
}

/** When a container, a zone or a region is full, what is in it bears the rest: the lowest first, and up to the rim. */
function* pilesFor(object: SceneObject, spots: readonly Spot[], survey: Survey): Generator<Option> {
  const { scene, layout } = survey;
  const shares = (other: SceneObject, spot: Spot) =>
    spot.host !== undefined
      ? spot.accepts(scene, other, 0)
      : spot.bounds !== undefined && layout.get(other.id)?.spots.some(({ key }) => key === spot.key);
  const bears = (other: SceneObject) => {
    const container = containerOf(scene, other);
    const isFilled = container && spots.some(({ host }) => host === container.id);
    return isFilled ? topOf(other) + object.size[2] <= topOf(container) + MARGIN : !other.unconfirmed;
  };
  const contents = scene.objects.filter((other) =>
    other.form === "solid" && survey.isSettled(other.id) && !survey.isCovered(other.id) &&
    spots.some((spot) => shares(other, spot)) && bears(other)
  );
  for (const under of contents.toSorted((a, b) => a.pose.position[2] - b.pose.position[2])) {
    yield* centredOn(scene, object, [under]);
  }
}

/** Places on the table that are out of the way, of other objects and of the places that the layout will want. */
export function* parkingFor(object: SceneObject, { survey, knowledge, rng }: Placing): Generator<Option> {
  const { scene, layout } = survey;
  const wanted = survey.unsettled.flatMap((other) => {
    const spot = layout.get(other.id)?.spots.find(({ host }) => host === undefined);
    if (!spot || other === object) return [];
    return [{ ...other, pose: optionAt(scene, other, spot.propose(scene, other, rng, 0).point, 0, []).pose }];
  });
  const others = [...scene.objects, ...wanted];
  for (const gap of PARKING_GAPS) {
    for (let i = 0; i < PROPOSALS; i++) {
      knowledge.spend(1);
      const option = optionAt(scene, object, pointInArea(scene.table.area, radiusOf(object), rng), object.pose.yaw, []);
      const parked = { pose: option.pose, size: object.size };
      if (!others.some((other) => footprintsMeet(parked, other, gap))) yield option;
    }
  }
}
