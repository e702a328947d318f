import { cross, dot, norm, scale, subtract, unit } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { choose, seeded } from "../../intents/random.ts";
import { noiseOf } from "./noise.ts";
import { type DepthImage, pointAt } from "./points.ts";
import { meanOf, robustDeviation, thinned } from "./statistics.ts";

/** In the camera's optical frame. The unit normal points up, and `offset` is the camera's height. */
export interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
}

export interface TableOptions {
  /** Where the table should be. The fit stays within 2 cm and 3 degrees of it. */
  readonly table?: Plane | undefined;
  /** Not 0 for each pixel to leave out, such as those of the arm. */
  readonly ignored?: Uint8Array | undefined;
}

export interface TableFit {
  readonly plane: Plane;
  /** The share of the pixels with depth, and not ignored, that lie on the plane. */
  readonly inliers: number;
  /** Of their heights, in metres. */
  readonly rms: number;
}

/** It does without `dot`, whose many callers keep the compiler from making it fast. */
export const heightAbove = ({ normal, offset }: Plane, point: Vec3): number =>
  normal[0] * point[0] + normal[1] * point[1] + normal[2] * point[2] + offset;

const SAMPLES = 4000;
const HYPOTHESES = 300;
/** Hypotheses are scored on this many of the samples. */
const VOTERS = 400;
const LEAST_INLIERS = 30;
/** How far a point may be from a hypothesis and still support it, in metres. Within these, the noise decides. */
const TOLERANCE = { least: 0.002, most: 0.005 };
/** How wrong a stated table may be, in metres and radians. */
const DOUBT = { height: 0.02, tilt: 3 * Math.PI / 180 };

/**
 * Finds the table by MSAC and refines it by least squares. With no stated table it is the plane that fills most of the
 * picture, near points counting for more. There is no fit if too little of such a plane is seen.
 */
export function fitTable(image: DepthImage, { table, ignored }: TableOptions = {}): TableFit | undefined {
  const points = samplePoints(image, ignored);
  const candidates = table
    ? points.filter((point) => Math.abs(heightAbove(table, point)) < 1.5 * DOUBT.height)
    : points;
  if (candidates.length < LEAST_INLIERS) return undefined;
  const centre = centroidOf(candidates);
  const isPlausible = (plane: Plane) =>
    !table || dot(plane.normal, table.normal) > Math.cos(DOUBT.tilt) &&
      Math.abs(heightAbove(plane, centre) - heightAbove(table, centre)) < DOUBT.height;

  const deviation = noiseOf(image, (pixel) => !ignored?.[pixel]) * centre[2] ** 2;
  const tolerance = Math.min(TOLERANCE.most, Math.max(TOLERANCE.least, 2.5 * deviation));
  const rng = seeded(0, "table"), voters = thinned(candidates, VOTERS), any = () => choose(rng, candidates)!;
  let plane: Plane | undefined, best = -Infinity;
  for (let k = 0; k < HYPOTHESES; k++) {
    const hypothesis = planeThrough(any(), any(), any());
    if (!hypothesis || !isPlausible(hypothesis)) continue;
    const support = supportFor(hypothesis, voters, tolerance, table ? 4 : 0);
    if (support > best) [plane, best] = [hypothesis, support];
  }
  if (!plane) return undefined;

  let inliers: Vec3[] = [], band = tolerance;
  for (let round = 0; round < 5; round++) {
    const last: Plane = plane;
    inliers = candidates.filter((point) => Math.abs(heightAbove(last, point)) < band);
    if (inliers.length < LEAST_INLIERS) return undefined;
    const refined = leastSquares(inliers);
    if (refined && isPlausible(refined)) plane = refined;
    band = Math.max(0.001, 3 * robustDeviation(heightsOf(plane, inliers)));
  }
  const rms = Math.sqrt(meanOf(heightsOf(plane, inliers), (height) => height ** 2));
  return { plane, inliers: inliers.length / points.length, rms };
}

const heightsOf = (plane: Plane, points: readonly Vec3[]) => points.map((point) => heightAbove(plane, point));

function samplePoints(image: DepthImage, ignored: Uint8Array | undefined): Vec3[] {
  const { width, height } = image.intrinsics, usable: number[] = [];
  const stride = Math.max(1, Math.floor(Math.sqrt(width * height / SAMPLES) / 2));
  for (let v = 0; v < height; v += stride) {
    for (let pixel = v * width; pixel < (v + 1) * width; pixel += stride) {
      if (image.depth[pixel]! > 0 && image.depth[pixel]! < Infinity && !ignored?.[pixel]) usable.push(pixel);
    }
  }
  return thinned(usable, SAMPLES).map((pixel) => pointAt(image, pixel));
}

/** Nothing is seen through a table, so points below count against it. That tells it from the floor of a large tray. */
function supportFor(plane: Plane, points: readonly Vec3[], tolerance: number, penaltyBelow: number): number {
  let support = 0;
  for (const point of points) {
    const error = heightAbove(plane, point) / tolerance;
    support += (error < -1.5 ? -penaltyBelow : Math.max(0, 1 - error ** 2)) / point[2];
  }
  return support;
}

function planeThrough(a: Vec3, b: Vec3, c: Vec3): Plane | undefined {
  const across = cross(subtract(b, a), subtract(c, a));
  if (norm(across) < 1e-6) return undefined;
  const normal = scale(unit(across), dot(across, a) > 0 ? -1 : 1);
  return { normal, offset: -dot(normal, a) };
}

function centroidOf(points: readonly Vec3[]): Vec3 {
  let x = 0, y = 0, z = 0;
  for (const point of points) x += point[0], y += point[1], z += point[2];
  return [x / points.length, y / points.length, z / points.length];
}

/** A plane's inverse depth is linear in the image, and a depth camera's noise is even in inverse depth. */
function leastSquares(points: readonly Vec3[]): Plane | undefined {
  let us = 0, vs = 0, ws = 0, uu = 0, uv = 0, vv = 0, uw = 0, vw = 0;
  for (const point of points) us += point[0] / point[2], vs += point[1] / point[2], ws += 1 / point[2];
  const mean = [us / points.length, vs / points.length, ws / points.length] as const;
  for (const point of points) {
    const u = point[0] / point[2] - mean[0], v = point[1] / point[2] - mean[1], w = 1 / point[2] - mean[2];
    uu += u * u, uv += u * v, vv += v * v, uw += u * w, vw += v * w;
  }
  const determinant = uu * vv - uv * uv;
  if (!(determinant > 1e-6 * uu * vv)) return undefined;
  const a = (uw * vv - vw * uv) / determinant, b = (vw * uu - uw * uv) / determinant;
  const slope: Vec3 = [a, b, mean[2] - a * mean[0] - b * mean[1]];
  return { normal: scale(unit(slope), -1), offset: 1 / norm(slope) };
}
