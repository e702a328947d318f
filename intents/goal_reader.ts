import { z } from "zod";
import { inside } from "./conditions/inside.ts";
import { stack } from "./conditions/stack.ts";
import { together } from "./conditions/together.ts";
import { type Goal, goalOf } from "./goal.ts";
import { parse, quoteAll, type Source } from "./parse.ts";
import { findObject, type Scene } from "./scene.ts";

/** Reads a goal as users write it, against the scene whose objects it names. */
export function readGoal(source: Source, scene: Scene): Goal {
  const id = z.coerce.string().refine((id) => findObject(scene, id), {
    error: ({ input }) => `unknown object "${input}". Valid ids: ${quoteAll(scene.objects.map(({ id }) => id))}`,
  });
  const entry = z.strictObject({
    stack: z.array(id).min(2).transform(stack).optional(),
    inside: z.tuple([id, id]).transform((pair) => inside(...pair)).optional(),
    together: z.array(id).min(2).transform(together).optional(),
  });
  const entries = parse(z.union([z.array(entry).min(1), entry]), source);
  return goalOf(...[entries].flat().flatMap((conditions) => Object.values(conditions).flatMap((c) => c ?? [])));
}
