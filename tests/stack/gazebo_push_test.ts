import assert from "node:assert/strict";
import { join } from "node:path";
import { affordCommand } from "../fixtures.ts";
import { centresAfterASecond, gazeboLab } from "./gazebo.ts";

Deno.test("through real ROS 2, the Gazebo arm pushes a box that is too wide to lift to its place", async () => {
  await using lab = await gazeboLab();
  const scene = join(lab.home, "scene.yaml");
  const objects = [
    { id: "wide", label: "shoe box", at: [0.5, -0.08], size: [0.14, 0.12, 0.06], yaw: 0 },
    { id: "red", label: "red block", at: [0.35, 0.2] },
  ];
  Deno.writeTextFileSync(scene, JSON.stringify({ objects }));
  await using gazebo = await lab.start(["--scene", scene]);

  const goal = JSON.stringify({ place: ["wide", [0.5, 0.06]] });
  const task = ["run", "--robot", "gazebo", "--goal", goal, "--model", "none", "--yes", "--json"];
  const { stdout, stderr } = await lab.run(affordCommand(task));
  assert.ok(stdout, stderr);
  const { status, steps } = JSON.parse(stdout);
  assert.equal(status, "done", stderr);
  assert.ok(steps.length > 0 && steps.every(({ words }) => words.startsWith("push the shoe box")));

  const { wide, red } = await centresAfterASecond(lab, gazebo.match[1]);
  assert.ok(Math.hypot(wide.x - 0.5, wide.y - 0.06, wide.z - 0.03) < 0.01, JSON.stringify(wide));
  assert.ok(Math.hypot(red.x - 0.35, red.y - 0.2) < 0.002, JSON.stringify(red));
});
