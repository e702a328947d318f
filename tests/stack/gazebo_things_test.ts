import assert from "node:assert/strict";
import { join } from "node:path";
import { distance } from "../../intents/geometry.ts";
import { sceneFrom } from "../../intents/test_scenes.ts";
import { centresAfterASecond, gazeboLab } from "./gazebo.ts";

const KITCHEN = `
real_sizes: true
objects:
  - { label: shelf, at: [0.55, -0.3], yaw: 0, size: [0.25, 0.14, 0.08] }
  - { label: jar, rests_on: shelf, yaw: 0 }
  - { label: mug, at: [0.35, -0.28], yaw: 1.5 }
  - { label: hammer, at: [0.45, -0.14], yaw: 0 }
  - { label: banana, at: [0.42, -0.03], yaw: 0 }
  - { label: fork, at: [0.42, 0.05], yaw: 0 }
  - { label: screwdriver, at: [0.42, 0.11], yaw: 0 }
  - { label: can, at: [0.62, 0], yaw: 0, size: [0.066, 0.122, 0.066] }
  - { label: apple, at: [0.62, 0.14], yaw: 0 }
  - { label: milk carton, at: [0.6, 0.28], yaw: 0 }
  - { label: bottle, at: [0.42, 0.25], yaw: 0.3, size: [0.21, 0.065, 0.065] }`;

Deno.test("household things rest in Gazebo as they are set out", async () => {
  await using lab = await gazeboLab();
  const file = join(lab.home, "scene.yaml");
  Deno.writeTextFileSync(file, KITCHEN);
  await using gazebo = await lab.start(["--scene", file]);
  const centres = await centresAfterASecond(lab, gazebo.match[1]);
  const moved = sceneFrom(KITCHEN).objects.flatMap(({ id, pose }) => {
    const { x, y, z } = centres[id], off = distance([x, y, z], pose.position);
    return off < 0.001 ? [] : [`${id} by ${off} m`];
  });
  assert.deepEqual(moved, []);
});
