import type * as foxglove from "@foxglove/schemas";
import { FrameTransforms, Log, SceneUpdate } from "@foxglove/schemas/jsonschema.js";
import { z } from "zod";
import type { Channel } from "../../bridge/foxglove/channel.ts";
import * as messages from "./messages.ts";

/** How many messages of a channel that tells a story, and not the present state, a late viewer is given. */
const STORY = 200;

const drawn = (name: string): Channel<foxglove.SceneUpdate> => ({
  topic: `/afford/${name}`,
  schema: SceneUpdate,
  history: 1,
});

function told<Message>(name: string, shape: z.ZodType<Message>, history = 1): Channel<Message> {
  const schema = z.toJSONSchema(shape, { target: "draft-7" });
  return { topic: `/afford/${name}`, schema: { ...schema, title: schema.title ?? name }, history };
}

const transforms: Channel<foxglove.FrameTransforms> = { topic: "/tf", schema: FrameTransforms, history: 1 };
const log: Channel<foxglove.Log> = { topic: "/afford/log", schema: Log, history: STORY };

/** All that viewers and recordings get. */
export const CHANNELS = {
  transforms,
  arm: drawn("arm"),
  objects: drawn("objects"),
  goal: drawn("goal"),
  keepOut: drawn("keep_out"),
  path: drawn("path"),
  predicted: drawn("predicted"),
  candidates: drawn("candidates"),
  state: told("state", messages.state),
  scene: told("scene", messages.scene),
  plan: told("plan", messages.plan),
  search: told("search", messages.search),
  model: told("model", messages.model, STORY),
  outcome: told("outcome", messages.outcome, STORY),
  counters: told("counters", messages.counters, STORY),
  log,
} as const;
