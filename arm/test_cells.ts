import type { Vec3 } from "../intents/geometry.ts";
import { BUILTIN_ARM } from "./builtin.ts";
import { add, IDENTITY, type Transform, translation } from "./kinematics/transform.ts";
import type { Triangle } from "./spec.ts";
import { boxPart, collisionText, jointText, tag } from "./urdf/text.ts";

export const box = (centre: Vec3, size: Vec3): string => collisionText(boxPart(centre, size));

export const mesh = (filename: string): string =>
  collisionText({ origin: IDENTITY, geometry: tag("mesh", { filename }) });

export const link = (name: string, ...shapes: string[]): string => tag("link", { name }, ...shapes);

export const fixed = (parent: string, child: string, origin: Transform = IDENTITY): string =>
  jointText({ name: `${child}_joint`, type: "fixed", parent, child }, origin);

export const slide = (name: string, parent: string, child: string, axis: Vec3, at: Vec3 = [0, 0, 0]): string =>
  jointText(
    { name, type: "prismatic", parent, child },
    translation(at),
    tag("axis", { xyz: axis }),
    tag("limit", { lower: -0.5, upper: 0.5, velocity: 0.5, effort: 500 }),
  );

/** The links and joints of an arm, each with a prefix to its name. */
export const armElements = (prefix = "", urdf = BUILTIN_ARM.urdf): string =>
  urdf.replace(/^.*?<robot[^>]*>|<\/robot>\s*$/gs, "").replace(/(<(?:link|joint) name| link| joint)="/g, `$&${prefix}`);

/** A URDF with the root `world`. */
export const cell = (...elements: string[]): string => tag("robot", { name: "cell" }, link("world"), ...elements);

/** A bench whose top is at a height. */
export const bench = (top = 0): string => link("bench", box([0.3, 0, top - 0.025], [1.6, 1.2, 0.05]));

/** The built-in arm at the origin, among some links that are fixed beside it. */
export const beside = (...links: string[]): string =>
  cell(
    armElements(),
    fixed("world", "base_link"),
    ...links.flatMap((text) => [text, fixed("world", /name="(.*?)"/.exec(text)![1]!)]),
  );

/** The built-in arm, and another that faces it from some way ahead. */
export const twoArms = (own = "", other = "other_", apart = 1.1): string =>
  cell(
    armElements(own),
    fixed("world", `${own}base_link`),
    armElements(other),
    fixed("world", `${other}base_link`, { position: [apart, 0, 0], rotation: [[-1, 0, 0], [0, -1, 0], [0, 0, 1]] }),
  );

/** The joints of the built-in arm and its gripper, by name. */
export const jointValues = (prefix: string, joints: readonly number[] = BUILTIN_ARM.home): Record<string, number> => ({
  ...Object.fromEntries(joints.map((value, index) => [`${prefix}joint${index + 1}`, value])),
  [`${prefix}finger_joint`]: 0.04,
});

/** The faces of a box, as a mesh has them. */
export function boxTriangles(centre: Vec3, [x, y, z]: Vec3): Triangle[] {
  const corner = (bits: number): Vec3 =>
    add(centre, [bits & 1 ? x / 2 : -x / 2, bits & 2 ? y / 2 : -y / 2, bits & 4 ? z / 2 : -z / 2]);
  return [[1, 2, 4], [2, 4, 1], [4, 1, 2]].flatMap(([a = 0, b = 0, across = 0]) =>
    [0, across].flatMap((side) =>
      [a, b].map((bit): Triangle => [corner(side), corner(side + bit), corner(side + a + b)])
    )
  );
}
