import { z } from "zod";
import { FAILURE_CODES, INPUT_CODES } from "../../intents/errors.ts";

const triple = z.array(z.number()).length(3).readonly();
const words = z.array(z.string()).readonly();
const position = triple.describe("Of its centre, in metres, in the robot's base frame.");

const step = z.object({
  object: z.string(),
  position,
  yaw: z.number(),
  supports: words.describe("What it is to rest on or in. Empty for the table."),
  words: z.string(),
  skill: z.string().optional().describe("Given for a lab's own skill, like `arguments`."),
  arguments: z.record(z.string(), z.string()).optional(),
  result: z.string().optional().describe("How far the arm got, once the step was begun."),
  text: z.string().optional().describe("Why a lab's server aborted, in its own words."),
  outcome: z.string().optional().describe("What the sensors showed afterwards."),
});

const trueObject = z.object({ id: z.string(), label: z.string(), position, size: triple, facts: words.optional() });

/** What `--json` prints of a task. */
export const resultSchema = z.object({
  status: z.enum(["done", "partial", "answered", "impossible", "declined", "failed", "stopped"]),
  code: z.enum(FAILURE_CODES).optional().describe("Why it has failed. No other status has one."),
  reason: z.string().optional(),
  left: z.array(z.object({ id: z.string(), reason: z.string() })).readonly().optional(),
  answer: z.string().optional(),
  steps: z.array(step),
  llmCalls: z.int(),
  guardRefusals: z.int(),
  seconds: z.number(),
  objects: z.array(trueObject.extend({
    yaw: z.number(),
    supports: words.optional().describe("What it rests on or in. Empty for the table."),
    sighting: z.enum(["seen", "held", "inferred"]),
    unconfirmed: z.boolean().optional(),
  })).describe("As they were last observed or, in a plan, as its steps would leave them."),
  truth: z.array(trueObject).optional().describe("The built-in simulator's own objects."),
});

/** What `--json` prints of bad input or a bad set-up. */
export const inputErrorSchema = z.object({ status: z.literal("error"), code: z.enum(INPUT_CODES), reason: z.string() });

export type ResultJson = z.infer<typeof resultSchema>;
export type InputErrorJson = z.infer<typeof inputErrorSchema>;
