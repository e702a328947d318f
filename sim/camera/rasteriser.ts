import { add, apply, compose, dot, invert, rotate, scale, subtract } from "../../arm/kinematics/transform.ts";
import type { Transform } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Intrinsics } from "../../perception/rgbd/image.ts";
import type { Mesh } from "./mesh.ts";

/** A mesh at a pose in the base frame. */
export interface Model {
  readonly mesh: Mesh;
  readonly pose: Transform;
  readonly paint: string;
  /** What a mask has for it. */
  readonly owner: number;
}

/** A face that was drawn. */
export interface Facet {
  readonly model: Model;
  /** In the base frame. */
  readonly normal: Vec3;
  /** From the camera to its plane, in metres. */
  readonly distance: number;
}

/** Nothing nearer than this is drawn, in metres. */
const NEAR = 0.01;

/** A z-buffer. It holds inverse depth, which is linear across a face in the image, and is what stereo measures. */
export class Rasteriser {
  /** In 1/m, and 0 where nothing is. */
  readonly inverseDepth: Float32Array;
  /** For each pixel, its place in `facets`. */
  readonly facetAt: Int32Array;
  /** The first stands for nothing. */
  facets: (Facet | undefined)[] = [undefined];
  /** The camera's optical frame in the base frame. */
  pose!: Transform;
  /** For each row, where the polygon that is being drawn begins and ends. */
  readonly #left: Float64Array;
  readonly #right: Float64Array;

  constructor(readonly intrinsics: Intrinsics) {
    const { width, height } = intrinsics;
    this.inverseDepth = new Float32Array(width * height);
    this.facetAt = new Int32Array(width * height);
    this.#left = new Float64Array(height).fill(Infinity);
    this.#right = new Float64Array(height).fill(-Infinity);
  }

  clear(pose: Transform): void {
    this.pose = pose;
    this.inverseDepth.fill(0);
    this.facetAt.fill(0);
    this.facets = [undefined];
  }

  copy(other: Rasteriser): void {
    this.pose = other.pose;
    this.inverseDepth.set(other.inverseDepth);
    this.facetAt.set(other.facetAt);
    this.facets = [...other.facets];
  }

  draw(model: Model): void {
    const toCamera = compose(invert(this.pose), model.pose), eye = invert(toCamera).position;
    for (const { corners, normal, offset } of model.mesh) {
      const distance = dot(normal, eye) - offset;
      if (distance <= 1e-9) continue;
      const polygon = clipped(corners.map((corner) => apply(toCamera, corner)));
      if (this.#fill(polygon, scale(rotate(toCamera.rotation, normal), -1 / distance))) {
        this.facets.push({ model, normal: rotate(model.pose.rotation, normal), distance });
      }
    }
  }

  /** The inverse depth along the ray (x, y, 1) is its dot product with `plane`. Says whether any pixel was set. */
  #fill(polygon: readonly Vec3[], plane: Vec3): boolean {
    const { inverseDepth, facetAt, intrinsics: { width, fx, fy, cx, cy } } = this, facet = this.facets.length;
    const [top, bottom] = this.#trace(polygon), left = this.#left, right = this.#right, slope = plane[0] / fx;
    let isSeen = false;
    for (let v = top; v < bottom; v++) {
      const from = Math.max(Math.ceil(left[v]!), 0), to = Math.min(Math.ceil(right[v]!), width);
      left[v] = Infinity;
      right[v] = -Infinity;
      if (from >= to) continue;
      let value = slope * (from - cx) + plane[1] * (v - cy) / fy + plane[2];
      for (let i = v * width + from | 0, end = v * width + to | 0; i < end; i++, value += slope) {
        if (value <= inverseDepth[i]!) continue;
        inverseDepth[i] = value;
        facetAt[i] = facet;
        isSeen = true;
      }
    }
    return isSeen;
  }

  /** Notes where a polygon's edges cross each row, and gives the range of those rows. */
  #trace(polygon: readonly Vec3[]): [top: number, bottom: number] {
    const { height, fx, fy, cx, cy } = this.intrinsics, left = this.#left, right = this.#right;
    let top = height, bottom = 0;
    for (let i = 0; i < polygon.length; i++) {
      const a = polygon[i]!, b = polygon[(i + 1) % polygon.length]!;
      // Always downwards, so that two faces agree on the edge that they share, and leave no crack.
      const isDown = a[1] / a[2] < b[1] / b[2], upper = isDown ? a : b, lower = isDown ? b : a;
      const u0 = cx + fx * upper[0] / upper[2], v0 = cy + fy * upper[1] / upper[2];
      const u1 = cx + fx * lower[0] / lower[2], v1 = cy + fy * lower[1] / lower[2];
      const from = Math.max(Math.ceil(v0), 0) | 0, to = Math.min(Math.ceil(v1), height) | 0;
      for (let v = from; v < to; v++) {
        const u = u0 + (u1 - u0) * (v - v0) / (v1 - v0);
        if (u < left[v]!) left[v] = u;
        if (u > right[v]!) right[v] = u;
      }
      top = Math.min(top, from);
      bottom = Math.max(bottom, to);
    }
    return [top, bottom];
  }
}

/** The part of a polygon that is beyond the near plane. */
function clipped(polygon: readonly Vec3[]): readonly Vec3[] {
  if (polygon.every((corner) => corner[2] >= NEAR)) return polygon;
  return polygon.flatMap((corner, i) => {
    const last = polygon.at(i - 1)!, kept = corner[2] >= NEAR ? [corner] : [];
    if (last[2] >= NEAR === corner[2] >= NEAR) return kept;
    return [add(last, scale(subtract(corner, last), (NEAR - last[2]) / (corner[2] - last[2]))), ...kept];
  });
}
