import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { installOnce, runStep } from "./install.ts";

Deno.test("an installation is repeated only after a failure or with a new recipe, and from nothing", async () => {
  const parent = Deno.makeTempDirSync();
  const folder = `${parent}/program`;
  const runs = [];
  const install = (recipe, fails = false) =>
    installOnce(folder, recipe, async () => {
      assert.equal(existsSync(folder), false);
      await Deno.mkdir(folder);
      runs.push(recipe);
      if (fails) throw new Error("interrupted");
    });
  await assert.rejects(install("one", true), /interrupted/);
  await Promise.all([install("one"), install("one")]);
  await install("two");
  assert.deepEqual(runs, ["one", "one", "two"]);
  Deno.removeSync(parent, { recursive: true });
});

Deno.test("a step that fails shows what it printed", async () => {
  const step = runStep(Deno.execPath(), ["eval", "console.error('no space left'); Deno.exit(1)"]);
  await assert.rejects(step, { name: "InputError", message: /no space left/ });
});
