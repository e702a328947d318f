/** The part of a profile that perception reads, whatever its source. */
import { z } from "zod";
import { offset, pair, size, word } from "../intents/input/fields.ts";
import { formSchema } from "../intents/input/scene_file.ts";
import type { Table } from "../intents/scene.ts";
import { rosName } from "../system/ros.ts";
import { TF } from "./messages.ts";

const detectorClass = z.strictObject({
  label: word.optional().describe("Default: the class id."),
  ...formSchema.shape,
  size: size.optional().describe("For a detector that gives none."),
});

/** What the profile states of an object. */
export type Stated = z.infer<typeof detectorClass>;

export const commonSettings = z.strictObject({
  labels: z.record(z.string(), z.union([word.transform((label) => ({ label })), detectorClass]).pipe(detectorClass))
    .default({}).describe(
      "By a detector's class id: a label, or what such objects are. Without a form they are solid.",
    ),
  ids: z.record(z.string(), formSchema).default({}).describe("What single objects are, by the detector's steady ids."),
  heartbeat: rosName.optional().describe("A topic that a tag detector sends for each frame, also when it sees no tag."),
  steady_ids: z.boolean().default(false).describe("The detector never gives one object's id to another."),
  sees_everything: z.boolean().default(false).describe("What is not reported is gone. True of simulators only."),
  frames: z.int().min(1).max(30).default(5).describe("The most camera frames that a look waits for, to average."),
  correction: offset.prefault({}).describe("Applied in the base frame to all that is seen. `calibrate` fits it."),
  static_frames: z.array(offset.extend({ frame: word, parent: word })).default([])
    .describe("Fixed frames that /tf_static does not deliver."),
  tf: z.array(rosName).min(1).default([TF.name]).describe("The TF topics. Each has a twin ending in _static."),
  frame_prefix: z.string().default("").describe("What TF puts before the name of each link of the URDF."),
});
export type PerceptionSettings = z.infer<typeof commonSettings>;

export const fixtureSchema = z.strictObject({
  id: word,
  label: word,
  at: pair.describe("Its centre. It stands on the table."),
  size,
  yaw: z.number().default(0),
  ...formSchema.omit({ fixed: true }).shape,
});
export type Fixture = z.infer<typeof fixtureSchema>;

export interface PerceptionProfile {
  readonly hardware: boolean;
  readonly base: string;
  readonly perception: PerceptionSettings;
  readonly table: Table;
  readonly fixtures: readonly Fixture[];
  readonly timeouts: { readonly perception: number };
}
