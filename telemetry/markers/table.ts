import {
  add,
  apply,
  compose,
  fromPose,
  fromXyzRpy,
  invert,
  scale,
  subtract,
  type Transform,
  translation,
} from "../../arm/kinematics/transform.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { colourOf } from "../../intents/catalogue.ts";
import { type Point, radiusOf, type Vec3 } from "../../intents/geometry.ts";
import type { Region, Rules } from "../../intents/rules.ts";
import { loadOf, objectOf, type Scene, type SceneObject, type Table, WALL } from "../../intents/scene.ts";
import { colour, cube, cylinder, FONT_SIZE, outline, text, TOOL_FRAME } from "./shapes.ts";
import type { Colour, Drawing, Figure } from "./shapes.ts";

const UNNAMED_COLOUR = "#b9a88f";
const RED = "#e5484d";

/** On the screen, with the camera where the layout file puts it. */
const TO_THE_RIGHT: Vec3 = [0.75, 0.66, 0];

/** How many flat walls stand for a round one. */
const ROUND_WALLS = 20;

export const paintOf = ({ label }: Pick<SceneObject, "label">): string => colourOf(label) ?? UNNAMED_COLOUR;

/** The table with its labelled objects. What is held rides on the tool, and what is only inferred is faint. */
export function objectFigures(scene: Scene, tool: Transform | undefined): Figure[] {
  const objects = scene.objects.map((object) => {
    const { id, label, pose, sighting, supports } = object, rides = sighting === "held" && tool !== undefined;
    const at = rides ? compose(invert(tool), fromPose(pose)) : fromPose(pose);
    const labelAt = labelPlace(scene, object);
    return {
      id: `object ${id}`,
      ...rides ? { frame: TOOL_FRAME } : {},
      facts: { id, label, sighting, "rests on": supports.join(", ") || "the table" },
      drawings: [
        ...body(object, at, colour(paintOf(object), sighting === "inferred" && !object.fixed ? 0.6 : 1)),
        text(rides ? apply(invert(tool), labelAt) : labelAt, label),
      ],
    };
  });
  return [tableFigure(scene.table), ...objects];
}

/** Where a label hides least, as seen from in front of the table. */
function labelPlace(scene: Scene, { id, label, form, pose, size, sighting, supports }: SceneObject): Vec3 {
  if (form !== "solid") return add(pose.position, [size[0] / 2 + 0.03, -size[1] / 4, FONT_SIZE - size[2] / 2]);
  const stacked = loadOf(scene, id).length > 0 || supports.some((below) => objectOf(scene, below).form === "solid");
  if (!stacked && sighting !== "held") return add(pose.position, [0, 0, size[2] / 2 + 1.5 * FONT_SIZE]);
  const aside = radiusOf({ size }) + FONT_SIZE * (0.3 * label.length + 0.3);
  return add(pose.position, scale(TO_THE_RIGHT, aside));
}

export function body({ form, size, round }: SceneObject, at: Transform, paint: Colour): Drawing[] {
  if (form !== "container") return [cube(at, size, paint)];
  const [length, width, height] = size, a = (length - WALL) / 2, b = (width - WALL) / 2;
  const angles = Array.from({ length: ROUND_WALLS }, (_, i) => 2 * Math.PI * i / ROUND_WALLS);
  const rim: Point[] = round
    ? angles.map((angle) => [a * Math.cos(angle), b * Math.sin(angle)])
    : [[a, b], [-a, b], [-a, -b], [a, -b]];
  const walls = rim.map(([x, y], i) => {
    const [nextX, nextY] = rim[(i + 1) % rim.length]!, dx = nextX - x, dy = nextY - y;
    const middle = fromXyzRpy([x + dx / 2, y + dy / 2, 0], [0, 0, Math.atan2(dy, dx)]);
    return cube(compose(at, middle), [Math.hypot(dx, dy) + WALL, WALL, height], paint);
  });
  const floor = compose(at, translation([0, 0, (WALL - height) / 2]));
  return [(round ? cylinder : cube)(floor, [length, width, WALL], paint), ...walls];
}

/** A slab that reaches under the base, with the area where things are put marked on it. */
function tableFigure({ height, area: { min, max } }: Table): Figure {
  const margin = 0.12, thickness = 0.02;
  const slab = boxOf({
    min: [Math.min(min[0], 0) - margin, Math.min(min[1], 0) - margin, height - thickness],
    max: [Math.max(max[0], 0) + margin, Math.max(max[1], 0) + margin, height - 0.002],
  });
  const area = boxOf({ min: [min[0], min[1], height - 0.002], max: [max[0], max[1], height] });
  return { id: "table", drawings: [cube(...slab, colour("#2b3038")), cube(...area, colour("#3a414c"))] };
}

/** Where the arm may not go: keep-out zones, fixed obstacles, and the bounds of its workspace. */
export function keepOutFigures({ keep_out = [], workspace }: Rules, obstacles: ArmSpec["obstacles"] = []): Figure[] {
  const zones = keep_out.map((region, index) => {
    const [at, size] = boxOf(region), top = apply(at, [0, 0, size[2] / 2 + 0.02]);
    const drawings = [cube(at, size, colour(RED, 0.2)), outline(at, size, colour(RED)), text(top, "keep out")];
    return { id: `keep out ${index + 1}`, drawings };
  });
  const solids = obstacles.map(({ name, pose, size }, index) => ({
    id: `obstacle ${index + 1}`,
    drawings: [cube(fromPose(pose), size, colour("#8c9096", 0.5)), text(pose.position, name)],
  }));
  const bounds = workspace ? [{ id: "workspace", drawings: [outline(...boxOf(workspace), colour(RED, 0.5))] }] : [];
  return [...zones, ...solids, ...bounds];
}

const boxOf = ({ min, max }: Region): [Transform, Vec3] => [translation(scale(add(min, max), 0.5)), subtract(max, min)];
