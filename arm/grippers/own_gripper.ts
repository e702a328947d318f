import type { Vec3 } from "../../intents/geometry.ts";
import { boundsOf, type Convex } from "../collision/convex.ts";
import { leaderOf, linkPosesOf } from "../kinematics/forward.ts";
import { compose, cross, dot, invert, ORIGIN, rotate, subtract, translation } from "../kinematics/transform.ts";
import type { Transform } from "../kinematics/transform.ts";
import { aheadOf, primitivesOf, type Wrist } from "../kinematics/wrist.ts";
import { isMovable, type Joint, type Link, meshesOf } from "../urdf/urdf.ts";
import { type Gripper, GRIPPER_PRESETS, type PresetName } from "./gripper.ts";

/** A gripper that a URDF has, and its tool frame in the frame of the tip. */
export interface OwnGripper {
  readonly gripper: Gripper;
  readonly toolOffset: Transform;
}

/** The names that makers' descriptions give to the driven joint and the link that bears it, whatever their prefix. */
const KNOWN: readonly { preset: PresetName; joint: RegExp; parent: RegExp }[] = [
  { preset: "robotiq_2f_85", joint: /robotiq_85_left_knuckle_joint$/, parent: /./ },
  { preset: "robotiq_2f_85", joint: /finger_joint$/, parent: /robotiq_(85|arg2f)_base/ },
  { preset: "franka_hand", joint: /(panda|fr3|fer|fp3).*_finger_joint1$/, parent: /_hand$/ },
  { preset: "xarm_gripper", joint: /drive_joint$/, parent: /xarm_gripper_base_link$|afford_hand$/ },
];

/** Fingers must be at least this long and open this wide to be of use, in metres. */
const LEAST = { length: 0.035, stroke: 0.05 };

/** The joints beyond the arm's last that mimic no other: those that could be a gripper's. */
function gripperJointsOf(wrist: Wrist): Joint[] {
  return fingerJointsOf(wrist).filter(({ mimic }) => !mimic);
}

/** The gripper, if it is one that there is a preset for. */
export function knownGripper(wrist: Wrist): OwnGripper & { readonly preset: PresetName } | undefined {
  for (const leader of gripperJointsOf(wrist)) {
    const known = KNOWN.find(({ joint, parent }) => joint.test(leader.name) && parent.test(leader.parent));
    // The 2F-140 goes by the same names, but shuts at 0.7 rad.
    if (!known || leader.upper < 0.95 * GRIPPER_PRESETS[known.preset].widths[0][0]) continue;
    const { length, ...preset } = GRIPPER_PRESETS[known.preset];
    const toolOffset = toolOffsetAt(wrist, leader, aheadOf(wrist, leader.parent) + length);
    return { preset: known.preset, gripper: { ...preset, joint: leader.name }, toolOffset };
  }
  return undefined;
}

/** The gripper as measured from the file, if it is two fingers that slide together and whose shapes need no mesh. */
export function measuredGripper(wrist: Wrist): OwnGripper | undefined {
  const { urdf, fingers, riders } = wrist, joints = fingerJointsOf(wrist), [leader] = gripperJointsOf(wrist);
  if (!leader || joints.length !== 2 || fingers.some(hasMesh)) return undefined;
  if (joints.some((joint) => joint.type !== "prismatic" || leaderOf(urdf, joint).leader !== leader)) return undefined;
  const axes = axesOf(wrist, leader);
  if (Math.abs(dot(axes.rotation[1], wrist.forward)) > 0.01) return undefined;

  const shapesAt = (links: readonly Link[], value: number): Convex[] => {
    const poses = linkPosesOf(urdf, wrist.link, { [leader.name]: value });
    return links.flatMap((link) => primitivesOf(link, compose(invert(axes), poses.get(link.name)!)));
  };
  const fingersAt = (value: number) => {
    const side = (sign: number) =>
      boxAround(shapesAt(fingers, value).filter(({ pose }) => sign * pose.position[1] > 0));
    const { min, max } = side(1), other = side(-1).max[1];
    const centred = Math.abs(min[1] + other) < 0.001 && Math.abs(min[0] + max[0]) < 0.002;
    return { value, width: min[1] - other, size: subtract(max, min), end: max[2], centred };
  };
  const ends = [fingersAt(leader.lower), fingersAt(leader.upper)] as const;
  const [shut, open] = ends[0].width < ends[1].width ? ends : [ends[1], ends[0]];
  const [breadth, thickness, whole] = open.size, spread = open.width + 2 * thickness, unseen = riders.some(hasMesh);
  // A hand that is only a mesh is taken to hide the roots of its fingers, and to be well wider than their stroke.
  const length = Math.min(unseen ? 0.85 * whole : whole, open.end - boxAround(shapesAt(riders, 0)).max[2]);
  if (!(open.centred && shut.width < 0.02 && open.width >= LEAST.stroke && length >= LEAST.length)) return undefined;

  const gripper: Gripper = {
    joint: leader.name,
    widths: [[shut.value, Math.max(shut.width, 0)], [open.value, open.width]],
    effort: Math.min(20, leader.effort || Infinity),
    finger: [breadth, thickness, length],
    hand: unseen ? [3 * breadth, spread + open.width, 0.092] : [breadth, spread, 0.01],
    fingertip: 0.009,
    advance: 0,
  };
  return { gripper, toolOffset: toolOffsetAt(wrist, leader, open.end - gripper.fingertip) };
}

function fingerJointsOf({ urdf, seats }: Wrist): Joint[] {
  return urdf.joints.filter((joint) => isMovable(joint) && seats.get(joint.child)!.inGripper);
}

/** The directions of the tool frame, at the last joint. A finger slides along y, or swings about x. */
function axesOf({ seats, forward }: Wrist, leader: Joint): Transform {
  const axis = rotate(seats.get(leader.child)!.pose.rotation, leader.axis);
  const across = leader.type === "prismatic" ? axis : cross(forward, axis);
  return { position: ORIGIN, rotation: [cross(across, forward), across, forward] };
}

function toolOffsetAt(wrist: Wrist, leader: Joint, ahead: number): Transform {
  return compose(invert(wrist.chain.tool), compose(axesOf(wrist, leader), translation([0, 0, ahead])));
}

const hasMesh = (link: Link): boolean => meshesOf(link).length > 0;

function boxAround(shapes: readonly Convex[]): { min: Vec3; max: Vec3 } {
  const bounds = shapes.map(boundsOf);
  const corner = (end: "min" | "max"): Vec3 => {
    const along = (axis: 0 | 1 | 2): number => Math[end](...bounds.map((bound) => bound[end][axis]));
    return [along(0), along(1), along(2)];
  };
  return { min: corner("min"), max: corner("max") };
}
