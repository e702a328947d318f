import { z } from "zod";
import type { Grasp } from "../../arm/motion/trajectory.ts";
import { triple } from "../../intents/input/fields.ts";
import { formSchema } from "../../intents/input/scene_file.ts";
import type { Id } from "../../intents/scene.ts";
import type { LastTable } from "../../perception/tracking/memory.ts";
import { fromJson } from "../rosbridge/protocol.ts";

/** A place for one short text that outlives the process. Neither method throws. */
export interface Checkpoint {
  read(): string | undefined;
  write(text: string | undefined): void;
}

/** What one connection leaves for the next, of things that the camera cannot show. */
export interface Checkpoints {
  /** Keeps what the hand holds. */
  readonly handCheckpoint?: Checkpoint | undefined;
  /** Keeps the table, for what is under other objects or in containers. */
  readonly tableCheckpoint?: Checkpoint | undefined;
  /** Gives, as it stands now, when a person last said of each container that it is empty. It does not throw. */
  readonly whenEmptied?: (() => Promise<ReadonlyMap<Id, number>>) | undefined;
}

/** What the fingers were last told to do. */
const handSchema = z.object({
  /** With `grasp`, what they last closed on, unless they are known to have let it go. */
  label: z.string(),
  grasp: z.object({
    object: z.string(),
    size: triple,
    offset: z.object({ position: triple, rotation: z.tuple([triple, triple, triple]) }),
    width: z.number(),
    round: z.boolean().optional(),
    wall: z.object({ openings: z.array(z.number()).min(1).readonly(), play: z.number(), shut: z.number().optional() })
      .optional(),
  }),
  /** The gap that they were sent to since, in metres. */
  opening: z.number(),
}).partial();
type HandRecord = Omit<z.infer<typeof handSchema>, "grasp"> & { grasp?: Grasp | undefined };

const placedSchema = z.object({
  id: z.string(),
  label: z.string(),
  pose: z.object({ position: triple, yaw: z.number() }),
});

const objectSchema = placedSchema.extend({
  size: triple,
  form: formSchema.shape.form,
  container: placedSchema.optional(),
  sighting: z.enum(["seen", "held", "inferred"]),
  isLeftover: z.boolean().optional(),
});

const tableSchema = z.object({
  objects: z.array(objectSchema),
  unfinishedAt: z.number().optional(),
  workedAt: z.number().optional(),
});

/** Time enough to mend what cut a run short, and to run again. */
const RESUME_WITHIN_MS = 10 * 60_000;

export function saveHand({ handCheckpoint }: Checkpoints, record: HandRecord | undefined): void {
  handCheckpoint?.write(record && JSON.stringify(record));
}

/** A note that cannot be understood is no note: the hand is then closed for a reason unknown, and stays so. */
export const lastHand = ({ handCheckpoint }: Checkpoints): HandRecord =>
  fromJson(handSchema, handCheckpoint?.read()) ?? {};

export function saveTable({ tableCheckpoint }: Checkpoints, table: LastTable): void {
  tableCheckpoint?.write(JSON.stringify(tableSchema.parse(table)));
}

/** `now` is in milliseconds since 1970. */
export function lastTable(notes: Checkpoints, now: number): LastTable {
  const { objects = [], unfinishedAt, workedAt } = fromJson(tableSchema, notes.tableCheckpoint?.read()) ?? {};
  const isRecent = unfinishedAt !== undefined && unfinishedAt <= now && now - unfinishedAt <= RESUME_WITHIN_MS;
  // A load was let go where it was only if the fingers were sent open. Otherwise a person may have taken it out.
  const wasLetGo = lastHand(notes).opening !== undefined;
  return {
    objects: objects.map((it) => wasLetGo && it.sighting === "held" ? { ...it, sighting: "inferred" } : it),
    unfinishedAt: isRecent ? unfinishedAt : undefined,
    workedAt,
  };
}
