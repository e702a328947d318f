import assert from "node:assert/strict";
import { reach, simulate } from "../mod.ts";

async function run(objects, goal, rules = {}) {
  await using table = await simulate({ objects }, { rules });
  return { ...await reach(goal, { robot: table.robot, yes: true }), truth: table.truth().objects };
}

const CUP = { id: "cup", label: "cup", at: [0.5, 0] };

Deno.test("only what fits goes into a cup, and the rest is reported", async () => {
  const blocks = ["red", "blue", "green"].map((id) => ({ id, label: `${id} block` }));
  const { status, reason, left, truth } = await run([CUP, ...blocks], { inside: [{ label: "block" }, "cup"] });
  const outside = truth.filter(({ form, supports }) => form === "solid" && supports.length === 0).map(({ id }) => id);
  assert.deepEqual([status, left.map(({ id }) => id), outside.length], ["partial", outside, 2]);
  assert.match(reason, /the cup is full/);
});

Deno.test("a tower's top is not inside the cup that the tower stands in", async () => {
  const tower = [{ id: "a", label: "block", rests_on: "cup", at: [0.5, 0] }, {
    id: "b",
    label: "block",
    rests_on: "a",
  }];
  assert.equal((await run([CUP, ...tower], { inside: ["a", "cup"] })).status, "done");
  assert.equal((await run([CUP, ...tower], { inside: ["b", "cup"] })).status, "failed");
});

async function attemptsAmongDice(onion) {
  const dice = [[0, 1], [0, -1], [1, 0], [-1, 0]].map(([x, y]) => ({ label: "die", at: [0.5 + 0.045 * x, 0.045 * y] }));
  const objects = [{ label: "onion", at: [0.5, 0], ...onion }, ...dice];
  const { status, steps } = await run(objects, { place: ["onion", [0.5, 0.25]] });
  assert.equal(status, "done");
  return steps.filter(({ option }) => option.object === "onion").map(({ result }) => result);
}

Deno.test("the neighbours of a round thing are cleared, so that it is gripped at its widest", async () => {
  assert.deepEqual(await attemptsAmongDice({}), ["released"]);
});

Deno.test("after two slips the neighbours that forced a shallow grasp are cleared", async () => {
  assert.deepEqual(await attemptsAmongDice({ round: false, shape: "onion" }), ["slipped", "slipped", "released"]);
});

Deno.test("an object that the fingers keep losing is left, and the others are still put away", async () => {
  const blocks = ["red", "blue", "green"].map((id) => ({ id, label: `${id} block` }));
  await using table = await simulate({ objects: [{ label: "bin" }, ...blocks] });
  let first;
  const execute = (option, ...rest) =>
    (first ??= option.object) === option.object ? { result: "missed" } : table.robot.execute(option, ...rest);
  const robot = new Proxy(table.robot, {
    get: (robot, key) => key === "execute" ? execute : robot[key]?.bind?.(robot) ?? robot[key],
  });
  const { status, left } = await reach({ inside: [{ label: "block" }, "bin"] }, { robot, yes: true });
  const binned = table.truth().objects.filter(({ supports }) => supports.includes("bin"));
  assert.deepEqual([status, left.map(({ id }) => id), binned.length], ["partial", [first], 2]);
});
