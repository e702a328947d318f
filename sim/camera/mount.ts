/** Where a camera is, and what its lens takes in. */
import { palmOf } from "../../arm/grippers/gripper.ts";
import { add, apply, compose, cross, IDENTITY, invert, norm, scale, subtract } from "../../arm/kinematics/transform.ts";
import { type Transform, unit } from "../../arm/kinematics/transform.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { InputError } from "../../intents/errors.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import type { Intrinsics } from "../../perception/rgbd/image.ts";
import type { RgbdSettings } from "../settings.ts";

/** A camera's optical frame, in the frame of the link that carries it. */
export interface Mount {
  readonly link: string;
  readonly pose: Transform;
}

/** An optical frame in the frame of a camera's body, whose x is forward and whose z is up. */
export const OPTICAL_FRAME: Transform = { position: [0, 0, 0], rotation: [[0, -1, 0], [0, 0, -1], [1, 0, 0]] };

/** A D435's focal lengths, for each row of the image. They give 43 and 64 degrees from top to bottom. */
const FOCAL_LENGTH = { colour: 610 / 480, depth: 385 / 480 };
/** No real lens is dead centre. As shares of the image's sides. */
const OFF_CENTRE = [0.006, -0.008] as const;
/** A stand looks down by `pitch`, from at least `distance`, and sees things `headroom` tall all over the area. */
const STAND = { pitch: Math.PI / 3, distance: 0.8, headroom: 0.1 };
/** From the side of the hand to the lens of a wrist camera, in metres. */
const BRACKET = 0.035;

export function intrinsicsOf({ resolution }: RgbdSettings, lens: keyof typeof FOCAL_LENGTH = "colour"): Intrinsics {
  const [width, height] = resolution ?? [640, 480], focal = FOCAL_LENGTH[lens] * height;
  const cx = (width - 1) / 2 + OFF_CENTRE[0] * width, cy = (height - 1) / 2 + OFF_CENTRE[1] * height;
  return { width, height, fx: focal, fy: focal, cx, cy };
}

/** An optical frame whose rows are level. */
function lookingAt(position: Vec3, target: Vec3): Transform {
  const z = unit(subtract(target, position)), level = cross(z, [0, 0, 1]);
  const x: Vec3 = norm(level) < 1e-6 ? [0, 1, 0] : unit(level);
  return { position, rotation: [x, cross(z, x), z] };
}

export function mountOf(settings: RgbdSettings, arm: ArmSpec, table: Table): Mount {
  if (settings.wrist) return { link: arm.tip, pose: onWrist(arm) };
  const { min, max } = table.area, middle: Vec3 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, table.height];
  const { position, target = middle } = settings;
  if (position && norm(subtract(position, target)) < 0.01) {
    throw new InputError("The camera is at the point that it looks at. Put it about 0.8 m from the table.");
  }
  return { link: arm.base, pose: position ? lookingAt(position, target) : onStand(table, target, settings) };
}

/** Across the table from the arm, and as near as shows the whole area and the `others`. */
export function onStand(
  { height, area: { min, max } }: Table,
  target: Vec3,
  settings: RgbdSettings,
  pitch = STAND.pitch,
  others: readonly Vec3[] = [],
): Transform {
  const heading = Math.round(Math.atan2(target[1], target[0]) / (Math.PI / 2)) * Math.PI / 2, level = Math.cos(pitch);
  const back: Vec3 = [level * Math.cos(heading), level * Math.sin(heading), Math.sin(pitch)];
  const at = (distance: number) => lookingAt(add(target, scale(back, distance)), target);
  const { width, height: rows, fx, fy, cx, cy } = intrinsicsOf(settings), toCamera = invert(at(1));
  const corners = [min[0], max[0]].flatMap((x) =>
    [min[1], max[1]].flatMap((y) => [height, height + STAND.headroom].map((z): Vec3 => [x, y, z]))
  );
  const needed = [...corners, ...others].map((it) => apply(toCamera, it)).map(([x, y, z]) =>
    1 - z + Math.max(x * fx / (x < 0 ? -cx : width - 1 - cx), y * fy / (y < 0 ? -cy : rows - 1 - cy))
  );
  return at(Math.max(STAND.distance, ...needed));
}

/** Beside the hand and looking the way that it points, with the fingers below the image. */
function onWrist({ gripper, toolOffset = IDENTITY }: ArmSpec): Transform {
  const position: Vec3 = [gripper.hand[0] / 2 + BRACKET, 0, -palmOf(gripper) - gripper.hand[2] / 2];
  return compose(toolOffset, { position, rotation: [[0, 1, 0], [-1, 0, 0], [0, 0, 1]] });
}
