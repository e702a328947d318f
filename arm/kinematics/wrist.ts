import type { Vec3 } from "../../intents/geometry.ts";
import { baseLinksOf } from "../collision/cell.ts";
import type { Convex } from "../collision/convex.ts";
import { type Seat, seatsOf } from "../collision/solids.ts";
import { isMovable, type Link, type Urdf } from "../urdf/urdf.ts";
import { type Chain, chainOf, jointsTo } from "./forward.ts";
import { compose, dot, norm, scale, type Transform, unit, unrotate } from "./transform.ts";

/** The end of an arm, as its file has it. */
export interface Wrist {
  readonly urdf: Urdf;
  readonly base: string;
  readonly tip: string;
  readonly chain: Chain;
  readonly seats: ReadonlyMap<string, Seat>;
  /** The link that the last joint moves. */
  readonly link: string;
  /** The way that a tool points, in that link's frame. */
  readonly forward: Vec3;
  /** That link and those that are fixed to it. */
  readonly riders: readonly Link[];
  /** The links that further joints move. */
  readonly fingers: readonly Link[];
}

export function wristOf(urdf: Urdf, tip: string, base: string = baseOf(urdf, tip)): Wrist {
  const chain = chainOf(urdf, { base, tip }), seats = seatsOf(urdf, chain, base);
  const beyond = urdf.links.filter(({ name }) => seats.get(name)!.stage === chain.stages.length - 1);
  return {
    urdf,
    base,
    tip,
    chain,
    seats,
    link: chain.stages.at(-1)!.joint.child,
    forward: forwardOf(chain),
    riders: beyond.filter(({ name }) => !seats.get(name)!.inGripper),
    fingers: beyond.filter(({ name }) => seats.get(name)!.inGripper),
  };
}

/** The first link that stands upright where the arm does. A file may begin with a world or a pedestal. */
function baseOf(urdf: Urdf, tip: string): string {
  const first = jointsTo(urdf, tip).find(isMovable);
  return (first && baseLinksOf(urdf, first)[0]) ?? urdf.root;
}

/** How far along the tool's direction a link lies from the last joint. */
export const aheadOf = ({ seats, forward }: Wrist, link: string): number =>
  dot(seats.get(link)!.pose.position, forward);

/** A link's shapes that need no mesh, with the link at a pose. */
export function primitivesOf({ collisions }: Link, pose: Transform): Convex[] {
  return collisions.flatMap(({ origin, geometry }) =>
    geometry.kind === "mesh" ? [] : [{ shape: geometry, pose: compose(pose, origin) }]
  );
}

/** Along the last joint's axis and away from the arm, unless the tip lies off to the side of that. */
function forwardOf({ stages, tool }: Chain): Vec3 {
  const { joint: { axis }, origin } = stages.at(-1)!, ahead = dot(tool.position, axis);
  if (norm(tool.position) > Math.max(0.02, 2 * Math.abs(ahead))) return unit(tool.position);
  const clues = [ahead, dot(unrotate(origin.rotation, origin.position), axis), dot(tool.rotation[2], axis)];
  return scale(axis, Math.sign(clues.find((clue) => Math.abs(clue) > 0.005) ?? 1));
}
