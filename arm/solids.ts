import type { Vec3 } from "../intents/geometry.ts";
import { blobAt, type StandIn, standInsOf } from "./capsules.ts";
import { boundsOf, type Shape } from "./convex.ts";
import { handOf } from "./gripper.ts";
import { type Chain, chainOf, jointsTo, linkPosesOf } from "./kinematics.ts";
import type { ArmSpec } from "./spec.ts";
import { add, apply, compose, IDENTITY, invert, scale, subtract, type Transform, translation } from "./transform.ts";
import { isMovable, type Link, type Urdf } from "./urdf.ts";

/** A shape in the frame of a link. */
export interface Solid {
  readonly link: string;
  readonly origin: Transform;
  readonly shape: Shape;
  /** Whether it is a generous guess, in place of a mesh. */
  readonly guessed?: true;
}

/** Where a link rides on the chain. */
export interface Seat {
  /** The last stage that moves it, or -1 for none. */
  readonly stage: number;
  /** In that stage's frame, with any other joints at zero. */
  readonly pose: Transform;
  /** Whether joints beyond the arm's last move it, as they do fingers. */
  readonly inGripper: boolean;
}

type Description = Pick<ArmSpec, "base" | "tip" | "toolOffset" | "gripper" | "meshes">;

export function seatsOf(urdf: Urdf, chain: Chain, base: string): Map<string, Seat> {
  const poses = linkPosesOf(urdf, base);
  return new Map(urdf.links.map(({ name }) => {
    const carriers = jointsTo(urdf, name).filter(isMovable);
    const stage = chain.stages.findLastIndex(({ joint }) => carriers.includes(joint)),
      carrier = chain.stages[stage]?.joint;
    const pose = compose(invert(carrier ? poses.get(carrier.child)! : IDENTITY), poses.get(name)!);
    return [name, { stage, pose, inGripper: stage === chain.stages.length - 1 && carriers.at(-1) !== carrier }];
  }));
}

/** What the robot's links collide as: their own shapes, the hulls of their meshes, or stand-ins where those are missing. */
export function solidsOf(urdf: Urdf, spec: Description): Solid[] {
  const own = urdf.links.flatMap(({ name: link, collisions }) =>
    collisions.flatMap(({ origin, geometry }): Solid[] => {
      if (geometry.kind !== "mesh") return isFlat(geometry) ? [] : [{ link, origin, shape: geometry }];
      const points = spec.meshes?.get(geometry.filename);
      return points ? [{ link, ...hullOf(points, geometry.scale, origin) }] : [];
    })
  );
  return [...own, ...standIns(urdf, spec)];
}

function standIns(urdf: Urdf, spec: Description): Solid[] {
  const chain = chainOf(urdf, spec), seats = seatsOf(urdf, chain, spec.base), last = chain.stages.length - 1;
  const hand = handOf(spec.gripper), centre = compose(chain.tool, hand.pose);
  const mount = compose(centre, translation([0, 0, -spec.gripper.hand[2] / 2]));
  const lacksMesh = ({ collisions }: Link): boolean =>
    collisions.some(({ geometry }) => geometry.kind === "mesh" && !spec.meshes?.has(geometry.filename));
  const onChain = new Set(jointsTo(urdf, spec.tip).flatMap(({ parent, child }) => [parent, child]));

  return [spec.base, ...chain.stages.map(({ joint }) => joint.child)].flatMap((link, index) => {
    const stage = index - 1, seat = ({ name }: Link): Seat => seats.get(name)!;
    const riders = urdf.links.filter((each) => seat(each).stage === stage && !seat(each).inGripper);
    const main = riders.filter(({ name }) => onChain.has(name)), found: StandIn[] = [];
    if (main.some(lacksMesh) || riders.every(({ collisions }) => collisions.length === 0)) {
      const [heaviest] = main.filter(({ inertial }) => inertial).sort((a, b) => b.inertial!.mass - a.inertial!.mass);
      const centreOfMass = heaviest && apply(seat(heaviest).pose, heaviest.inertial!.origin.position);
      found.push(...standInsOf(chain, stage, mount, centreOfMass));
    }
    for (const branch of riders.filter((each) => !onChain.has(each.name) && lacksMesh(each))) {
      const { pose } = seat(branch), inHand = stage === last && apply(invert(mount), pose.position)[2] > -0.005;
      if (!inHand) found.push(...blobAt(chain, pose, branch.inertial?.origin.position));
    }
    if (stage === last && riders.some(lacksMesh)) found.push({ origin: centre, shape: hand.shape });
    return found.map((standIn) => ({ link, ...standIn, guessed: true }));
  });
}

/** Some files give a link a shape of no size, to quiet a tool that wants one. */
function isFlat(shape: Shape): boolean {
  const { min, max } = boundsOf({ shape, pose: IDENTITY });
  return Math.min(...subtract(max, min)) < 1e-5;
}

/** Centred on its own points, so that the ball around it is small. */
function hullOf(vertices: readonly Vec3[], [x, y, z]: Vec3, origin: Transform): StandIn {
  const points = vertices.map((vertex): Vec3 => [vertex[0] * x, vertex[1] * y, vertex[2] * z]);
  const { min, max } = boundsOf({ shape: { kind: "hull", points }, pose: IDENTITY }),
    centre = scale(add(min, max), 0.5);
  return {
    origin: compose(origin, translation(centre)),
    shape: { kind: "hull", points: points.map((point) => subtract(point, centre)) },
  };
}
