/**
 * afford's own messages. Recordings hold them, so a change that old recordings would not satisfy needs a new format
 * version. Viewers' schemas know no unions, optional fields, tuples or recursion.
 */
import type * as foxglove from "@foxglove/schemas";
import { CompressedImage, FrameTransforms, ImageAnnotations, Log, SceneUpdate } from "@foxglove/schemas/jsonschema.js";
import { z } from "zod";
import type { Scene } from "../../intents/scene.ts";
import { rounded } from "../../intents/units.ts";
import type { Channel } from "./channel.ts";

const count = z.int().nonnegative();
const triple = z.array(z.number()).length(3);
const pair = z.array(z.number()).length(2);

export const PHASES = ["idle", "observing", "searching", "asking", "awaiting approval", "moving"] as const;

export const state = z.object({
  robot: z.string(),
  hardware: z.boolean(),
  phase: z.enum(PHASES),
  goal: z.string(),
  step: z.string().describe("The move that is under way."),
  status: z.string().describe("How the goal ended, once it has."),
  reason: z.string(),
  goal_number: count.describe("From 1. It is 0 before the first goal or instruction."),
  url: z.string(),
  code: z.string().default("").describe("Why it has failed, from a closed list."),
  instruction: z.string().default("").describe("What the person said, if the task was given in words."),
}).meta({ title: "afford.State" });

const sceneFields = z.object({
  table: z.object({ height: z.number(), min: pair, max: pair }),
  objects: z.array(z.object({
    id: z.string(),
    label: z.string(),
    form: z.enum(["solid", "container", "zone"]),
    round: z.boolean(),
    position: triple.describe("Its centre, in m."),
    yaw: z.number(),
    size: triple,
    supports: z.array(z.string()),
    sighting: z.enum(["seen", "held", "inferred"]),
  })),
});

export const scene = sceneFields.meta({ title: "afford.Scene" });

export const outlines = z.object({
  width: count.describe("Of the image, in pixels."),
  height: count,
  objects: z.array(z.object({
    id: z.string(),
    label: z.string(),
    kind: z.enum(["seen", "hidden", "obstacle"]),
    points: z.array(z.number()).min(2).describe("The column and the row of each corner, in turn."),
  })),
}).meta({ title: "afford.Outlines" });

export const plan = z.object({
  steps: z.array(z.object({
    words: z.string(),
    object: z.string(),
    position: triple,
    context: z.string().describe("Empty for a method that keeps no beliefs."),
    affordance: z.number().describe("Of the context, or -1 without one."),
    doubted: z.boolean(),
  })),
  simulations: count,
  refusals: z.array(z.string()).describe("What the guard kept search from."),
  surprises: z.array(z.string()).describe("The objects that were not where the last plan expected them."),
}).meta({ title: "afford.Plan" });

export const search = z.object({
  nodes: z.array(z.object({ depth: count, label: z.string(), visits: z.number(), value: z.number() }))
    .describe("The most visited, depth first: a node's parent is the last one before it that is less deep."),
}).meta({ title: "afford.SearchTree" });

export const model = z.object({
  kind: z.string(),
  question: z.string(),
  answer: z.string().describe("The reply as it was understood, or why it could not be."),
  reply: z.string(),
  usable: z.boolean(),
  stored: z.boolean().describe("It came from the store, and the model was not called."),
  seconds: z.number().describe("The call's latency."),
  prompt_tokens: z.number(),
  reply_tokens: z.number(),
}).meta({ title: "afford.ModelAnswer" });

export const outcome = z.object({
  words: z.string(),
  object: z.string(),
  result: z.string().describe("released, missed or slipped; or, of a lab's own skill, succeeded or aborted."),
  outcome: z.string(),
  error_mm: z.number().describe("How far the object is from where it was predicted, or -1 if it is gone."),
  differences: z.array(z.string()).describe("The objects that are not as predicted."),
  before: sceneFields,
  predicted: sceneFields,
  observed: sceneFields,
}).meta({ title: "afford.Outcome" });

export const counters = z.object({
  moves: count,
  as_intended: count,
  plans: count,
  simulations: count,
  guard_refusals: count,
  llm_calls: count,
  llm_seconds: z.number(),
}).meta({ title: "afford.Counters" });

export type StateMessage = z.infer<typeof state>;
export type RunPhase = StateMessage["phase"];
export type SceneMessage = z.infer<typeof scene>;
export type PlanMessage = z.infer<typeof plan>;
export type SearchNode = z.infer<typeof search>["nodes"][number];
export type ModelAnswer = z.infer<typeof model>;
export type OutcomeMessage = z.infer<typeof outcome>;
export type Counters = z.infer<typeof counters>;

export function sceneMessageOf({ table: { height, area: { min, max } }, objects }: Scene): SceneMessage {
  return {
    table: { height, min: [min[0], min[1]], max: [max[0], max[1]] },
    objects: objects.map(({ id, label, form, round, pose, size, supports, sighting }) => ({
      id,
      label,
      form,
      round: round === true,
      position: pose.position.map(rounded),
      yaw: rounded(pose.yaw),
      size: size.map(rounded),
      supports: [...supports],
      sighting,
    })),
  };
}

/** How many messages a late viewer is given of a channel of events. Of a channel of state it gets only the last. */
const EVENT_HISTORY = 200;

const sceneChannel = (name: string): Channel<foxglove.SceneUpdate> => ({
  topic: `/afford/${name}`,
  schema: SceneUpdate,
  history: 1,
});

function ownChannel<Message>(name: string, shape: z.ZodType<Message>, history = 1): Channel<Message> {
  const schema = z.toJSONSchema(shape, { target: "draft-7" });
  return { topic: `/afford/${name}`, schema: { ...schema, title: schema.title ?? name }, history };
}

const transforms: Channel<foxglove.FrameTransforms> = { topic: "/tf", schema: FrameTransforms, history: 1 };
const log: Channel<foxglove.Log> = { topic: "/afford/log", schema: Log, history: EVENT_HISTORY };

/** JSON carries bytes in base64. */
const image: Channel<Omit<foxglove.CompressedImage, "data"> & { data: string }> = {
  topic: "/afford/camera/image",
  schema: CompressedImage,
  history: 1,
};
const annotations: Channel<foxglove.ImageAnnotations> = {
  topic: "/afford/camera/annotations",
  schema: ImageAnnotations,
  history: 1,
};

/** All that viewers and recordings get. */
export const CHANNELS = {
  transforms,
  arm: sceneChannel("arm"),
  objects: sceneChannel("objects"),
  goal: sceneChannel("goal"),
  keepOut: sceneChannel("keep_out"),
  path: sceneChannel("path"),
  predicted: sceneChannel("predicted"),
  candidates: sceneChannel("candidates"),
  state: ownChannel("state", state),
  scene: ownChannel("scene", scene),
  plan: ownChannel("plan", plan),
  search: ownChannel("search", search),
  model: ownChannel("model", model, EVENT_HISTORY),
  outcome: ownChannel("outcome", outcome, EVENT_HISTORY),
  counters: ownChannel("counters", counters, EVENT_HISTORY),
  log,
  image,
  annotations,
  outlines: ownChannel("camera/outlines", outlines),
} as const;
