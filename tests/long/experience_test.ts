import assert from "node:assert/strict";
import { afford } from "../fixtures.ts";

const SCENE =
  "objects: [{ label: block, at: [0.45, 0.2] }, { label: pyramid, at: [0.5, 0] }, { label: book, at: [0.45, -0.2] }]";

Deno.test("a fall is remembered across runs, listed, exported and forgotten", async () => {
  const home = await Deno.makeTempDir(), options = { files: { "scene.yaml": SCENE }, env: { AFFORD_HOME: home } };
  const json = async (...args) => JSON.parse((await afford([...args, "--json"], options)).stdout);
  const task = (command, goal, ...more) =>
    json(command, "--scene", "scene.yaml", "--model", "none", "--goal", goal, ...more);
  try {
    const { steps } = await task("run", "stack: [pyramid, block]", "--yes");
    const [fell] = (await json("experience", "--context", "onto a pyramid")).contexts;
    assert.deepEqual([fell.attempts, fell.zeta.value], [
      steps.filter(({ supports }) => supports[0] === "pyramid").length,
      1,
    ]);
    for (const seed of ["0", "1", "2"]) {
      assert.deepEqual((await task("plan", "on: [block, [pyramid, book]]", "--seed", seed)).steps[0].supports, [
        "book",
      ]);
    }

    const exporting = ["experience", "--export", `${home}/trials.jsonl`];
    assert.deepEqual([(await afford(exporting, options)).code, (await afford(exporting, options)).code], [0, 2]);
    assert.match(Deno.readTextFileSync(`${home}/trials.jsonl`), /"a block onto a pyramid"/);
    assert.equal((await afford(["experience", "--forget"], options)).code, 2);
    await afford(["experience", "--forget", "--all"], options);
    assert.deepEqual((await json("experience")).contexts, []);
  } finally {
    await Deno.remove(home, { recursive: true });
  }
});
