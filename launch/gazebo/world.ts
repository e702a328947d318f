import { DOMParser, XMLSerializer } from "@xmldom/xmldom";
import type { ArmSpec } from "../../arm/spec.ts";
import { tag } from "../../arm/urdf/text.ts";
import { colourOf } from "../../intents/catalogue.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Scene, SceneObject, Table } from "../../intents/scene.ts";
import { shapeOf } from "../../sim/physics/shapes.ts";
import { collisionText, inertialText, leaf, meshText, pieceText, poseText, visualText } from "./sdf.ts";

export const WORLD_FILE = "world.sdf";
const ARM_FILE = "arm.urdf";

/** In seconds. */
const PHYSICS_STEP = 0.001;
/** In N·s/m: a grasp of 20 N then closes at 0.2 m/s. */
const FINGER_DAMPING = 100;
const TABLE = { margin: 0.35, thickness: 0.1, colour: "#c8b08a" };
const PLAIN_COLOUR = "#999999";

/** Gazebo restricts names, and ids are the user's text, so models are numbered. */
export const modelNameOf = (index: number): string => `object_${index}`;

const meshFileOf = (object: number, piece: number): string => `${modelNameOf(object)}_${piece}.stl`;

/** The text of every file of a Gazebo world, by name. Its objects have the built-in simulator's shapes and masses. */
export function worldFiles(scene: Scene, arm: ArmSpec): Record<string, string> {
  const meshes = scene.objects.flatMap((object, index) =>
    shapeOf(object).pieces.flatMap((piece, number) =>
      piece.kind === "hull" ? [[meshFileOf(index, number), meshText(piece.points)]] : []
    )
  );
  return { [WORLD_FILE]: worldText(scene), [ARM_FILE]: armText(arm), ...Object.fromEntries(meshes) };
}

function worldText({ table, objects }: Scene): string {
  const system = (file: string, name: string): string =>
    tag("plugin", { filename: `gz-sim-${file}-system`, name: `gz::sim::systems::${name}` });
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
    tag("include", {}, leaf("uri", ARM_FILE), leaf("name", "arm")),
  );
  return tag("sdf", { version: "1.11" }, world);
}

/** The arm's URDF as Gazebo needs it: bolted to the world, with fingers that are damped and driven one by one. */
function armText({ urdf, base }: ArmSpec): string {
  const element = (text: string) => new DOMParser().parseFromString(text, "text/xml").documentElement!;
  const robot = element(urdf);
  for (const mimic of [...robot.getElementsByTagName("mimic")]) mimic.parentNode!.removeChild(mimic);
  const fingers = [...robot.getElementsByTagName("joint")].filter((joint) =>
    joint.getAttribute("type") === "prismatic"
  );
  for (const finger of fingers) finger.appendChild(element(tag("dynamics", { damping: FINGER_DAMPING })));
  const ends = [tag("parent", { link: "world" }), tag("child", { link: base })];
  robot.appendChild(element(tag("link", { name: "world" })));
  robot.appendChild(element(tag("joint", { name: "mount", type: "fixed" }, ...ends)));
  return new XMLSerializer().serializeToString(robot);
}

function tableText({ height, area: { min, max } }: Table): string {
  const centre: Vec3 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, height - TABLE.thickness / 2];
  const size: Vec3 = [max[0] - min[0] + 2 * TABLE.margin, max[1] - min[1] + 2 * TABLE.margin, TABLE.thickness];
  const top = pieceText({ kind: "box", centre, size });
  const link = tag("link", { name: "top" }, collisionText("top", top), visualText("top", top, TABLE.colour));
  return tag("model", { name: "table" }, leaf("static", true), link);
}

function objectText(object: SceneObject, index: number): string {
  const { pose, size, form, fixed, label } = object;
  const { pieces, mass } = shapeOf(object);
  const parts = pieces.flatMap((piece, number) => {
    const [name, text] = [`piece_${number}`, pieceText(piece, meshFileOf(index, number))];
    const visual = visualText(name, text, colourOf(label) ?? PLAIN_COLOUR);
    return form === "zone" ? [visual] : [visual, collisionText(name, text)];
  });
  return tag(
    "model",
    { name: modelNameOf(index) },
    leaf("static", form === "zone" || fixed === true),
    poseText(pose.position, [0, 0, pose.yaw]),
    tag("link", { name: "body" }, inertialText(mass, size), ...parts),
  );
}
