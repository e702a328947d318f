import assert from "node:assert/strict";
import { profileSchema } from "../../bridge/profile/profile.ts";
import { distance } from "../../intents/geometry.ts";
import { objectOf } from "../../intents/scene.ts";
import { objectAt, sceneOf } from "../../sim/test_client.ts";
import {
  asHardware,
  assertStacked,
  BLUE,
  connect,
  never,
  onto,
  RED,
  simulate,
  stackRedOnBlue,
  strayTouches,
} from "./rig.ts";

function profileFor(sim, changes) {
  const { meshesFor: _, ...usual } = asHardware(sim);
  return profileSchema.parse({ ...usual, ...changes(usual) });
}

const GRIPPER_ACTIONS = {
  parallel_gripper_command: "/gripper_controller/gripper_cmd",
  joint_trajectory: "/gripper_controller/follow_joint_trajectory",
  franka: "/franka_gripper",
};

for (const [name, action] of Object.entries(GRIPPER_ACTIONS)) {
  Deno.test(`a gripper that is driven by ${name} stacks a block, and notices an empty grasp`, async () => {
    await using sim = await simulate({ gripperDriver: name });
    await using robot = await connect(profileFor(sim, ({ gripper }) => ({
      gripper: { ...gripper, interface: name, action },
      arm: { joint_states: ["/joint_states", "/franka_gripper/joint_states"] },
    })));
    sim.inject({ kind: "empty_grasp", phase: "close" });
    assert.deepEqual(await stackRedOnBlue(robot), { result: "missed" });
    assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
    assertStacked(sim);
  });
}

Deno.test("noisy detections in the camera's frame, with shuffled ids and gaps, are enough to stack by", async () => {
  await using sim = await simulate({ camera: { ownFrame: true, noise: 0.002, missed: 0.1, ids: "shuffled" } });
  await using robot = await connect(profileFor(sim, () => ({ perception: {} })));
  const scene = await robot.observe(never);
  const [red, blue] = [RED, BLUE].map((name) => scene.objects.find(({ label }) => label === name).id);
  assert.deepEqual(await robot.execute(onto(scene, red, blue), scene, never), { result: "released" });
  assert.deepEqual(objectOf(await robot.observe(never), red).supports, [blue]);
  assert.deepEqual(objectOf(sim.truth(), RED).supports, [BLUE]);
  assert.deepEqual(strayTouches(sim), []);
});

Deno.test("by noisy tags, a block is covered and then both go into a bin that the camera cannot see", async () => {
  const bin = objectAt("bin", [0.35, -0.25]), blocks = [objectAt(RED, [0.45, 0.15], 0.3), objectAt(BLUE, [0.55, 0])];
  const camera = { tags: true, noise: 0.003, missed: 0.1, unseen: ["bin"] };
  await using sim = await simulate({ scene: sceneOf(...blocks, bin), camera });
  await using robot = await connect(profileFor(sim, () => ({
    perception: { tags: blocks.map(({ id, label, size }, index) => ({ frame: `tag36h11:${index}`, id, label, size })) },
    fixtures: [{ id: "bin", label: "bin", at: [0.35, -0.25], size: bin.size }],
  })));
  const sightings = async () =>
    (await robot.observe(never)).objects.map(({ id, sighting, supports }) => [id, sighting, ...supports].join()).sort();

  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assert.deepEqual(await sightings(), ["bin,seen", `${BLUE},inferred`, `${RED},seen,${BLUE}`]);
  for (const [object, y] of [[RED, -0.285], [BLUE, -0.215]]) {
    const option = { object, pose: { position: [0.35, y, 0.025], yaw: Math.PI / 2 }, supports: ["bin"] };
    assert.deepEqual(await robot.execute(option, await robot.observe(never), never), { result: "released" });
    assert.ok(distance(objectOf(sim.truth(), object).pose.position, option.pose.position) < 0.008);
  }
  assert.deepEqual(await sightings(), ["bin,seen", `${BLUE},inferred,bin`, `${RED},inferred,bin`]);
  assert.deepEqual(strayTouches(sim), []);
});

Deno.test("a pick is not finished from memory once a tag camera has died", async () => {
  const blocks = [[0.45, 0.15], [0.55, 0], [0.4, -0.2]].map((at, index) => objectAt([RED, BLUE, "cube"][index], at));
  await using sim = await simulate({ scene: sceneOf(...blocks), camera: { tags: true } });
  const tags = blocks.map(({ id, label, size }, index) => ({ frame: `tag36h11:${index}`, id, label, size }));
  await using robot = await connect(
    profileFor(sim, () => ({ perception: { tags, frames: 1 }, timeouts: { perception: 1.2 } })),
  );
  sim.inject({ kind: "perception_gone", phase: "approach" });
  await assert.rejects(stackRedOnBlue(robot), { code: "perception_lost", message: /No object poses came/ });
  assert.deepEqual(sim.touches(), []);
});
