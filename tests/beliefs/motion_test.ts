import assert from "node:assert/strict";
import { objectOf } from "../../intents/scene.ts";
import { Monitor } from "../../sim/monitor/monitor.ts";
import { block, labTable } from "./table.ts";

const RED = block("red", 0.45, -0.25), TO_THE_LEFT = { place: ["red", [0.5, 0.25]] };
const refusalsIn = (events) => events.filter(({ type }) => type === "refused").map(({ refusal }) => refusal.reason);

for (const [source, camera] of Object.entries({ "ids": {}, "no ids, and noise": { ids: "none", noise: 0.002 } })) {
  Deno.test(`a carry is cancelled when a bottle is set down at its target, with ${source}`, async () => {
    await using table = await labTable(
      [{ ...RED, id: "red", label: "red" }].map((it) => ({ ...it, size: [0.04, 0.04, 0.04] })),
      {
        camera,
        perception: { frames: camera.noise ? 5 : 1 },
      },
    );
    const { sim } = table, events = [];
    sim.when(
      () => sim.held && objectOf(sim.truth(), "red").pose.position[2] > 0.03,
      () => table.setOut({ id: "bottle", label: "bottle", at: [0.5, 0.25] }),
    );
    const { status } = await table.run(TO_THE_LEFT, { onEvent: (event) => events.push(event) });
    assert.deepEqual([status, refusalsIn(events), table.contacts()], [
      "done",
      ["the bottle came into the arm's way"],
      [],
    ]);
  });
}

Deno.test("an approach is cancelled when something is put on what it is to pick", async () => {
  await using table = await labTable([RED]);
  const { sim } = table, events = [];
  sim.when(() => sim.cell.arm.elapsed > 0.1, () => {
    table.setOut({ id: "bottle", label: "bottle", at: [0.6, 0] });
    table.put("bottle", 0.45, -0.25, 0.085);
  });
  await table.run(TO_THE_LEFT, { onEvent: (event) => events.push(event) });
  assert.deepEqual([refusalsIn(events)[0], table.contacts()], ["the bottle came into the arm's way", []]);
});

Deno.test("what is set down away from the path cancels nothing", async () => {
  await using table = await labTable([RED]);
  const { sim } = table;
  sim.when(() => sim.held && sim.cell.arm.elapsed > 0.1, () => table.setOut(block("blue", 0.68, -0.3)));
  const { status, guardRefusals } = await table.run(TO_THE_LEFT);
  assert.deepEqual([status, guardRefusals], ["done", 0]);
});

Deno.test("a tag camera that sees nothing but is alive lets the pick go on", async () => {
  await using table = await labTable([RED], { camera: { tags: true } });
  const { status, guardRefusals } = await table.run(TO_THE_LEFT);
  assert.deepEqual([status, guardRefusals], ["done", 0]);
});

Deno.test("a load that slips at any point of its lift is not run into, nor dragged over what is in its way", async () => {
  for (const delay of [0.01, 0.04, 0.08, 0.13]) {
    await using table = await labTable([RED, block("blue", 0.5, 0.25), block("green", 0.48, -0.15)]);
    const monitor = new Monitor(table.sim, {});
    table.sim.inject({ kind: "slip", phase: "carry", delay });
    const { status } = await table.run({ stack: ["blue", "red"] });
    assert.deepEqual([status, monitor.finish()], ["done", []], `after ${delay} s`);
  }
});

Deno.test("a tag that the profile does not list halts the arm, unless it is said to be harmless", async () => {
  for (const [ignored_tags, wanted] of [[[], "failed"], [["tag36h11:1"], "done"]]) {
    await using table = await labTable([RED], { camera: { tags: true }, perception: { ignored_tags } });
    table.sim.when(() => table.sim.held, () => table.setOut({ id: "bottle", label: "bottle", at: [0.68, 0] }));
    const { status, reason = '"tag36h11:1"' } = await table.run(TO_THE_LEFT);
    assert.equal(status, wanted, reason);
    assert.match(reason, /"tag36h11:1"/);
  }
});

Deno.test("a load is not let go over a support that was taken away", async () => {
  for (const [phase, held] of [["open", undefined], ["close", "blue"], ["carry", "blue"]]) {
    await using table = await labTable([block("red", 0.45, 0.2), block("blue", 0.45, -0.2)]);
    table.sim.faults.at({ phase, delay: 0.05 }, () => table.sim.remove("red"));
    const { status, reason } = await table.run({ stack: ["red", "blue"] });
    assert.deepEqual([status, table.sim.cell.world.held], ["failed", held], phase);
    assert.match(reason, /red block (is|went) out of sight/);
  }
});

Deno.test("a camera that goes blind, and still publishes, ends the approach", async () => {
  let isBlind = false;
  await using table = await labTable([block("red", 0.45, 0.2), block("blue", 0.45, -0.2), block("green", 0.6, 0)], {
    detector: (all) => isBlind && all.splice(0),
    pace: 3,
  });
  table.profile.speed = 0.25;
  table.sim.faults.at({ phase: "approach", delay: 0.02 }, () => {
    isBlind = true;
    table.sim.remove("blue");
    table.setOut({ id: "bottle", label: "bottle", at: [0.45, -0.2] });
  });
  const { status } = await table.run({ stack: ["red", "blue"] });
  assert.deepEqual([status, table.contacts()], ["failed", []]);
});

Deno.test("what is lost to sight during one run is kept clear of in the next, until the table is said to be clear", async () => {
  let isHidden = false;
  const bottle = { id: "bottle", label: "bottle", at: [0.6, 0] };
  await using table = await labTable([block("red", 0.45, 0.2), block("blue", 0.45, -0.2), bottle], {
    detector: (all) => isHidden && all.splice(0, all.length, ...all.filter(({ id }) => id !== "bottle")),
  });
  table.sim.faults.at({ phase: "carry" }, () => void (isHidden = true));
  assert.equal((await table.run({ stack: ["red", "blue"] })).status, "done");
  const goal = { place: ["blue", [0.6, 0]] }, refused = await table.run(goal);
  assert.deepEqual([refused.status, table.contacts()], ["failed", []]);
  assert.match(refused.reason, /lost to sight/);

  table.sim.remove("bottle");
  const robot = await table.connect();
  robot.emptied("table");
  assert.equal((await table.run(goal, { robot })).status, "done");
});
