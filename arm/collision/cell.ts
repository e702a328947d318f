/** What a URDF holds besides the arm: its mount, its surroundings, and joints that something else drives. */
import { type Chain, jointsTo, leaderOf, linkPosesOf } from "../kinematics/forward.ts";
import { norm, rotate } from "../kinematics/transform.ts";
import type { JointValues } from "../spec.ts";
import { isMovable, type Joint, jointsBelow, type Link, type Urdf } from "../urdf/urdf.ts";

/** The link that bears the arm's first joint. Every other link that the arm does not move is its surroundings. */
export const footOf = ({ stages }: Chain): string => stages[0]!.joint.parent;

const linkOf = ({ links }: Urdf, name: string): Link => links.find((link) => link.name === name)!;

/** The links that are fixed above a joint, up to the next joint that moves. The topmost is first. */
function linksBearing(urdf: Urdf, joint: Joint): string[] {
  const path = jointsTo(urdf, joint.child);
  return path.slice(path.slice(0, -1).findLastIndex(isMovable) + 1).map(({ parent }) => parent);
}

/** Of those, the frames of the arm's own base: they lie at its foot, with z along its first joint. */
export function baseLinksOf(urdf: Urdf, first: Joint): string[] {
  const links = linksBearing(urdf, first).filter((link) => {
    const poses = linkPosesOf(urdf, link), axis = rotate(poses.get(first.child)!.rotation, first.axis);
    return norm(poses.get(first.parent)!.position) < 0.001 && Math.abs(axis[2]) > 0.99;
  });
  // The second link with a shape is a bench or a plate that has its frame at the same point.
  const mount = links.filter((link) => linkOf(urdf, link).collisions.length > 0).at(-2);
  const own = links.slice(mount === undefined ? 0 : links.indexOf(mount) + 1);
  return own.length > 1 ? own.filter((link) => link !== "world") : own;
}

/** An axis that leans less than half a degree is upright. This is the cosine of that. */
export const UPRIGHT = Math.cos(Math.PI / 360);

/** The links that are fixed to an arm's foot and whose z axis points up, as that of a URDF's root does. Topmost first. */
export function uprightLinksOf(urdf: Urdf, first: Joint, values?: JointValues): string[] {
  const poses = linkPosesOf(urdf, urdf.root, values),
    carrierOf = (link: string) => jointsTo(urdf, link).findLast(isMovable);
  return [...new Set([...linksBearing(urdf, first), ...poses.keys()])]
    .filter((link) => poses.get(link)!.rotation[2][2] > UPRIGHT && carrierOf(link) === carrierOf(first.parent));
}

/** The joints that are neither the arm's nor the gripper's, and that move something. None mimics another. */
export interface OtherJoints {
  /** They carry the arm, as a rail does, or ride on it. The arm is planned for with them where they are parked. */
  readonly parked: readonly Joint[];
  /** They move its surroundings, as a second arm's do. */
  readonly free: readonly Joint[];
}

export function otherJointsOf(urdf: Urdf, { stages, joints }: Chain): OtherJoints {
  const first = stages[0]!.joint, carriers = jointsTo(urdf, first.parent).filter(isMovable);
  const onArm = jointsBelow(urdf.joints, first.child), inGripper = jointsBelow(urdf.joints, stages.at(-1)!.joint.child);
  const hasBody = ({ child }: Joint): boolean =>
    [child, ...jointsBelow(urdf.joints, child).map((joint) => joint.child)]
      .some((link) => linkOf(urdf, link).collisions.length > 0);
  const leadersOf = (some: readonly Joint[]): Joint[] =>
    [...new Set(some.filter(isMovable).map((joint) => leaderOf(urdf, joint).leader))]
      .filter((leader) => !joints.includes(leader) && !inGripper.includes(leader));
  const parked = leadersOf([...carriers, ...onArm.filter(hasBody)]);
  return { parked, free: leadersOf(urdf.joints.filter(hasBody)).filter((joint) => !parked.includes(joint)) };
}
