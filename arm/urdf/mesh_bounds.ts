/** Bounds that were measured from makers' collision meshes. `deno task mesh-bounds` measures them again. */
import { posix } from "node:path";
import type { Vec3 } from "../../intents/geometry.ts";
import { gapBetween } from "../collision/convex.ts";
import { IDENTITY, type Transform } from "../kinematics/transform.ts";
import { cornersOfDop } from "./dop.ts";
import measured from "./mesh_bounds.json" with { type: "json" };
import { addressOf } from "./packages.ts";
import type { Mesh, Urdf } from "./urdf.ts";

export interface BoundedPackage {
  readonly measuredFrom: string;
  /** Where the package's name tells no maker, the name that the URDF must give its robot. */
  readonly robot?: string;
  /** By path, the extents of a 26-DOP for each distinct version of the mesh, in steps. */
  readonly meshes: Readonly<Record<string, readonly (readonly number[])[]>>;
}

/** A step is a millimetre, for a mesh in metres. */
export const STEPS_PER_UNIT = 1000;

/** How near to its link's origin a version must lie for the URDF to have been written for it, in metres. */
const ON_ITS_LINK = 0.05;

const PACKAGES = new Map<string, BoundedPackage>(Object.entries(measured));
const corners = new Map<readonly number[], Vec3[]>();

/** The corners of hulls that hold a mesh, in its frame and to its scale. None, if that mesh was not measured. */
export function builtInHullsOf(urdf: Pick<Urdf, "name">, { filename, scale }: Mesh, origin: Transform): Vec3[][] {
  const address = addressOf(filename), path = posix.normalize(address.path);
  const { robot = urdf.name, meshes = {} } = PACKAGES.get(address.name) ?? {};
  if (robot !== urdf.name || !Object.hasOwn(meshes, path)) return [];
  const hulls = meshes[path]!.map((steps) => scaled(cornersOf(steps), scale));
  // Some makers have moved a mesh within its file and kept the name. The URDF's origin then suits only some versions.
  return hulls.length === 1 ? hulls : hulls.filter((points) => isOnItsLink(points, origin));
}

export const scaled = (points: readonly Vec3[], [x, y, z]: Vec3): Vec3[] =>
  points.map((point) => [point[0] * x, point[1] * y, point[2] * z]);

function cornersOf(steps: readonly number[]): Vec3[] {
  return corners.getOrInsertComputed(steps, () => cornersOfDop(steps.map((step) => step / STEPS_PER_UNIT)));
}

function isOnItsLink(points: readonly Vec3[], pose: Transform): boolean {
  const near = { shape: { kind: "sphere", radius: ON_ITS_LINK }, pose: IDENTITY } as const;
  return gapBetween({ shape: { kind: "hull", points }, pose }, near) === 0;
}
