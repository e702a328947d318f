import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { fakeOllama, said } from "../../agent/models/ollama/test_ollama.ts";
import { simulate } from "../bridge/rig.ts";
import { afford, sceneOf, temporaryFolder } from "../fixtures.ts";

Deno.test("a model's name shows in `look`, and only a person's lets a rule hold in the next run", async () => {
  const scene = sceneOf([{ label: "red block", at: [0.45, 0.1] }, { label: "blue can", at: [0.5, -0.1] }]);
  await using sim = await simulate({ scene, camera: { rgbd: {} } });
  await using ollama = fakeOllama({
    show: () => ({ capabilities: ["completion", "vision"] }),
    chat: ({ messages }) => said(messages[0].images ? "A bowl." : "yes"),
  });
  using folder = temporaryFolder();
  const profile = join(folder.path, "robot.yaml"), env = { AFFORD_HOME: folder.path, OLLAMA_HOST: ollama.host };
  const command = (...args) => afford([...args, "--robot", profile], { env });
  const found = parse((await afford(["init", sim.url], { env })).stdout), timeouts = { link: 30, perception: 30 };
  writeFileSync(profile, JSON.stringify({ ...found, unmeasured: [], rules: { never_move: ["vase"] }, timeouts }));

  const look = await command("look", "--vision-model", "tiny", "--json");
  assert.equal(look.code, 0, look.stderr);
  assert.match(look.stderr, /Nothing will move yet.*"vase"/);
  const { objects, picture } = JSON.parse(look.stdout), can = objects.find(({ measured }) => measured === "blue can");
  assert.deepEqual([can.label, can.form], ["blue bowl", "solid"]);
  assert.ok(Deno.readTextFileSync(picture).includes(`blue bowl (${can.id})`));

  assert.match((await command("name", can.id, "tall", "vase")).stdout, /tall vase +blue_can/);
  const plan = await command("plan", "--model", "none", "--goal", "on: [tall vase, red block]");
  assert.match(plan.stdout, /the tall vase must never be moved/, plan.stderr);
});
