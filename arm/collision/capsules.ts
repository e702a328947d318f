import { distance, type Vec3 } from "../../intents/geometry.ts";
import { type Chain, spanOf } from "../kinematics/forward.ts";
import {
  add,
  apply,
  dot,
  invert,
  norm,
  ORIGIN,
  rotate,
  scale,
  subtract,
  type Transform,
  translation,
  unrotate,
} from "../kinematics/transform.ts";
import { type Convex, rodBetween } from "./convex.ts";

/** A guess at links whose meshes are not at hand, in the frame of their stage. */
export interface StandIn {
  /** About what they look like. */
  readonly likely: readonly Convex[];
  /** All that they may take up, with their motors and other bulges. */
  readonly envelope: readonly Convex[];
}

/** The box of the hand, in the frame of the last stage: the middle of its back, with z ahead, and its depth. */
export interface Mount extends Transform {
  readonly depth: number;
}

/** How far the stand-in for a wrist may reach down around the hand, in metres. */
export const OVERHANG = 0.04;

/** The radii of envelopes, as multiples of the girth. These and the next were fitted to makers' meshes. */
const RADIUS = { link: 1.3, wrist: 1.2, motor: 1.8, flange: 0.75 };
/** How far a link may lie to one side of where it is taken to be, as a multiple of its girth. */
const ASIDE = { known: 0.4, unknown: 1.4 };
/** The turret may begin at this share of the shoulder's height, wherever its joint's frame is. */
const TURRET_FOOT = 0.35;
/** Links are slender within this share of the arm's length from the wrist. */
const SLENDER = 0.25;
/** The servos of an arm shorter than this, in metres, lie within its girth. */
const SMALL = 0.45;

const isSmall = (chain: Chain): boolean => spanOf(chain) < SMALL;

/** A generous radius for the links of a stage. Arms are thickest at the base, and longer ones are more slender. */
export function girthOf(chain: Chain, stage: number): number {
  const outward = Math.max(stage, 0) / (chain.stages.length - 1);
  return 0.13 * spanOf(chain) ** 0.8 * (1 - 0.35 * outward ** 2);
}

/** How far the centre of the wrist lies behind the last joint, along a direction in that joint's frame. */
export function wristDepthOf({ stages }: Chain, forward: Vec3): number {
  const { position, rotation } = stages.at(-1)!.origin;
  return dot(unrotate(rotation, position), forward);
}

/**
 * What stands in for the meshes of one stage, or of the base (-1): capsules from its joint to the next, by way of its
 * centre of mass. They end flat where the gripper begins.
 */
export function standInOf(chain: Chain, stage: number, mount: Mount, centreOfMass?: Vec3): StandIn {
  if (stage < 0) return baseStandIn(chain);
  const last = chain.stages.length - 1, girth = girthOf(chain, stage);
  const wristRadius = isSmall(chain) ? girth : RADIUS.wrist * girth;
  if (stage === last) return flangeStandIn(mount, girth, wristRadius);

  const path = pathOf(chain, stage, centreOfMass), slender = slenderRadiusOf(chain, mount);
  if (stage === last - 1) {
    const rodsOf = (radius: number) => flatEndOf(chain, mount, radius) ?? capsulesAlong(path, radius);
    return { likely: rodsOf(girth), envelope: rodsOf(Math.min(wristRadius, slender)) };
  }
  const thick = RADIUS.link * girth, excess = SLENDER * spanOf(chain) - wayToWrist(chain, stage);
  const rods = thick > slender && excess > 0
    ? [...capsulesAlong(path, slender), ...capsulesAlong(shortened(path, excess), thick)]
    : capsulesAlong(path, thick);
  const sides = sidesOf(chain, stage, centreOfMass).flatMap((side) => shifted(rods, side));
  return { likely: capsulesAlong(path, girth), envelope: [...rods, ...sides, ...motorOf(chain, stage)] };
}

/** For a link that is no part of the arm's length, such as a camera. */
export function blobAt(chain: Chain, pose: Transform, centreOfMass: Vec3 = ORIGIN): StandIn {
  const radius = 0.75 * girthOf(chain, chain.stages.length - 1), path = [pose.position, apply(pose, centreOfMass)];
  return { likely: capsulesAlong(path, radius), envelope: capsulesAlong(path, RADIUS.link * radius) };
}

/** For a link of another arm, from its own joint to the next ones. It is taken to be as thick as this arm. */
export function rodsTo(chain: Chain, ends: readonly Vec3[]): StandIn {
  const rodsOf = (radius: number) =>
    (ends.length > 0 ? ends : [ORIGIN]).flatMap((end) => rod("capsule", ORIGIN, end, radius));
  const girth = girthOf(chain, chain.stages.length - 1);
  return { likely: rodsOf(girth), envelope: rodsOf(RADIUS.link * girthOf(chain, 0)) };
}

/** A column on a wider plate. It never moves, so it needs no envelope. */
function baseStandIn(chain: Chain): StandIn {
  const top = chain.stages[0]!.origin.position, foot: Vec3 = [top[0], top[1], 0], girth = girthOf(chain, -1);
  const plate = rod("cylinder", foot, add(foot, [0, 0, girth / 2]), 1.6 * girth);
  return { likely: [...rod("cylinder", foot, top, girth), ...plate], envelope: [] };
}

/** The last link may reach some way into the hand's box, and be wider than that. */
function flangeStandIn(mount: Mount, girth: number, widest: number): StandIn {
  const flange = rod("cylinder", mount.position, apply(mount, [0, 0, mount.depth / 3]), RADIUS.flange * girth);
  return {
    likely: rod("cylinder", ORIGIN, mount.position, girth),
    envelope: [...rod("cylinder", ORIGIN, mount.position, widest), ...flange],
  };
}

/** For the last link but one, if a round end would stick out past the back of the hand. */
function flatEndOf(chain: Chain, mount: Mount, radius: number): Convex[] | undefined {
  const end = chain.stages.at(-1)!.origin.position, axis = nextAxisOf(chain, chain.stages.length - 2);
  if (norm(mount.position) >= radius || Math.abs(dot(end, axis)) <= 0.01) return undefined;
  const bend = subtract(end, scale(axis, dot(end, axis)));
  return [...rod("capsule", ORIGIN, bend, radius), ...rod("cylinder", bend, end, radius)];
}

/** However long the arm, its wrist is not much thicker than it is long, or the hand could not swing past it. */
function slenderRadiusOf(chain: Chain, mount: Mount): number {
  const forward = mount.rotation[2], length = wristDepthOf(chain, forward) + dot(mount.position, forward);
  return Math.max(length + OVERHANG, girthOf(chain, chain.stages.length - 2));
}

/** From a stage's joint to the next. It leaves the straight line as far as the centre of mass tells. */
function pathOf(chain: Chain, stage: number, centre: Vec3 | undefined): Vec3[] {
  const end = chain.stages[stage + 1]!.origin.position, girth = girthOf(chain, stage);
  if (!centre || norm(end) < girth) return [ORIGIN, end];
  const along = Math.min(Math.max(dot(centre, end) / dot(end, end), 0), 1);
  if (distance(centre, scale(end, along)) < girth / 3) return [ORIGIN, end];
  if (!isBetweenParallelJoints(chain, stage)) return [ORIGIN, centre, end];
  const { axis } = chain.stages[stage]!.joint, aside = dot(centre, axis);
  return [ORIGIN, scale(axis, aside), add(end, scale(axis, aside - dot(end, axis))), end];
}

/** From the end of a stage to the centre of the wrist. */
function wayToWrist({ stages }: Chain, stage: number): number {
  return stages.slice(stage + 2, -1).reduce((sum, { origin }) => sum + norm(origin.position), 0);
}

/** A path less some length at its end. */
function shortened(path: readonly Vec3[], by: number): Vec3[] {
  const rest = path.slice(0, -1), before = rest.at(-1), end = path.at(-1);
  if (!before || !end) return [];
  const length = distance(before, end);
  return length <= by ? shortened(rest, by - length) : [...rest, add(end, scale(subtract(before, end), by / length))];
}

/** Such a link can lie in any plane across its joints, and often lies well to one side. */
function isBetweenParallelJoints(chain: Chain, stage: number): boolean {
  return Math.abs(dot(chain.stages[stage]!.joint.axis, nextAxisOf(chain, stage))) > 0.99;
}

function nextAxisOf({ stages }: Chain, stage: number): Vec3 {
  const { origin, joint } = stages[stage + 1]!;
  return rotate(origin.rotation, joint.axis);
}

/**
 * The ways that a link may be off its path. A forearm may bear the wrist from the side, or as a fork. An upper arm is
 * where its centre of mass says, and if it were any wider it would sweep the near end of the table.
 */
function sidesOf(chain: Chain, stage: number, centreOfMass: Vec3 | undefined): Vec3[] {
  const parallel = isBetweenParallelJoints(chain, stage), unknown = parallel && !centreOfMass && !isSmall(chain);
  const isForearm = stage === chain.stages.length - 3 || (parallel && stage > 1);
  if (!unknown && !isForearm) return [];
  const aside = girthOf(chain, stage) * (unknown ? ASIDE.unknown : ASIDE.known);
  return [aside, -aside].map((length) => scale(nextAxisOf(chain, stage), length));
}

/** The bulge of the turret, or of a joint before the wrist. */
function motorOf(chain: Chain, stage: number): Convex[] {
  if (isSmall(chain)) return [];
  const radius = RADIUS.motor * girthOf(chain, stage);
  if (stage > 0) return stage < chain.stages.length - 3 ? rod("capsule", ORIGIN, ORIGIN, radius) : [];
  const { origin } = chain.stages[0]!, [x, y] = origin.position;
  const [, , height] = apply(origin, chain.stages[1]!.origin.position);
  const onAxis = (share: number): Vec3 => apply(invert(origin), [x, y, share * height]);
  return rod("cylinder", onAxis(TURRET_FOOT), onAxis(1), radius);
}

function capsulesAlong(path: readonly Vec3[], radius: number): Convex[] {
  return path.slice(1).flatMap((to, index) => rod("capsule", path[index]!, to, radius));
}

function shifted(rods: readonly Convex[], shift: Vec3): Convex[] {
  return rods.map(({ shape, pose }) => ({ shape, pose: { ...pose, position: add(pose.position, shift) } }));
}

/** Between two points that coincide, a capsule is a ball and a cylinder is nothing. */
function rod(kind: "capsule" | "cylinder", from: Vec3, to: Vec3, radius: number): Convex[] {
  if (distance(from, to) >= 0.002) return [rodBetween(kind, from, to, radius)];
  return kind === "cylinder" ? [] : [{ shape: { kind: "sphere", radius }, pose: translation(from) }];
}
