import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "../fixtures.ts";
import { ROOT } from "./programs.ts";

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

for (const way of ["the package", "a git URL"]) {
  Deno.test(`installed by npm from ${way}, the demo runs in another folder`, async () => {
    using folder = temporaryFolder();
    writeFileSync(join(folder.path, "package.json"), "{}");
    if (way === "the package") await promisify(execFile)(Deno.execPath(), ["task", "pack"], { cwd: ROOT });
    await run(
      folder.path,
      "npm",
      "install",
      way === "the package" ? join(ROOT, "dist/afford.tgz") : `git+file://${ROOT}`,
    );
    await assertDemoRuns(folder.path, join(folder.path, "node_modules/.bin/afford"));
  });
}

Deno.test("installed by the README's `deno install`, the demo runs in another folder", async () => {
  using folder = temporaryFolder();
  const [, flags] = /^deno install (.+?)\s*(#.*)?$/m.exec(Deno.readTextFileSync(join(ROOT, "README.md")));
  await promisify(execFile)(Deno.execPath(), ["install", "--root", folder.path, ...flags.split(" ")], { cwd: ROOT });
  await assertDemoRuns(folder.path, join(folder.path, "bin/afford"));
});

Deno.test("another project imports the library", async () => {
  using folder = temporaryFolder();
  const project = join(folder.path, "project");
  mkdirSync(project);
  writeFileSync(join(project, "deno.json"), JSON.stringify({ links: [ROOT] }));
  const example = Deno.readTextFileSync(join(ROOT, "examples/reach_a_goal.ts"));
  writeFileSync(join(project, "main.ts"), example.replace("../mod.ts", "@afford/afford"));
  assert.match((await run(project, Deno.execPath(), "run", "-A", "main.ts")).stdout, /^done$/m);
});
