import assert from "node:assert/strict";
import { bothRules } from "./arm_spec.ts";

Deno.test("neither set of rules can loosen the other", () => {
  const a = { max_speed: 0.1, never_move: ["vase"], workspace: { min: [0, 0, 0], max: [1, 1, 1] }, max_grip_force: 5 };
  const b = { max_speed: 0.5, never_move: ["cup"], workspace: { min: [0.5, -1, -1], max: [2, 0.5, 2] } };
  for (const both of [bothRules(a, b), bothRules(b, a)]) {
    assert.equal(both.max_speed, 0.1);
    assert.equal(both.max_grip_force, 5);
    assert.deepEqual(both.never_move.toSorted(), ["cup", "vase"]);
    assert.deepEqual(both.workspace, { min: [0.5, 0, 0], max: [1, 0.5, 1] });
  }
});

Deno.test("workspaces that share nothing are an error", () => {
  const box = (low) => ({ workspace: { min: [low, 0, 0], max: [low + 1, 1, 1] } });
  assert.throws(() => bothRules(box(0), box(2)), /do not overlap/);
});
