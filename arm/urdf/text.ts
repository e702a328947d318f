import type { Vec3 } from "../../intents/geometry.ts";
import { rodBetween } from "../collision/convex.ts";
import { IDENTITY, rpyOf, type Transform, translation } from "../kinematics/transform.ts";

type Attributes = Record<string, string | number | readonly number[] | undefined>;

/** An XML element as text. Lists of numbers are written with spaces, as URDF and MJCF want them. */
export function tag(name: string, attributes: Attributes = {}, ...children: string[]): string {
  const written = Object.entries(attributes).filter(([, value]) => value !== undefined).map(([key, value]) => {
    const text = [value].flat().map((part) => typeof part === "number" ? Number(part.toFixed(12)) : part).join(" ");
    return ` ${key}="${text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`;
  }).join("");
  const inside = children.join("\n").replaceAll("\n", "\n  ");
  return children.length === 0 ? `<${name}${written}/>` : `<${name}${written}>\n  ${inside}\n</${name}>`;
}

/** A shape of a link: its frame, and its element. */
export interface LinkPart {
  readonly origin: Transform;
  readonly geometry: string;
}

const originTag = ({ position, rotation }: Transform): string => tag("origin", { xyz: position, rpy: rpyOf(rotation) });

export const boxPart = (centre: Vec3, size: Vec3): LinkPart => ({
  origin: translation(centre),
  geometry: tag("box", { size }),
});

export function rodPart(from: Vec3, to: Vec3, radius: number): LinkPart {
  const { shape: { length }, pose } = rodBetween("cylinder", from, to, radius);
  return { origin: pose, geometry: tag("cylinder", { radius, length }) };
}

export const collisionText = ({ origin, geometry }: LinkPart): string =>
  tag("collision", {}, originTag(origin), tag("geometry", {}, geometry));

/** A link that looks as it collides. Its mass is spread like that of a ball of radius `spread` at its first part. */
export function linkText(
  name: string,
  parts: readonly LinkPart[],
  look: { mass: number; spread: number; grey: number },
): string {
  const moment = 0.4 * look.mass * look.spread ** 2;
  const material = tag(
    "material",
    { name: `grey_${look.grey}` },
    tag("color", { rgba: [look.grey, look.grey, look.grey, 1] }),
  );
  return tag(
    "link",
    { name },
    tag(
      "inertial",
      {},
      originTag(translation((parts[0]?.origin ?? IDENTITY).position)),
      tag("mass", { value: look.mass }),
      tag("inertia", { ixx: moment, iyy: moment, izz: moment, ixy: 0, ixz: 0, iyz: 0 }),
    ),
    ...parts.flatMap(({ origin, geometry }) => [
      tag("visual", {}, originTag(origin), tag("geometry", {}, geometry), material),
      collisionText({ origin, geometry }),
    ]),
  );
}

export function jointText(
  { name, type, parent, child }: Record<"name" | "type" | "parent" | "child", string>,
  origin: Transform,
  ...rest: string[]
): string {
  const links = [tag("parent", { link: parent }), tag("child", { link: child })];
  return tag("joint", { name, type }, ...links, originTag(origin), ...rest);
}
