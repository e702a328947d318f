import type { Box, Vec3 } from "../../intents/geometry.ts";
import type { Form, Id } from "../../intents/scene.ts";

/** An object as an image shows it. */
export interface Measured extends Box {
  readonly label: string;
  readonly form: Form;
  readonly colour?: Vec3 | undefined;
  /** The believed object that it is, if that is known. */
  readonly id?: Id | undefined;
}

/** With the pixels that show it. */
export interface Segmented extends Measured {
  readonly pixels: readonly number[];
}

/** An object as it is believed to be. */
export interface Expected extends Measured {
  readonly id: Id;
}

/** What is lower or narrower than this cannot be told from noise by its depth. In metres. */
export const SMALLEST = 0.007;

export const isFlat = ({ size }: Pick<Box, "size">): boolean => size[2] <= SMALLEST;
