import assert from "node:assert/strict";
import { loadArm } from "../../arm/arm.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { apply, IDENTITY } from "../../arm/kinematics/transform.ts";
import { parameteriseTime } from "../../arm/motion/time_parameterisation.ts";
import { sceneOf, thing } from "../../arm/test_scenes.ts";
import { PathMonitor } from "./path_monitor.ts";

const arm = loadArm(BUILTIN_ARM), TURN = 2.4;
const turnedBy = (angle) => BUILTIN_ARM.home.with(6, angle - TURN / 2);

/** The wrist turns a rod in place. When it is at `angle`, a post appears where the rod's end is at `postAngle`. */
function hazardAt(angle, postAngle) {
  const waypoints = Array.from({ length: 13 }, (_, step) => turnedBy(TURN * step / 12));
  const trajectory = parameteriseTime(arm.model, waypoints, { speed: 1, acceleration: 3 });
  const grasp = { object: "rod", size: [0.4, 0.02, 0.02], offset: IDENTITY, width: 0.02 };
  const start = { state: { joints: turnedBy(0), width: grasp.width, grasp }, scene: sceneOf([]) };
  const [x, y, z] = apply(arm.toolPose(turnedBy(postAngle)), [0.18, 0, 0]);
  const post = thing("post", [x, y], { size: [0.01, 0.01, z] });
  const camera = {
    checks: {},
    source: { isExact: true },
    frames: [{ time: 1, detections: [post] }],
    inMotion: (frame) => ({ ...frame, blur: 0 }),
  };
  const armNow = () => ({ time: 1, stillSince: 0, positions: turnedBy(angle) });
  const io = { arm, armNow, camera, profile: { perception: { sees_everything: true, frames: 1 } } };
  return new PathMonitor(io, trajectory, start, () => {}).hazard()?.reason;
}

Deno.test("a turn in place is called off for what comes into the rest of it, however far it has got", () => {
  for (const [angle, postAngle] of [[0, 0.3], [0, 2.3], [1.2, 1.4], [2, 2.3]]) {
    assert.equal(hazardAt(angle, postAngle), "the post came into the arm's way", `at ${angle}`);
  }
});

Deno.test("a turn in place goes on past what comes into the part that is done", () => {
  assert.deepEqual([hazardAt(1.2, 0.2), hazardAt(2.2, 1.2)], [undefined, undefined]);
});
