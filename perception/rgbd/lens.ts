/** From a CameraInfo to a pinhole camera, and to the pixels of the raw images that it sees. */
import { InputError } from "../../intents/errors.ts";
import type { CameraInfo } from "../messages.ts";
import type { Intrinsics } from "./image.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Wider images are reduced by a whole factor. */
const WIDEST = 960;

/** Where the lens puts a ray. Both are on the plane z = 1. */
export type Distortion = (x: number, y: number) => readonly [number, number];

/** By ROS's naming. RealSense's image_rect_raw is not: its colour keeps the distortion that its CameraInfo states. */
export const isRectified = (rawTopic: string): boolean => /[/_]rect(ified)?(?!_raw)([/_]|$)/.test(rawTopic);

/** The intrinsics of an image of some size that shows the whole region of interest. Without a size, as binned. */
export function intrinsicsOf(info: CameraInfo, rectified: boolean, size?: Size): Intrinsics {
  const { k, p, roi } = info;
  const [fx = 0, cx = 0, fy = 0, cy = 0] = rectified && p[0] ? [p[0], p[2], p[5], p[6]] : [k[0], k[2], k[4], k[5]];
  if (!(fx > 0 && fy > 0 && Number.isFinite(cx + cy) && info.width * info.height > 0)) {
    throw new InputError(
      "it has no focal length or no size, so the camera is not calibrated. RealSense, ZED and Orbbec send their " +
        "factory calibration: name the driver's own camera_info, and give it no calibration file that is empty",
    );
  }
  const region = roi.width * roi.height > 0 ? roi : { ...info, x_offset: 0, y_offset: 0 };
  const binned = { width: region.width / (info.binning_x || 1), height: region.height / (info.binning_y || 1) };
  const { width, height } = size ?? binned;
  if (!hasShapeOf({ width, height }, binned)) {
    throw new InputError(
      `it is of images of ${binned.width} x ${binned.height}, and the colour has ${width} x ${height}. ` +
        "Set perception.camera_info to the colour images' own",
    );
  }
  const whole = { ...region, fx, fy, cx: cx - region.x_offset, cy: cy - region.y_offset };
  return resized(whole, { width, height });
}

/** Whether one could be the other, scaled. */
export const hasShapeOf = (a: Size, b: Size): boolean => Math.abs(a.width * b.height / (a.height * b.width) - 1) < 0.01;

/** The same view in another number of pixels. */
export function resized(from: Intrinsics, { width, height }: Size): Intrinsics {
  const sx = width / from.width, sy = height / from.height;
  const cx = (from.cx + 0.5) * sx - 0.5, cy = (from.cy + 0.5) * sy - 0.5;
  return { width, height, fx: from.fx * sx, fy: from.fy * sy, cx, cy };
}

/** Keeps one pixel in each square, since a mean of depths across an edge is a point in the air. */
export function reduced({ width, height, fx, fy, cx, cy }: Intrinsics): Intrinsics {
  const factor = Math.ceil(width / WIDEST), kept = Math.floor(factor / 2);
  return {
    width: Math.floor(width / factor),
    height: Math.floor(height / factor),
    fx: fx / factor,
    fy: fy / factor,
    cx: (cx - kept) / factor,
    cy: (cy - kept) / factor,
  };
}

export function distortionOf({ distortion_model: model, d }: CameraInfo): Distortion | undefined {
  if (model === "equidistant") {
    const [k1 = 0, k2 = 0, k3 = 0, k4 = 0] = d;
    return (x, y) => {
      const r = Math.hypot(x, y), angle = Math.atan(r), a2 = angle * angle;
      const scale = r && angle * (1 + a2 * (k1 + a2 * (k2 + a2 * (k3 + a2 * k4)))) / r;
      return [x * scale, y * scale];
    };
  }
  if (!d.some(Boolean)) return undefined;
  if (model !== "plumb_bob" && model !== "rational_polynomial") {
    throw new InputError(`its distortion model "${model}" is unknown. Name rectified images, as image_proc makes them`);
  }
  const [k1 = 0, k2 = 0, p1 = 0, p2 = 0, k3 = 0, k4 = 0, k5 = 0, k6 = 0] = d;
  return (x, y) => {
    const r2 = x * x + y * y;
    const scale = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
    return [x * scale + 2 * p1 * x * y + p2 * (r2 + 2 * x * x), y * scale + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y];
  };
}

/** For each pixel of `pinhole`, the index of the nearest pixel of the raw image, or -1 if that is outside it. */
export function pixelMap(pinhole: Intrinsics, raw: Intrinsics, distort: Distortion = (x, y) => [x, y]): Int32Array {
  const map = new Int32Array(pinhole.width * pinhole.height);
  for (let v = 0, i = 0; v < pinhole.height; v++) {
    for (let u = 0; u < pinhole.width; u++, i++) {
      const [x, y] = distort((u - pinhole.cx) / pinhole.fx, (v - pinhole.cy) / pinhole.fy);
      const column = Math.round(x * raw.fx + raw.cx), row = Math.round(y * raw.fy + raw.cy);
      map[i] = column >= 0 && column < raw.width && row >= 0 && row < raw.height ? row * raw.width + column : -1;
    }
  }
  return map;
}
