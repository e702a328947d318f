import { add, ORIGIN, scale } from "../../arm/kinematics/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";

export const mean = (values: readonly number[]): number => values.reduce((sum, x) => sum + x, 0) / values.length;

export const rootMeanSquare = (values: readonly number[]): number => Math.sqrt(mean(values.map((x) => x * x)));

/** Of an even number of values, the lower of the middle two. */
export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) / 2)]!;

export const centroidOf = (points: readonly Vec3[]): Vec3 => scale(points.reduce(add, ORIGIN), 1 / points.length);
