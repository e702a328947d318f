import assert from "node:assert/strict";
import { afford } from "../fixtures.ts";

Deno.test("demo lists its other scenes, which run too", async () => {
  const run = (scene) => afford(["demo", scene, "--model", "none", "--speed", "max", "--foxglove", "off", "--json"]);
  const [help, tower, bowls, unknown] = await Promise.all(["--help", "tower", "bowls", "kitchen"].map(run));
  assert.match(help.stdout, /Scenes:\n {2}table .*\n {2}tower .*\n {2}bowls /);
  assert.deepEqual([tower.code, bowls.code, unknown.code], [0, 0, 2], tower.stderr + bowls.stderr);
  const heights = JSON.parse(tower.stdout).objects.map(({ id, position }) => [id, Math.round(position[2] * 100)]);
  assert.deepEqual(Object.fromEntries(heights), { red: 2, yellow: 6, green: 10, blue: 14 });
});
