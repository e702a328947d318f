/** What the service tells its clients. All of it is plain JSON. */
import { z } from "zod";
import { FAILURE_CODES, INPUT_CODES } from "../../intents/errors.ts";
import { resultSchema } from "../task/result_schema.ts";

const OPEN_STATUSES = ["queued", "running", "awaiting_approval"] as const;

const planSchema = z.object({
  steps: z.array(z.object({
    words: z.string(),
    doubted: z.boolean(),
    belief: z.object({ words: z.string(), affordance: z.number() }).optional()
      .describe("The step's context, and the believed probability that it works."),
    warnings: z.array(z.string()),
  })),
  warnings: z.array(z.string()),
  firstStep: z.int().describe("How many of the task's `steps` were taken before this plan was made."),
});

const questionSchema = z.object({
  id: z.string().describe("An answer names it, so that it cannot count for a later question."),
  kind: z.string().describe('"approval" for a plan, and otherwise what is asked about.'),
  words: z.string(),
  choices: z.array(z.object({ id: z.string(), label: z.string() })).readonly(),
  multiple: z.boolean().describe("Any number of choices may be given, and not exactly one."),
});

export const taskSchema = resultSchema.extend({
  id: z.string(),
  status: z.enum([...OPEN_STATUSES, ...resultSchema.shape.status.options, "error"])
    .describe("The first three are not final. `error` is input that proved wrong once the table was seen."),
  code: z.enum([...FAILURE_CODES, ...INPUT_CODES]).optional(),
  request: z.object({ goal: z.unknown().optional(), instruction: z.string().optional() }),
  key: z.string().optional().describe("Its idempotency key."),
  askedAt: z.iso.datetime(),
  endedAt: z.iso.datetime().optional(),
  goal: z.string().optional().describe("In words, as it was understood."),
  plan: planSchema.optional().describe("The latest."),
  reasons: z.array(z.string()).describe("What the model said, and what the guard ruled out."),
  question: questionSchema.optional().describe("What it waits for a person to answer."),
  moving: z.string().optional().describe("The motion that was begun and has not been seen to end."),
  recording: z.string().optional().describe("The path of its MCAP file, which lasts while the budget allows."),
}).meta({ id: "Task" });

export const healthSchema = z.object({
  status: z.enum(["ready", "stopped", "unavailable"]),
  reason: z.string().optional().describe("Why it is not ready."),
  confirmed: z.boolean().optional().describe("Whether the arm was seen at rest after this service's stop."),
  robot: z.object({ name: z.string(), url: z.string(), hardware: z.boolean() }),
  model: z.object({ name: z.string(), fault: z.string().optional().describe("Of the last task that asked it.") })
    .optional(),
  approval: z.enum(["operator", "automatic"]),
  running: z.string().optional().describe("The id of the task under way."),
  queued: z.int(),
  question: questionSchema.optional().describe("What a person is asked just now."),
  recordings: z.object({ folder: z.string(), bytes: z.int(), budgetBytes: z.int() }).optional(),
}).meta({ id: "Health" });

export const lookSchema = z.object({
  objects: z.array(resultSchema.shape.objects.element.omit({ facts: true, unconfirmed: true })),
}).meta({ id: "Look", description: "It and its objects also have the other keys of `afford look --json`." });

export type PlanJson = z.infer<typeof planSchema>;
export type QuestionJson = z.infer<typeof questionSchema>;
export type TaskJson = z.infer<typeof taskSchema>;
export type HealthJson = z.infer<typeof healthSchema>;

export type ServiceEvent =
  | { readonly type: "task"; readonly data: TaskJson }
  | { readonly type: "health"; readonly data: HealthJson };

export const hasEnded = ({ status }: TaskJson): boolean => !OPEN_STATUSES.some((open) => open === status);
