/**
 * tests/released/ holds what 0.1.0 stored, and is never written again. It tried twice to put the block on the pyramid:
 * with `--scene`, a stand-in model that says yes, and `--record`; and then with `--robot`.
 */
import assert from "node:assert/strict";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import { startSimulator } from "../sim/simulator.ts";
import { afford, sceneOf, temporaryFolder } from "./fixtures.ts";

const released = (name) => join(import.meta.dirname, "released", name);
const readYaml = (name) => parse(Deno.readTextFileSync(released(name)));

function releasedHome(store = "experience.sqlite") {
  const folder = temporaryFolder();
  Deno.copyFileSync(released(store), join(folder.path, "experience.sqlite"));
  return { ...folder, afford: (args, files) => afford(args, { files, env: { AFFORD_HOME: folder.path } }) };
}

Deno.test("`experience` reads every attempt, belief and answer that 0.1.0 stored", async () => {
  using home = releasedHome();
  const { contexts } = JSON.parse((await home.afford(["experience", "--json"])).stdout);
  const summaries = contexts.map(({ robot, context, bands, belief, attempts }) =>
    [robot, context, bands, belief?.toFixed(2), attempts].join("; ")
  );
  assert.deepEqual(summaries, [
    "bench (simulator, ca56072e); a block onto a pyramid; flush, low; ; 2",
    "simulated afford_arm (simulator, a3873600); a block onto a pyramid; flush, low; 0.95; 2",
  ]);

  const exported = join(home.path, "trials.jsonl");
  assert.match(
    (await home.afford(["experience", "--export", exported, "--forget-answers"])).stdout,
    /Forgot 2 answers/,
  );
  const outcomes = Deno.readTextFileSync(exported).trim().split("\n").map((line) => JSON.parse(line).outcome);
  assert.deepEqual(outcomes, ["the object fell", "nothing moved", "the object fell", "nothing moved"]);
});

Deno.test("`plan` doubts what failed under 0.1.0, on the simulator and on a profile's robot", async () => {
  using home = releasedHome();
  const scene = sceneOf(readYaml("scene.yaml").objects);
  await using simulator = await startSimulator({ scene, arm: BUILTIN_ARM, speed: "max" });
  const files = { "robot.yaml": stringify({ ...readYaml("robot.yaml"), url: simulator.url }) };
  const plan = ["plan", "--model", "none", "--goal", "stack: [pyramid, block]"];
  const onSimulator = [...plan, "--scene", released("scene.yaml")];

  assert.match((await afford(onSimulator)).stderr, /on the pyramid\n$/);
  assert.match((await home.afford(onSimulator)).stderr, /on the pyramid +DOUBTED/);
  assert.match((await home.afford([...plan, "--robot", "robot.yaml"], files)).stderr, /on the pyramid +DOUBTED/);
});

async function reportOn(recording) {
  using folder = temporaryFolder();
  const out = join(folder.path, "run.html");
  const { code, stderr } = await afford(["report", released(recording), "--out", out]);
  assert.equal(code, 0, stderr);
  const page = Deno.readTextFileSync(out), text = page.replaceAll(/<[^>]*>/g, " ").replaceAll(/\s+/g, " ");
  assert.doesNotMatch(text, /cut off|damaged|no ending/);
  return { page, text };
}

Deno.test("`report` reads the whole of a recording of 0.1.0", async () => {
  const { page, text } = await reportOn("run.mcap");
  assert.equal(page.match(/<svg class="scene"/g).length, 4);
  assert.equal(text.match(/search tree, from [1-9]\d* simulations/g).length, 2);
  assert.match(
    text,
    /1\. put the block on the pyramid the object fell .* 2\. put the block on the pyramid nothing moved/,
  );
  assert.match(text, /Can a block be put on top of a pyramid\? yes .* Is a pyramid flat on top/);
  assert.match(text, /Ended: failed/);
});

// Commit 2a5a15a put the block on the book, and then twice on the pyramid, with a stand-in model that says yes.

Deno.test("the experience and answers of 2a5a15a are read, and still bear on a plan", async () => {
  using home = releasedHome("2a5a15a/experience.sqlite");
  const { contexts } = JSON.parse((await home.afford(["experience", "--json"])).stdout);
  assert.deepEqual(contexts.map(({ context, belief, attempts }) => [context, belief.toFixed(2), attempts]), [
    ["a block onto a book", "0.91", 1],
    ["a block onto a pyramid", "0.91", 2],
  ]);
  const plan = ["plan", "--model", "none", "--goal", "stack: [pyramid, block]", "--scene", released("scene.yaml")];
  assert.match((await home.afford(plan)).stderr, /on the pyramid +DOUBTED/);
  assert.match((await home.afford(["experience", "--forget-answers"])).stdout, /Forgot 4 answers/);
});

Deno.test("`report` reads the whole of a recording of 2a5a15a", async () => {
  const { page, text } = await reportOn("2a5a15a/run.mcap");
  assert.equal(page.match(/<svg class="scene"/g).length, 6);
  assert.match(text, /on the book as intended .* on the pyramid the object fell .* on the pyramid nothing moved/);
  assert.match(text, /Ended: failed/);
});
