import assert from "node:assert/strict";
import { join } from "node:path";
import { GOAL_STATUS } from "../../bridge/rosbridge/messages.ts";
import { affordCommand } from "../fixtures.ts";
import { freePort, pythonWith, run, serve } from "./programs.ts";

Deno.test("the Python client roslibpy moves the arm of `sim`", async () => {
  const python = await pythonWith("roslibpy", ["roslibpy==2.1.0"]);
  const port = String(freePort());
  await using _sim = await serve(affordCommand(["sim", "--port", port]), /ws:\/\//);
  const { code, stdout, stderr } = await run([python, join(import.meta.dirname, "roslibpy_client.py"), port]);
  assert.equal(code, 0, stderr);

  const { arm, gripper, turned, topics } = JSON.parse(stdout);
  assert.deepEqual([arm.status, arm.values.error_code], [GOAL_STATUS.succeeded, 0]);
  assert.ok(arm.feedback > 0);
  assert.ok(Math.abs(turned - 0.4) < 0.01, `turned by ${turned} rad`);
  assert.deepEqual([gripper.status, gripper.values.reached_goal], [GOAL_STATUS.succeeded, true]);
  assert.ok(topics.includes("/detections"));
});
