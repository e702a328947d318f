import { dot, type Transform } from "../arm/kinematics/transform.ts";
import { type Box, isOver, type Vec3 } from "../intents/geometry.ts";
import { meanOf } from "./segmentation/statistics.ts";

/** Two solids cannot share more than this. In metres. */
export const IMPOSSIBLE_OVERLAP = 0.012;

/** A box that leans less than this stands flat, and the lean is the camera's error. In radians. */
const FLAT = 0.17;
/** The share by which a detector may misjudge a side. */
const SIZE_ERROR = 0.3;
const QUARTER_TURN = Math.PI / 2;

/** The length of a turned box along a unit direction. */
export function extentAlong({ rotation }: Transform, size: Vec3, direction: Vec3): number {
  return rotation.reduce((sum, axis, index) => sum + Math.abs(dot(axis, direction)) * size[index]!, 0);
}

/** The upright box around a box that may lie on any face, or lean. */
export function uprightBox(frame: Transform, size: Vec3): Box {
  const { position, rotation } = frame;
  const rises = rotation.map((axis) => Math.abs(axis[2]));
  const up = rises.indexOf(Math.max(...rises)), along = (up + 1) % 3, across = (up + 2) % 3;
  const heading = (axis: number) => Math.atan2(rotation[axis]![1], rotation[axis]![0]);
  if (rises[up]! >= Math.cos(FLAT)) {
    return { pose: { position, yaw: heading(along) }, size: [size[along]!, size[across]!, size[up]!] };
  }
  const yaw = heading(rises[along]! <= rises[across]! ? along : across);
  const cos = Math.cos(yaw), sin = Math.sin(yaw);
  const extent = (direction: Vec3) => extentAlong(frame, size, direction);
  return { pose: { position, yaw }, size: [extent([cos, sin, 0]), extent([-sin, cos, 0]), extent([0, 0, 1])] };
}

export function meanBox(samples: readonly Box[]): Box {
  const boxes = samples.map((box) => turnedLike(box, samples.at(-1)!));
  const along = (axis: 0 | 1 | 2) => meanOf(boxes, ({ pose }) => pose.position[axis]);
  // The median, since one wild size would spoil a mean. Of two, the larger is the safer.
  const middleSide = (axis: number) => boxes.map(({ size }) => size[axis]!).sort((a, b) => a - b)[boxes.length >> 1]!;
  return {
    pose: { position: [along(0), along(1), along(2)], yaw: meanOf(boxes, ({ pose }) => pose.yaw) },
    size: [middleSide(0), middleSide(1), middleSide(2)],
  };
}

/** Whether two boxes may be of one thing, however it is turned. */
export function haveLikeSizes(a: Box, b: Box): boolean {
  const sides = ({ size: [x, y, z] }: Box) => [Math.min(x, y), Math.max(x, y), z], others = sides(b);
  return sides(a).every((side, i) => Math.abs(side - others[i]!) <= SIZE_ERROR * Math.max(side, others[i]!) + 0.005);
}

/** Whether two boxes of like size hold each other's centres, which those of two rigid objects cannot. */
export function coincide(a: Box, b: Box): boolean {
  return holdsCentreOf(a, b) && holdsCentreOf(b, a) && haveLikeSizes(a, b);
}

export function holdsCentreOf(box: Box, { pose: { position } }: Box): boolean {
  return Math.abs(position[2] - box.pose.position[2]) < box.size[2] / 2 && isOver(box, position);
}

/** The same box, described by the yaw that is nearest to another's. */
export function turnedLike({ pose, size }: Box, other: Box): Box {
  const quarters = Math.round((pose.yaw - other.pose.yaw) / QUARTER_TURN);
  return {
    pose: { position: pose.position, yaw: pose.yaw - quarters * QUARTER_TURN },
    size: quarters % 2 === 0 ? size : [size[1], size[0], size[2]],
  };
}
