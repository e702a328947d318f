import { DOMParser, XMLSerializer } from "@xmldom/xmldom";
import { tag } from "../../arm/urdf_text.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { colourOf } from "../../intents/catalogue.ts";
import { InputError } from "../../intents/errors.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Scene, SceneObject, Table } from "../../intents/scene.ts";
import { type Piece, shapeOf } from "../../sim/physics/shapes.ts";

/** In seconds. */
const PHYSICS_STEP = 0.001;
/** In N·s/m: a grasp of 20 N then closes at 0.2 m/s. */
const FINGER_DAMPING = 100;
const TABLE = { margin: 0.35, thickness: 0.1, colour: "#c8b08a" };
const PLAIN_COLOUR = "#999999";

/** An element that holds numbers, or text that is not the user's. */
const leaf = (name: string, ...values: readonly (number | string | boolean)[]): string =>
  `<${name}>${values.join(" ")}</${name}>`;
const poseText = (position: Vec3, yaw = 0): string => leaf("pose", ...position, 0, 0, yaw);
const system = (file: string, name: string): string =>
  tag("plugin", { filename: `gz-sim-${file}-system`, name: `gz::sim::systems::${name}` });

/** Gazebo restricts names, and ids are the user's text, so models are numbered. */
export const modelNameOf = (index: number): string => `object_${index}`;

/** The SDF of a scene, whose frame is the world's. The arm is read from `armFile`. */
export function worldText({ table, objects }: Scene, armFile: string): string {
  const world = tag(
    "world",
    { name: "afford" },
    tag("physics", { name: "physics", type: "dart" }, leaf("max_step_size", PHYSICS_STEP), leaf("real_time_factor", 1)),
    system("physics", "Physics"),
    system("user-commands", "UserCommands"),
    system("scene-broadcaster", "SceneBroadcaster"),
    tag("light", { name: "sun", type: "directional" }, leaf("direction", -0.4, 0.2, -0.9)),
    tableText(table),
    ...objects.map(objectText),
    tag("include", {}, leaf("uri", armFile), leaf("name", "arm")),
  );
  return tag("sdf", { version: "1.11" }, world);
}

/** The arm's URDF as Gazebo needs it: bolted to the world, with fingers that are damped and driven one by one. */
export function armText({ urdf, base }: ArmSpec): string {
  const parser = new DOMParser();
  const robot = parser.parseFromString(urdf, "text/xml").documentElement!;
  const element = (text: string) => parser.parseFromString(text, "text/xml").documentElement!;
  for (const mimic of [...robot.getElementsByTagName("mimic")]) mimic.parentNode!.removeChild(mimic);
  for (const joint of robot.getElementsByTagName("joint")) {
    if (joint.getAttribute("type") === "prismatic") {
      joint.appendChild(element(tag("dynamics", { damping: FINGER_DAMPING })));
    }
  }
  const ends = [tag("parent", { link: "world" }), tag("child", { link: base })];
  robot.appendChild(element(tag("link", { name: "world" })));
  robot.appendChild(element(tag("joint", { name: "mount", type: "fixed" }, ...ends)));
  return new XMLSerializer().serializeToString(robot);
}

function tableText({ height, area: { min, max } }: Table): string {
  const [x, y] = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
  const size = [max[0] - min[0] + 2 * TABLE.margin, max[1] - min[1] + 2 * TABLE.margin, TABLE.thickness];
  const top = tag("geometry", {}, tag("box", {}, leaf("size", ...size)));
  const link = tag("link", { name: "top" }, collisionText("top", top), visualText("top", top, TABLE.colour));
  return tag("model", { name: "table" }, leaf("static", true), poseText([x, y, height - TABLE.thickness / 2]), link);
}

function objectText(object: SceneObject, index: number): string {
  const { pose, size, form, fixed, label } = object;
  const { pieces, mass } = shapeOf(object);
  const parts = pieces.flatMap((piece, number) => {
    const shape = pieceText(piece, object);
    const visual = visualText(`piece_${number}`, shape, colourOf(label) ?? PLAIN_COLOUR);
    return form === "zone" ? [visual] : [visual, collisionText(`piece_${number}`, shape)];
  });
  return tag(
    "model",
    { name: modelNameOf(index) },
    leaf("static", form === "zone" || fixed === true),
    poseText(pose.position, pose.yaw),
    tag("link", { name: "body" }, inertialText(mass, size), ...parts),
  );
}

/** SDF has no convex hulls. The one in a round container is its floor, and so a disc. */
function pieceText(piece: Piece, { label, form }: SceneObject): string {
  if (piece.kind === "box") {
    return poseText(piece.centre, piece.yaw) + tag("geometry", {}, tag("box", {}, leaf("size", ...piece.size)));
  }
  if (piece.kind === "hull" && form === "container") {
    const heights = piece.points.map(([, , z]) => z);
    const [bottom, top] = [Math.min(...heights), Math.max(...heights)];
    const radius = Math.min(...piece.points.map(([x, y]) => Math.hypot(x, y)));
    const disc = tag("cylinder", {}, leaf("radius", radius), leaf("length", top - bottom));
    return poseText([0, 0, (bottom + top) / 2]) + tag("geometry", {}, disc);
  }
  throw new InputError(
    `Gazebo's world has no shape for ${JSON.stringify(label)}. Use blocks, bowls, boxes and zones, or \`afford sim\`.`,
  );
}

function inertialText(mass: number, [x, y, z]: Vec3): string {
  const moments = { ixx: y * y + z * z, iyy: x * x + z * z, izz: x * x + y * y };
  const inertia = Object.entries(moments).map(([name, squares]) => leaf(name, mass * squares / 12));
  return tag("inertial", {}, leaf("mass", mass), tag("inertia", {}, ...inertia));
}

const collisionText = (name: string, shape: string): string => tag("collision", { name: `${name}_collision` }, shape);

function visualText(name: string, shape: string, colour: string): string {
  const rgb = colour.match(/\w\w/g)!.map((hex) => parseInt(hex, 16) / 255);
  return tag("visual", { name }, shape, tag("material", {}, leaf("ambient", ...rgb, 1), leaf("diffuse", ...rgb, 1)));
}
