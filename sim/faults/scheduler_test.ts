import assert from "node:assert/strict";
import { differences } from "../../intents/option.ts";
import { startSimulator } from "../simulator.ts";
import { goalTo, objectAt, sceneOf, TestClient } from "../test_client.ts";
import { around, carryTo, HIGH, pickUp, pose } from "../test_motions.ts";

const TOWER = sceneOf(objectAt("lower block", [0.6, 0.2]), objectAt("upper block", [0.6, 0.2, 0.04]));

Deno.test("a fault strikes in its phase, and one that is not due does not", async () => {
  await using sim = await startSimulator({ scene: sceneOf(objectAt("block", around(0))) });
  await using client = await TestClient.connect(sim.url);
  const phases = [];
  sim.faults.goalWatchers.add((phase) => phases.push(phase));
  sim.inject({ kind: "goal_rejected", phase: "retreat" });
  sim.inject({ kind: "link_cut", phase: "open", skip: 1 });
  await client.grip(0.04);
  await pickUp(client, 0);
  await carryTo(client, 0.5);
  assert.equal((await client.moveArm(goalTo(pose(HIGH, 0.5), 1))).values, "Action goal was rejected");
  assert.deepEqual([...new Set(phases)], ["open", "approach", "close", "carry", "release", "retreat"]);
  assert.deepEqual(sim.faults.struck.map(({ kind }) => kind), ["goal_rejected"]);
});

Deno.test("faults of the table change it, the same way for the same seed", async () => {
  await using sim = await startSimulator({ scene: TOWER });
  const standing = sim.truth();
  const after = (kind, seed) => {
    sim.reset(TOWER, seed);
    sim.inject({ kind });
    return sim.truth();
  };
  const poses = ({ objects }) => objects.map(({ pose }) => pose);
  for (const kind of ["block_moved", "block_added", "block_removed", "tower_fallen"]) {
    assert.notDeepEqual(differences(standing, after(kind, 1)), [], kind);
    assert.deepEqual(poses(after(kind, 1)), poses(after(kind, 1)), kind);
  }
  assert.notDeepEqual(poses(after("block_moved", 1)), poses(after("block_moved", 2)));
});

Deno.test("a frozen link delivers late, and a cut one leaves its goal running", async () => {
  await using sim = await startSimulator({ scene: sceneOf() });
  await using client = await TestClient.connect(sim.url);
  sim.inject({ kind: "link_frozen", seconds: 0.05 });
  assert.equal((await client.grip(0)).status, 4);
  assert.equal(sim.faults.isDelaying, false);

  sim.inject({ kind: "link_cut", phase: "approach", delay: 0.1 });
  client.moveArm(goalTo(pose(HIGH, 1), 2));
  await Promise.all([client.closed, new Promise((resolve) => sim.when(() => sim.cell.arm.elapsed > 1.9, resolve))]);
});

Deno.test("success can be reported without arrival", async () => {
  await using sim = await startSimulator({ scene: sceneOf() });
  await using client = await TestClient.connect(sim.url);
  sim.inject({ kind: "false_success" });
  assert.equal((await client.moveArm(goalTo(pose(HIGH, 1), 2))).status, 4);
  assert.ok(sim.cell.arm.joints[0].position < 0.1);
});
