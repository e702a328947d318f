import assert from "node:assert/strict";
import { topOf } from "../../intents/geometry.ts";
import { readYaml } from "../../intents/input/parse.ts";
import { objectOf } from "../../intents/scene.ts";
import { sceneFileText } from "../../launch/lab/look.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { never } from "../bridge/rig.ts";
import { block, labTable } from "./table.ts";

const RED = block("red", 0.4, -0.2);

Deno.test("a box that the camera reports is shut until the profile says otherwise", async () => {
  const box = { id: "box", label: "box", form: "solid", at: [0.5, 0.15], size: [0.16, 0.2, 0.06] };
  await using table = await labTable([box, RED]);
  await assert.rejects(table.run({ inside: ["red", "box"] }), { name: "InputError", message: /form: container/ });
  assert.equal((await table.run({ on: ["red", "box"] })).status, "done");
  assert.ok(Math.abs(topOf(objectOf(table.sim.truth(), "red")) - 0.1) < 0.002);
  assert.deepEqual(table.contacts(), []);
});

Deno.test("a thick pad is not taken for a mark on the table", async () => {
  const pad = { id: "pad", label: "green pad", form: "solid", at: [0.5, 0.15], size: [0.09, 0.06, 0.03] };
  await using table = await labTable([pad, RED], { rules: { never_move: ["pad"] } });
  assert.equal((await table.run({ place: ["red", [0.5, 0.15]] })).status, "failed");
  assert.deepEqual(table.sim.touches(), []);
});

for (const round of [true, false]) {
  Deno.test(`a container of unstated outline is filled without a touch, if it is ${round ? "round" : "square"}`, async () => {
    const host = { id: "host", label: round ? "bin" : "bowl", round, at: [0.5, 0.15], size: [0.18, 0.18, 0.06] };
    const perception = { labels: { [host.label]: { form: "container" } } };
    await using table = await labTable([host, RED, block("blue", 0.55, -0.2)], { perception });
    assert.equal((await table.run({ inside: [["red", "blue"], "host"] })).status, "done");
    assert.deepEqual([table.supportsOf("red"), table.supportsOf("blue"), table.contacts()], [["host"], ["host"], []]);
  });
}

const IN_CORNER = [{ id: "bowl", label: "bowl", at: [0.5, 0] }, { ...block("red", 0.585, 0.085), yaw: Math.PI / 4 }];

Deno.test("a block in the corner of a bowl's box shows the bowl to be round, and is picked from there", async () => {
  await using table = await labTable(IN_CORNER, { perception: { labels: { bowl: { form: "container" } } } });
  assert.equal((await table.run({ inside: ["red", "bowl"] })).status, "done");
  assert.deepEqual([table.supportsOf("red"), table.contacts()], [["bowl"], []]);
});

Deno.test("a saved table with a block in that corner can be set out again", async () => {
  await using table = await labTable(IN_CORNER);
  const text = sceneFileText(await (await table.connect()).observe(never), () => false);
  assert.equal(objectOf(loadScene(readYaml(text, "saved"), { seed: 0 }).scene, "bowl").round, true);
});

Deno.test("what lies in a bowl of unstated form is neither outside it nor on the table", async () => {
  await using table = await labTable([{ id: "bowl", label: "bowl", at: [0.5, 0] }, {
    id: "red",
    label: "block",
    rests_on: "bowl",
  }]);
  for (const goal of [{ outside: ["red", "bowl"] }, { on: ["red", "table"] }]) {
    const { status, reason } = await table.run(goal);
    assert.equal(status, "failed");
    assert.match(reason, /the block is in the bowl, which is solid.*form: container/);
  }
});
