import assert from "node:assert/strict";
import { bottomOf, topOf } from "../../intents/geometry.ts";
import { objectOf } from "../../intents/scene.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { endOf } from "../motion/spline.ts";
import { AT_HOME, onto, planned, refused, sceneOf, thing, toTable } from "../test_scenes.ts";

const arm = loadArm(BUILTIN_ARM);
const FREE = [0.4, -0.25];

const plan = (scene, option) => planned(arm.planOption(AT_HOME, scene, option));
const toolAfter = (trajectory) => arm.toolPose(endOf(trajectory));
const closesAlongY = (trajectory) => Math.abs(toolAfter(trajectory).rotation[1][1]) > 0.99;
const releasedAt = ({ carry, grasp }) => arm.heldPose(endOf(carry), grasp).position;

Deno.test("the fingers close along whichever side is free, at each end", () => {
  const scene = sceneOf([thing("a", [0.5, 0]), thing("beside a", [0.5, 0.042]), thing("beside there", [0.442, -0.25])]);
  const { approach, carry } = plan(scene, toTable(scene, "a", FREE));
  assert.deepEqual([closesAlongY(approach), closesAlongY(carry)], [false, true]);
});

Deno.test("the fingers open less where there is less room", () => {
  const openingAt = (spacing) => {
    const scene = sceneOf([thing("a", [0.5, 0]), thing("b", [0.5, spacing]), thing("c", [0.5 + spacing, 0])]);
    return plan(scene, toTable(scene, "a", FREE)).opening;
  };
  assert.ok(openingAt(0.058) < openingAt(0.1) - 0.01);
});

Deno.test("an object that is hemmed in is refused, with the fewest neighbours that would free it", () => {
  const scene = sceneOf([
    thing("a", [0.5, 0]),
    thing("b", [0.5, 0.045]),
    thing("c", [0.5, -0.045]),
    thing("d", [0.545, 0]),
  ]);
  assert.deepEqual(arm.reach.screen(scene, toTable(scene, "a", FREE)), {
    atPick: true,
    rule: "collision",
    reason: "the d leaves no room to grasp the a",
    blockers: ["d"],
  });
});

Deno.test("an object among lower ones is grasped above them", () => {
  const low = { size: [0.04, 0.04, 0.024] };
  const scene = sceneOf([thing("a", [0.5, 0]), thing("b", [0.5, 0.041], low), thing("c", [0.541, 0], low)]);
  assert.ok(
    toolAfter(plan(scene, toTable(scene, "a", FREE)).approach).position[2] > 0.024 + arm.spec.gripper.fingertip,
  );
});

Deno.test("a long object is grasped across, and lands at its own yaw", () => {
  const scene = sceneOf([thing("bar", [0.5, 0], { size: [0.03, 0.15, 0.03] })]);
  const { grasp, carry } = plan(scene, toTable(scene, "bar", FREE, 1));
  const [x, y] = arm.heldPose(endOf(carry), grasp).rotation[0];
  assert.equal(grasp.width, 0.03);
  assert.ok(Math.abs(Math.sin(Math.atan2(y, x) - 1)) < 1e-3);
});

Deno.test("a tall object is grasped near its top", () => {
  const scene = sceneOf([thing("bottle", [0.5, 0], { size: [0.05, 0.05, 0.2] })]);
  assert.ok(toolAfter(plan(scene, toTable(scene, "bottle", FREE)).approach).position[2] > 0.16);
});

Deno.test("what is too wide, covered, or bound for a taken place is refused", () => {
  const scene = sceneOf([
    thing("box", [0.5, 0.2]),
    thing("a", [0.5, 0]),
    thing("b", [0.5, 0, 0.04]),
    thing("c", FREE),
  ]);
  assert.equal(refused(arm.reach.screen(scene, toTable(scene, "box", [0.6, -0.2]))).rule, "grasp");
  assert.deepEqual(refused(arm.reach.screen(scene, toTable(scene, "a", [0.6, -0.2]))).blockers, ["b"]);
  assert.deepEqual(refused(arm.reach.screen(scene, toTable(scene, "b", [0.41, -0.25]))).blockers, ["c"]);
});

Deno.test("a block is set on the floor of a bowl, and taken out again", () => {
  const scene = sceneOf([
    thing("bowl", [0.5, 0.2]),
    thing("a", [0.5, 0]),
    thing("b", [0.5, -0.2, 0.005]),
    thing("box", [0.5, -0.2]),
  ]);
  assert.ok(releasedAt(plan(scene, onto(scene, "a", "bowl")))[2] < 0.03);
  plan(scene, onto(scene, "b", "a"));
});

Deno.test("a round container has no room in the corners where a square one has", () => {
  const screenCorner = (label) => {
    const scene = sceneOf([thing(label, [0.5, 0.2]), thing("a", [0.5, 0])]), option = onto(scene, "a", label);
    return arm.reach.screen(scene, { ...option, pose: { position: [0.555, 0.245, 0.025], yaw: 0 } })?.blockers;
  };
  assert.deepEqual([screenCorner("box"), screenCorner("bowl")], [undefined, ["bowl"]]);
});

Deno.test("over a bin too narrow for the hand, an object is let go as low as is clear", () => {
  const scene = sceneOf([thing("bin", [0.5, 0.2], { size: [0.1, 0.1, 0.15] }), thing("a", [0.5, 0])]);
  const result = plan(scene, onto(scene, "a", "bin")), bin = objectOf(scene, "bin");
  assert.ok(releasedAt(result)[2] > bottomOf(bin) + 0.05 && releasedAt(result)[2] + 0.02 < topOf(bin));
});

Deno.test("the drop is told beforehand: next to none in the middle of a bin, and most of its depth in a corner", () => {
  const scene = sceneOf([thing("bin", [0.5, 0.2], { size: [0.2, 0.2, 0.05] }), thing("a", [0.5, 0])]);
  const middle = onto(scene, "a", "bin"), corner = { ...middle, pose: { position: [0.57, 0.27, 0.025], yaw: 0 } };
  assert.ok(arm.reach.drop(scene, middle) < 0.005 && arm.reach.drop(scene, corner) > 0.03);
  assert.ok(Math.abs(releasedAt(plan(scene, corner))[2] - 0.025 - arm.reach.drop(scene, corner)) < 1e-4);
});

Deno.test("a zone is in nothing's way", () => {
  const scene = sceneOf([thing("zone", FREE, { size: [0.14, 0.14, 0.1] }), thing("a", [0.5, 0])]);
  plan(scene, toTable(scene, "a", FREE));
});
