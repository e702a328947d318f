import assert from "node:assert/strict";
import { DOMParser } from "@xmldom/xmldom";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { objectAt, sceneOf } from "../../sim/test_client.ts";
import { WORLD_FILE, worldFiles } from "./world.ts";

const filesOf = (...labels) => worldFiles(sceneOf(...labels.map((label) => objectAt(label, [0.5, 0]))), BUILTIN_ARM);
const elements = (text, name) => [...new DOMParser().parseFromString(text, "text/xml").getElementsByTagName(name)];

Deno.test("every file that the world names is written", () => {
  const files = filesOf("green bowl", "soup can");
  const named = elements(files[WORLD_FILE], "uri").map(({ textContent }) => textContent);
  assert.deepEqual(new Set([WORLD_FILE, ...named]), new Set(Object.keys(files)));
  assert.ok(named.some((name) => name.endsWith(".stl")));
});

Deno.test("nothing collides with a zone", () => {
  const [, zone, block] = elements(filesOf("blue zone", "red block")[WORLD_FILE], "model");
  assert.deepEqual([zone, block].map((model) => model.getElementsByTagName("collision").length), [0, 1]);
});

Deno.test("a user's text never reaches the world", () => {
  assert.deepEqual(filesOf('red block "><plugin filename="x"/>'), filesOf("red block"));
});
