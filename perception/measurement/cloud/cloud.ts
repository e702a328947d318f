import { apply, invert, type Transform } from "../../../arm/kinematics/transform.ts";
import { bottomOf, type Box, cornersOf, topOf, type Vec3 } from "../../../intents/geometry.ts";
import { type Form, mugBodiesOf, WALL } from "../../../intents/scene.ts";
import type { RgbdImage } from "../../rgbd/image.ts";
import { pixelOf } from "../../segmentation/points.ts";
import { meanOf, thinned } from "../../segmentation/statistics.ts";
import { medianColourOf } from "../colours.ts";

/** The columns and rows of a part of an image, both ends included. */
export interface Window {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** An organised point cloud: each pixel of an image as a point of the base frame. */
export class Cloud {
  readonly width: number;
  readonly height: number;
  /** x, y and z of each pixel. A pixel without depth is at the camera. */
  readonly points: Float32Array;
  readonly #toCamera: Transform;

  /** `camera` is the optical frame in the base frame. `known` are the points, if they have been computed already. */
  constructor(readonly image: RgbdImage, readonly camera: Transform, known?: Float32Array) {
    ({ width: this.width, height: this.height } = image.intrinsics);
    this.#toCamera = invert(camera);
    const { width, height } = this, { depth, intrinsics: { fx, fy, cx, cy } } = image;
    const points = this.points = known ?? new Float32Array(3 * depth.length);
    const { position: [x0, y0, z0], rotation: [a, b, c] } = camera, ax = a[0] / fx, ay = a[1] / fx, az = a[2] / fx;
    for (let v = 0, pixel = 0; !known && v < height; v++) {
      const down = (v - cy) / fy;
      let x = b[0] * down + c[0] - ax * cx, y = b[1] * down + c[1] - ay * cx, z = b[2] * down + c[2] - az * cx;
      for (let u = 0; u < width; u++, pixel++, x += ax, y += ay, z += az) {
        const along = depth[pixel]!;
        points[3 * pixel] = x0 + along * x;
        points[3 * pixel + 1] = y0 + along * y;
        points[3 * pixel + 2] = z0 + along * z;
      }
    }
  }

  /** A copy whose depth may be changed. */
  copy(): Cloud {
    return new Cloud({ ...this.image, depth: this.image.depth.slice() }, this.camera, this.points.slice());
  }

  setDepth(pixel: number, depth: number): void {
    const { fx, fy, cx, cy } = this.image.intrinsics, { position, rotation } = this.camera;
    const x = (pixel % this.width - cx) / fx, y = (Math.floor(pixel / this.width) - cy) / fy;
    this.image.depth[pixel] = depth;
    for (let k = 0; k < 3; k++) {
      this.points[3 * pixel + k] = position[k]! + depth * (rotation[0][k]! * x + rotation[1][k]! * y + rotation[2][k]!);
    }
  }

  pointOf(pixel: number): Vec3 {
    return [this.points[3 * pixel]!, this.points[3 * pixel + 1]!, this.points[3 * pixel + 2]!];
  }

  zOf(pixel: number): number {
    return this.points[3 * pixel + 2]!;
  }

  /** The point that a pixel would show if it had another depth. */
  pointAtDepth(pixel: number, depth: number): Vec3 {
    const { points, camera: { position } } = this, x = position[0], y = position[1], z = position[2];
    const share = depth / this.image.depth[pixel]!, i = 3 * pixel;
    return [x + share * (points[i]! - x), y + share * (points[i + 1]! - y), z + share * (points[i + 2]! - z)];
  }

  /** Where a pixel's ray meets a level, whatever its depth. */
  pointAtHeight(pixel: number, height: number): Vec3 {
    const { fx, fy, cx, cy } = this.image.intrinsics, { position: at, rotation } = this.camera;
    const a = rotation[0], b = rotation[1], c = rotation[2];
    const u = (pixel % this.width - cx) / fx, v = (Math.floor(pixel / this.width) - cy) / fy;
    const depth = (height - at[2]) / (a[2] * u + b[2] * v + c[2]);
    return [at[0] + depth * (a[0] * u + b[0] * v + c[0]), at[1] + depth * (a[1] * u + b[1] * v + c[1]), height];
  }

  pixelAt(point: Vec3): number | undefined {
    return pixelOf(this.image.intrinsics, apply(this.#toCamera, point));
  }

  /** How far a point lies in front of all that is seen around it in the image. It is NaN where no depth tells. */
  leadOf(point: Vec3): number {
    const { depth } = this.image, pixel = this.pixelAt(point);
    if (pixel === undefined || depth[pixel] === 0) return NaN;
    const around = [0, 1, -1, this.width, -this.width].map((step) => depth[pixel + step] || Infinity);
    return Math.min(...around) - this.depthOf(point);
  }

  /** The side of a pixel at a point, in metres. */
  pixelSizeAt(point: Vec3): number {
    return this.depthOf(point) / this.image.intrinsics.fx;
  }

  depthOf(point: Vec3): number {
    return apply(this.#toCamera, point)[2];
  }

  /** The pixels that may show something within some corners. It may reach past the image. */
  windowAround(corners: readonly Vec3[]): Window {
    const { fx, fy, cx, cy } = this.image.intrinsics, own = corners.map((corner) => apply(this.#toCamera, corner));
    if (own.every(([, , z]) => z <= 0)) return { left: 0, right: -1, top: 0, bottom: -1 };
    if (own.some(([, , z]) => z <= 0)) return { left: 0, right: this.width - 1, top: 0, bottom: this.height - 1 };
    const us = own.map(([x, , z]) => x / z * fx + cx), vs = own.map(([, y, z]) => y / z * fy + cy);
    const [left, top] = [Math.floor(Math.min(...us)), Math.floor(Math.min(...vs))];
    return { left, right: Math.ceil(Math.max(...us)), top, bottom: Math.ceil(Math.max(...vs)) };
  }

  windowOf(box: Box, margin = 0): Window {
    const { pose, size: [x, y, z] } = box, grown = { pose, size: [x + 2 * margin, y + 2 * margin, z] } as const;
    const levels = [bottomOf(box) - margin, topOf(box) + margin];
    return this.windowAround(cornersOf(grown).flatMap(([a, b]) => levels.map((level): Vec3 => [a, b, level])));
  }

  /** Visits the pixels of a window that have depth. */
  forEachIn({ left, right, top, bottom }: Window, visit: (pixel: number) => void): void {
    const { width, height, image: { depth } } = this, first = Math.max(left, 0), last = Math.min(right, width - 1);
    for (let v = Math.max(top, 0); v <= Math.min(bottom, height - 1); v++) {
      for (let pixel = v * width + first; pixel <= v * width + last; pixel++) if (depth[pixel]! > 0) visit(pixel);
    }
  }

  /** Gives how far a pixel's point lies outside a box, in metres. Within it, that is negative. */
  gapTo({ pose: { position: [x, y, z], yaw }, size, round }: Box): (pixel: number) => number {
    const { points } = this, cos = Math.cos(yaw), sin = Math.sin(yaw);
    const [a, b, c] = [size[0] / 2, size[1] / 2, size[2] / 2];
    // A round outline that is longer than wide is a mug's, whose body may be at either end.
    const corner = round === true ? Math.min(a, b) : 0;
    return (pixel) => {
      const dx = points[3 * pixel]! - x, dy = points[3 * pixel + 1]! - y;
      const u = Math.abs(dx * cos + dy * sin) - a + corner, v = Math.abs(dy * cos - dx * sin) - b + corner;
      const across = (u > 0 && v > 0 ? Math.sqrt(u * u + v * v) : Math.max(u, v)) - corner;
      return Math.max(across, Math.abs(points[3 * pixel + 2]! - z) - c);
    };
  }

  /** The same, but a container is only its walls and its floor. Those of a mug may be anywhere in its box. */
  gapToSurface(object: Box & { readonly form: Form }): (pixel: number) => number {
    if (object.form !== "container" || mugBodiesOf(object).length > 0) return this.gapTo(object);
    const { pose: { position: [x, y, z], yaw }, size: [length, width, height] } = object;
    // The same box, extended far upwards, so that only its sides and its bottom count.
    const pose = { position: [x, y, z + 1], yaw } as const;
    const toShaft = this.gapTo({ ...object, pose, size: [length, width, height + 2] });
    return (pixel) => Math.max(this.zOf(pixel) - topOf(object), Math.abs(toShaft(pixel) + WALL / 2) - WALL / 2, 0);
  }

  colourAt(pixel: number): Vec3 {
    const { colour } = this.image;
    return [colour[3 * pixel]!, colour[3 * pixel + 1]!, colour[3 * pixel + 2]!];
  }

  /** The mean red, green and blue of some pixels. */
  colourOf(pixels: readonly number[]): Vec3 {
    const { colour } = this.image;
    const mean = (channel: number) => meanOf(pixels, (pixel) => colour[3 * pixel + channel]!);
    return [mean(0), mean(1), mean(2)];
  }

  /** The median, taken over at most `samples` of them. */
  medianColourOf(pixels: readonly number[], samples = 60): Vec3 {
    return medianColourOf(thinned(pixels, samples).map((pixel) => this.colourAt(pixel)));
  }
}

/** Every second pixel of every second row, for work that must keep up with a moving arm. */
export function halved({ intrinsics: full, colour, depth }: RgbdImage): RgbdImage {
  const width = full.width >> 1, height = full.height >> 1;
  const intrinsics = { width, height, fx: full.fx / 2, fy: full.fy / 2, cx: full.cx / 2, cy: full.cy / 2 };
  const half = { intrinsics, colour: new Uint8Array(3 * width * height), depth: new Float32Array(width * height) };
  for (let v = 0, to = 0; v < height; v++) {
    for (let u = 0, from = 2 * v * full.width; u < width; u++, from += 2, to++) {
      half.depth[to] = depth[from]!;
      for (let channel = 0; channel < 3; channel++) half.colour[3 * to + channel] = colour[3 * from + channel]!;
    }
  }
  return half;
}
