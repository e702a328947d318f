import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "../fixtures.ts";
import { assertBuildsTower } from "./mcp.ts";
import { ROOT, serve } from "./programs.ts";

const run = (cwd, program, ...args) =>
  promisify(execFile)(program, args, { cwd, env: { ...Deno.env.toObject(), AFFORD_HOME: join(cwd, "home") } });

async function assertDemoRuns(cwd, program) {
  const { stdout } = await run(
    cwd,
    program,
    "demo",
    "--model",
    "none",
    "--speed",
    "max",
    "--foxglove",
    "off",
    "--json",
  );
  assert.equal(JSON.parse(stdout).status, "done");
}

async function assertServes(cwd, program) {
  const scene = join(cwd, "scene.yaml"), headers = { Authorization: "Bearer t", "Content-Type": "application/json" };
  writeFileSync(scene, "objects: [{ id: a, label: block }, { id: b, label: block }]");
  const command = ["env", "-C", cwd, program, "serve", "--scene", scene, "--model", "none", "--yes", "--port", "0"];
  await using service = await serve(command, /Serving: (\S+)\n/, { AFFORD_HOME: join(cwd, "home"), AFFORD_TOKEN: "t" });
  const read = async (path, options) => await (await fetch(service.match[1] + path, { headers, ...options })).text();
  assert.match(await read("/"), /src="page.js"/);
  assert.match(await read("/page.js"), /addEventListener/);
  const { id } = JSON.parse(await read("/tasks", { method: "POST", body: '{ "goal": { "stack": ["a", "b"] } }' }));
  assert.equal(JSON.parse(await read(`/tasks/${id}?wait=60`)).status, "done");
  assert.equal((await service.interrupt()).code, 0);
}

async function assertEachWayInWorks(cwd, program) {
  await assertDemoRuns(cwd, program);
  await assertServes(cwd, program);
  await assertBuildsTower([program, "mcp"], { cwd });
}

for (const way of ["the package", "a git URL"]) {
  Deno.test(`installed by npm from ${way}, the demo, the service and MCP run in another folder`, async () => {
    using folder = temporaryFolder();
    writeFileSync(join(folder.path, "package.json"), "{}");
    if (way === "the package") await promisify(execFile)(Deno.execPath(), ["task", "pack"], { cwd: ROOT });
    await run(
      folder.path,
      "npm",
      "install",
      way === "the package" ? join(ROOT, "dist/afford.tgz") : `git+file://${ROOT}`,
    );
    await assertEachWayInWorks(folder.path, join(folder.path, "node_modules/.bin/afford"));
  });
}

Deno.test("installed by the README's `deno install`, the demo, the service and MCP run in another folder", async () => {
  using folder = temporaryFolder();
  const [, flags] = /^deno install (.+?)\s*(#.*)?$/m.exec(Deno.readTextFileSync(join(ROOT, "README.md")));
  await promisify(execFile)(Deno.execPath(), ["install", "--root", folder.path, ...flags.split(" ")], { cwd: ROOT });
  await assertEachWayInWorks(folder.path, join(folder.path, "bin/afford"));
});

Deno.test("another project imports the library", async () => {
  using folder = temporaryFolder();
  const project = join(folder.path, "project");
  mkdirSync(project);
  writeFileSync(join(project, "deno.json"), JSON.stringify({ links: [ROOT] }));
  copyFileSync(join(ROOT, "examples/reach_a_goal.ts"), join(project, "main.ts"));
  assert.match((await run(project, Deno.execPath(), "run", "-A", "main.ts")).stdout, /^done$/m);
});
