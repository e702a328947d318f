import { z } from "zod";
import type { Grasp } from "../arm/plan.ts";
import type { Scene } from "../intents/scene.ts";
import { fromJson } from "./json.ts";
import type { Remembered } from "./perception/memory.ts";

/** A place for one short text that outlives the process. Neither method throws. */
export interface Note {
  read(): string | undefined;
  write(text: string | undefined): void;
}

/** What one connection leaves for the next, of things that the camera cannot show. */
export interface Notes {
  /** Keeps what the hand holds. */
  readonly handNote?: Note | undefined;
  /** Keeps the table, for what is under other objects or in containers. */
  readonly tableNote?: Note | undefined;
}

/** What the hand last closed on. */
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

const tableSchema = z.array(z.object({
  id: z.string(),
  label: z.string(),
  pose: z.object({ position: triple, yaw: z.number() }),
  size: triple,
  sighting: z.enum(["seen", "held", "inferred"]),
}));

export function noteGrasped({ handNote }: Notes, grasped: Grasped | undefined): void {
  handNote?.write(grasped && JSON.stringify(grasped));
}

/** A note that cannot be understood is no note: the hand is then closed for a reason unknown, and stays so. */
export const lastGrasped = ({ handNote }: Notes): Grasped | undefined => fromJson(graspedSchema, handNote?.read());

export function noteTable({ tableNote }: Notes, { objects }: Scene): void {
  tableNote?.write(JSON.stringify(tableSchema.parse(objects.filter(({ fixed }) => !fixed))));
}

export const lastTable = ({ tableNote }: Notes): Remembered[] => fromJson(tableSchema, tableNote?.read()) ?? [];
