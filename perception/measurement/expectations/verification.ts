/** Checks an image against where objects are believed to be. */
import { add, subtract } from "../../../arm/kinematics/transform.ts";
import { bottomOf, type Box, toLocal, type Vec3 } from "../../../intents/geometry.ts";
import { shareOf } from "../../segmentation/statistics.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { areAlike, ONE_SHADE } from "../colours.ts";
import { type Expected, isFlat } from "../objects.ts";

/** Whether an image shows an object in its place, has something else in front of it, or shows its place empty. */
export interface Verdict {
  readonly object: Expected;
  readonly state: "seen" | "hidden" | "absent" | "unknown";
  /** The share of its picture that something covers, or that lies outside the image. */
  readonly hiddenShare: number;
  /** Of the rays that reach its box, the share that meet something there. */
  readonly filled: number;
  /** The pixels that cover it. */
  readonly cover: readonly number[];
}

/** Points so near to the table, or to what an object stands on, may be of that. In metres. */
const FOOT = 0.004;
/** Of the rays that nothing stops before they reach a box, this share at least meet what is in it. */
const LEAST_FILLED = 0.2;
/** A flat thing is not measured again while it is seen, so it must fill most of its place. */
const FLAT_FILLED = 0.65;
/** An object of which less than this share can be seen is hidden. */
const LEAST_VISIBLE = 0.12;

/** Follows each pixel's ray through an object's box. `tolerance` is how far off a point may be, in metres. */
export function verify(cloud: Cloud, object: Expected, isArm: Uint8Array, tolerance: number): Verdict {
  const { left, right, top, bottom } = cloud.windowOf(object), { width, height, image: { depth } } = cloud;
  const gapTo = cloud.gapTo(object), entryOf = raysInto(cloud, object), foot = bottomOf(object) + FOOT;
  const { colour } = object;
  const isOfIt = (pixel: number) =>
    isFlat(object) ? !colour || areAlike(colour, cloud.colourAt(pixel), ONE_SHADE) : cloud.zOf(pixel) > foot;
  const stride = Math.ceil(Math.sqrt(Math.max(1, (right - left) * (bottom - top)) / 900));
  const on: number[] = [], cover: number[] = [];
  let outside = 0, through = 0, missing = 0;
  for (let v = top; v <= bottom; v += stride) {
    for (let u = left; u <= right; u += stride) {
      const entry = entryOf(u, v), pixel = v * width + u;
      if (entry === undefined) continue;
      if (u < 0 || v < 0 || u >= width || v >= height) outside++;
      else if (depth[pixel] === 0) missing++;
      else if (isArm[pixel] || (depth[pixel]! < entry && gapTo(pixel) > tolerance)) cover.push(pixel);
      else if (gapTo(pixel) <= tolerance && isOfIt(pixel)) on.push(pixel);
      else through++;
    }
  }
  const open = on.length + through, all = open + outside + missing + cover.length;
  const hiddenShare = all === 0 ? 1 : (outside + cover.length) / all;
  const stateOf = () => {
    if (open < LEAST_VISIBLE * all || open < 6) return hiddenShare > 0.5 ? "hidden" : "unknown";
    // A shallow container is little more than its rim, and a deep one shows its contents.
    if (object.form === "container") return on.length > LEAST_FILLED / 4 * open ? "seen" : "absent";
    if (on.length < (isFlat(object) ? FLAT_FILLED : LEAST_FILLED) * open) {
      return hiddenShare > 0.5 ? "hidden" : "absent";
    }
    const isOfItsColour = !colour || shareOf(on, (pixel) => areAlike(colour, cloud.colourAt(pixel))) > LEAST_FILLED ||
      areAlike(colour, cloud.colourOf(on));
    return isOfItsColour || hiddenShare > 0.3 ? "seen" : "absent";
  };
  return { object, state: stateOf(), hiddenShare, filled: on.length / (open || 1), cover };
}

/** Gives the depth at which a pixel's ray enters a box, if it does. */
function raysInto({ camera, image: { intrinsics: { fx, fy, cx, cy } } }: Cloud, { pose, size }: Box) {
  const local = (point: Vec3): Vec3 => {
    const [x, y] = toLocal(pose, point);
    return [x, y, point[2] - pose.position[2]];
  };
  const origin = local(camera.position);
  const axisOf = (index: 0 | 1 | 2) => subtract(local(add(camera.position, camera.rotation[index])), origin);
  const across = axisOf(0), down = axisOf(1), ahead = axisOf(2);
  return (u: number, v: number): number | undefined => {
    let entry = 0, exit = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const step = across[axis]! * (u - cx) / fx + down[axis]! * (v - cy) / fy + ahead[axis]!;
      const middle = -origin[axis]! / step, half = Math.abs(size[axis]! / 2 / step);
      entry = Math.max(entry, middle - half), exit = Math.min(exit, middle + half);
    }
    return entry < exit ? entry : undefined;
  };
}
