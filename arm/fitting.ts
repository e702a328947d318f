import { type Element, XMLSerializer } from "@xmldom/xmldom";
import type { Vec3 } from "../intents/geometry.ts";
import { boundsOf, type Convex, extentAlong } from "./convex.ts";
import { type Gripper, palmOf } from "./gripper.ts";
import { gripperText } from "./gripper_text.ts";
import { type Chain, chainOf, leaderOf, linkPosesOf } from "./kinematics.ts";
import { type Seat, seatsOf } from "./solids.ts";
import type { ArmSpec } from "./spec.ts";
import { compose, cross, dot, invert, norm, ORIGIN, rotate, rotationAlong, scale, subtract } from "./transform.ts";
import { type Transform, translation, unit, unrotate } from "./transform.ts";
import { childrenOf, isMovable, type Link, robotElement, type Urdf } from "./urdf.ts";

/** An arm with a gripper that physics can grasp with. */
export type Equipped = Pick<ArmSpec, "urdf" | "base" | "tip" | "toolOffset" | "gripper">;

/** The end of an arm as its file has it. */
export interface Wrist {
  readonly text: string;
  readonly urdf: Urdf;
  readonly base: string;
  readonly tip: string;
  readonly chain: Chain;
  readonly seats: ReadonlyMap<string, Seat>;
  /** The link that the last joint moves. */
  readonly link: string;
  /** The way that a tool points, in that link's frame. */
  readonly forward: Vec3;
}

const PREFIX = "afford_";
/** Fingers must be at least this long and open this wide to be of use, in metres. */
const LEAST_FINGERS = { length: 0.035, stroke: 0.05 };

export function wristOf(text: string, urdf: Urdf, base: string, tip: string): Wrist {
  const chain = chainOf(urdf, { base, tip }), { joint: { child: link } } = chain.stages.at(-1)!;
  return { text, urdf, base, tip, chain, seats: seatsOf(urdf, chain, base), link, forward: forwardOf(chain) };
}

/** Along the last joint's axis and away from the arm, unless the tip lies off to the side of that. */
function forwardOf({ stages, tool }: Chain): Vec3 {
  const { joint: { axis }, origin } = stages.at(-1)!, ahead = dot(tool.position, axis);
  if (norm(tool.position) > Math.max(0.02, 2 * Math.abs(ahead))) return unit(tool.position);
  const clues = [ahead, dot(unrotate(origin.rotation, origin.position), axis), dot(tool.rotation[2], axis)];
  return scale(axis, Math.sign(clues.find((clue) => Math.abs(clue) > 0.005) ?? 1));
}

/** The file's own gripper, if it is two fingers that slide together and whose shapes need no mesh. */
export function ownGripper(wrist: Wrist): Equipped | undefined {
  const { text, urdf, base, tip, chain, seats, link, forward } = wrist;
  const joints = urdf.joints.filter((joint) => isMovable(joint) && seats.get(joint.child)!.inGripper);
  const leader = joints.find(({ mimic }) => !mimic),
    fingers = urdf.links.filter(({ name }) => seats.get(name)!.inGripper);
  if (!leader || joints.length !== 2 || fingers.some(hasMesh)) return undefined;
  if (joints.some((joint) => joint.type !== "prismatic" || leaderOf(urdf, joint).leader !== leader)) return undefined;
  const across = rotate(seats.get(leader.child)!.pose.rotation, leader.axis);
  if (Math.abs(dot(across, forward)) > 0.01) return undefined;

  const axes: Transform = { position: ORIGIN, rotation: [cross(across, forward), across, forward] };
  const shapesAt = (links: readonly Link[], value: number): Convex[] => {
    const poses = linkPosesOf(urdf, link, { [leader.name]: value });
    return links.flatMap((each) => shapesOf(each, compose(invert(axes), poses.get(each.name)!)));
  };
  const [shut, open] = [leader.lower, leader.upper].map((value) => {
    const shapes = shapesAt(fingers, value),
      [left, right] = [1, -1].map((side) => boxAround(shapes.filter(({ pose }) => side * pose.position[1] > 0)));
    return { value, left: left!, right: right!, width: left!.min[1] - right!.max[1] };
  }).sort((a, b) => a.width - b.width);
  const { min, max } = open!.left, size = subtract(max, min);
  const centred = Math.abs(min[1] + open!.right.max[1]) < 0.001 && Math.abs(min[0] + max[0]) < 0.002;
  if (!(centred && shut!.width < 0.02 && open!.width >= LEAST_FINGERS.stroke)) return undefined;

  const riders = urdf.links.filter(({ name }) =>
    seats.get(name)!.stage === chain.stages.length - 1 && !seats.get(name)!.inGripper
  );
  // A hand that is only a mesh is taken to hide the roots of its fingers, and to be well wider than their stroke.
  const length = Math.min(
    riders.some(hasMesh) ? 0.85 * size[2] : size[2],
    max[2] - boxAround(shapesAt(riders, 0)).max[2],
  );
  if (!(length >= LEAST_FINGERS.length)) return undefined;
  const spread = open!.width + 2 * size[1];
  const gripper: Gripper = {
    joint: leader.name,
    widths: [[shut!.value, Math.max(shut!.width, 0)], [open!.value, open!.width]],
    effort: Math.min(20, leader.effort || Infinity),
    finger: [size[0], size[1], length],
    hand: riders.some(hasMesh) ? [3 * size[0], spread + open!.width, 0.066] : [size[0], spread, 0.01],
    fingertip: 0.009,
    advance: 0,
  };
  const tool = compose(axes, translation([0, 0, max[2] - gripper.fingertip]));
  return { urdf: text, base, tip, toolOffset: compose(invert(chain.tool), tool), gripper };
}

/**
 * The arm with `gripper` in place of any that it had. It is mounted on the tip, unless the tip lies between the old
 * fingers: then its tool frame goes there, or with `close` as near to the last joint as it can.
 */
export function refitted(wrist: Wrist, gripper: Gripper, { close = false } = {}): Equipped {
  const { text, urdf, base, chain, seats, link, forward } = wrist, last = chain.stages.length - 1;
  const ahead = (name: string): number => dot(seats.get(name)!.pose.position, forward);
  const fingers = urdf.links.filter(({ name }) => seats.get(name)!.inGripper).map(({ name }) => name);
  const tipAhead = dot(chain.tool.position, forward),
    betweenFingers = fingers.some((name) => ahead(name) < tipAhead - 0.001);
  const wanted = betweenFingers ? (close ? 0 : Math.max(tipAhead - gripper.hand[2] - palmOf(gripper), 0)) : tipAhead;

  const riders = urdf.links.filter(({ name }) => seats.get(name)!.stage === last && !fingers.includes(name));
  const oldHand = riders.filter(({ name }) => name !== link && ahead(name) > wanted - 0.001).map(({ name }) => name);
  const kept = riders.filter(({ name }) => !oldHand.includes(name)).flatMap((each) =>
    shapesOf(each, seats.get(each.name)!.pose)
  );
  const position = scale(forward, Math.max(wanted, ...kept.map((shape) => extentAlong(shape, forward))));
  const rotation = dot(chain.tool.rotation[2], forward) > 0.99999 ? chain.tool.rotation : rotationAlong(forward);

  const robot = robotElement(text), nameOf = (element: Element): string => element.getAttribute("name")!;
  const gone = new Set(urdf.joints.filter(({ child }) => fingers.includes(child)).map(({ name }) => name));
  const remove = (element: Element): void => void element.parentNode!.removeChild(element);
  childrenOf(robot, "joint").filter((joint) => gone.has(nameOf(joint))).forEach(remove);
  for (const element of childrenOf(robot, "link")) {
    if (fingers.includes(nameOf(element))) remove(element);
    else if (oldHand.includes(nameOf(element))) [...element.children].forEach(remove);
  }
  const added = gripperText(gripper, link, { position, rotation }, PREFIX).join("\n");
  const arm = new XMLSerializer().serializeToString(robot).replace(/<\/robot>$/, () => `${added}\n</robot>\n`);
  return { urdf: arm, base, tip: `${PREFIX}tool`, gripper };
}

const hasMesh = ({ collisions }: Link): boolean => collisions.some(({ geometry }) => geometry.kind === "mesh");

function shapesOf({ collisions }: Link, pose: Transform): Convex[] {
  return collisions.flatMap(({ origin, geometry }) =>
    geometry.kind === "mesh" ? [] : [{ shape: geometry, pose: compose(pose, origin) }]
  );
}

function boxAround(shapes: readonly Convex[]): { min: Vec3; max: Vec3 } {
  const bounds = shapes.map(boundsOf);
  const corner = (end: "min" | "max"): Vec3 => {
    const along = (axis: 0 | 1 | 2): number => Math[end](...bounds.map((bound) => bound[end][axis]));
    return [along(0), along(1), along(2)];
  };
  return { min: corner("min"), max: corner("max") };
}
