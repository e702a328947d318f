import type { Vec3 } from "./geometry.ts";
import type { Id } from "./scene.ts";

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

/** A photograph with what the robot believes to be in it, as plain data. */
export interface Picture {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;
  /** The photograph alone, in base64. It stays the same text while the view does not change. */
  readonly jpeg: string;
  /** Of the objects that lie within the picture. */
  readonly outlines: readonly Outline[];
}

/** An object's box, or its cylinder, as the camera would see it. */
export interface Outline {
  /** The object's. */
  readonly id: Id;
  /** The object's. */
  readonly label: string;
  /** A hidden object is only remembered, and an obstacle has no name. */
  readonly kind: "seen" | "hidden" | "obstacle";
  /** The column and row of each corner, in turn. */
  readonly points: readonly (readonly [number, number])[];
  /** The plan moves it. */
  readonly moves?: boolean;
  /** Its outline where the plan leaves it. */
  readonly target?: readonly (readonly [number, number])[];
}
