import { maxWidthOf, minWidthOf } from "../../arm/grippers/gripper.ts";
import { type Chain, chainOf, leaderOf, restOf } from "../../arm/kinematics/forward.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { type Joint, parseUrdf, type Urdf } from "../../arm/urdf/urdf.ts";
import { type ArmMjcf, armMjcf } from "./arm_mjcf.ts";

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
