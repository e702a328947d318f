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
import { radiusOf, type Vec3 } from "../../intents/geometry.ts";
import type { Region, Rules } from "../../intents/rules.ts";
import { loadOf, objectOf, type Scene, type SceneObject, type Table } from "../../intents/scene.ts";
import type { Piece } from "../../sim/physics/pieces.ts";
import { captionOf, paintOf, piecesOf } from "../appearance.ts";
import { colour, cube, cylinder, ellipsoid, FONT_SIZE, outline, solid, text, TOOL_FRAME } from "./shapes.ts";
import type { Colour, Drawing, Figure } from "./shapes.ts";

const RED = "#e5484d";

/** On the screen, with the camera where the layout file puts it. */
const TO_THE_RIGHT: Vec3 = [0.75, 0.66, 0];

/** The table with its labelled objects. What is held rides on the tool, and what is only inferred is faint. */
export function objectFigures(scene: Scene, tool: Transform | undefined): Figure[] {
  const objects = scene.objects.map((object) => {
    const { id, label, pose, sighting, supports } = object, rides = sighting === "held" && tool !== undefined;
    const at = rides ? compose(invert(tool), fromPose(pose)) : fromPose(pose);
    const caption = captionOf(object, scene.objects), labelAt = labelPlace(scene, { ...object, label: caption });
    const paint = colour(paintOf(object), sighting === "inferred" && !object.untracked ? 0.6 : 1);
    const shape = body(object, at, paint);
    // The arm plans by the box, so that is shown wherever the shape is another.
    const isPlain = object.form !== "solid" || (shape.length === 1 && shape[0]!.cubes);
    return {
      id: `object ${id}`,
      ...rides ? { frame: TOOL_FRAME } : {},
      facts: { id, label, sighting, "rests on": supports.join(", ") || "the table" },
      drawings: [
        ...shape,
        ...isPlain ? [] : [outline(at, object.size, { ...paint, a: 0.35 })],
        text(rides ? apply(invert(tool), labelAt) : labelAt, caption),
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

export const body = (object: SceneObject, at: Transform, paint: Colour): Drawing[] =>
  piecesOf(object).flatMap((piece) => drawPiece(piece, at, paint));

function drawPiece(piece: Piece, at: Transform, paint: Colour): Drawing[] {
  if (piece.kind === "ellipsoid") return [ellipsoid(at, piece.size, paint)];
  if (piece.kind !== "hull") {
    const { kind, centre, size: [x, y, z], yaw = 0 } = piece;
    if (kind === "box") return [cube(compose(at, fromXyzRpy(centre, [0, 0, yaw])), [x, y, z], paint)];
    return [cylinder(compose(at, fromXyzRpy(centre, [0, Math.PI / 2, yaw])), [z, y, x], paint)];
  }
  if (!piece.lathe) return solid(at, piece, paint);
  const { centre, size: [x, y, z], outline } = piece.lathe;
  return outline.slice(1).map(([top, to], i) => {
    const [bottom, from] = outline[i]!, middle = translation(add(centre, [0, 0, ((from + to) / 2 - 0.5) * z]));
    return cylinder(compose(at, middle), [x, y, (to - from) * z], paint, [bottom, top]);
  });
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
