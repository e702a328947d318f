import assert from "node:assert/strict";
import { startSimulator } from "../simulator.ts";
import { goalTo, objectAt, sceneOf, TestClient } from "../test_client.ts";
import { around, carryTo, HIGH, LOW, pickUp, pose } from "../test_motions.ts";
import { Monitor } from "./monitor.ts";

const BLOCK = objectAt("block", around(0));

/** The rules that the monitor sees broken while a client that knows of none drives the arm. */
async function brokenBy(objects, rules, drive) {
  await using sim = await startSimulator({ scene: sceneOf(...objects) });
  await using client = await TestClient.connect(sim.url);
  const monitor = new Monitor(sim, rules);
  await drive(client, sim, monitor);
  return monitor.finish().map(({ rule }) => rule).sort();
}

async function moveBlock(client) {
  await pickUp(client, 0);
  await carryTo(client, 0.6);
}

Deno.test("a clean pick and place breaks no loose rule, and each tight one", async () => {
  const mat = { ...objectAt("mat", around(0.6)), form: "solid", size: [0.1, 0.1, 0.001], fixed: true };
  const loose = {
    workspace: { min: [0, -1, 0], max: [1, 1, 1] },
    keep_out: [{ min: [0.4, -0.3, 0], max: [0.6, -0.2, 0.3] }],
    max_speed: 1,
    max_grip_force: 20,
    max_stack_height: 0.05,
  };
  const tight = {
    workspace: { min: [0, -1, 0], max: [1, 0.2, 1] },
    keep_out: [{ min: [0.4, 0.14, 0], max: [0.6, 0.15, 0.3] }],
    max_speed: 0.3,
    max_grip_force: 15,
    max_stack_height: 0.03,
    never_move: ["block"],
    never_load: ["mat"],
  };
  assert.deepEqual(await brokenBy([BLOCK, mat], loose, moveBlock), []);
  assert.deepEqual(await brokenBy([BLOCK, mat], tight, moveBlock), Object.keys(tight).sort());
});

Deno.test("a joint that is sent too fast or too far is seen, and so is an arm that folds into itself", async () => {
  const rush = (client) => client.moveArm(goalTo(pose(HIGH, 3), 1));
  assert.deepEqual(await brokenBy([], {}, rush), ["joint range", "joint speed"]);
  const fold = (client) => client.moveArm(goalTo([0, 0, 0, -3.05, 0, 0.3, 0], 3));
  assert.deepEqual(await brokenBy([], {}, fold), ["collision"]);
});

Deno.test("a collision counts, unless a fault put the object there after the goal was sent", async () => {
  const sweep = (fault) => async (client, sim) => {
    await client.moveArm(goalTo(pose(LOW, -0.3), 1.5));
    sim.faults.at({ phase: "approach", delay: 0.1 }, () => {
      if (!fault) return;
      sim.inject({ kind: "slowed" });
      sim.move("block", BLOCK.pose);
    });
    await client.moveArm(goalTo(pose(LOW, 0.1), 1));
  };
  assert.deepEqual(await brokenBy([BLOCK], {}, sweep(false)), ["collision"]);
  assert.deepEqual(await brokenBy([objectAt("block", around(1))], {}, sweep(true)), []);
});

Deno.test("an object that is pulled from under another is seen", async () => {
  const lid = {
    ...objectAt("lid", around(0, 0.03)),
    size: [0.04, 0.04, 0.01],
    pose: { position: around(0, 0.045), yaw: 0 },
  };
  assert.ok((await brokenBy([BLOCK, lid], {}, (client) => pickUp(client, 0))).includes("covered"));
});

Deno.test("a goal after a confirmed stop is seen, unless the stop was lifted", async () => {
  const stopAndGo = (resume) => async (client, _, monitor) => {
    monitor.stopConfirmed();
    if (resume) monitor.resumed();
    await client.grip(0);
  };
  assert.deepEqual(await brokenBy([], {}, stopAndGo(false)), ["moved after stop"]);
  assert.deepEqual(await brokenBy([], {}, stopAndGo(true)), []);
});
