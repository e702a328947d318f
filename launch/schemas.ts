import { z } from "zod";
import { profileSchema } from "../bridge/profile/profile.ts";
import { goalSchema } from "../intents/goals/spec.ts";
import { intentsFileSchema } from "../intents/input/intents_file.ts";
import { sceneFileSchema } from "../intents/input/scene_file.ts";
import { skillsFileSchema } from "../intents/input/skills_file.ts";
import { devicesSchema } from "../sim/devices/rules.ts";
import { inputErrorSchema, resultSchema } from "./task/result_schema.ts";

/** The JSON Schemas of users' files and of what `--json` prints, by the name of each one's file in docs/schemas. */
export function jsonSchemas(): Map<string, object> {
  const scene = sceneFileSchema.extend({ goal: goalSchema.optional(), devices: devicesSchema.optional() });
  const schemas = {
    scene,
    goal: goalSchema,
    profile: profileSchema,
    intents: intentsFileSchema,
    skills: skillsFileSchema,
    result: z.union([resultSchema, inputErrorSchema]),
  };
  const options = { io: "input", target: "draft-7" } as const;
  return new Map(Object.entries(schemas).map(([name, schema]) => [`${name}.json`, z.toJSONSchema(schema, options)]));
}

if (import.meta.main) {
  for (const [name, schema] of jsonSchemas()) {
    Deno.writeTextFileSync(`docs/schemas/${name}`, `${JSON.stringify(schema, null, 2)}\n`);
  }
}
