import { type Box, isCircular, isSquare, planarDistance, type Point, toBase } from "../../intents/geometry.ts";
import { nameOf, type Option } from "../../intents/option.ts";
import { isRefusal, type Refusal } from "../../intents/ports.ts";
import { objectOf, type Scene, type SceneObject } from "../../intents/scene.ts";
import { type Obstacle, withPlay } from "../collision/obstacles.ts";
import type { ToolTarget } from "../kinematics/top_down.ts";
import { compose, fromPose, invert, pointingDown, rotate, subtract, yawOf } from "../kinematics/transform.ts";
import type { Transform } from "../kinematics/transform.ts";
import type { Grasp } from "../motion/trajectory.ts";
import { FAILURES, failuresAlike } from "./failures.ts";
import { FINGER_ROOM, type GraspCandidate, type Grip, type GripperFootprint } from "./footprint.ts";
import type { ObjectGrasp } from "./generators/generator.ts";
import { GRASP_GENERATORS } from "./generators/mod.ts";
import { mugSweepOf } from "./handle.ts";
import { headingsAround } from "./headings.ts";
import { blockedBy, covering, hemmedIn, inColumn, misfit, swingsInto } from "./refusals.ts";
import { FLUSH, type Release, releaseOf } from "./release.ts";

/** Where the tool goes at one end of an option, and the gap between the fingers when they are open there. */
export interface Waypoint {
  readonly tool: ToolTarget;
  readonly opening: number;
}

/** What a generator knows of how an object will sit in the hand. */
export type Hold = Pick<Grasp, "width" | "wall" | "style">;

/** A way to pick and place an object, as far as footprints can tell. */
export interface GraspPlacePair {
  readonly pick: Waypoint;
  readonly place: Waypoint;
  readonly hold: Hold;
  /** Whether the tool is over the object's centre. */
  readonly isCentred: boolean;
  /** How far above its place the object is let go, in metres. */
  readonly drop: number;
  /** What it gives up against the best that could be, in metres: a shallow grasp, little room, a drop. */
  readonly cost: number;
}

/** A generator's grasp, with what it costs wherever it is used. */
interface RankedGrasp extends ObjectGrasp {
  readonly style: string;
  readonly cost: number;
  readonly lastResort: boolean;
}

/** Both ends of an option. An object that is held already is taken as if it were picked at its target. */
interface Ends {
  readonly footprint: GripperFootprint;
  readonly object: SceneObject;
  readonly from: Box;
  readonly atPick: readonly Obstacle[];
  readonly release: Release;
}

/** The ways to stand for one grasp at each end, and what is in the way of the object itself there. */
interface Trial {
  readonly picks: readonly GraspCandidate[];
  readonly places: readonly GraspCandidate[];
  readonly struck: { readonly atPick: readonly Obstacle[]; readonly atPlace: readonly Obstacle[] };
}

const QUARTER = Math.PI / 2, CENTRE: Point = [0, 0];
/** A fall is worse than a shallow grasp. */
const DROP_COST = 5;
/** The metres of cost for each radian that the arm swivels. */
export const SWIVEL_COST = 0.02;
/** The metres of cost for a grasp that has failed on this object, and for each failure of its style on this kind. */
const FAILURE_COST = { alike: 0.2, style: 0.02 };
/** Further failures of a style do not count, so that it still comes before a long drop. */
const MOST_FAILURES = 3;
/** How many headings are kept at each end, counting both ways round. */
const HEADINGS = 4;

/** The ways to carry out an option whose fingers, hand and wrist clear the neighbours at both ends. */
export function graspPlacePairsOf(
  footprint: GripperFootprint,
  scene: Scene,
  option: Option,
): GraspPlacePair[] | Refusal {
  const object = objectOf(scene, option.object), held = object.sighting === "held";
  const grasps = rankedGraspsOf(footprint, option, object);
  if (grasps.length === 0) return misfit(footprint.model.spec.gripper, scene, object);

  const offset = Math.max(...grasps.map(({ offset = CENTRE }) => planarDistance(offset, CENTRE)));
  const atPick = held ? [] : footprint.neighbours(scene, object.id, object, offset);
  const release = releaseOf(footprint, scene, option, { size: object.size, round: isCircular(object), offset });
  if (isRefusal(release)) return release;
  const covered = covering(scene, option, object, atPick);
  if (covered) return covered;

  const ends = { footprint, object, from: held ? release.target : object, atPick, release };
  const pairs: GraspPlacePair[] = [], trials: Trial[] = [];
  let canPick = false;
  for (const grasp of grasps) {
    // A grasp off the centre is looked at only if it could be the best.
    if (grasp.offset && pairs.some(({ cost }) => cost <= grasp.cost + DROP_COST * release.least)) continue;
    if (grasp.lastResort && canPick) continue;
    const trial = trialOf(ends, grasp);
    canPick ||= !grasp.lastResort && trial.places.length > 0;
    trials.push(trial);
    pairs.push(...pairsOf(ends, grasp, trial));
  }
  return pairs.length > 0 ? pairs : refusalOf(scene, ends, trials);
}

/** A pair, and the same with the hand half a turn round. Off the centre, that must be so at both ends or at neither. */
export function waysRound(pair: GraspPlacePair): GraspPlacePair[] {
  const turned = (it: Waypoint): Waypoint => ({ ...it, tool: { ...it.tool, yaw: it.tool.yaw + Math.PI } });
  const pick = turned(pair.pick), place = turned(pair.place);
  return [pair, ...pair.isCentred ? [{ ...pair, place }, { ...pair, pick }] : [], { ...pair, pick, place }];
}

/** The waypoints at which an object that is held can be let go at an option's target. */
export function placeWaypointsOf(
  footprint: GripperFootprint,
  scene: Scene,
  option: Option,
  grasp: Grasp,
): Waypoint[] | Refusal {
  const { size, offset, width, wall, round = false } = grasp;
  const outline = { size: withPlay(size, wall?.play), round, offset: planarDistance(offset.position, CENTRE) };
  const release = releaseOf(footprint, scene, option, outline);
  if (isRefusal(release)) return release;

  const { target, neighbours } = release, height = offset.position[2] + size[2] / 2, dropping = height + release.most;
  const gripAt = (heading: number): Grip => {
    // The tool is upside down, so a turn within its frame is the opposite turn seen from above.
    const yaw = heading + yawOf(offset);
    const held = rotate(pointingDown({ ...option.pose, yaw }).rotation, offset.position);
    return { position: subtract(option.pose.position, held), yaw, width, wall, wanted: height, highest: dropping };
  };
  const headings = round
    ? bothWays(headingsAround(target, neighbours))
    : (isSquare(grasp) ? [0, 1, 2, 3] : [0, 2]).map((quarters) => option.pose.yaw + quarters * QUARTER).values();
  const ways = footprint.candidates(target, neighbours, headings.map(gripAt), HEADINGS);
  const waypoints = ways.filter(({ lowest }) => lowest <= dropping)
    .map((candidate) => waypointAt(target, candidate, Math.max(candidate.lowest, height + release.least)));
  return waypoints.length > 0 ? waypoints : hemmedIn(scene, ways, 0, `put ${nameOf(scene, grasp.object)} there`);
}

/** How an object sits in the hand, when the tool has a pose as the fingers close on it. */
export function graspAt(scene: Scene, id: string, tool: Transform, hold: Hold): Grasp {
  const object = objectOf(scene, id), offset = compose(invert(tool), fromPose(object.pose));
  return { object: id, size: object.size, ...hold, offset, ...isCircular(object) && { round: true } };
}

/** Narrow is better than wide, near the centre of mass better than far, and a style that has not failed better still. */
function rankedGraspsOf({ model }: GripperFootprint, option: Option, object: SceneObject): RankedGrasp[] {
  // A shallow grasp is the likeliest to slip. After failures, what is in the way of a deep one must go first.
  const mustBeDeep = object.sighting !== "held" && (object.failedGrasps?.length ?? 0) >= FAILURES;
  const ranked: RankedGrasp[] = [];
  for (const generator of GRASP_GENERATORS) {
    const { style, lastResort = false } = generator,
      failures = Math.min(option.graspFailures?.[style] ?? 0, MOST_FAILURES);
    for (const { turns, offset, width, wall, wanted, highest } of generator.grasps(model.spec.gripper, object)) {
      const cost = width / 4 + planarDistance(offset ?? CENTRE, CENTRE) + FAILURE_COST.style * failures;
      const top = mustBeDeep ? wanted : highest;
      ranked.push({ turns, offset, width, wall, wanted, highest: top, style, cost, lastResort });
    }
  }
  return ranked.sort((a, b) => +a.lastResort - +b.lastResort);
}

function trialOf(ends: Ends, grasp: RankedGrasp): Trial {
  const { footprint, from, atPick, release: { target, neighbours } } = ends, play = grasp.wall?.play;
  const enough = grasp.offset ? HEADINGS : HEADINGS / 2;
  const failing = (most: number) => gripsAt(from, atPick, grasp, (grip) => failuresOf(ends, grip) <= most);
  const unfailed = footprint.candidates(from, atPick, failing(0), enough);
  const retries = ends.object.failedGrasps && !unfailed.some(isPossible);
  const picks = retries ? footprint.candidates(from, atPick, failing(FAILURES - 1), enough) : unfailed;
  const struckBy = ({ grip }: GraspCandidate) =>
    play ? mugSweepOf(from, grip.position).flatMap((part) => inColumn(part, atPick, FLUSH)) : [];
  const possible = picks.filter(isPossible), clear = possible.filter((pick) => struckBy(pick).length === 0);
  const struck = {
    atPick: clear.length === 0 && possible[0] ? struckBy(possible[0]) : [],
    atPlace: play ? inColumn({ pose: target.pose, size: withPlay(target.size, play) }, neighbours, FLUSH) : [],
  };
  if (clear.length === 0) return { picks, places: [], struck };
  return {
    picks: clear,
    places: footprint.candidates(target, neighbours, gripsAt(target, neighbours, grasp), enough),
    struck,
  };
}

function pairsOf(ends: Ends, grasp: RankedGrasp, { picks, places, struck }: Trial): GraspPlacePair[] {
  if (struck.atPlace.length > 0) return [];
  const { object, release: { target, least, most, fall } } = ends, { width, wall, style, wanted, highest } = grasp;
  const hold = { width, style, ...wall && { wall } }, isCentred = !grasp.offset;
  const roomy = wall?.openings[0] ?? width + 2 * FINGER_ROOM[0]!;
  const reached = places.filter(({ lowest }) => lowest <= highest + most - least);
  const pairs: GraspPlacePair[] = [];
  for (const pick of picks) {
    for (const place of reached) {
      const height = Math.max(wanted, pick.lowest, place.lowest - (place.lowest > highest ? most : 0));
      const above = Math.max(place.lowest - height, least), drop = above + fall;
      const cost = grasp.cost + height - wanted + DROP_COST * drop + (roomy - pick.opening) / 2 +
        (roomy - place.opening) / 4 + SWIVEL_COST * (Math.abs(pick.swivel) + Math.abs(place.swivel)) +
        FAILURE_COST.alike * failuresOf(ends, pick.grip);
      const down = waypointAt(target, place, height + above);
      pairs.push({ pick: waypointAt(object, pick, height), place: down, hold, isCentred, drop, cost });
    }
  }
  return pairs;
}

/** Blames the place if the object can be picked in some way, and else the pick. */
function refusalOf(scene: Scene, { object, release }: Ends, trials: readonly Trial[]): Refusal {
  const name = nameOf(scene, object.id), pickable = trials.filter(({ places }) => places.length > 0);
  const places = pickable.flatMap(({ places, struck }) => struck.atPlace.length > 0 ? [] : places);
  if (places.some(({ lowest, grip }) => lowest <= grip.highest + release.unruled - release.least)) {
    return { rule: "max_drop", reason: `the hand has no room to bring ${name} near enough to its place` };
  }
  if (places.length > 0) return hemmedIn(scene, places, release.most - release.least, `put ${name} there`);
  if (pickable[0]) return blockedBy(scene, pickable[0].struck.atPlace, `put ${name} there`);

  const picks = trials.flatMap(({ picks }) => picks), struck = trials.flatMap(({ struck }) => struck.atPick);
  if (picks.length === 0) return { rule: "grasp", reason: `every grasp of ${name} has failed twice`, atPick: true };
  const refusal = struck.length > 0 ? swingsInto(scene, object, struck) : hemmedIn(scene, picks, 0, `grasp ${name}`);
  return object.sighting === "held" ? refusal : { ...refusal, atPick: true };
}

const isPossible = ({ lowest, grip }: GraspCandidate): boolean => lowest <= grip.highest;

/** A grasp at each of its headings, on an object at a place. */
function* gripsAt(
  place: Box,
  near: readonly Obstacle[],
  grasp: ObjectGrasp,
  keeps?: (grip: Grip) => boolean,
): Generator<Grip> {
  const { turns, offset, width, wall, wanted, highest } = grasp, centre = place.pose.position;
  const around = () => offset ? bothWays(headingsAround(place, near)) : headingsAround(place, near);
  for (const yaw of turns === "any" ? around() : turns.map((turn) => place.pose.yaw + turn)) {
    const position = offset ? toBase({ position: centre, yaw }, offset) : centre;
    const grip = { position, yaw, width, wall, wanted, highest };
    if (!keeps || keeps(grip)) yield grip;
  }
}

const bothWays = (headings: IteratorObject<number>): IteratorObject<number> =>
  headings.flatMap((yaw) => [yaw, yaw + Math.PI]);

function failuresOf({ object }: Ends, { position: [x, y], yaw, wanted }: Grip): number {
  if (!object.failedGrasps || object.sighting === "held") return 0;
  const [centreX, centreY] = object.pose.position;
  return failuresAlike(object, { yaw, height: wanted, offset: [x - centreX, y - centreY] });
}

function waypointAt({ pose, size }: Box, { grip, swivel, opening }: GraspCandidate, height: number): Waypoint {
  const { position: [x, y], yaw } = grip;
  return { tool: { position: [x, y, pose.position[2] + (height - size[2] / 2)], yaw, swivel }, opening };
}
