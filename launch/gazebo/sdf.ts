/** Pieces of SDF, the XML in which Gazebo describes worlds. */
import convexHull from "convex-hull";
import { cross, subtract, unit } from "../../arm/kinematics/transform.ts";
import { tag } from "../../arm/urdf/text.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Piece } from "../../sim/physics/pieces.ts";

/** An element that holds numbers, or text that is not the user's. */
export const leaf = (name: string, ...values: readonly (number | string | boolean)[]): string =>
  `<${name}>${values.join(" ")}</${name}>`;

export const poseText = (position: Vec3, rpy: Vec3 = [0, 0, 0]): string => leaf("pose", ...position, ...rpy);

const geometry = (kind: string, ...measures: string[]): string => tag("geometry", {}, tag(kind, {}, ...measures));

/** The place and geometry of a piece. A hull refers to `meshFile`, which is to hold its {@linkcode meshText}. */
export function pieceText(piece: Piece, meshFile = ""): string {
  if (piece.kind === "hull") return geometry("mesh", leaf("uri", meshFile));
  const [x, y, z] = piece.size;
  switch (piece.kind) {
    case "box":
      return poseText(piece.centre, [0, 0, piece.yaw ?? 0]) + geometry("box", leaf("size", x, y, z));
    case "roller":
      return poseText([0, 0, 0], [0, Math.PI / 2, 0]) + geometry("cylinder", leaf("radius", z / 2), leaf("length", x));
    case "ellipsoid":
      if (x === y && y === z) return geometry("sphere", leaf("radius", x / 2));
      return geometry("ellipsoid", leaf("radii", x / 2, y / 2, z / 2));
  }
}

/** The convex hull of some points, in the STL format. */
export function meshText(points: readonly Vec3[]): string {
  const faces: number[][] = convexHull(points);
  const facets = faces.map((face) => {
    const [a, b, c] = face.map((index) => points[index]!) as [Vec3, Vec3, Vec3];
    const normal = unit(cross(subtract(b, a), subtract(c, a)));
    const vertices = [a, b, c].map((vertex) => `vertex ${vertex.join(" ")}\n`).join("");
    return `facet normal ${normal.join(" ")}\nouter loop\n${vertices}endloop\nendfacet\n`;
  });
  return `solid hull\n${facets.join("")}endsolid hull\n`;
}

/** That of a uniform box. */
export function inertialText(mass: number, [x, y, z]: Vec3): string {
  const moments = { ixx: y * y + z * z, iyy: x * x + z * z, izz: x * x + y * y };
  const inertia = Object.entries(moments).map(([name, squares]) => leaf(name, mass * squares / 12));
  return tag("inertial", {}, leaf("mass", mass), tag("inertia", {}, ...inertia));
}

export const collisionText = (name: string, piece: string): string => tag("collision", { name: `${name}_hit` }, piece);

/** `colour` is `#rrggbb`. */
export function visualText(name: string, piece: string, colour: string): string {
  const rgb = colour.match(/\w\w/g)!.map((hex) => parseInt(hex, 16) / 255);
  return tag("visual", { name }, piece, tag("material", {}, leaf("ambient", ...rgb, 1), leaf("diffuse", ...rgb, 1)));
}
