import { add, fromPose, ORIGIN, scale, subtract, unrotate, yawOf } from "../../arm/kinematics/transform.ts";
import type { Transform } from "../../arm/kinematics/transform.ts";
import { type Box, isOver, toBase, type Vec3 } from "../../intents/geometry.ts";
import { seeded } from "../../intents/random.ts";
import { extentOf } from "./pieces.ts";
import { shapeOf, type TrueObject, type TrueShape } from "./shapes.ts";

/** An object as physics has it. */
export interface Body {
  readonly object: TrueObject;
  readonly shape: TrueShape;
  /** Its whole pose, tilt included. */
  readonly frame: Transform;
  /** From the centre of its box to its true centre, in the base frame. */
  readonly skew: Vec3;
}

/**
 * A round or pointed thing lies this far to one side of its box's centre, in metres. Without that offset, a
 * block set down dead centre would balance on a ball for ever.
 */
const SKEW = 0.0015;
/** The cosine of the greatest tilt that still counts as upright. */
const UPRIGHT = 0.9999;

export function bodyOf(object: TrueObject): Body {
  const shape = shapeOf(object), { position, rotation } = fromPose(object.pose);
  const angle = 2 * Math.PI * seeded(0, object.id)();
  const exact = object.form !== "solid" || shape.flat || shape.pieces[0]?.kind === "box";
  const skew: Vec3 = exact ? ORIGIN : [SKEW * Math.cos(angle), SKEW * Math.sin(angle), 0];
  return { object, shape, skew, frame: { position: add(position, skew), rotation } };
}

const isUpright = ({ frame }: Pick<Body, "frame">): boolean => frame.rotation[2][2] > UPRIGHT;

/** The upright box around a body, however it has tipped or rolled. */
export function boxOf({ object, shape, frame, skew }: Body): Box {
  const position = subtract(frame.position, skew), [x, y] = frame.rotation;
  if (isUpright({ frame })) return { pose: { position, yaw: yawOf(frame) }, size: object.size };

  // A long thing keeps its heading as it rolls. Otherwise the more level axis tells more.
  const long = object.size[0] > 1.2 * object.size[1] && Math.abs(x[2]) < Math.SQRT1_2;
  const yaw = long || Math.abs(x[2]) <= Math.abs(y[2]) ? yawOf(frame) : Math.atan2(y[1], y[0]) - Math.PI / 2;
  const reach = (direction: Vec3): number =>
    Math.max(...shape.pieces.map((piece) => extentOf(piece, unrotate(frame.rotation, direction))));
  const axes = fromPose({ position, yaw }).rotation;
  const each = (measure: (ahead: number, behind: number) => number): Vec3 => {
    const along = (axis: Vec3): number => measure(reach(axis), reach(scale(axis, -1)));
    return [along(axes[0]), along(axes[1]), along(axes[2])];
  };
  const middle = each((ahead, behind) => (ahead - behind) / 2), [cx, cy] = toBase({ position, yaw }, middle);
  return { pose: { position: [cx, cy, position[2] + middle[2]], yaw }, size: each((ahead, behind) => ahead + behind) };
}

/** Whether a point lies within a body's outline, as seen from above. One that has tipped over is taken for its box. */
export function isWithinOutline(body: Body, point: Vec3): boolean {
  if (!isUpright(body)) return isOver(boxOf(body), point);
  const [x, y] = unrotate(body.frame.rotation, subtract(point, body.frame.position));
  const across = [2 * x / body.object.size[0], 2 * y / body.object.size[1]];
  return (body.shape.round ? Math.hypot(...across) : Math.max(...across.map(Math.abs))) <= 1;
}
