/** A pinhole camera. In its optical frame x is to the right, y down and z forward. All are in pixels. */
export interface Intrinsics {
  readonly width: number;
  readonly height: number;
  readonly fx: number;
  readonly fy: number;
  readonly cx: number;
  readonly cy: number;
}

/** Colour and depth of one moment, pixel for pixel and row by row, with no lens distortion. */
export interface RgbdImage {
  readonly intrinsics: Intrinsics;
  /** Red, green and blue for each pixel. */
  readonly colour: Uint8Array;
  /** Along the optical axis, in metres. It is 0 where the sensor gave none. */
  readonly depth: Float32Array;
}

/** An image from a camera's topics. */
export interface StampedImage extends RgbdImage {
  /** When the depth was taken, in seconds on the robot's clock. */
  readonly time: number;
  /** The optical frame in TF. */
  readonly frameId: string;
}

/** How many of the latest images can still be analysed. */
export const IMAGES_KEPT = 6;
