import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { afford, temporaryFolder } from "./fixtures.ts";

const EXAMPLE = join(import.meta.dirname, "../examples/skills");

Deno.test("a fact of the scene file that no sensor reports is planned with, and is no proof", async () => {
  using home = temporaryFolder();
  const file = join(home.path, "scene.yaml"), scene = parseDocument(readFileSync(join(EXAMPLE, "scene.yaml"), "utf8"));
  scene.setIn(["devices", "unreported"], ["open", "closed"]);
  writeFileSync(file, String(scene));
  const flags = ["--scene", file, "--skills", join(EXAMPLE, "skills.yaml"), "--model", "none"];
  const run = (...args) => afford([...args, ...flags], { env: { AFFORD_HOME: home.path } });
  assert.match((await run("plan", "--goal", "inside: [apple, box]")).stderr, /1\. open the box/);
  const { stdout } = await run("run", "--yes", "--json", "--goal", "is: [box, closed]");
  assert.match(JSON.parse(stdout).reason, /cannot confirm/);
});
