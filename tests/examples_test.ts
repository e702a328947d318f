import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afford, temporaryFolder } from "./fixtures.ts";

const ROOT = join(import.meta.dirname, "..");

/** What Deno prints. It rejects if Deno fails. */
async function deno(...args) {
  using home = temporaryFolder();
  const env = { ...Deno.env.toObject(), AFFORD_HOME: home.path, NO_COLOR: "1" };
  return (await promisify(execFile)(Deno.execPath(), args, { cwd: ROOT, env, maxBuffer: 1e8 })).stdout;
}

function copyOf(example, folder) {
  const copy = join(folder.path, example);
  copyFileSync(join(ROOT, "examples", example), copy);
  return copy;
}

const PRINTED = {
  agent: /^planned: put the green block on the red block\nplanned: .*\ndone\n$/,
  reach_a_goal: /small red block on the blue block: as intended\ndone\n$/,
  own_model: /^put the block on the book\ndone\n$/,
  own_robot: /^blue to 0.40, 0.00, 0.06\ndone\n$/,
};

for (const [name, printed] of Object.entries(PRINTED)) {
  Deno.test(`the example ${name} runs`, async () => {
    assert.match(await deno("run", "-A", `examples/${name}.ts`), printed);
  });
}

Deno.test("a copy of own_suite in another folder runs under eval", async () => {
  using folder = temporaryFolder();
  const suite = copyOf("own_suite.ts", folder);
  const { stdout, stderr } = await afford(["eval", suite, "--seeds", "1", "--workers", "1", "--json"]);
  assert.deepEqual(JSON.parse(stdout).episodes.map(({ status }) => status), ["done", "done"], stderr);
});

Deno.test("a copy of own_method in another folder plans for `run`, and in the place of a suite's own", async () => {
  using folder = temporaryFolder();
  const method = ["--method", copyOf("own_method.ts", folder), "--model", "none", "--json"];
  const scene = ["--scene", join(ROOT, "examples/scenes/table.yaml"), "--goal", "on: [blue, big]", "--yes"];
  assert.equal(JSON.parse((await afford(["run", ...scene, ...method])).stdout).status, "done");
  const { stdout, stderr } = await afford(["eval", "objects", "--seeds=1", "--set=rounds=1", "--workers=1", ...method]);
  const towers = JSON.parse(stdout).episodes.filter(({ name }) => name.startsWith("tower"));
  assert.deepEqual(towers.map(({ reason }) => reason), ["no one move will do", "no one move will do"], stderr);
});

Deno.test("the example in mod.ts runs", async () => {
  assert.match(await deno("test", "-A", "--no-check", "--doc", "mod.ts"), /1 passed/);
});
