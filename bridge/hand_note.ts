import { z } from "zod";
import type { Grasp } from "../arm/plan.ts";

/** A place for one short text that outlives the process. Neither method throws. */
export interface Note {
  read(): string | undefined;
  write(text: string | undefined): void;
}

/** What the hand last closed on. After a restart it names an object that the camera cannot see in the hand. */
export interface Grasped {
  readonly label: string;
  readonly grasp: Grasp;
}

const triple = z.tuple([z.number(), z.number(), z.number()]);
const graspedSchema = z.object({
  label: z.string(),
  grasp: z.object({
    object: z.string(),
    size: triple,
    offset: z.object({ position: triple, rotation: z.tuple([triple, triple, triple]) }),
    width: z.number(),
  }),
});

export function noteGrasped(note: Note | undefined, grasped: Grasped | undefined): void {
  note?.write(grasped && JSON.stringify(grasped));
}

/** A note that cannot be understood is no note: the hand is then closed for a reason unknown, and stays so. */
export function lastGrasped(note: Note | undefined): Grasped | undefined {
  try {
    return graspedSchema.parse(JSON.parse(note?.read() ?? ""));
  } catch {
    return undefined;
  }
}
