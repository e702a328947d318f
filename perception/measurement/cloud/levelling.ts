/** A camera's mount is never quite as stated. Heights are therefore taken from the table as the depth shows it. */
import { apply, compose, cross, dot, IDENTITY, norm, rotate, subtract } from "../../../arm/kinematics/transform.ts";
import { type Transform, translation, turnAbout, unit, unrotate } from "../../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../../intents/geometry.ts";
import type { Table } from "../../../intents/scene.ts";
import type { Plane } from "../../segmentation/plane.ts";

/** The profile's table, in a camera's optical frame. */
export const tableFrom = ({ position, rotation }: Transform, { height }: Table): Plane => (
  { normal: unrotate(rotation, [0, 0, 1]), offset: position[2] - height }
);

/** The turn about the middle of the table, and the lift, that make a measured plane the profile's. */
export function levellingOf(
  camera: Transform,
  { normal, offset }: Plane,
  { height, area: { min, max } }: Table,
): Transform {
  const middle: Vec3 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, height];
  const up = rotate(camera.rotation, normal), axis = cross(up, [0, 0, 1]);
  const turn = norm(axis) > 1e-9 ? turnAbout(unit(axis), Math.asin(norm(axis))) : IDENTITY;
  const lift = dot(up, subtract(middle, camera.position)) + offset;
  return compose(translation(subtract([middle[0], middle[1], height + lift], apply(turn, middle))), turn);
}
