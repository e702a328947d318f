/** The HTTP interface, as `/openapi.json` describes it. */
import { createRoute, z } from "@hono/zod-openapi";
import { INPUT_CODES } from "../../../intents/errors.ts";
import { REFUSAL_STATUSES } from "../errors.ts";
import { SERVICE_LIMITS } from "../limits.ts";
import { healthSchema, lookSchema, taskSchema } from "../schemas.ts";
import { operatorOnly } from "./access.ts";

const json = <Schema extends z.ZodType>(schema: Schema, description: string) => ({
  description,
  content: { "application/json": { schema } },
});

const body = <Schema extends z.ZodType>(schema: Schema) => ({ ...json(schema, ""), required: true });

const errorSchema = z.object({
  status: z.literal("error"),
  code: z.enum([...INPUT_CODES, ...Object.keys(REFUSAL_STATUSES)]),
  reason: z.string(),
}).meta({ id: "Error" });

const refused = { "4XX": json(errorSchema, "The request is refused, and nothing has changed.") };
const givesTask = { 200: json(taskSchema, "The task."), ...refused };
const params = z.object({ id: z.string() });
const forOperator = { middleware: operatorOnly, security: [{ operator: [] }] };

// The service checks a goal itself, with messages that say how to mend it.
const requestSchema = z.strictObject({
  goal: z.unknown().optional().meta({
    anyOf: [{ $ref: "#/components/schemas/goal" }, { type: "string", description: "The same, as YAML." }],
  }),
  instruction: z.string().optional(),
}).meta({ id: "TaskRequest", description: "Either a goal or an instruction." });

export const submitTask = createRoute({
  method: "post",
  path: "/tasks",
  operationId: "submitTask",
  summary: "Queue a task.",
  request: {
    headers: z.object({
      "idempotency-key": z.string().min(1).max(SERVICE_LIMITS.keyCharacters).optional()
        .describe("A request that repeats a key gives the first one's task, and queues nothing."),
    }),
    body: body(requestSchema),
  },
  responses: { 202: json(taskSchema, "The task, whose record is stored."), ...refused },
});

export const listTasks = createRoute({
  method: "get",
  path: "/tasks",
  operationId: "listTasks",
  summary: "List the latest tasks, newest first.",
  request: { query: z.object({ limit: z.coerce.number().int().min(1).default(50) }) },
  responses: { 200: json(z.array(taskSchema), "The tasks."), ...refused },
});

export const getTask = createRoute({
  method: "get",
  path: "/tasks/{id}",
  operationId: "getTask",
  summary: "Read a task.",
  request: {
    params,
    query: z.object({
      wait: z.coerce.number().min(0).max(60).default(0).describe("How many seconds to wait for it to end."),
    }),
  },
  responses: givesTask,
});

export const cancelTask = createRoute({
  method: "post",
  path: "/tasks/{id}/cancel",
  operationId: "cancelTask",
  summary: "End one task, and bring the arm to rest if it moves for it. The next task then begins.",
  request: { params },
  responses: givesTask,
});

export const approveTask = createRoute({
  ...forOperator,
  method: "post",
  path: "/tasks/{id}/approve",
  operationId: "approveTask",
  summary: "Approve the plan that a task waits with. Only the operator may.",
  request: {
    params,
    body: body(z.strictObject({ question: z.string().describe("The id of the question that came with the plan.") })),
  },
  responses: givesTask,
});

export const declineTask = createRoute({
  ...forOperator,
  method: "post",
  path: "/tasks/{id}/decline",
  operationId: "declineTask",
  summary: "Decline the plan that a task waits with. Only the operator may.",
  request: { params },
  responses: givesTask,
});

export const answerQuestion = createRoute({
  ...forOperator,
  method: "post",
  path: "/questions/{id}/answer",
  operationId: "answerQuestion",
  summary: "Answer the standing question. Only the operator may.",
  request: {
    params,
    body: body(z.strictObject({
      chosen: z.array(z.string()).optional().describe('The ids of choices. Leave it out for "I do not know".'),
    })),
  },
  responses: { 204: { description: "The answer is taken." }, ...refused },
});

export const stop = createRoute({
  method: "post",
  path: "/stop",
  operationId: "stop",
  summary: "Stop the arm now, and end every task. The stop stays until a person lifts it.",
  responses: {
    200: json(
      z.object({ confirmed: z.boolean() }),
      "Whether the arm was seen at rest. If not, use the emergency stop.",
    ),
    ...refused,
  },
});

export const resume = createRoute({
  ...forOperator,
  method: "post",
  path: "/resume",
  operationId: "resume",
  summary: "Lift the stop. Nothing moves until the next task. Only the operator may.",
  responses: { 200: json(healthSchema, "The state afterwards."), ...refused },
});

export const look = createRoute({
  method: "get",
  path: "/look",
  operationId: "look",
  summary: "Look at the table. Nothing moves. It is refused while a task is open.",
  responses: { 200: json(lookSchema, "What is seen."), ...refused },
});

export const getHealth = createRoute({
  method: "get",
  path: "/health",
  operationId: "getHealth",
  summary: "Read the state of the arm, the model, the queue and the recordings.",
  responses: { 200: json(healthSchema, "The state."), ...refused },
});

export const streamEvents = createRoute({
  method: "get",
  path: "/events",
  operationId: "streamEvents",
  summary: "Follow all changes.",
  responses: {
    200: {
      description: "Server-sent events: `health` with a Health and `task` with a Task, first as they stand and then " +
        "on each change. A reader that falls too far behind gets `overflow`, and its stream ends.",
      content: { "text/event-stream": { schema: z.string() } },
    },
    ...refused,
  },
});
