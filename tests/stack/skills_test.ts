import assert from "node:assert/strict";
import { join } from "node:path";
import { installOnce } from "../../system/install.ts";
import { environment, gazeboLab } from "./gazebo.ts";
import { CACHE, ROOT } from "./programs.ts";

Deno.test("the example's rclpy server takes goals, gives feedback, aborts, obeys stops and reports facts", async () => {
  await using lab = await gazeboLab();
  const action = Deno.readTextFileSync(join(ROOT, "examples/skills/Use.action")), overlay = join(CACHE, "lab_msgs");
  const interfaces = { name: "lab_msgs", dependencies: ["geometry_msgs"], files: { "action/Use.action": [action] } };
  await installOnce(overlay, action, () => environment.build(interfaces, overlay));
  const script = join(import.meta.dirname, "skills_lab.ts");
  const { code, stderr } = await lab.run([Deno.execPath(), "run", "-A", script, overlay]);
  assert.equal(code, 0, stderr);
});
