/** The shapes of a URDF's surroundings, and the level surfaces among them. */
import { type Area, isOver, type Point, topOf, type Vec3 } from "../../intents/geometry.ts";
import { chainOf, jointsTo, leaderOf, linkPosesOf } from "../kinematics/forward.ts";
import { apply, compose, cross, subtract, type Transform, unit } from "../kinematics/transform.ts";
import type { Triangle } from "../spec.ts";
import { scaled } from "../urdf/mesh_bounds.ts";
import { isMovable, type Urdf } from "../urdf/urdf.ts";
import { otherJointsOf, UPRIGHT } from "./cell.ts";
import type { Convex } from "./convex.ts";
import { boxAround } from "./obstacles.ts";
import { envelopesOf, type LinkDescription, seatsOf, type Solid, withLinkBoxes } from "./solids.ts";

/** A link's shape that never moves, in the base frame: a convex one, or a mesh with the frame that it was drawn in. */
export type FixedShape =
  | { readonly link: string; readonly convex: Convex }
  | { readonly link: string; readonly triangles: readonly Triangle[]; readonly frame: Transform };

export interface Scenery {
  /** The arm's own base is among them, since its link may hold the bench too. */
  readonly fixed: readonly FixedShape[];
  /** The shapes that other joints move, each in its link's frame. */
  readonly movable: readonly Solid[];
}

export function sceneryOf(given: Urdf, spec: LinkDescription): Scenery {
  const urdf = withLinkBoxes(given, spec), chain = chainOf(urdf, spec), seats = seatsOf(urdf, chain, spec.base);
  const { free } = otherJointsOf(urdf, chain), poses = linkPosesOf(urdf, spec.base, spec.parked);
  const links = urdf.links.filter(({ name }) => seats.get(name)!.stage < 0);
  const solids = envelopesOf(urdf, spec), fixed: FixedShape[] = [], movable: Solid[] = [];
  for (const { name: link, collisions } of links) {
    const own = solids.filter((solid) => solid.link === link), pose = poses.get(link)!;
    if (jointsTo(urdf, link).some((joint) => isMovable(joint) && free.includes(leaderOf(urdf, joint).leader))) {
      movable.push(...own);
      continue;
    }
    const trianglesOf = (filename = "") => spec.meshes?.get(filename)?.triangles;
    for (const { origin, shape, mesh } of own) {
      if (!trianglesOf(mesh)) fixed.push({ link, convex: { shape, pose: compose(pose, origin) } });
    }
    for (const { origin, geometry } of collisions) {
      if (geometry.kind !== "mesh") continue;
      const frame = compose(pose, origin), place = (point: Vec3) => apply(frame, scaled([point], geometry.scale)[0]!);
      const triangles = trianglesOf(geometry.filename)?.map(([a, b, c]): Triangle => [place(a), place(b), place(c)]);
      if (triangles) fixed.push({ link, triangles, frame });
    }
  }
  return { fixed, movable };
}

/** A level surface that things could stand on. */
export interface Surface {
  readonly link: string;
  readonly height: number;
  isUnder(point: Point): boolean;
}

/** The level tops of convex shapes, and the level faces of meshes. */
export function surfacesOf(shapes: readonly FixedShape[]): Surface[] {
  return shapes.flatMap((shape): Surface[] => {
    const { link } = shape;
    if ("triangles" in shape) {
      return shape.triangles.filter(([a, b, c]) => Math.abs(unit(cross(subtract(b, a), subtract(c, a)))[2]) > UPRIGHT)
        .map((corners) => ({ link, height: corners[0][2], isUnder: (point) => isInTriangle(corners, point) }));
    }
    const { shape: { kind }, pose: { rotation } } = shape.convex, box = boxAround(shape.convex);
    const axes = kind === "box" || kind === "hull" ? rotation : kind === "cylinder" ? [rotation[2]] : [];
    if (!axes.some((axis) => Math.abs(axis[2]) > UPRIGHT)) return [];
    const footprint = { ...box, round: kind === "cylinder" };
    return [{ link, height: topOf(box), isUnder: (point) => isOver(footprint, point) }];
  });
}

/** The highest surface under a point, of those up to some height. */
export function surfaceUnder(surfaces: readonly Surface[], point: Point, highest: number): Surface | undefined {
  return surfaces.filter(({ height, isUnder }) => height <= highest && isUnder(point))
    .sort((a, b) => b.height - a.height)[0];
}

/** The points at some shares of an area's length and breadth. */
export function gridAt({ min, max }: Area, shares: readonly number[]): Point[] {
  const along = (axis: 0 | 1) => shares.map((share) => min[axis] + share * (max[axis] - min[axis]));
  return along(0).flatMap((x) => along(1).map((y): Point => [x, y]));
}

/** Points spread evenly over an area. */
export const gridOver = (area: Area, count = 5): Point[] =>
  gridAt(area, Array.from({ length: count }, (_, i) => (i + 0.5) / count));

function isInTriangle(corners: Triangle, [x, y]: Point): boolean {
  const sides = corners.map(([x0, y0], index) => {
    const [x1, y1] = corners[(index + 1) % 3]!;
    return (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);
  });
  return Math.min(...sides) >= -1e-12 || Math.max(...sides) <= 1e-12;
}
