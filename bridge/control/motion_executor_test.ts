import assert from "node:assert/strict";
import { Lookout } from "../state/lookout.ts";
import { MotionExecutor } from "./motion_executor.ts";

Deno.test("after a lab's skill, which may have moved the arm, the view no longer counts as clear", () => {
  const lookout = new Lookout({}), client = { findAt() {} };
  const motions = new MotionExecutor({ estimator: { lookout }, client });
  lookout.arrive({ objects: [], viewpoint: [1, 0, 1] });
  motions.startAnew([0, 0, 0, 0, 0, 0]);
  assert.deepEqual([lookout.isOccupied, lookout.isClear], [false, false]);
});
