import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import { cancelServiceOf, IDENTITY_PARAMETER, STANDARD_NAME } from "../bridge/rosbridge/messages.ts";
import { distance } from "../intents/geometry.ts";
import { objectOf } from "../intents/scene.ts";
import { toSeconds } from "../system/ros.ts";
import { loadMujoco } from "./physics/engine.ts";
import { startSimulator } from "./simulator.ts";
import { goalTo, objectAt, sceneOf, TestClient } from "./test_client.ts";
import { around, carryTo, HIGH, LOW, pickUp, pose } from "./test_motions.ts";

const positionOf = (sim, id) => objectOf(sim.truth(), id).pose.position;
const jointOf = ({ name, position }, joint) => position[name.indexOf(joint)];

async function swingAcross(sim, client) {
  const grip = await pickUp(client, -0.6);
  await carryTo(client, 0.6);
  return { grip, position: positionOf(sim, "block") };
}

Deno.test("a block is held by a stall, swung without drift, and lands the same way after a reset", async () => {
  const scene = sceneOf(objectAt("block", around(-0.6), -0.6), objectAt("zone", around(0.6)));
  await using sim = await startSimulator({ scene });
  await using client = await TestClient.connect(sim.url);
  const { grip, position } = await swingAcross(sim, client);
  assert.deepEqual([grip.status, grip.values.stalled, grip.values.reached_goal], [6, true, false]);
  assert.ok(Math.abs(grip.values.position - 0.02) < 0.0005);
  assert.ok(distance(position, around(0.6, 0.02)) < 0.001, String(position));
  assert.deepEqual(sim.touches().map(({ what, grasped }) => [what, grasped]), [["block", true]]);

  sim.reset(scene);
  assert.deepEqual((await swingAcross(sim, client)).position, position);
});

Deno.test("closing on nothing reaches the goal, and a dropped block falls into the bowl beneath", async () => {
  await using sim = await startSimulator({
    scene: sceneOf(objectAt("block", around(0)), objectAt("bowl", around(0.5))),
  });
  await using client = await TestClient.connect(sim.url);
  assert.equal((await client.grip(0)).values.reached_goal, true);
  await client.grip(0.04);
  await pickUp(client, 0);
  await client.moveArm(goalTo(pose(HIGH, 0.5), 1));
  assert.equal(objectOf(sim.truth(), "block").sighting, "held");
  sim.drop();
  assert.deepEqual([sim.held, objectOf(sim.truth(), "block").supports], [undefined, ["bowl"]]);
  assert.ok(jointOf(await client.subscribe(STANDARD_NAME.jointStates), "finger_joint") < 0.001);
});

Deno.test("an arm that sweeps through things is seen to touch them, and a fixed one stays put", async () => {
  const scene = sceneOf(objectAt("block", around(0.2)), { ...objectAt("box", around(0.8)), fixed: true });
  await using sim = await startSimulator({ scene });
  await using client = await TestClient.connect(sim.url);
  await client.moveArm(goalTo(pose(LOW), 1.5));
  const path_tolerance = [{ name: "joint1", position: 0.05 }];
  const { status, values } = await client.moveArm({ ...goalTo(pose(LOW, 1), 3), path_tolerance });
  assert.deepEqual([status, values.error_code], [6, -4]);
  assert.deepEqual([sim.touches()[0].what, sim.touches()[0].grasped], ["block", false]);
  assert.deepEqual(positionOf(sim, "box"), scene.objects[1].pose.position);
});

Deno.test("a touch of the table is told from one of a fixture", async () => {
  const scene = sceneOf({ ...objectAt("block", around(0.8)), size: [0.15, 0.15, 0.04], fixed: true });
  await using sim = await startSimulator({ scene });
  await using client = await TestClient.connect(sim.url);
  for (const [turn, touched] of [[0, "table"], [0.8, "block"]]) {
    sim.reset(scene);
    await client.moveArm(goalTo(pose([LOW[0] + 0.03, LOW[1]], turn), 1.5));
    assert.deepEqual([...new Set(sim.touches().map(({ what }) => what))], [touched]);
  }
});

Deno.test("in lock step, time stands still between goals and a fresh state precedes each result", async () => {
  await using sim = await startSimulator({ scene: sceneOf(objectAt("red block", [0.4, 0.2])) });
  await using client = await TestClient.connect(sim.url);
  const { jointStates, detections, clock, tf } = STANDARD_NAME, start = sim.time;
  for (const topic of [jointStates, detections, clock, tf]) await client.subscribe(topic);
  await client.next(({ topic }) => topic === detections);
  assert.equal(sim.time, start);

  const result = await client.moveArm(goalTo(pose(HIGH, 0.3), 1.5));
  const before = (topic) =>
    client.frames.slice(0, client.frames.indexOf(result)).findLast((it) => it.topic === topic).msg;
  assert.ok(Math.abs(jointOf(before(jointStates), "joint1") - 0.3) < 1e-4);
  assert.ok(Math.abs(toSeconds(before(detections).header.stamp) - sim.time) < 1e-6);
  assert.equal(before(detections).detections[0].results[0].hypothesis.class_id, "red block");
  assert.equal(before(tf).transforms.length, 9);
});

for (const speed of ["max", 1]) {
  Deno.test(`at speed ${speed}, a second socket cancels a goal whose sender has gone`, async () => {
    await using sim = await startSimulator({ scene: sceneOf(), speed });
    await using stopper = await TestClient.connect(sim.url);
    {
      await using sender = await TestClient.connect(sim.url);
      sender.moveArm(goalTo(pose(HIGH), 1e6));
      await sender.next(({ op }) => op === "action_feedback");
    }
    const { values } = await stopper.call(cancelServiceOf(STANDARD_NAME.armAction));
    assert.equal(values.goals_canceling.length, 1);
  });
}

Deno.test("the description is latched, and the identity is the simulator's own", async () => {
  await using sim = await startSimulator({ scene: sceneOf() });
  await using client = await TestClient.connect(sim.url);
  assert.equal((await client.subscribe(STANDARD_NAME.description)).data, BUILTIN_ARM.urdf);
  const { values } = await client.call("/rosapi/get_param", { name: IDENTITY_PARAMETER });
  assert.equal(JSON.parse(values.value), sim.identity);
});

Deno.test("a tower of seven stands until its base is taken away", async () => {
  const tower = Array.from({ length: 7 }, (_, i) => objectAt(`block ${i}`, [0.6, 0.2, i * 0.04], i / 10));
  await using sim = await startSimulator({ scene: sceneOf(...tower) });
  assert.ok(distance(positionOf(sim, "block 6"), tower[6].pose.position) < 0.002);
  sim.move("block 0", { position: [0.4, -0.2, 0.02], yaw: 0 });
  assert.deepEqual(objectOf(sim.truth(), "block 1").supports, []);
  sim.remove("block 0");
  sim.add(objectAt("box", [0.4, -0.2]));
  assert.equal(sim.truth().objects.length, 7);
});

Deno.test("resets give MuJoCo's memory back", async () => {
  const scene = sceneOf(objectAt("block", [0.4, 0]), objectAt("bowl", [0.6, 0]));
  await using sim = await startSimulator({ scene });
  const { DoubleBuffer } = await loadMujoco();
  using probe = new DoubleBuffer(1);
  const resetWith = (i) =>
    sim.reset(sceneOf({ ...scene.objects[0], size: [0.04, 0.04 + i / 1e4, 0.04] }, scene.objects[1]));
  for (let i = 0; i < 12; i++) resetWith(i);
  const before = probe.GetView().buffer.byteLength;
  for (let i = 12; i < 60; i++) resetWith(i);
  assert.equal(probe.GetView().buffer.byteLength, before);
});

Deno.test("a hand guides the shut fingers onto a point, and moves nothing", async () => {
  await using sim = await startSimulator({ scene: sceneOf(objectAt("block", [0.4, 0.2])) });
  sim.guide([0.4, 0.2, 0.04]);
  assert.ok(distance(sim.cell.world.tool.position, [0.4, 0.2, 0.04 + BUILTIN_ARM.gripper.fingertip]) < 0.0005);
  assert.deepEqual(sim.touches(), []);
  assert.throws(() => sim.guide([2, 0, 0]), { name: "InputError" });
});

Deno.test("a light object that one fast finger meets first does not rattle out of the hand", async () => {
  const crumb = { ...objectAt("block", [0.5, 0.006]), size: [0.02, 0.02, 0.04] };
  await using sim = await startSimulator({ scene: sceneOf(crumb) });
  await using client = await TestClient.connect(sim.url);
  let fastest = 0;
  await pickUp(client, 0, async () => {
    const stop = sim.watch(() => fastest = Math.max(fastest, Math.abs(sim.cell.world.engine.arrays.qvel[10])));
    await client.grip(0).finally(stop);
  });
  assert.equal(sim.held, "block");
  assert.ok(fastest < 0.4, `${fastest} m/s is more than any bounce off a finger at 0.2 m/s`);
});
