import { InputError } from "../intents/errors.ts";
import { distance, type Vec3 } from "../intents/geometry.ts";
import { boxOf } from "../intents/rules.ts";
import { footOf } from "./collision/cell.ts";
import { boundOf, type Convex, extentAlong, gapBetween, LINK_MARGIN, lowestOf, TOUCHING } from "./collision/convex.ts";
import { type Obstacle, obstacleOf, shapeWithin, withPlay } from "./collision/obstacles.ts";
import { type Part, Posture } from "./collision/posture.ts";
import { envelopesOf, type Seat, seatsOf, type Solid, solidsOf } from "./collision/solids.ts";
import { Surroundings } from "./collision/surroundings.ts";
import { fingertipAt, handOf, palmOf } from "./grippers/gripper.ts";
import { type Chain, chainOf } from "./kinematics/forward.ts";
import { brokenLimit, type Limit, limitsOf } from "./kinematics/limits.ts";
import { apply, compose, dot, IDENTITY, invert, norm, scale, translation } from "./kinematics/transform.ts";
import type { Transform } from "./kinematics/transform.ts";
import type { Grasp } from "./motion/trajectory.ts";
import type { ArmSpec } from "./spec.ts";
import { parseUrdf, travelOf, type Urdf } from "./urdf/urdf.ts";

/** An arm as the planner sees it. */
export interface ArmModel {
  readonly spec: ArmSpec;
  readonly urdf: Urdf;
  readonly chain: Chain;
  readonly limits: readonly Limit[];
  /** Every link's parts as they meet the table and obstacles, but for the fingers. Guesses are at their greatest. */
  readonly parts: readonly Part[];
  /** The same as they meet each other, with guesses at their least. */
  readonly cores: readonly Part[];
  /** The pairs of cores that must keep apart. */
  readonly pairs: readonly (readonly [Part, Part])[];
  /** Parts that stand on the table or below it, as the base does. */
  readonly grounded: ReadonlySet<Part>;
  readonly surroundings: Pick<Surroundings, "fixed" | "buried" | "movable">;
  /** For parts near the base, the pieces of the arm's mount that they lie against by design. */
  readonly mounts: ReadonlyMap<Part, ReadonlySet<Obstacle>>;
}

/** Links that are more joints apart than this never overlap by design. */
const NESTED_STAGES = 3;
/** Of a stand-in's radius. Makers' links are about this thick, but for their bulges. */
const CORE_SHARE = 0.65;

/** How far the fingers and a load may stand out from the hand, in metres. */
const LOAD_REACH = 0.5;

export function modelOf(spec: ArmSpec): ArmModel {
  const urdf = parseUrdf(spec.urdf), chain = chainOf(urdf, spec), limits = limitsOf(chain.joints, spec);
  checkSpec(spec, limits);
  const hand = toolPart(chain, "the hand", "hand", handOf(spec.gripper));
  const seats = seatsOf(urdf, chain, spec.base, spec.parked);
  const partsOf = (solids: readonly Solid[]): Part[] => [...linkParts(chain, seats, solids, hand), hand];
  const parts = partsOf(envelopesOf(urdf, spec));
  const surroundings = new Surroundings(spec, urdf, chain, rangeOf(chain, parts) + LOAD_REACH);
  const isAboveTable = ({ stage, shape, origin }: Part): boolean =>
    stage >= 0 || extentAlong({ shape, pose: origin }, [0, 0, 1]) > surroundings.floor;
  const cores = partsOf(solidsOf(urdf, spec)).filter(isAboveTable).map(coreOf);

  const posture = new Posture(chain, spec.home);
  const pairs = cores.flatMap((a) =>
    cores.filter((b) => !overlapByDesign(chain, posture, a, b)).map((b) => [a, b] as const)
  );
  const grounded = new Set(parts.filter((part) => isGrounded(spec, part.stage, posture.place(part))));
  const mounts = mountsOf(parts.filter(isAboveTable), posture, surroundings, seats.get(footOf(chain))!.pose);
  return { spec, urdf, chain, limits, parts, cores, pairs, grounded, surroundings, mounts };
}

/** No part gets further than this from the arm's first joint. */
function rangeOf({ stages }: Chain, parts: readonly Part[]): number {
  const lengths = stages.map(({ joint, origin }, stage) => (stage > 0 ? norm(origin.position) : 0) + travelOf(joint));
  const ends = parts.filter(({ stage }) => stage >= 0).map(({ stage, origin, bound }) =>
    lengths.slice(0, stage + 1).reduce((sum, length) => sum + length, norm(origin.position) + bound)
  );
  return Math.max(...ends);
}

/**
 * The mount is what adjoins the base. The first link only turns or slides on that, and may lie close to it. The next
 * are excused only where their shapes overlap it at home, which the things themselves cannot. A shoulder that
 * reaches down to the table may do so to the bench too.
 */
function mountsOf(parts: readonly Part[], home: Posture, { fixed, buried }: Surroundings, foot: Transform) {
  const base: Convex[] = [
    { shape: { kind: "sphere", radius: 0 }, pose: foot },
    ...parts.filter(({ stage }) => stage < 0).map((part) => home.place(part)),
  ];
  const mount = fixed.filter(({ convex }) => base.some((own) => gapBetween(own, convex, LINK_MARGIN) < LINK_MARGIN));
  return new Map(
    parts.filter(({ stage }) => stage >= 0 && stage < NESTED_STAGES).flatMap((part) => {
      const within = (gap: number) => ({ convex }: Obstacle) => gapBetween(home.place(part), convex, gap) < gap;
      const isClose = within(LINK_MARGIN + TOUCHING);
      const against = [...buried.filter(isClose), ...mount.filter(part.stage === 0 ? isClose : within(TOUCHING))];
      return against.length > 0 ? [[part, new Set(against)] as const] : [];
    }),
  );
}

/** Whether a shape of the base or the shoulder, as it is at home, stands on the table or reaches below it. */
export function isGrounded({ table }: ArmSpec, stage: number, convex: Convex): boolean {
  return stage <= 1 && lowestOf(convex) < table.height + LINK_MARGIN + TOUCHING;
}

function guessedRadiusOf({ guessed, shape }: Part): number | undefined {
  return guessed && "radius" in shape ? shape.radius : undefined;
}

function coreOf(part: Part): Part {
  const { guessed, shape } = part;
  return guessed && "radius" in shape ? { ...part, shape: { ...shape, radius: CORE_SHARE * shape.radius } } : part;
}

/** Links overlap at their joint, and in a shoulder or a wrist across two or three. Each pair is counted once. */
function overlapByDesign({ stages }: Chain, home: Posture, lower: Part, upper: Part): boolean {
  if (upper.stage <= lower.stage + 1) return true;
  if (upper.stage > lower.stage + NESTED_STAGES) return false;
  const between = stages.slice(lower.stage + 2, upper.stage + 1).map(({ origin }) => norm(origin.position));
  const [a, b] = [guessedRadiusOf(lower), guessedRadiusOf(upper)];
  if (a && b && between.reduce((sum, length) => sum + length) < a + b) return true;
  return gapBetween(home.place(lower), home.place(upper)) < LINK_MARGIN;
}

/** The space that the fingers take up on their way from one width to another. */
export function fingerParts({ chain, spec: { gripper } }: ArmModel, from: number, to = from): Part[] {
  const narrow = Math.min(from, to), wide = Math.max(from, to), tip = fingertipAt(gripper, narrow);
  const size: Vec3 = [gripper.finger[0], gripper.finger[1] + (wide - narrow) / 2, palmOf(gripper) + tip];
  return [1, -1].map((side) =>
    toolPart(chain, "a finger", "finger", {
      shape: { kind: "box", size },
      pose: translation([0, side * (narrow + size[1]) / 2, tip - size[2] / 2]),
    })
  );
}

export function heldPart({ chain }: ArmModel, { offset, size, round = false, wall }: Grasp): Part {
  const shape = shapeWithin({ size: withPlay(size, wall?.play), round });
  return toolPart(chain, "the held object", "held", { shape, pose: offset });
}

function toolPart(chain: Chain, name: string, role: Part["role"], { shape, pose }: Convex): Part {
  return partOf(chain, { name, role, stage: chain.stages.length - 1, origin: compose(chain.tool, pose), shape });
}

function partOf({ stages }: Chain, part: Omit<Part, "bound" | "levers">): Part {
  const bound = boundOf(part.shape), levers: number[] = [];
  // As seen from each stage in turn, the part stays within a ball, which that stage's joint then sweeps.
  let centre = part.origin.position, radius = bound;
  for (const { joint, origin } of stages.slice(0, part.stage + 1).toReversed()) {
    if (joint.type === "prismatic") {
      levers.unshift(1);
      radius += travelOf(joint);
    } else {
      const onAxis = scale(joint.axis, dot(centre, joint.axis));
      radius += distance(centre, onAxis);
      centre = onAxis;
      levers.unshift(radius);
    }
    centre = apply(origin, centre);
  }
  return { ...part, bound, levers };
}

/** The gripper's own description stands in for its links. */
function linkParts(chain: Chain, seats: ReadonlyMap<string, Seat>, solids: readonly Solid[], hand: Part): Part[] {
  return solids.flatMap(({ link, origin: inLink, shape, guessed }) => {
    const { stage, pose, inGripper } = seats.get(link)!, origin = compose(pose, inLink);
    if (stage < 0 && link !== footOf(chain)) return [];
    if (inGripper || (stage === hand.stage && isWithin({ shape, pose: origin }, hand))) return [];
    const name = `${guessed ? "the stand-in for " : ""}the link ${JSON.stringify(link)}`;
    return [partOf(chain, { name, role: "link", stage, origin, shape, guessed })];
  });
}

function isWithin({ shape, pose }: Convex, box: Part): boolean {
  const inside = { shape, pose: compose(invert(box.origin), pose) }, outside = { shape: box.shape, pose: IDENTITY };
  return IDENTITY.rotation.flatMap(([x, y, z]): Vec3[] => [[x, y, z], [-x, -y, -z]])
    .every((side) => extentAlong(inside, side) < extentAlong(outside, side) + 0.002);
}

function checkSpec({ home, speed = 1 }: ArmSpec, limits: readonly Limit[]): void {
  if (home.length !== limits.length) {
    const names = limits.map(({ name }) => name).join(", ");
    throw new InputError(`The home pose has ${home.length} values. Give one for each of ${names}.`);
  }
  const broken = brokenLimit(limits, home);
  if (broken) {
    const name = JSON.stringify(broken.name), { lower, upper } = broken;
    throw new InputError(`The home pose is past a limit of ${name}. Keep it from ${lower} to ${upper}.`);
  }
  if (!(speed > 0 && speed <= 1)) throw new InputError(`The speed is ${speed}. Give a share above 0 and at most 1.`);
}

/** The fixed obstacles, the keep-out boxes, and the links that never move. */
export function fixedObstaclesOf({ spec: { obstacles = [], rules }, surroundings }: ArmModel): Obstacle[] {
  const { keep_out = [] } = rules ?? {};
  return [
    ...surroundings.fixed,
    ...obstacles.map((box) => obstacleOf(box, { rule: "collision", name: `the obstacle ${JSON.stringify(box.name)}` })),
    ...keep_out.map((box, i) => obstacleOf(boxOf(box), { rule: "keep_out", name: `keep_out box ${i + 1}` })),
  ];
}
