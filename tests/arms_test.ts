import assert from "node:assert/strict";
import { simulatedArm } from "../arm/simulated.ts";
import { TEST_ARMS } from "../arm/test_arms.ts";
import { planarDistance } from "../intents/geometry.ts";
import { sourceOf } from "../intents/input/parse.ts";
import { startSimulator } from "../sim/simulator.ts";
import { loadScene } from "../sim/tabletop.ts";
import { afford, reach } from "./fixtures.ts";

const objects = ["a", "b", "c"].map((id) => ({ id, label: "block" }));
const files = {
  "scene.yaml": JSON.stringify({ objects, goal: { stack: ["a", "b", "c"] } }),
  "arm.urdf": TEST_ARMS.five,
};

for (const [name, gripper] of [["six", "robotiq_2f_85"], ["seven", "franka_hand"]]) {
  Deno.test(`an arm of ${name} joints with the preset ${gripper} builds a tower, touching nothing else`, async () => {
    const arm = simulatedArm(TEST_ARMS[name], "flange", { gripper });
    const { scene } = loadScene(sourceOf({ objects }, "scene"), { seed: 1, arm });
    await using simulator = await startSimulator({ scene, arm });
    assert.equal((await reach(simulator, { stack: ["a", "b", "c"] })).status, "done");
    const [a, b, c] = simulator.truth().objects;
    assert.deepEqual([b.supports, c.supports], [["a"], ["b"]]);
    assert.ok(planarDistance(a.pose.position, c.pose.position) < 0.003);
    assert.ok(simulator.touches().every(({ grasped }) => grasped));
  });
}

Deno.test("--urdf and --tip swap in a small arm of five joints", async () => {
  const args = "run --scene scene.yaml --urdf arm.urdf --tip flange --model none --yes --json".split(" ");
  const { status, objects } = JSON.parse((await afford(args, { files })).stdout);
  assert.equal(status, "done");
  assert.deepEqual(objects.map(({ position }) => Math.round(100 * position[2])), [2, 6, 10]);
  assert.ok(objects.every(({ position }) => position[0] < 0.33));
});

Deno.test("a tip that the URDF lacks is refused, naming the file and its links", async () => {
  const { code, stderr } = await afford("plan --scene scene.yaml --urdf arm.urdf --tip tool0 --model none".split(" "), {
    files,
  });
  assert.equal(code, 2);
  assert.match(stderr, /arm.urdf: The URDF has no link "tool0". Choose one of .*"flange"/);
});
