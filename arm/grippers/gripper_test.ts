import assert from "node:assert/strict";
import { fingertipAt, GRIPPER_PRESETS, jointValueAt, maxWidthOf, widthAt } from "./gripper.ts";

Deno.test("joint values and widths map both ways for every preset, and stop at the ends", () => {
  for (const gripper of Object.values(GRIPPER_PRESETS)) {
    for (const width of [0, 0.013, 0.04, maxWidthOf(gripper)]) {
      assert.ok(Math.abs(widthAt(gripper, jointValueAt(gripper, width)) - width) < 1e-12);
    }
    assert.equal(widthAt(gripper, jointValueAt(gripper, 1)), maxWidthOf(gripper));
  }
});

Deno.test("the 2F-85 closes as its joint rises, and its fingertips advance about 13 mm", () => {
  const gripper = GRIPPER_PRESETS.robotiq_2f_85;
  assert.deepEqual([widthAt(gripper, -0.01), widthAt(gripper, 0.8)], [0.085, 0]);
  assert.ok(Math.abs(fingertipAt(gripper, 0) - fingertipAt(gripper, 0.085) - 0.013) < 0.001);
});
