import type { Vec3 } from "../../intents/geometry.ts";
import { handOf } from "../grippers/gripper.ts";
import { type Chain, chainOf, jointsTo, linkPosesOf } from "../kinematics/forward.ts";
import { add, apply, compose, IDENTITY, invert, norm, scale, subtract, translation } from "../kinematics/transform.ts";
import type { Transform } from "../kinematics/transform.ts";
import type { ArmSpec, JointValues } from "../spec.ts";
import { builtInHullsOf, scaled } from "../urdf/mesh_bounds.ts";
import { isMovable, type Link, type Urdf } from "../urdf/urdf.ts";
import { blobAt, rodsTo, type StandIn, standInOf } from "./capsules.ts";
import { baseLinksOf, footOf } from "./cell.ts";
import { boundsOf, type Convex, type ConvexShape } from "./convex.ts";

/** A shape in the frame of a link. */
export interface Solid {
  readonly link: string;
  readonly origin: Transform;
  readonly shape: ConvexShape;
  /** Whether it is a generous guess, in place of a mesh. */
  readonly guessed?: true;
  /** The filename of the mesh that it is the hull of. */
  readonly mesh?: string;
}

/** Where a link rides on the chain. */
export interface Seat {
  /** The last stage that moves it, or -1 for none. */
  readonly stage: number;
  /** In that stage's frame, with any other joints where they are parked. */
  readonly pose: Transform;
  /** Whether joints beyond the arm's last move it, as they do fingers. */
  readonly inGripper: boolean;
}

export type LinkDescription = Pick<
  ArmSpec,
  "base" | "tip" | "toolOffset" | "gripper" | "meshes" | "linkBoxes" | "parked"
>;

export function seatsOf(urdf: Urdf, chain: Chain, base: string, parked?: JointValues): Map<string, Seat> {
  const poses = linkPosesOf(urdf, base, parked);
  return new Map(urdf.links.map(({ name }) => {
    const carriers = jointsTo(urdf, name).filter(isMovable);
    const stage = chain.stages.findLastIndex(({ joint }) => carriers.includes(joint)),
      carrier = chain.stages[stage]?.joint;
    const pose = compose(invert(carrier ? poses.get(carrier.child)! : IDENTITY), poses.get(name)!);
    return [name, { stage, pose, inGripper: stage === chain.stages.length - 1 && carriers.at(-1) !== carrier }];
  }));
}

/** What the robot's links look like: their own shapes, the hulls of their meshes or else built-in bounds, or stand-ins. */
export const solidsOf = (urdf: Urdf, spec: LinkDescription): Solid[] => solidsWith("likely", urdf, spec);

/** The same, but with stand-ins as large as their links may be. */
export const envelopesOf = (urdf: Urdf, spec: LinkDescription): Solid[] => solidsWith("envelope", urdf, spec);

function solidsWith(guess: keyof StandIn, given: Urdf, spec: LinkDescription): Solid[] {
  const urdf = withLinkBoxes(given, spec);
  const own = urdf.links.flatMap(({ name: link, collisions }) =>
    collisions.flatMap(({ origin, geometry }): Solid[] => {
      if (geometry.kind !== "mesh") return isFlat(geometry) ? [] : [{ link, origin, shape: geometry }];
      const vertices = spec.meshes?.get(geometry.filename);
      const hulls = vertices ? [scaled(vertices, geometry.scale)] : builtInHullsOf(urdf, geometry, origin);
      return hulls.map((points) => ({ link, mesh: geometry.filename, ...hullOf(points, origin) }));
    })
  );
  const guessed = standInsOf(urdf, spec, new Set(own.map(({ link }) => link))).flatMap(({ link, standIn }) =>
    standIn[guess].map(({ shape, pose }): Solid => ({ link, origin: pose, shape, guessed: true }))
  );
  return [...own, ...guessed];
}

/** The description with measured boxes in place of their links' shapes. */
export function withLinkBoxes(urdf: Urdf, { linkBoxes = {} }: Pick<ArmSpec, "linkBoxes">): Urdf {
  const links = urdf.links.map((link): Link => {
    if (!Object.hasOwn(linkBoxes, link.name)) return link;
    const collisions = linkBoxes[link.name]!.map(({ centre, size }) => ({
      origin: translation(centre),
      geometry: { kind: "box", size } as const,
    }));
    return { ...link, collisions };
  });
  return { ...urdf, links };
}

/** The filenames of a link's meshes that are neither at hand nor have built-in bounds. */
export function missingMeshesOf(urdf: Urdf, { collisions }: Link, { meshes }: Pick<ArmSpec, "meshes">): string[] {
  return collisions.flatMap(({ origin, geometry }) =>
    geometry.kind !== "mesh" || meshes?.has(geometry.filename) || builtInHullsOf(urdf, geometry, origin).length > 0
      ? []
      : [geometry.filename]
  );
}

/** For each stage that lacks a mesh, or whose links have no shape at all. `shaped` names the links that have one. */
function standInsOf(urdf: Urdf, spec: LinkDescription, shaped: Set<string>): { link: string; standIn: StandIn }[] {
  const first = chainOf(urdf, spec).stages[0]!.joint, baseLinks = [...baseLinksOf(urdf, first), first.parent];
  // The guesses are for an arm that stands upright in its own base's frame, however that is mounted.
  const base = baseLinks.length > 1 ? baseLinks[0]! : spec.base, chain = chainOf(urdf, { ...spec, base });
  const seats = seatsOf(urdf, chain, base), last = chain.stages.length - 1;
  const hand = handOf(spec.gripper), handPose = compose(chain.tool, hand.pose);
  const depth = spec.gripper.hand[2], mount = { ...compose(handPose, translation([0, 0, -depth / 2])), depth };
  const onChain = new Set(jointsTo(urdf, spec.tip).flatMap(({ parent, child }) => [parent, child]));
  const seat = ({ name }: Link): Seat => seats.get(name)!;
  const lacksMesh = (link: Link): boolean => missingMeshesOf(urdf, link, spec).length > 0;
  const isInHand = (link: Link): boolean =>
    seat(link).stage === last && apply(invert(mount), seat(link).pose.position)[2] > -0.005;

  const isOwn = (link: Link): boolean => seat(link).stage >= 0 || baseLinks.includes(link.name);

  const own = [footOf(chain), ...chain.stages.map(({ joint }) => joint.child)].flatMap((link, index) => {
    const stage = index - 1;
    const riders = urdf.links.filter((each) => seat(each).stage === stage && !seat(each).inGripper && isOwn(each));
    const main = riders.filter(({ name }) => onChain.has(name)), found: StandIn[] = [];
    const isBare = !shaped.has(link) && main.every((each) => !shaped.has(each.name) || isInHand(each));
    if (isBare || main.some(lacksMesh)) found.push(standInOf(chain, stage, mount, centreOfMassOf(main, seat)));
    for (const branch of riders.filter((each) => !onChain.has(each.name) && lacksMesh(each) && !isInHand(each))) {
      found.push(blobAt(chain, seat(branch).pose, branch.inertial?.centre));
    }
    // The planner always has the hand's box, so only the picture and the simulator need it here.
    if (stage === last && riders.some(lacksMesh)) found.push({ likely: [{ ...hand, pose: handPose }], envelope: [] });
    const toLink = invert(seats.get(link)!.pose);
    const inLink = (shapes: readonly Convex[]) =>
      shapes.map(({ shape, pose }) => ({ shape, pose: compose(toLink, pose) }));
    return found.map(({ likely, envelope }) => ({
      link,
      standIn: { likely: inLink(likely), envelope: inLink(envelope) },
    }));
  });
  // Joints tell roughly where a second arm's links are, but nothing tells the size of a bench or a wall.
  const carriers = jointsTo(urdf, first.parent);
  const others = urdf.links.filter((link) =>
    !isOwn(link) && lacksMesh(link) && jointsTo(urdf, link.name).some((it) => isMovable(it) && !carriers.includes(it))
  ).map(({ name: link }) => {
    const ends = urdf.joints.filter(({ parent }) => parent === link).map(({ origin }) => origin.position);
    return { link, standIn: rodsTo(chain, ends) };
  });
  return [...own, ...others];
}

/** That of the heaviest link, in the frame of its stage. One at the very joint is a placeholder, and tells nothing. */
function centreOfMassOf(links: readonly Link[], seat: (link: Link) => Seat): Vec3 | undefined {
  const [heaviest] = links.flatMap((link) => link.inertial ? [{ ...link.inertial, link }] : [])
    .sort((a, b) => b.mass - a.mass);
  const centre = heaviest && apply(seat(heaviest.link).pose, heaviest.centre);
  return centre && norm(centre) > 0 ? centre : undefined;
}

/** Some files give a link a shape of no size, to quiet a tool that wants one. */
export function isFlat(shape: ConvexShape): boolean {
  const { min, max } = boundsOf({ shape, pose: IDENTITY });
  return Math.min(...subtract(max, min)) < 1e-5;
}

/** Centred on its own points, so that the ball around it is small. */
function hullOf(points: readonly Vec3[], origin: Transform): Omit<Solid, "link"> {
  const { min, max } = boundsOf({ shape: { kind: "hull", points }, pose: IDENTITY }),
    centre = scale(add(min, max), 0.5);
  return {
    origin: compose(origin, translation(centre)),
    shape: { kind: "hull", points: points.map((point) => subtract(point, centre)) },
  };
}
