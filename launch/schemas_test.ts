import assert from "node:assert/strict";
import { jsonSchemas } from "./schemas.ts";

Deno.test("the JSON Schemas for editors are current; `deno task schemas` writes them", () => {
  for (const [name, schema] of jsonSchemas()) {
    const kept = Deno.readTextFileSync(new URL(`../docs/schemas/${name}`, import.meta.url));
    assert.deepEqual(JSON.parse(kept), JSON.parse(JSON.stringify(schema)), name);
  }
});
