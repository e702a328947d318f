import assert from "node:assert/strict";
import { translation } from "../kinematics/transform.ts";
import { gapBetween } from "./convex.ts";

Deno.test("boxes face to face, edge to edge and one within the other are measured too", () => {
  const box = (position) => ({ shape: { kind: "box", size: [0.04, 0.04, 0.04] }, pose: translation(position) });
  const gap = (position) => gapBetween(box([0, 0, 0]), box(position));
  assert.ok(Math.abs(gap([0.05, 0, 0]) - 0.01) < 1e-4);
  assert.ok(Math.abs(gap([0.07, 0.08, 0]) - 0.05) < 1e-4);
  assert.equal(gap([0, 0, 0]), 0);
  assert.equal(gap([0.04, 0, 0]), 0);
});
