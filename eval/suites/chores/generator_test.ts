import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { distance, footprintGap } from "../../../intents/geometry.ts";
import { objectOf } from "../../../intents/scene.ts";
import { CHORE_NAMES, choreOf } from "./generator.ts";
import { Judge } from "./judge.ts";
import { simulatorFor } from "./suite.ts";

const { table } = BUILTIN_ARM;

Deno.test("tables have 10 to 20 things, of which some touch and some are in containers", () => {
  const chores = CHORE_NAMES.flatMap((name) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((seed) => choreOf(name, table, seed, name))
  );
  for (const { things, possible } of chores) {
    assert.ok(things.length >= 10 && things.length <= 20 && possible.length > 0);
  }
  const touching = chores.filter(({ things, possible }) =>
    things.some((a) =>
      possible.includes(a.id) && things.some((b) => a !== b && a.host !== b && footprintGap(a, b) < 0.003)
    )
  );
  assert.ok(touching.length > chores.length / 3);
  assert.ok(chores.filter(({ things }) => things.some(({ host }) => host)).length > chores.length / 3);
  assert.ok(chores.some(({ beyond }) => beyond.length > 0));
  assert.deepEqual(choreOf("bin", table, 0, "bin"), chores[0]);
});

Deno.test("a table that is left alone stays as it was set out, with all of its chore to do", async () => {
  for (const [seed, name] of CHORE_NAMES.entries()) {
    const chore = choreOf(name, table, seed, "test");
    await using simulator = await simulatorFor(chore, BUILTIN_ARM, seed);
    const judge = new Judge(chore, simulator);
    for (let i = 0; i < 240; i++) simulator.cell.world.step();
    assert.deepEqual(judge.verdict({ status: "failed" }), [{ kind: "left undone", ids: chore.possible }]);
    for (const { id, pose } of chore.things) {
      assert.ok(distance(objectOf(simulator.truth(), id).pose.position, pose.position) < 0.006, `${name}: ${id}`);
    }
  }
});
