import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import manifest from "../../../deno.json" with { type: "json" };
import { goalSchema } from "../../../intents/goals/spec.ts";
import type { Env } from "./access.ts";

export function describeApi(api: OpenAPIHono<Env>): object {
  const document = api.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "afford", version: manifest.version, description: "A queue of tasks for one gripper arm." },
    security: [{ program: [] }, { operator: [] }],
  });
  // Zod itself converts the goal, as it does for the published schemas, since only it keeps a goal's rules on keys.
  const { $defs } = z.toJSONSchema(goalSchema);
  const goalSchemas = JSON.parse(JSON.stringify($defs).replaceAll('"#/$defs/', '"#/components/schemas/'));
  const bearer = (description: string) => ({ type: "http", scheme: "bearer", description });
  const components = {
    schemas: { ...document.components?.schemas, ...goalSchemas },
    securitySchemes: { program: bearer("AFFORD_TOKEN"), operator: bearer("AFFORD_OPERATOR_TOKEN") },
  };
  return { ...document, components };
}
