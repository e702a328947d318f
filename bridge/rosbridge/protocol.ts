/** The frames of the rosbridge protocol, which carry the messages of messages.ts. */
import { z } from "zod";

/** The value in a JSON text, or `undefined` if the text is no JSON or does not fit the schema. */
export function fromJson<T>(schema: z.ZodType<T>, text: string | undefined): T | undefined {
  if (text === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

const id = z.string().optional();
const fields = z.record(z.string(), z.unknown());

/** What a client may send to rosbridge. */
export const clientFrameSchema = z.discriminatedUnion("op", [
  z.object({
    op: z.literal("subscribe"),
    id,
    topic: z.string(),
    type: z.string().nullish(),
    throttle_rate: z.number().optional(),
    queue_length: z.number().optional(),
    qos: z.object({ durability: z.string().optional(), reliability: z.string().optional() }).loose().optional(),
  }),
  z.object({ op: z.literal("unsubscribe"), id, topic: z.string() }),
  z.object({ op: z.literal("advertise"), id, topic: z.string(), type: z.string(), latch: z.boolean().optional() }),
  z.object({ op: z.literal("unadvertise"), id, topic: z.string() }),
  z.object({ op: z.literal("publish"), id, topic: z.string(), msg: fields }),
  z.object({
    op: z.literal("call_service"),
    id,
    service: z.string(),
    type: z.string().optional(),
    args: z.union([fields, z.array(z.unknown())]).optional(),
    timeout: z.number().nullish(),
  }),
  z.object({
    op: z.literal("send_action_goal"),
    id,
    action: z.string(),
    action_type: z.string(),
    args: fields.optional(),
    feedback: z.boolean().optional(),
  }),
  z.object({ op: z.literal("cancel_action_goal"), id: z.string(), action: z.string() }),
]);
export type ClientFrame = z.infer<typeof clientFrameSchema>;

/** What rosbridge sends. Where the bridge itself failed, `values` is a text, or empty. */
export const serverFrameSchema = z.discriminatedUnion("op", [
  z.object({ op: z.literal("publish"), topic: z.string(), msg: z.unknown() }),
  z.object({
    op: z.literal("service_response"),
    id,
    service: z.string().optional(),
    values: z.unknown().optional(),
    result: z.boolean(),
  }),
  z.object({ op: z.literal("action_feedback"), id, action: z.string().optional(), values: z.unknown() }),
  z.object({
    op: z.literal("action_result"),
    id,
    action: z.string().optional(),
    values: z.unknown().optional(),
    status: z.int().default(0),
    result: z.boolean().optional(),
  }),
  z.object({ op: z.literal("status"), id, level: z.string().optional(), msg: z.string().default("") }),
]);
export type ServerFrame = z.infer<typeof serverFrameSchema>;
