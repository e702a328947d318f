/** A Gazebo world, in its own XML format, SDF. */
import { DOMParser, XMLSerializer } from "@xmldom/xmldom";
import convexHull from "convex-hull";
import { add, cross, rpyOf, scale, subtract, unit } from "../../arm/kinematics/transform.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { tag } from "../../arm/urdf/text.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Scene, SceneObject, Table } from "../../intents/scene.ts";
import { channelsOf, truePaintOf } from "../../sim/camera/paint.ts";
import { FRICTION } from "../../sim/physics/model.ts";
import { centreOf, massesOf, type Piece, sidesOf } from "../../sim/physics/pieces.ts";
import { shapeOf, type TrueShape } from "../../sim/physics/shapes.ts";
import type { GazeboCamera } from "./camera.ts";

/** An element that holds numbers, or text that is not the user's. */
const leaf = (name: string, ...values: readonly (number | string | boolean)[]): string =>
  `<${name}>${values.join(" ")}</${name}>`;

const poseText = (position: Vec3, rpy: Vec3 = [0, 0, 0]): string => leaf("pose", ...position, ...rpy);

const geometry = (kind: string, ...measures: string[]): string => tag("geometry", {}, tag(kind, {}, ...measures));

/** The place and geometry of a piece. A hull refers to `meshFile`, which is to hold its {@linkcode meshText}. */
function pieceText(piece: Piece, meshFile = ""): string {
  if (piece.kind === "hull") return geometry("mesh", leaf("uri", meshFile));
  const [x, y, z] = piece.size;
  switch (piece.kind) {
    case "box":
      return poseText(piece.centre, [0, 0, piece.yaw ?? 0]) + geometry("box", leaf("size", x, y, z));
    case "roller":
      return poseText(piece.centre, [0, Math.PI / 2, piece.yaw ?? 0]) +
        geometry("cylinder", leaf("radius", z / 2), leaf("length", x));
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

/** Each piece counts as a uniform box. */
function inertialText({ pieces, mass }: TrueShape): string {
  const masses = massesOf(pieces, mass);
  const centre = pieces.map((piece, i) => scale(centreOf(piece), masses[i]! / mass)).reduce(add);
  const [x, y, z] = ([0, 1, 2] as const).map((axis) =>
    pieces.reduce(
      (sum, piece, i) =>
        sum + masses[i]! * (sidesOf(piece)[axis] ** 2 / 12 + (centreOf(piece)[axis] - centre[axis]) ** 2),
      0,
    )
  ) as [number, number, number];
  const inertia = tag("inertia", {}, leaf("ixx", y + z), leaf("iyy", x + z), leaf("izz", x + y));
  return tag("inertial", {}, poseText(centre), leaf("mass", mass), inertia);
}

const collisionText = (name: string, ...parts: string[]): string => tag("collision", { name: `${name}_hit` }, ...parts);

/** Gazebo takes the lesser friction of two surfaces. So it is the table that has one, and the fingers keep their grip. */
const TABLE_SURFACE = tag(
  "surface",
  {},
  tag("friction", {}, tag("ode", {}, leaf("mu", FRICTION.object), leaf("mu2", FRICTION.object))),
);

/** `colour` is `#rrggbb`. Gazebo takes linear light, and applies the gamma itself. */
function visualText(name: string, piece: string, colour: string): string {
  const rgb = channelsOf(colour).map((value) => (value / 255) ** 2.2);
  return tag("visual", { name }, piece, tag("material", {}, leaf("ambient", ...rgb, 1), leaf("diffuse", ...rgb, 1)));
}

export const WORLD_FILE = "world.sdf";
const ARM_FILE = "arm.urdf";

/** In seconds. */
const PHYSICS_STEP = 0.001;
/** In N·s/m: a grasp of 20 N then closes at 0.2 m/s. */
const FINGER_DAMPING = 100;
const TABLE = { margin: 0.35, thickness: 0.1, colour: "#c8b08a" };
/** The range of depths, in metres. */
const CAMERA = { near: 0.2, far: 10 };

/** Gazebo restricts names, and ids are the user's text, so models are numbered. */
export const modelNameOf = (index: number): string => `object_${index}`;

const meshFileOf = (object: number, piece: number): string => `${modelNameOf(object)}_${piece}.stl`;

/** The text of every file of a Gazebo world, by name. Its objects have the built-in simulator's shapes and masses. */
export function worldFiles(scene: Scene, arm: ArmSpec, camera?: GazeboCamera): Record<string, string> {
  const meshes = scene.objects.flatMap((object, index) =>
    shapeOf(object).pieces.flatMap((piece, number) =>
      piece.kind === "hull" ? [[meshFileOf(index, number), meshText(piece.points)]] : []
    )
  );
  return { [WORLD_FILE]: worldText(scene, camera), [ARM_FILE]: armText(arm), ...Object.fromEntries(meshes) };
}

const system = (file: string, name: string): string =>
  tag("plugin", { filename: `gz-sim-${file}-system`, name: `gz::sim::systems::${name}` });

function worldText({ table, objects }: Scene, camera?: GazeboCamera): string {
  const world = tag(
    "world",
    { name: "afford" },
    tag("physics", { name: "physics", type: "dart" }, leaf("max_step_size", PHYSICS_STEP), leaf("real_time_factor", 1)),
    system("physics", "Physics"),
    system("user-commands", "UserCommands"),
    system("scene-broadcaster", "SceneBroadcaster"),
    tag("light", { name: "sun", type: "directional" }, leaf("direction", -0.4, 0.2, -0.9), leaf("cast_shadows", true)),
    tableText(table),
    ...objects.map(objectText),
    tag("include", {}, leaf("uri", ARM_FILE), leaf("name", "arm")),
    ...camera ? [system("sensors", "Sensors"), cameraText(camera)] : [],
  );
  return tag("sdf", { version: "1.11" }, world);
}

function cameraText({ pose, width, height, fieldOfView, rate }: GazeboCamera): string {
  const lens = tag(
    "camera",
    {},
    leaf("horizontal_fov", fieldOfView),
    tag("image", {}, leaf("width", width), leaf("height", height)),
    tag("clip", {}, leaf("near", CAMERA.near), leaf("far", CAMERA.far)),
  );
  const parts = [leaf("topic", "camera"), leaf("update_rate", rate), lens];
  const link = tag("link", { name: "body" }, tag("sensor", { name: "camera", type: "rgbd_camera" }, ...parts));
  return tag("model", { name: "camera" }, leaf("static", true), poseText(pose.position, rpyOf(pose.rotation)), link);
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
  const link = tag(
    "link",
    { name: "top" },
    collisionText("top", top, TABLE_SURFACE),
    visualText("top", top, TABLE.colour),
  );
  return tag("model", { name: "table" }, leaf("static", true), link);
}

function objectText(object: SceneObject, index: number): string {
  const { pose, form, fixed } = object;
  const shape = shapeOf(object);
  const parts = shape.pieces.flatMap((piece, number) => {
    const [name, text] = [`piece_${number}`, pieceText(piece, meshFileOf(index, number))];
    const visual = visualText(name, text, truePaintOf(object, 0));
    return form === "zone" ? [visual] : [visual, collisionText(name, text)];
  });
  return tag(
    "model",
    { name: modelNameOf(index) },
    leaf("static", form === "zone" || fixed === true),
    poseText(pose.position, [0, 0, pose.yaw]),
    tag("link", { name: "body" }, inertialText(shape), ...parts),
  );
}
