import type { Vec3 } from "./geometry.ts";

/** A camera's picture, and where the points of the table fall in it. */
export interface Photograph {
  /** When it was taken, in seconds on the robot's clock. */
  readonly time: number;
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** Red, green and blue for each pixel, row by row. */
  readonly colour: Uint8Array;
  /** The rows of the 3×4 matrix that takes a point of the base frame to its column and row, each times its depth. */
  readonly projection: readonly (readonly [number, number, number, number])[];
}

/** The column and row at which a point of the base frame is seen. */
export function pixelOf({ projection }: Pick<Photograph, "projection">, [x, y, z]: Vec3): [number, number] {
  const [u, v, depth] = projection.map(([a, b, c, d]) => a * x + b * y + c * z + d);
  return [u! / depth!, v! / depth!];
}
