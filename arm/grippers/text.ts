import type { Vec3 } from "../../intents/geometry.ts";
import { type Transform, translation } from "../kinematics/transform.ts";
import { boxPart, jointText, linkText, tag } from "../urdf/text.ts";
import { type GripperPreset, maxWidthOf, palmOf } from "./gripper.ts";

const FINGER_LOOK = { mass: 0.05, spread: 0.03, grey: 0.2 };

/** One finger: its links' names begin with `name`, and `side` is 1 for the one that leads and -1 for the other. */
interface Finger {
  readonly name: string;
  readonly side: number;
  readonly hand: string;
}

/** The URDF elements of a gripper that is mounted on the link `parent`. The link `tool` is its tool frame. */
export function gripperText(gripper: GripperPreset, parent: string, mount: Transform, prefix = ""): string[] {
  const size = gripper.hand, hand = `${prefix}hand`, tool = `${prefix}tool`;
  const fingerText = gripper.advance > 0 ? swingingFinger : slidingFinger;
  return [
    linkText(hand, [boxPart([0, 0, faceOf(gripper) - size[2] / 2], size)], { mass: 0.6, spread: 0.06, grey: 0.85 }),
    jointText({ name: `${hand}_joint`, type: "fixed", parent, child: hand }, mount),
    ...fingerText(gripper, { name: `${prefix}left_finger`, side: 1, hand }),
    ...fingerText(gripper, { name: `${prefix}right_finger`, side: -1, hand }),
    tag("link", { name: tool }),
    jointText({ name: `${tool}_joint`, type: "fixed", parent: hand, child: tool }, translation([0, 0, gripper.length])),
  ];
}

/** From the mount to where the fingers leave the hand. */
const faceOf = (gripper: GripperPreset): number => gripper.length - palmOf(gripper);

function padText({ finger }: GripperPreset, { name, side }: Finger): string {
  return linkText(name, [boxPart([0, side * finger[1] / 2, finger[2] / 2], finger)], FINGER_LOOK);
}

function slidingFinger(gripper: GripperPreset, finger: Finger): string[] {
  const { joint } = gripper, { name, side, hand } = finger;
  return [
    padText(gripper, finger),
    jointText(
      { name: side > 0 ? joint : `${name}_joint`, type: "prismatic", parent: hand, child: name },
      translation([0, 0, faceOf(gripper)]),
      tag("axis", { xyz: [0, side, 0] }),
      tag("limit", { lower: 0, upper: maxWidthOf(gripper) / 2, velocity: 0.2, effort: 70 }),
      ...side > 0 ? [] : [tag("mimic", { joint })],
    ),
  ];
}

/** A finger on a parallelogram. Its knuckle is as long as it must be to give the gripper's stroke and advance. */
function swingingFinger(gripper: GripperPreset, finger: Finger): string[] {
  const { joint, advance, widths } = gripper, { name, side, hand } = finger, knuckle = `${name}_knuckle`;
  const stroke = maxWidthOf(gripper) / 2, sweep = widths[0]![0];
  const length = Math.hypot(stroke, advance) / (2 * Math.sin(sweep / 2)),
    splay = Math.atan2(advance, stroke) + sweep / 2;
  const arm: Vec3 = [0, side * length * Math.sin(splay), length * Math.cos(splay)];
  const motion = (direction: number): string[] => [
    tag("axis", { xyz: [direction * side, 0, 0] }),
    tag("limit", { lower: 0, upper: sweep, velocity: 2, effort: 50 }),
  ];
  return [
    linkText(knuckle, [], FINGER_LOOK),
    jointText(
      { name: side > 0 ? joint : `${knuckle}_joint`, type: "revolute", parent: hand, child: knuckle },
      translation([0, side * stroke - arm[1], faceOf(gripper) - arm[2]]),
      ...motion(1),
      ...side > 0 ? [] : [tag("mimic", { joint })],
    ),
    padText(gripper, finger),
    jointText(
      { name: `${name}_joint`, type: "revolute", parent: knuckle, child: name },
      translation(arm),
      ...motion(-1),
      tag("mimic", { joint }),
    ),
  ];
}
