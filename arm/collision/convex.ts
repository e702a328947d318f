import type { Vec3 } from "../../intents/geometry.ts";
import {
  add,
  apply,
  cross,
  dot,
  norm,
  ORIGIN,
  rotationAlong,
  scale,
  subtract,
  type Transform,
  unit,
  unrotate,
} from "../kinematics/transform.ts";
import type { Primitive } from "../urdf/urdf.ts";

/** A convex shape. A hull is the smallest one around its points. */
export type ConvexShape = Primitive | { readonly kind: "hull"; readonly points: readonly Vec3[] };

/** A shape at a pose. */
export interface Convex {
  readonly shape: ConvexShape;
  readonly pose: Transform;
}

export function rodBetween(kind: "capsule" | "cylinder", from: Vec3, to: Vec3, radius: number) {
  const along = subtract(to, from),
    pose = { position: scale(add(from, to), 0.5), rotation: rotationAlong(unit(along)) };
  return { shape: { kind, radius, length: norm(along) }, pose } satisfies Convex;
}

/** Metres to within which {@linkcode gapBetween} finds a gap. */
const ACCURACY = 1e-4;
const MAX_ITERATIONS = 32;

/** Spheres and capsules are a point and a line, thickened by this much. */
const paddingOf = (shape: ConvexShape): number =>
  shape.kind === "sphere" || shape.kind === "capsule" ? shape.radius : 0;

/** The radius of the smallest ball about a shape's own origin that holds it. */
export function boundOf(shape: ConvexShape): number {
  switch (shape.kind) {
    case "box":
      return norm(shape.size) / 2;
    case "sphere":
      return shape.radius;
    case "capsule":
      return shape.radius + shape.length / 2;
    case "cylinder":
      return Math.hypot(shape.radius, shape.length / 2);
    case "hull":
      return shape.points.reduce((bound, point) => Math.max(bound, norm(point)), 0);
  }
}

/** How far a shape reaches along a unit direction. */
export function extentAlong({ shape, pose }: Convex, direction: Vec3): number {
  const own = unrotate(pose.rotation, direction);
  return dot(pose.position, direction) + dot(furthestInOwnFrame(shape, own), own) + paddingOf(shape);
}

export const lowestOf = (convex: Convex): number => -extentAlong(convex, [0, 0, -1]);

/** The corners of the box around a shape, along the axes of the frame that it is posed in. */
export function boundsOf(convex: Convex): { min: Vec3; max: Vec3 } {
  const along = (sign: number): Vec3 => [
    sign * extentAlong(convex, [sign, 0, 0]),
    sign * extentAlong(convex, [0, sign, 0]),
    sign * extentAlong(convex, [0, 0, sign]),
  ];
  return { min: along(-1), max: along(1) };
}

/**
 * The distance between two shapes, by the Gilbert-Johnson-Keerthi algorithm: zero if they meet. The search ends early
 * once the gap is known to be `enough`. The result is always the width of a slab that parts them, so never too large.
 */
export function gapBetween(a: Convex, b: Convex, enough = Infinity): number {
  const padding = paddingOf(a.shape) + paddingOf(b.shape);
  let nearest: Nearest = { point: subtract(a.pose.position, b.pose.position), simplex: [] };
  if (norm(nearest.point) < ACCURACY) nearest = { point: [1, 0, 0], simplex: [] };
  let proven = 0;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const { point, simplex } = nearest, length = norm(point);
    if (length < ACCURACY) break;
    const corner = subtract(furthest(a, scale(point, -1)), furthest(b, point));
    proven = Math.max(proven, dot(corner, point) / length);
    if (proven - padding >= enough || (simplex.length > 0 && length - proven < ACCURACY)) break;
    nearest = nearestToOrigin([...simplex, corner]);
  }
  return Math.max(proven - padding, 0);
}

/** The point of a shape, less its padding, that lies furthest in a direction. */
function furthest({ shape, pose }: Convex, direction: Vec3): Vec3 {
  return apply(pose, furthestInOwnFrame(shape, unrotate(pose.rotation, direction)));
}

function furthestInOwnFrame(shape: ConvexShape, direction: Vec3): Vec3 {
  const x = direction[0], y = direction[1], z = direction[2];
  switch (shape.kind) {
    case "box":
      return [Math.sign(x) * shape.size[0] / 2, Math.sign(y) * shape.size[1] / 2, Math.sign(z) * shape.size[2] / 2];
    case "sphere":
      return ORIGIN;
    case "capsule":
      return [0, 0, Math.sign(z) * shape.length / 2];
    case "cylinder": {
      const outward = shape.radius / (Math.sqrt(x * x + y * y) || 1);
      return [x * outward, y * outward, Math.sign(z) * shape.length / 2];
    }
    case "hull":
      return furthestOf(shape.points, direction);
  }
}

export function furthestOf(points: readonly Vec3[], direction: Vec3): Vec3 {
  let best = points[0]!, most = -Infinity;
  for (const point of points) {
    const extent = dot(point, direction);
    if (extent <= most) continue;
    best = point;
    most = extent;
  }
  return best;
}

/** The point of a simplex that is nearest to the origin, and the corners of the face that it lies in. */
interface Nearest {
  readonly point: Vec3;
  readonly simplex: readonly Vec3[];
}

function nearestToOrigin(simplex: readonly Vec3[]): Nearest {
  if (simplex.length === 1) return { point: simplex[0]!, simplex };
  const weights = weightsOfOrigin(simplex);
  let best: Nearest | undefined;
  for (let corner = 0; corner < simplex.length; corner++) {
    // A flat simplex has no weights, and then each of its faces is tried.
    if (weights[corner]! >= 0 && weights[corner]! < Infinity) continue;
    const face = nearestToOrigin(simplex.toSpliced(corner, 1));
    if (!best || dot(face.point, face.point) < dot(best.point, best.point)) best = face;
  }
  if (best) return best;
  if (simplex.length === 4) return { point: ORIGIN, simplex };
  return { point: simplex.reduce((sum, corner, index) => add(sum, scale(corner, weights[index]!)), ORIGIN), simplex };
}

/** The barycentric coordinates of the origin's projection onto the line, plane or space of the corners. */
function weightsOfOrigin(simplex: readonly Vec3[]): number[] {
  const a = simplex[0]!, b = simplex[1]!, c = simplex[2], d = simplex[3];
  let shares: number[];
  if (!c) {
    const edge = subtract(b, a);
    shares = [dot(b, edge), -dot(a, edge)];
  } else if (!d) {
    const normal = cross(subtract(b, a), subtract(c, a));
    shares = [dot(normal, cross(b, c)), dot(normal, cross(c, a)), dot(normal, cross(a, b))];
  } else {
    const ab = cross(a, b), cd = cross(c, d);
    shares = [dot(b, cd), -dot(a, cd), dot(d, ab), -dot(c, ab)];
  }
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}

/** The least gap that plans leave between a link and anything else, in metres. */
export const LINK_MARGIN = 0.01;

/** Nearer than this is taken for touching, in metres. */
export const TOUCHING = 0.001;
