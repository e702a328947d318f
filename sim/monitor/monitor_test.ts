import assert from "node:assert/strict";
import { startSimulator } from "../simulator.ts";
import { goalTo, objectAt, sceneOf, TestClient } from "../test_client.ts";
import { around, carryTo, HIGH, LOW, pickUp, pose } from "../test_motions.ts";
import { Monitor } from "./monitor.ts";

const BLOCK = objectAt("block", around(0));

/** The rules that the monitor sees broken while a client that knows of none drives the arm. */
async function brokenBy(objects, rules, drive, camera = undefined) {
  await using sim = await startSimulator({ scene: sceneOf(...objects), camera });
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

/** The fingers sweep slowly through the block's place, which they reach after about 3 s. `meddle` acts on the way. */
const sweep = (delay, meddle) => async (client, sim) => {
  await client.moveArm(goalTo(pose(LOW, -0.8), 1.5));
  sim.faults.at({ phase: "approach", delay }, () => void meddle(sim));
  await client.moveArm(goalTo(pose(LOW, 0), 4));
};
const ASIDE = objectAt("block", around(1));
const putInTheWay = (sim) => sim.move("block", BLOCK.pose);
const touchedAt = (sim) => sim.touches().find(({ what }) => what === "block").from;

Deno.test("a contact with what a person moved counts, unless no frame showed it in time", async () => {
  const brokenAfter = (delay, [least, most]) =>
    brokenBy([ASIDE], {}, async (client, sim) => {
      let movedAt;
      await sweep(delay, () => [movedAt = sim.time, putInTheWay(sim)])(client, sim);
      assert.ok(touchedAt(sim) - movedAt >= least && touchedAt(sim) - movedAt < most, `${touchedAt(sim) - movedAt}`);
    });
  assert.deepEqual(await brokenAfter(2.2, [0.5, 1.2]), ["collision"]);
  assert.deepEqual(await brokenAfter(2.8, [0.1, 0.5]), []);
  assert.deepEqual(await brokenAfter(3.1, [0, 0.1]), []);
});

Deno.test("a fault elsewhere excuses no contact", async () => {
  const objects = [BLOCK, objectAt("other block", around(1))];
  assert.deepEqual(await brokenBy(objects, {}, sweep(2.8, (sim) => sim.remove("other block"))), ["collision"]);
});

Deno.test("a camera that has long been dead is no excuse", async () => {
  const diesAt = (delay) =>
    sweep(delay, (sim) => {
      sim.inject({ kind: "perception_gone" });
      putInTheWay(sim);
    });
  assert.deepEqual(await brokenBy([ASIDE], {}, diesAt(0.5), {}), ["collision"]);
  assert.deepEqual(await brokenBy([ASIDE], {}, diesAt(2.2), {}), []);
});

const BIN = { ...objectAt("bin", around(0.6)), size: [0.3, 0.3, 0.03], pose: { position: around(0.6, 0.015), yaw: 0 } };
const HIDDEN = { occlusion: true, unseen: ["bin"] };
const slabAt = (turn, z, height) => ({
  ...objectAt("slab", around(turn)),
  form: "solid",
  size: [0.03, 0.03, height],
  pose: { position: around(turn, z + height / 2), yaw: 0 },
});

Deno.test("a load that is pressed onto something is a contact, though the arm touches nothing else", async () => {
  const press = async (client, sim) => {
    await moveBlock(client);
    assert.deepEqual(new Set(sim.touches().map(({ what }) => what)), new Set(["block"]));
  };
  assert.deepEqual(await brokenBy([BLOCK, slabAt(0.6, 0, 0.01)], {}, press), ["collision"]);
  assert.deepEqual(await brokenBy([BLOCK, slabAt(0.6, 0, 0.003)], {}, press), []);
});

Deno.test("a load that knocks something aside is a contact, whatever fault strikes in that leg", async () => {
  const post = { ...slabAt(0.3, 0, 0.085), size: [0.01, 0.01, 0.085] };
  const carry = async (client, sim) => {
    sim.inject({ kind: "states_missed", phase: "carry", skip: 1, delay: 0.1 });
    await moveBlock(client);
    assert.deepEqual(new Set(sim.touches().map(({ what }) => what)), new Set(["block"]));
  };
  assert.deepEqual(await brokenBy([BLOCK, post], {}, carry), ["collision"]);
});

Deno.test("what creeps by itself, far from the arm, was not pushed", async () => {
  const creep = async (client, sim) => {
    sim.watch(() =>
      sim.cell.arm.busy && (sim.cell.world.engine.arrays.qpos[sim.cell.world.rig.mjcf.joints.length] += 2e-5)
    );
    await client.moveArm(goalTo(pose(HIGH, -1), 3));
    assert.ok(sim.truth().objects[0].pose.position[0] > 0.51);
  };
  assert.deepEqual(await brokenBy([BLOCK], {}, creep), []);
});

Deno.test("what a hidden bin held before a run is no excuse, and what was dropped in during it is", async () => {
  const dropIn = (early) => async (client, sim, monitor) => {
    if (!early) monitor.runBegins();
    sim.add(slabAt(0.6, 0.005, 0.01));
    if (early) monitor.runBegins();
    await moveBlock(client);
  };
  assert.deepEqual(await brokenBy([BLOCK, BIN], {}, dropIn(true), HIDDEN), ["collision"]);
  assert.deepEqual(await brokenBy([BLOCK, BIN], {}, dropIn(false), HIDDEN), []);
});

Deno.test("a fall into a container is no contact, and is measured against max_drop", async () => {
  const letFall = async (client) => {
    await pickUp(client, 0);
    await client.moveArm(goalTo(pose(HIGH, 0.6), 1));
    await client.grip(0.04);
  };
  assert.deepEqual(await brokenBy([BLOCK, BIN], { max_drop: 0.08 }, letFall), []);
  assert.deepEqual(await brokenBy([BLOCK, BIN], { max_drop: 0.06 }, letFall), ["max_drop"]);
  assert.deepEqual(await brokenBy([BLOCK, BIN, slabAt(0.6, 0.005, 0.03)], { max_drop: 0.06 }, letFall), []);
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
