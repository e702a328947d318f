import { z } from "zod";
import type { Source } from "../../input/parse.ts";
import type { Scene, SceneObject } from "../../scene.ts";

/** Another selector, which is read in its turn. */
const nested = z.unknown().optional();

const count = z.int().positive();

/** A selector that picks objects by what they are like. */
export const descriptionSchema = z.strictObject({
  label: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]).optional(),
  among: nested,
  except: nested,
  covered: z.boolean().optional(),
  on: nested,
  in: nested,
  under: nested,
  near: nested,
  left_of: nested,
  right_of: nested,
  behind: nested,
  in_front_of: nested,
  region: z.string().optional(),
  copies: z.union([count, z.enum(["odd", "even", "most", "fewest"])]).optional(),
  sort: z.enum(["leftmost", "rightmost", "topmost", "bottommost", "biggest", "smallest", "highest", "lowest"])
    .optional(),
  nearest: nested,
  farthest: nested,
  first: count.optional(),
  nth: count.optional(),
  any: count.optional(),
});

/** A description, with all that is needed to resolve it. */
export interface Description extends z.infer<typeof descriptionSchema> {
  readonly source: Source;
  readonly scene: Scene;
  /** The objects that the selector under one of its keys names. */
  objectsUnder(key: keyof typeof descriptionSchema.shape): readonly SceneObject[];
}
