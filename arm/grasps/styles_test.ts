import assert from "node:assert/strict";
import { bottomOf, planarDistance, pointAround } from "../../intents/geometry.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { GRIPPER_PRESETS } from "../grippers/gripper.ts";
import { endOf } from "../motion/spline.ts";
import { AT_HOME, planned, refused, sceneOf, thing, toTable } from "../test_scenes.ts";
import { failureOf } from "./failures.ts";
import { rim } from "./generators/rim.ts";
import { narrowestOf } from "./slip.ts";

const arm = loadArm(BUILTIN_ARM);
const HERE = [0.5, 0], FREE = [0.4, -0.25];

const round = (id, at, size) => ({ ...thing("can", at, { size }), id, round: true });
const vessel = (size, more = {}) => ({ ...thing("bowl", HERE, { size }), ...more });
const screen = (objects) => arm.reach.screen(sceneOf(objects), toTable(sceneOf(objects), objects[0].id, FREE));

/** The first object's move to a free place, which must bring its centre there. */
function move(objects) {
  const scene = sceneOf(objects), plan = planned(arm.planOption(AT_HOME, scene, toTable(scene, objects[0].id, FREE)));
  assert.ok(planarDistance(arm.heldPose(endOf(plan.carry), plan.grasp).position, FREE) < 0.001);
  const tool = arm.toolPose(endOf(plan.approach));
  return { ...plan, tool, offset: planarDistance(tool.position, HERE), failure: failureOf(plan.grasp, tool) };
}

Deno.test("a can in a square of cans that touch is taken through the gap, however the square is turned", () => {
  for (const turn of [0, 0.13, 0.5, 1.1]) {
    const others = [[0.067, 0], [0.067, Math.PI / 2], [0.067 * Math.SQRT2, Math.PI / 4]];
    const places = [HERE, ...others.map(([radius, angle]) => pointAround(HERE, radius, angle + turn))];
    const cans = places.map((at, index) => round(`can ${index}`, at, [0.066, 0.066, 0.1]));
    assert.ok(Math.abs(Math.cos(2 * (move(cans).failure.yaw - turn))) < 0.1);
    assert.equal(refused(screen(cans.map((can) => ({ ...can, round: false })))).atPick, true);
  }
});

Deno.test("a round thing is not gripped above its middle, as a block may be", () => {
  const size = [0.05, 0.05, 0.05];
  const low = [0, 1, 2, 3].map((i) => thing(`die ${i}`, pointAround(HERE, 0.045, i * Math.PI / 2)));
  move([thing("block", HERE, { size }), ...low]);
  assert.ok(refused(screen([round("ball", HERE, size), ...low])).blockers.length > 0);
});

Deno.test("a long thing is taken by its middle, or as near to it as is free", () => {
  const bar = thing("bar", HERE, { size: [0.2, 0.03, 0.02] });
  const beside = [1, -1].map((side) => thing(`die ${side}`, [0.5, side * 0.032], { size: [0.03, 0.03, 0.04] }));
  assert.ok(move([bar]).offset < 0.001);
  const { grasp, offset } = move([bar, ...beside]);
  assert.deepEqual([grasp.style, offset.toFixed(3)], ["along", "0.030"]);
  const isAwkward = (...objects) => arm.reach.isAwkward(sceneOf(objects), toTable(sceneOf(objects), "bar", FREE));
  assert.deepEqual([isAwkward(bar), isAwkward(bar, ...beside)], [false, true]);
});

Deno.test("what may be a rod is taken neither off its middle nor end to end", () => {
  for (const length of [0.2, 0.066]) {
    const rod = thing("rod", HERE, { size: [length, 0.03, 0.03] });
    assert.deepEqual(refused(screen([rod, thing("a", [0.5, 0.037])])).blockers, ["a"]);
  }
});

Deno.test("a long load is carried high enough to hang by its middle", () => {
  const wall = thing("wall", [0.45, -0.125], { size: [0.5, 0.01, 0.12] });
  const { carry } = move([thing("rod", HERE, { size: [0.16, 0.03, 0.03] }), wall]);
  const heights = carry.points.map(({ positions }) => arm.toolPose(positions).position[2]);
  assert.ok(Math.max(...heights) > 0.12 + 0.08);
});

Deno.test("a cup is spanned if it can be, and else taken by the rim on a side that is free", () => {
  assert.equal(move([vessel([0.07, 0.07, 0.06])]).grasp.style, "across");
  const around = [0, 1, 2].map((i) => round(`can ${i}`, pointAround(HERE, 0.085, i * Math.PI / 2), [0.06, 0.06, 0.1]));
  const { grasp, tool, offset } = move([vessel([0.1, 0.1, 0.09]), ...around]);
  assert.deepEqual([grasp.style, offset.toFixed(4), tool.position[1] < 0], ["rim", "0.0475", true]);
});

Deno.test("a mug is taken at the middle of a long side, and needs room at both ends", () => {
  const mug = vessel([0.117, 0.082, 0.082]), { position: [x, y] } = move([mug]).tool;
  assert.ok(Math.abs(x - HERE[0]) < 0.001 && Math.abs(Math.abs(y) - 0.0415) < 0.001);
  assert.deepEqual(refused(screen([mug, thing("a", [0.585, 0])])).blockers, ["a"]);
  move([mug, thing("off the handle's way", [0.585, 0.042])]);
});

Deno.test("a held bowl is put down with its centre at the target", () => {
  const bowl = vessel([0.16, 0.16, 0.06]), { grasp, approach } = move([bowl]);
  const scene = sceneOf([{ ...bowl, sighting: "held" }]), state = { joints: endOf(approach), width: 0.003, grasp };
  const { carry } = planned(arm.planPlace(state, scene, toTable(scene, "bowl", FREE)));
  const { position } = arm.heldPose(endOf(carry), grasp);
  assert.ok(planarDistance(position, FREE) < 0.001 && bottomOf({ ...bowl, pose: { position, yaw: 0 } }) < 0.002);
});

Deno.test("no rim is offered of a bin, a plate, a wide bowl or one of unknown fill, nor to fingers that do not shut", () => {
  const { parallel, robotiq_2f_85 } = GRIPPER_PRESETS, size = [0.16, 0.16, 0.06], wide = vessel([0.23, 0.23, 0.07]);
  for (const object of [vessel(size, { round: false }), vessel([0.16, 0.16, 0.02]), wide]) {
    assert.match(refused(screen([object])).reason, /the rim of a mug or a round bowl/);
  }
  assert.match(refused(screen([vessel(size, { unknownFill: true })])).reason, /to know that it is empty/);
  assert.equal(rim.grasps(robotiq_2f_85, wide).length, 1);
  assert.deepEqual(rim.grasps({ ...parallel, widths: [[0, 0.004], [0.04, 0.08]] }, vessel(size)), []);
});

Deno.test("what is flat is refused as such", () => {
  assert.match(refused(screen([thing("card", HERE, { size: [0.08, 0.05, 0.002] })])).reason, /too flat/);
  assert.match(refused(screen([thing("book", HERE, { size: [0.2, 0.14, 0.02] })])).reason, /nothing is turned over/);
});

Deno.test("a grasp that failed gives way to another, and is dropped when it has failed twice", () => {
  const can = round("can", HERE, [0.05, 0.05, 0.1]), first = move([can]).failure;
  const second = move([{ ...can, failedGrasps: [first] }]).failure;
  assert.ok(Math.abs(Math.sin(first.yaw - second.yaw)) > 0.7);
  const box = thing("box of tea", HERE, { size: [0.09, 0.05, 0.05] }), solid = { ...box, form: "solid" };
  const { failure } = move([solid]);
  move([{ ...solid, failedGrasps: [failure] }]);
  assert.match(refused(screen([{ ...solid, failedGrasps: [failure, failure] }])).reason, /failed twice/);
});

Deno.test("fingers may close as far as a cone or a tool's handle lets them, and no further", () => {
  const narrowest = (size) => narrowestOf(BUILTIN_ARM.gripper, move([thing("a", HERE, { size })]).grasp);
  const cube = narrowest([0.05, 0.05, 0.05]);
  assert.ok(cube > 0.015 && cube < 0.025, `${cube}`);
  assert.equal(narrowest([0.25, 0.07, 0.025]), 0);
});
