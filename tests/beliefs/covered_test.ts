import assert from "node:assert/strict";
import { answering, block, labTable } from "./table.ts";

const TOWER = { stack: ["red_block", "blue_block"] };

/** Blue stands on red, which the camera then no longer shows. */
async function afterTower(options) {
  const blocks = [block("red", 0.45, 0.1), block("blue", 0.5, -0.1), block("green", 0.6, 0.2)];
  const table = await labTable(blocks, { camera: { ids: "none" }, ...options });
  assert.equal((await table.run(TOWER)).status, "done");
  const swapBase = () => {
    table.put("blue", 0.5, -0.1);
    table.put("green", 0.45, 0.1);
    table.put("blue", 0.45, 0.1, 0.06);
  };
  return Object.assign(table, { swapBase });
}

Deno.test("a base that is now in plain sight elsewhere is built on anew", async () => {
  await using table = await afterTower();
  table.put("red", 0.35, -0.25);
  table.swapBase();
  assert.equal((await table.run(TOWER)).status, "done");
  assert.deepEqual([table.supportsOf("blue"), table.contacts()], [["red"], []]);
});

Deno.test("a base that only memory tells of is uncovered before the goal is called done", async () => {
  await using table = await afterTower();
  const again = await table.run(TOWER);
  assert.deepEqual([again.status, again.steps.length], ["done", 2]);

  table.sim.remove("red");
  table.swapBase();
  assert.equal((await table.run(TOWER)).status, "failed");
});

Deno.test("an earlier task of the same connection is no evidence either", async () => {
  await using table = await afterTower();
  const robot = await table.connect();
  await table.run(TOWER, { robot });
  table.sim.remove("red");
  table.swapBase();
  assert.equal((await table.run(TOWER, { robot })).status, "failed");
});

Deno.test("a person is asked in place of that, and is believed", async () => {
  await using table = await afterTower();
  const person = answering(true), { status, steps } = await table.run(TOWER, { ask: person.ask });
  assert.deepEqual([status, steps], ["done", []]);
  assert.match(person.questions.join(), /Is the red block still under the blue block\?/);
  assert.equal((await table.run(TOWER, { ask: answering(false).ask })).status, "failed");
});

Deno.test("what seems to float is not on the table", async () => {
  const stack = [block("red", 0.45, 0.1), { id: "blue", label: "blue block", rests_on: "red" }];
  await using table = await labTable(stack);
  assert.equal((await table.run({ on: ["blue", "table"] })).status, "done");
  assert.deepEqual([table.supportsOf("blue"), table.contacts()], [[], []]);
});
