import { InputError } from "../../intents/errors.ts";
import type { ArmSpec, Joints, JointValues } from "../spec.ts";
import { isMovable, type Joint, travelOf, type Urdf } from "../urdf/urdf.ts";
import { compose, composeTurned, IDENTITY, invert, norm, scale, translation, turnAbout } from "./transform.ts";
import type { Transform } from "./transform.ts";

/** In metres. Longer is a placeholder, with which no motion could be checked in time. */
const LONGEST_RAIL = 50;

/** The joints between an arm's base and its tool, with the fixed ones folded in. */
export interface Chain {
  /** Those that are commanded, from base to tip. */
  readonly joints: readonly Joint[];
  /** One for each joint that moves, mimic joints included. Its value is `joints[source] * multiplier + offset`. */
  readonly stages: readonly Stage[];
  /** The tool frame in the frame of the last stage. */
  readonly tool: Transform;
}

interface Stage {
  readonly joint: Joint;
  /** In the frame of the stage before, or of the base. */
  readonly origin: Transform;
  readonly source: number;
  readonly multiplier: number;
  readonly offset: number;
}

/** The joint that a joint follows in the end, and how. One that mimics none follows itself. */
export function leaderOf(urdf: Urdf, joint: Joint): { leader: Joint; multiplier: number; offset: number } {
  const { mimic } = joint;
  if (!mimic) return { leader: joint, multiplier: 1, offset: 0 };
  const { leader, multiplier, offset } = leaderOf(urdf, urdf.joints.find(({ name }) => name === mimic.joint)!);
  return { leader, multiplier: multiplier * mimic.multiplier, offset: offset * mimic.multiplier + mimic.offset };
}

/** The frame of a joint that is mounted at `origin` in `parent`, once the joint has a value. */
function movedBy(parent: Transform, origin: Transform, { type, axis }: Joint, value: number): Transform {
  const slides = type === "prismatic";
  if (!slides && axis[2] === 1) return composeTurned(parent, origin, value);
  return compose(compose(parent, origin), slides ? translation(scale(axis, value)) : turnAbout(axis, value));
}

/** Where a joint that nothing drives is taken to stand: as near to zero as it can. */
export const restOf = ({ lower, upper }: Joint): number => Math.min(Math.max(0, lower), upper);

/** Every link's pose in the frame of `base`. A joint that is not given is at its rest. */
export function linkPosesOf(urdf: Urdf, base: string, values: JointValues = {}): Map<string, Transform> {
  const poses = new Map([[urdf.root, IDENTITY]]);
  for (const joint of urdf.joints) {
    const { leader, multiplier, offset } = leaderOf(urdf, joint);
    const value = Object.hasOwn(values, leader.name) ? values[leader.name]! : restOf(leader);
    const parent = poses.get(joint.parent)!, { child, origin } = joint;
    poses.set(
      child,
      isMovable(joint) ? movedBy(parent, origin, joint, value * multiplier + offset) : compose(parent, origin),
    );
  }
  const fromRoot = invert(poses.get(base)!);
  return new Map([...poses].map(([link, pose]) => [link, compose(fromRoot, pose)]));
}

/** The joints from the root down to a link. */
export function jointsTo(urdf: Urdf, link: string): Joint[] {
  if (!urdf.links.some(({ name }) => name === link)) {
    const names = urdf.links.map(({ name }) => JSON.stringify(name)).join(", ");
    throw new InputError(`The URDF has no link ${JSON.stringify(link)}. Choose one of ${names}.`);
  }
  const joint = urdf.joints.find(({ child }) => child === link);
  return joint ? [...jointsTo(urdf, joint.parent), joint] : [];
}

export function chainOf(urdf: Urdf, { base, tip, toolOffset }: Pick<ArmSpec, "base" | "tip" | "toolOffset">): Chain {
  const toBase = jointsTo(urdf, base), toTip = jointsTo(urdf, tip);
  const path = toTip.filter((joint) => !toBase.includes(joint));
  const joints = path.filter((joint) => isMovable(joint) && !joint.mimic);
  const span = `from ${JSON.stringify(base)} to ${JSON.stringify(tip)}`;
  if (joints.length < 5 || joints.length > 7 || toBase.some((joint) => isMovable(joint) && !toTip.includes(joint))) {
    const names = joints.length > 0 ? ` (${joints.map(({ name }) => JSON.stringify(name)).join(", ")})` : "";
    throw new InputError(
      `The URDF has ${joints.length} joints ${span}${names}, but an arm needs a series of 5, 6 or 7. ` +
        "Name the link that the arm stands on as its base, and its flange or tool as its tip." +
        (joints.length > 7
          ? " A rail, a lift or a torso can be left out by a base that rides on it, and be `parked`."
          : ""),
    );
  }

  const stages: Stage[] = [];
  let origin = linkPosesOf(urdf, base).get(path[0]!.parent)!;
  for (const joint of path) {
    origin = compose(origin, joint.origin);
    if (joint.type === "fixed") continue;
    const { leader, multiplier, offset } = leaderOf(urdf, joint), source = joints.indexOf(leader);
    if (source < 0) {
      throw new InputError(`The joint ${JSON.stringify(joint.name)} ${span} cannot be driven. Make it a fixed joint.`);
    }
    if (travelOf(joint) > LONGEST_RAIL) {
      throw new InputError(
        `The joint ${JSON.stringify(joint.name)} slides over ${LONGEST_RAIL} m. Give its real limits.`,
      );
    }
    stages.push({ joint, origin, source, multiplier, offset });
    origin = IDENTITY;
  }
  return { joints, stages, tool: compose(origin, toolOffset ?? IDENTITY) };
}

/** The length of an arm from its shoulder to its last joint, in metres. */
export function spanOf({ stages }: Chain): number {
  return stages.slice(2).reduce((sum, { origin }) => sum + norm(origin.position), 0);
}

/** Forward kinematics: the frame of each stage in the base frame, and last that of the tool. */
export function framesOf({ stages, tool }: Chain, joints: Joints): Transform[] {
  const frames: Transform[] = [];
  let frame = IDENTITY;
  for (const { joint, origin, source, multiplier, offset } of stages) {
    frame = movedBy(frame, origin, joint, joints[source]! * multiplier + offset);
    frames.push(frame);
  }
  frames.push(compose(frame, tool));
  return frames;
}

export const toolPoseOf = (chain: Chain, joints: Joints): Transform => framesOf(chain, joints).at(-1)!;
