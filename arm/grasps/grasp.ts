import type { Box, Vec3 } from "../../intents/geometry.ts";
import { nameOf, type Option } from "../../intents/option.ts";
import { isRefusal, type Refusal } from "../../intents/ports.ts";
import { objectOf, type Scene, type SceneObject } from "../../intents/scene.ts";
import type { Gripper } from "../grippers/gripper.ts";
import type { ToolTarget } from "../kinematics/top_down.ts";
import { add, compose, fromPose, invert, pointingDown, rotate, subtract, yawOf } from "../kinematics/transform.ts";
import type { Transform } from "../kinematics/transform.ts";
import type { Grasp } from "../motion/trajectory.ts";
import { GRASP_MARGIN, type GraspCandidate, type Grip, type GripperFootprint } from "./footprint.ts";
import { GRASP_GENERATORS } from "./generators/mod.ts";
import { covering, hemmedIn } from "./refusals.ts";
import { releaseOf } from "./release.ts";

/** Where the tool goes at one end of an option, and the gap between the fingers when they are open there. */
export interface Waypoint {
  readonly tool: ToolTarget;
  readonly opening: number;
}

/** A way to pick and place an object, as far as footprints can tell. Either waypoint may be turned by half a turn. */
export interface GraspPlacePair {
  readonly pick: Waypoint;
  readonly place: Waypoint;
  readonly width: number;
  /** How far above its place the object is let go, in metres. */
  readonly drop: number;
  /** What it gives up against the best that could be, in metres: a shallow grasp, little room, a drop. */
  readonly cost: number;
}

const QUARTER = Math.PI / 2;
/** Sides that differ by less are taken as equal. */
const SQUARE = 0.0015;
/** A grasp is changed after it has failed this often. */
const FAILURES = 2;
/** A fall is worse than a shallow grasp. */
const DROP_COST = 5;
/** The metres of cost for each radian that the arm swivels. */
export const SWIVEL_COST = 0.02;

/** The ways to carry out an option whose fingers, hand and wrist clear the neighbours at both ends. */
export function graspPlacePairsOf(
  footprint: GripperFootprint,
  scene: Scene,
  option: Option,
): GraspPlacePair[] | Refusal {
  const { gripper } = footprint.model.spec, object = objectOf(scene, option.object), { size } = object;
  const held = object.sighting === "held";
  const grasps = GRASP_GENERATORS.flatMap((generator) => generator.grasps(gripper, object));
  if (grasps.length === 0) return misfit(gripper, scene, object);

  const atPick = held ? [] : footprint.neighbours(scene, object.id, object);
  const drops = releaseOf(footprint, scene, option, size);
  if (isRefusal(drops)) return drops;
  const { target, neighbours: atPlace } = drops, covered = covering(scene, option, object, atPick);
  if (covered) return covered;

  // A shallow grasp is the likeliest to slip. After failures, what is in the way of a deep one must go first.
  const mustBeDeep = !held && (object.failedGrasps?.length ?? 0) >= FAILURES;
  const gripsAt = ({ pose }: Box): Grip[] =>
    grasps.map(({ turn, width, wanted, highest }) => (
      { yaw: pose.yaw + turn, width, wanted, highest: mustBeDeep ? wanted : highest }
    ));
  const from = held ? target : object, grips = gripsAt(from).filter((grip) => held || !hasFailed(grip, object));
  if (grips.length === 0) {
    return { rule: "grasp", reason: `every grasp of ${nameOf(scene, object.id)} has failed twice`, atPick: true };
  }
  const picks = footprint.candidates(from, atPick, grips);
  const places = footprint.candidates(target, atPlace, gripsAt(target));
  const dropping = ({ highest }: GraspCandidate): number => highest + drops.most - drops.least;
  const possible = picks.filter(({ lowest, highest }) => lowest <= highest);
  const canFollow = (pick: GraspCandidate, place: GraspCandidate): boolean =>
    isSquare(size) || place.width === pick.width;

  const pairs: GraspPlacePair[] = [];
  for (const pick of possible) {
    for (const place of places) {
      if (!canFollow(pick, place) || place.lowest > dropping(pick)) continue;
      const { wanted, highest } = pick;
      const height = Math.max(wanted, pick.lowest, place.lowest - (place.lowest > highest ? drops.most : 0));
      const above = Math.max(place.lowest - height, drops.least), drop = above + drops.fall, { width } = pick;
      const cost = height - wanted + DROP_COST * drop + (width - pick.opening) / 2 + (width - place.opening) / 4 +
        width / 4 + SWIVEL_COST * (Math.abs(pick.swivel) + Math.abs(place.swivel));
      const down = waypointAt(target, place, height + above);
      pairs.push({ pick: waypointAt(object, pick, height), place: down, width, drop, cost });
    }
  }
  if (pairs.length > 0) return pairs;

  const name = nameOf(scene, object.id);
  const usable = places.filter((place) => possible.some((pick) => canFollow(pick, place)));
  if (usable.some((place) => place.lowest <= dropping(place) + drops.unruled - drops.most)) {
    return { rule: "max_drop", reason: `the hand has no room to bring ${name} near enough to its place` };
  }
  if (usable.length > 0) return hemmedIn(scene, usable, dropping(usable[0]!), `put ${name} there`);
  const refusal = hemmedIn(scene, picks, picks[0]!.highest, `grasp ${name}`);
  return held ? refusal : { ...refusal, atPick: true };
}

/** The waypoints at which an object that is held can be let go at an option's target. */
export function placeWaypointsOf(
  footprint: GripperFootprint,
  scene: Scene,
  option: Option,
  grasp: Grasp,
): Waypoint[] | Refusal {
  const { size, offset, width } = grasp, drops = releaseOf(footprint, scene, option, size);
  if (isRefusal(drops)) return drops;

  const { target, neighbours } = drops, height = offset.position[2] + size[2] / 2, dropping = height + drops.most;
  const turns = isSquare(size) ? [0, 1, 2, 3] : [0, 2];
  const ways = turns.flatMap((quarters) => {
    // The tool is upside down, so a turn within its frame is the opposite turn seen from above.
    const yaw = option.pose.yaw + quarters * QUARTER + yawOf(offset);
    const held = rotate(pointingDown({ ...option.pose, yaw }).rotation, offset.position);
    const [x, y] = subtract(option.pose.position, held);
    const place = { pose: { position: [x, y, target.pose.position[2]] as const, yaw }, size };
    const grip = { yaw, width, wanted: height, highest: height };
    return footprint.candidates(place, neighbours, [grip]).map((candidate) => ({ place, candidate }));
  });
  const waypoints = ways.filter(({ candidate }) => candidate.lowest <= dropping)
    .map(({ place, candidate }) => waypointAt(place, candidate, Math.max(candidate.lowest, height + drops.least)));
  if (waypoints.length > 0) return waypoints;
  return hemmedIn(scene, ways.map(({ candidate }) => candidate), dropping, `put ${nameOf(scene, grasp.object)} there`);
}

/** How an object sits in the hand, when the tool has a pose as the fingers close on it. */
export function graspAt(scene: Scene, id: string, tool: Transform, width: number): Grasp {
  const { pose, size } = objectOf(scene, id);
  return { object: id, size, width, offset: compose(invert(tool), fromPose(pose)) };
}

function hasFailed({ yaw, wanted }: Grip, { failedGrasps = [] }: SceneObject): boolean {
  const alike = failedGrasps.filter((it) =>
    Math.abs(Math.sin(it.yaw - yaw)) < Math.SQRT1_2 && Math.abs(it.height - wanted) < GRASP_MARGIN
  );
  return alike.length >= FAILURES;
}

const isSquare = (size: Vec3): boolean => Math.abs(size[0] - size[1]) < SQUARE;

function misfit(gripper: Gripper, scene: Scene, { id, size }: SceneObject): Refusal {
  const sides = size.map((metres) => (1000 * metres).toFixed(0)).join(" x ");
  const needs = GRASP_GENERATORS.map((generator) => generator.needs(gripper)).join(", or ");
  return { rule: "grasp", reason: `${nameOf(scene, id)} is ${sides} mm, but the gripper needs ${needs}`, atPick: true };
}

function waypointAt(place: Box, { yaw, swivel, opening }: GraspCandidate, height: number): Waypoint {
  return { tool: { position: add(place.pose.position, [0, 0, height - place.size[2] / 2]), yaw, swivel }, opening };
}
