/** A ball or a fruit hides its far side, and gives no depth near its edge. Its silhouette tells both. */
import { type Point, toBase, toLocal } from "../../../intents/geometry.ts";
import { meanOf, percentile, shareOf, thinned } from "../../segmentation/statistics.ts";
import type { Extent, LabelledCloud } from "../cloud/surface_points.ts";
import { silhouetteOf } from "./silhouette.ts";

/** The shade of a rounded thing varies all over it. */
const SHADED = { chroma: 0.05, brightness: 2 };
/** This share of the points must lie on it. */
const FITTING = 0.8;
/** A cylinder that is more than so many times as long or as high as it is wide would fit by chance. */
const MOST = { long: 1.9, high: 1.25 };
/** No more than this share of a silhouette lies outside its ellipse. More does of a cylinder's. */
const CORNERED = 0.015;
const CORNERS = 32;

/** The outline of the upright ellipsoid that has an object's silhouette, if its points lie on that. */
export function ellipsoidOutlineOf(
  view: LabelledCloud,
  { pixels, points, top }: Extent,
  table: number,
): Point[] | undefined {
  const { cloud, noise } = view, silhouette = silhouetteOf(view, pixels, SHADED), { width, image: { depth } } = cloud;
  const edge = thinned([...silhouette?.edge.keys() ?? []], 40);
  const around = edge.flatMap((it) => [it - 3, it + 3, it - 3 * width, it + 3 * width]);
  const floor = Math.max(table, percentile(around.flatMap((it) => depth[it] ? cloud.zOf(it) : []), 0.3) || table);
  const rise = (top + noise - floor) / 2, level = floor + rise;

  // Its shadow at half height is its own ellipse, stretched along the line of sight. Second moments add up that way.
  const shadow = thinned(silhouette?.inside ?? pixels, 1500).map((pixel) => cloud.pointAtHeight(pixel, level));
  const x = meanOf(shadow, (it) => it[0]), y = meanOf(shadow, (it) => it[1]), eye = cloud.camera.position;
  const stretch = [(x - eye[0]) / (eye[2] - level) * rise, (y - eye[1]) / (eye[2] - level) * rise], centre = [x, y];
  const moment = (i: 0 | 1, j: 0 | 1) => 4 * meanOf(shadow, (it) => (it[i] - centre[i]!) * (it[j] - centre[j]!));
  const a = moment(0, 0), b = moment(0, 1), c = moment(1, 1);
  const isCorner = ([u, v]: Point) =>
    c * (u - x) ** 2 - 2 * b * (u - x) * (v - y) + a * (v - y) ** 2 > 1.1 * (a * c - b * b);
  if (shareOf(shadow, isCorner) > CORNERED) return undefined;
  const xx = a - stretch[0]! ** 2, xy = b - stretch[0]! * stretch[1]!, yy = c - stretch[1]! ** 2;
  const spread = Math.hypot((xx - yy) / 2, xy);
  // The pixels on its edge have a blend of two colours.
  const blended = cloud.pixelSizeAt([x, y, level]) / 2;
  const semiaxis = (sign: number) => Math.sqrt((xx + yy) / 2 + sign * spread) + blended;
  const long = semiaxis(1), short = semiaxis(-1);
  if (!(long < MOST.long * short && rise < MOST.high * short)) return undefined;
  const pose = { position: [x, y, level], yaw: Math.atan2(2 * xy, xx - yy) / 2 } as const;

  const fits = shareOf(thinned(points, 200), (point) => {
    const [along, across] = toLocal(pose, point);
    return Math.abs(Math.hypot(along / long, across / short, (point[2] - level) / rise) - 1) * Math.min(short, rise) <
      1.7 * noise;
  });
  if (!(fits > FITTING)) return undefined;
  const angles = Array.from({ length: CORNERS }, (_, k) => 2 * Math.PI * k / CORNERS);
  return angles.map((angle) => toBase(pose, [long * Math.cos(angle), short * Math.sin(angle)]));
}
