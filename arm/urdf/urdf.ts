import type { Element } from "@xmldom/xmldom";
import type { Vec3 } from "../../intents/geometry.ts";
import { fromXyzRpy, norm, ORIGIN, type Transform, unit } from "../kinematics/transform.ts";
import { attribute, child, childrenOf, numbers, refuse, robotElement, scalar, vector } from "./elements.ts";

/** Centred on its frame. Cylinders and capsules lie along z, and a capsule's `length` leaves out its caps. */
export type Primitive =
  | { readonly kind: "box"; readonly size: Vec3 }
  | { readonly kind: "sphere"; readonly radius: number }
  | { readonly kind: "cylinder" | "capsule"; readonly radius: number; readonly length: number };

export interface Mesh {
  readonly kind: "mesh";
  readonly filename: string;
  readonly scale: Vec3;
}

export type Geometry = Primitive | Mesh;

export interface Link {
  readonly name: string;
  readonly collisions: readonly { readonly origin: Transform; readonly geometry: Geometry }[];
  /** Whether it has a `<visual>`, and so is a body and no mere frame. */
  readonly isVisible: boolean;
  /** In kilograms, with the centre of mass and the mean of the three moments of inertia about it. */
  readonly inertial?: { readonly mass: number; readonly centre: Vec3; readonly meanMoment: number };
}

const JOINT_TYPES = ["revolute", "continuous", "prismatic", "fixed", "floating", "planar"] as const;

export interface Joint {
  readonly name: string;
  readonly type: typeof JOINT_TYPES[number];
  readonly parent: string;
  readonly child: string;
  readonly origin: Transform;
  readonly axis: Vec3;
  /** In radians or metres. Infinite for a continuous joint. */
  readonly lower: number;
  readonly upper: number;
  /** Zero where the file gives none. */
  readonly velocity: number;
  readonly effort: number;
  readonly mimic?: { readonly joint: string; readonly multiplier: number; readonly offset: number };
}

export interface Urdf {
  readonly name: string;
  readonly root: string;
  readonly links: readonly Link[];
  /** Each after the joint that carries its parent. */
  readonly joints: readonly Joint[];
}

/** Far above any arm's, and low enough that checking every pair ends. */
const MOST = 500;

/** The simulator, the profile and the planner each ask for the same description. */
let latest: { readonly text: string; readonly urdf: Urdf } | undefined;

/** Reads a robot description, or throws an `InputError` that names the line at fault. */
export function parseUrdf(text: string): Urdf {
  if (latest?.text !== text) latest = { text, urdf: readRobot(text) };
  return latest.urdf;
}

function readRobot(text: string): Urdf {
  const robot = robotElement(text), elements = childrenOf(robot, "link");
  const counts = {
    link: elements.length,
    joint: childrenOf(robot, "joint").length,
    collision: elements.flatMap((link) => childrenOf(link, "collision")).length,
  };
  const excess = (["link", "joint", "collision"] as const).find((tag) => counts[tag] > MOST);
  if (excess) refuse(`it has more than ${MOST} <${excess}> elements`);
  const links = elements.map(readLink), joints = childrenOf(robot, "joint").map(readJoint);
  refuseRepeats(links.map(({ name }) => name), "two links are named");
  refuseRepeats(joints.map(({ name }) => name), "two joints are named");
  refuseRepeats(joints.map(({ child }) => child), "two joints carry the link");
  checkReferences(links, joints);

  const roots = links.filter(({ name }) => !joints.some(({ child }) => child === name)).map(({ name }) => name);
  const [root] = roots;
  if (root === undefined || roots.length > 1) refuse(`it needs one root link, but has ${JSON.stringify(roots)}`);
  const ordered = jointsBelow(joints, root);
  if (ordered.length < joints.length) refuse("its joints form a loop");
  return { name: robot.getAttribute("name") ?? "robot", root, links, joints: ordered };
}

/** The joints of the subtree that a link carries, parents first. */
export function jointsBelow(joints: readonly Joint[], link: string): Joint[] {
  return joints.filter(({ parent }) => parent === link).flatMap((each) => [each, ...jointsBelow(joints, each.child)]);
}

export const isMovable = ({ type }: Joint): boolean => ["revolute", "continuous", "prismatic"].includes(type);

/** How far a joint can slide from zero, in metres. */
export const travelOf = ({ type, lower, upper }: Joint): number => type === "prismatic" ? Math.max(-lower, upper) : 0;

/** The filenames of a link's collision meshes. */
export const meshesOf = ({ collisions }: Link): string[] =>
  collisions.flatMap(({ geometry }) => geometry.kind === "mesh" ? [geometry.filename] : []);

function refuseRepeats(names: readonly string[], what: string): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) refuse(`${what} ${JSON.stringify(name)}`);
    seen.add(name);
  }
}

function checkReferences(links: readonly Link[], joints: readonly Joint[]): void {
  const names = new Set(links.map(({ name }) => name));
  for (const joint of joints) {
    const subject = `the joint ${JSON.stringify(joint.name)}`;
    const missing = [joint.parent, joint.child].find((link) => !names.has(link));
    if (missing !== undefined) refuse(`${subject} names the link ${JSON.stringify(missing)}, which is not there`);
    for (let follower = joint, steps = 0; follower.mimic; steps++) {
      const leader = follower.mimic.joint;
      if (steps > joints.length) refuse(`${subject} mimics itself`);
      follower = joints.find(({ name }) => name === leader) ??
        refuse(`${subject} mimics ${JSON.stringify(leader)}, which is not there`);
    }
  }
}

function originOf(element: Element): Transform {
  const [origin] = childrenOf(element, "origin");
  return fromXyzRpy(vector(origin, "xyz", ORIGIN), vector(origin, "rpy", ORIGIN));
}

function readLink(link: Element): Link {
  const collisions = childrenOf(link, "collision").map((collision) => ({
    origin: originOf(collision),
    geometry: readGeometry(child(collision, "geometry")),
  }));
  const [inertial] = childrenOf(link, "inertial"), isVisible = childrenOf(link, "visual").length > 0;
  return { name: attribute(link, "name"), collisions, isVisible, ...inertial && { inertial: readInertial(inertial) } };
}

function readInertial(inertial: Element): NonNullable<Link["inertial"]> {
  const [inertia] = childrenOf(inertial, "inertia");
  return {
    centre: originOf(inertial).position,
    mass: scalar(childrenOf(inertial, "mass")[0], "value", 0),
    meanMoment: (scalar(inertia, "ixx", 0) + scalar(inertia, "iyy", 0) + scalar(inertia, "izz", 0)) / 3,
  };
}

function readGeometry(geometry: Element): Geometry {
  const shape = [...geometry.children][0] ?? refuse("<geometry> is empty", geometry), kind = shape.tagName;
  const lengths = (name: string, count: number): number[] => {
    const values = numbers(shape, name, count);
    return values.every((value) => value >= 0) ? values : refuse(`the ${name} of a <${kind}> is negative`, shape);
  };
  switch (kind) {
    case "box":
      return { kind, size: lengths("size", 3) as [number, number, number] };
    case "sphere":
      return { kind, radius: lengths("radius", 1)[0]! };
    case "cylinder":
    case "capsule":
      return { kind, radius: lengths("radius", 1)[0]!, length: lengths("length", 1)[0]! };
    case "mesh":
      return { kind, filename: attribute(shape, "filename"), scale: vector(shape, "scale", [1, 1, 1]) };
    default:
      refuse(`<${kind}> is none of box, sphere, cylinder, capsule and mesh`, shape);
  }
}

function readJoint(joint: Element): Joint {
  const type = JOINT_TYPES.find((type) => type === joint.getAttribute("type")) ??
    refuse(`a joint's type must be one of ${JOINT_TYPES.join(", ")}`, joint);
  const bounded = type === "revolute" || type === "prismatic", moves = bounded || type === "continuous";
  const limit = bounded ? child(joint, "limit") : childrenOf(joint, "limit")[0];
  const lower = bounded ? scalar(limit, "lower", 0) : -Infinity, upper = bounded ? scalar(limit, "upper", 0) : Infinity;
  if (lower > upper) refuse("a joint's lower limit is above its upper one", limit);
  const axis = vector(moves ? childrenOf(joint, "axis")[0] : undefined, "xyz", [1, 0, 0]);
  if (!(norm(axis) > 1e-9 && norm(axis) < Infinity)) refuse("a joint's axis has no direction", joint);
  const [mimic] = moves ? childrenOf(joint, "mimic") : [];
  return {
    name: attribute(joint, "name"),
    type,
    parent: attribute(child(joint, "parent"), "link"),
    child: attribute(child(joint, "child"), "link"),
    origin: originOf(joint),
    axis: unit(axis),
    lower,
    upper,
    velocity: Math.abs(scalar(limit, "velocity", 0)),
    effort: Math.abs(scalar(limit, "effort", 0)),
    ...mimic && {
      mimic: {
        joint: attribute(mimic, "joint"),
        multiplier: scalar(mimic, "multiplier", 1),
        offset: scalar(mimic, "offset", 0),
      },
    },
  };
}
