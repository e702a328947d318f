import { footOf } from "../../arm/collision/cell.ts";
import { boundsOf, type ConvexShape } from "../../arm/collision/convex.ts";
import { seatsOf, type Solid, solidsOf } from "../../arm/collision/solids.ts";
import { maxWidthOf, minWidthOf } from "../../arm/grippers/gripper.ts";
import { type Chain, chainOf, jointsTo, leaderOf, linkPosesOf, restOf } from "../../arm/kinematics/forward.ts";
import { compose, type Transform } from "../../arm/kinematics/transform.ts";
import { isGrounded } from "../../arm/model.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { tag } from "../../arm/urdf/text.ts";
import { isMovable, type Joint, type Link, parseUrdf, type Urdf } from "../../arm/urdf/urdf.ts";
import { placed } from "./engine.ts";

/** A joint with a motor, and the joints that mimic it. */
export interface Actuator {
  readonly joint: Joint;
  readonly home: number;
  /** The motor's inertia, as each of its joints feels it. */
  readonly armature: number;
  readonly maxEffort: number;
  /** The joint itself first. `dof` is its place in MuJoCo's vectors. */
  readonly moves: readonly { readonly dof: number; readonly multiplier: number; readonly offset: number }[];
}

/** What the simulator works out of an arm once, and keeps across scenes. */
export interface Rig {
  readonly spec: ArmSpec;
  readonly urdf: Urdf;
  readonly chain: Chain;
  readonly mjcf: ArmMjcf;
  /** The arm's from base to tip, then the gripper's, then any others, which are held still. */
  readonly drives: readonly Actuator[];
  readonly armJointCount: number;
  /** Metres of gap for each unit of the gripper's joint. Negative where a higher value closes it. */
  readonly gapPerUnit: number;
}

/** The mass that a geared finger seems to have, in kilograms. */
const FINGER_MASS = 2;
/** A finger that grips harder than this, in newtons, is heavier in proportion, or it would chatter on its object. */
const FINGER_FORCE = 40;
/** Stands in where a description gives no effort limit. */
const USUAL_EFFORT = 100;

/** `gripForce` is what the gripper's driver grips with, if it takes no force from a goal. */
export function rigOf(spec: ArmSpec, gripForce = 0): Rig {
  const urdf = parseUrdf(spec.urdf), mjcf = armMjcf(spec), { gripper } = spec;
  const chain = chainOf(urdf, spec), arm = chain.joints.map(({ name }) => name);
  const open = gripper.widths.at(-1)![0];
  const gapPerUnit = (maxWidthOf(gripper) - minWidthOf(gripper)) / (open - gripper.widths[0]![0]);
  const leaders = mjcf.joints.filter(({ mimic }) => !mimic).map(({ name }) => name);

  const drives = [...new Set([...arm, gripper.joint, ...leaders])].map((name): Actuator => {
    const joint = mjcf.joints.find((joint) => joint.name === name)!;
    const moves = mjcf.joints.map((each, dof) => ({ dof, each, ...leaderOf(urdf, each) }))
      .filter(({ leader }) => leader.name === name)
      .toSorted((a, b) => Number(b.each === joint) - Number(a.each === joint));
    if (name === gripper.joint) {
      const armature = FINGER_MASS * Math.max(1, gripForce / FINGER_FORCE) * (gapPerUnit / 2) ** 2;
      return { joint, moves, home: open, armature, maxEffort: gripper.effort * Math.abs(gapPerUnit) };
    }
    const maxEffort = joint.effort || USUAL_EFFORT;
    const home = spec.home[arm.indexOf(name)] ?? restOf(joint);
    // A stronger motor has a heavier rotor and a higher gear.
    return { joint, moves, home, armature: Math.min(Math.max(maxEffort / 100, 0.01), 1), maxEffort };
  });
  return { spec, urdf, chain, mjcf, drives, armJointCount: arm.length, gapPerUnit };
}

/**
 * An arm as parts of an MJCF file whose world is the base frame and whose angles are radians. Bodies and joints keep
 * their names. The file must define the default class `arm`.
 */
interface ArmMjcf {
  /** For `<worldbody>`. */
  readonly body: string;
  /** For `<equality>`: the mimic joints. */
  readonly equality: string;
  /** For `<asset>`. */
  readonly asset: string;
  /** The names of the geoms that the gripper moves. */
  readonly fingerGeoms: readonly string[];
  /** What a camera sees of it. */
  readonly solids: readonly (Solid & { readonly isFinger: boolean })[];
  /** The joints that move, in the order of MuJoCo's `qpos`. */
  readonly joints: readonly Joint[];
}

/** MuJoCo refuses a moving body without mass, which many descriptions have. */
const LEAST = { mass: 0.01, moment: 1e-5 };

function armMjcf(spec: ArmSpec): ArmMjcf {
  const urdf = parseUrdf(spec.urdf), solids = solidsOf(urdf, spec), joints = urdf.joints.filter(isMovable);
  const chain = chainOf(urdf, spec), seats = seatsOf(urdf, chain, spec.base);
  const home = Object.fromEntries(chain.joints.map(({ name }, i) => [name, spec.home[i]!]));
  const poses = linkPosesOf(urdf, spec.base, home);

  // A shoulder that reaches down to the table would rub on it for ever. A bench in the URDF is the table over again,
  // and the hull of a cell's mesh has everything inside it.
  function isGhost({ link, origin, shape }: Solid): boolean {
    const { stage } = seats.get(link)!, convex = { shape, pose: compose(poses.get(link)!, origin) };
    if (stage >= 0) return isGrounded(spec, stage, convex);
    const isCellMesh = shape.kind === "hull" && link !== footOf(chain) && !jointsTo(urdf, link).some(isMovable);
    return isCellMesh || boundsOf(convex).max[2] < spec.table.height + 0.001;
  }

  function bodyOf(name: string, origin: Transform, joint?: Joint): string {
    return tag(
      "body",
      // MuJoCo keeps the name "world" for itself.
      { name: name === "world" ? "urdf_world" : name, ...placed(origin), childclass: joint ? undefined : "arm" },
      inertialOf(urdf.links.find((link) => link.name === name)!),
      ...joint && isMovable(joint) ? [jointOf(joint)] : [],
      ...solids.flatMap((solid, index) => solid.link === name ? [geomOf(solid, index, isGhost(solid))] : []),
      ...urdf.joints.filter(({ parent }) => parent === name).map((next) => bodyOf(next.child, next.origin, next)),
    );
  }

  return {
    body: bodyOf(urdf.root, poses.get(urdf.root)!),
    equality: joints.filter(({ mimic }) => mimic).map((joint) => {
      const { leader, multiplier, offset } = leaderOf(urdf, joint);
      return tag("joint", { joint1: joint.name, joint2: leader.name, polycoef: [offset, multiplier, 0, 0, 0] });
    }).join("\n"),
    asset: solids.flatMap(({ shape }, index) =>
      shape.kind === "hull" ? [tag("mesh", { name: `hull${index}`, vertex: shape.points.flat() })] : []
    ).join("\n"),
    fingerGeoms: solids.flatMap(({ link }, index) => seats.get(link)!.inGripper ? [geomName(index)] : []),
    solids: solids.filter((solid) => seats.get(solid.link)!.stage >= 0 || !isGhost(solid))
      .map((solid) => ({ ...solid, isFinger: seats.get(solid.link)!.inGripper })),
    joints,
  };
}

const geomName = (index: number): string => `solid${index}`;

function inertialOf({ inertial }: Link): string {
  // The mean moment is always a valid inertia, which the tensors in published files often are not.
  const moment = Math.max(inertial?.meanMoment ?? 0, LEAST.moment);
  return tag("inertial", {
    pos: inertial?.centre ?? [0, 0, 0],
    mass: Math.max(inertial?.mass ?? 0, LEAST.mass),
    diaginertia: [moment, moment, moment],
  });
}

function jointOf({ name, type, axis, lower, upper }: Joint): string {
  const range = Number.isFinite(lower) && lower < upper ? [lower, upper] : undefined;
  return tag("joint", { name, type: type === "prismatic" ? "slide" : "hinge", axis, range });
}

function geomOf({ origin, shape }: Solid, index: number, ghost: boolean): string {
  const form = shape.kind === "hull"
    ? { type: "mesh", mesh: `hull${index}` }
    : { type: shape.kind, size: sizeOf(shape) };
  return tag("geom", { name: geomName(index), ...form, ...placed(origin), contype: ghost ? 0 : undefined });
}

function sizeOf(shape: Exclude<ConvexShape, { kind: "hull" }>): number[] {
  if (shape.kind === "box") return shape.size.map((length) => length / 2);
  return shape.kind === "sphere" ? [shape.radius] : [shape.radius, shape.length / 2];
}
