import { subtract, unrotate } from "../../arm/kinematics/transform.ts";
import { isOver, type Vec3 } from "../../intents/geometry.ts";
import { type Body, boxOf, isUpright } from "./body.ts";

/** Whether a point lies within a body's outline, as seen from above. One that has tipped over is taken for its box. */
export function isWithinOutline(body: Body, point: Vec3): boolean {
  if (!isUpright(body)) return isOver(boxOf(body), point);
  const [x, y] = unrotate(body.frame.rotation, subtract(point, body.frame.position));
  const across = [2 * x / body.object.size[0], 2 * y / body.object.size[1]];
  return (body.shape.round ? Math.hypot(...across) : Math.max(...across.map(Math.abs))) <= 1;
}
