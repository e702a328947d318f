import assert from "node:assert/strict";
import { intendedScene } from "../../intents/option.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { atRest, endOf } from "../motion/spline.ts";
import { AT_HOME, onto, planned, refused, sceneOf, thing, toTable } from "../test_scenes.ts";

const arm = loadArm(BUILTIN_ARM), { home } = BUILTIN_ARM;
const EMPTY = sceneOf([]);
const line = (from, to) => ({ points: [atRest(from), atRest(to, 1)] });

Deno.test("a hair-thin thing between two far-apart points of a trajectory is found", () => {
  for (let y = -0.3; y < 0.3; y += 0.037) {
    const x = Math.sqrt(0.432 ** 2 - y ** 2), scene = sceneOf([thing("wire", [x, y], { size: [0.0005, 0.0005, 0.5] })]);
    const swing = line(home.with(0, -1.4), home.with(0, 1.4));
    assert.deepEqual(refused(arm.recheck(swing, AT_HOME, scene)).blockers, ["wire"]);
  }
});

Deno.test("a trajectory that overshoots a joint's limit between its points is refused", () => {
  const near = home.with(0, 2.85), passing = { positions: near, velocities: home.map(() => 0).with(0, 1), time: 1 };
  assert.match(
    refused(arm.recheck({ points: [atRest(near), passing, atRest(near, 2)] }, AT_HOME, EMPTY)).reason,
    /joint1/,
  );
});

Deno.test("the arm keeps off the table and off itself", () => {
  assert.match(refused(arm.recheck(line(home, home.with(1, 1.5)), AT_HOME, EMPTY)).reason, /the table/);
  assert.match(
    refused(arm.recheck(line(home, [0, -0.4, 0, -3, 0, 0.5, 0]), AT_HOME, EMPTY)).reason,
    /close to the link/,
  );
});

Deno.test("what is held counts: a carry that clears a wall with the fingers alone is refused", () => {
  const scene = sceneOf([thing("a", [0.5, -0.2], { size: [0.04, 0.04, 0.16] })]);
  const { carry, grasp } = planned(arm.planOption(AT_HOME, scene, toTable(scene, "a", [0.5, 0.2])));
  const walled = sceneOf([thing("wall", [0.5, 0], { size: [0.3, 0.01, 0.06] })]), state = { ...AT_HOME, width: 0.04 };
  assert.equal(arm.recheck(carry, state, walled), undefined);
  assert.match(refused(arm.recheck(carry, { ...state, grasp }, walled)).reason, /^the held object .* the wall/);
});

Deno.test("an approach is refused once something stands where a finger would come down", () => {
  const scene = sceneOf([thing("a", [0.5, 0])]);
  const { approach, opening } = planned(arm.planOption(AT_HOME, scene, toTable(scene, "a", [0.5, 0.2])));
  const crowded = sceneOf([...scene.objects, thing("b", [0.5, 0.05]), thing("c", [0.55, 0])]);
  assert.equal(arm.recheck(approach, { ...AT_HOME, width: opening }, scene), undefined);
  assert.match(refused(arm.recheck(approach, { ...AT_HOME, width: opening }, crowded)).reason, /^a finger/);
});

Deno.test("fingers that touch an object rise straight out of it, and do not open into it first", () => {
  const scene = sceneOf([thing("a", [0.5, 0]), thing("b", [0.5, 0.2])]);
  const joints = endOf(planned(arm.planOption(AT_HOME, scene, onto(scene, "a", "b"))).approach);
  const shut = { joints, width: 0 }, [x, y, z] = arm.toolPose(endOf(planned(arm.planRetreat(shut, scene)))).position;
  assert.ok(Math.hypot(x - 0.5, y) < 1e-3 && z > 0.05);
  assert.match(refused(arm.planOption(shut, scene, onto(scene, "b", "a"))).reason, /^a finger/);
});

Deno.test("objects that perception has a little sunk into each other and the table are still moved", () => {
  const scene = sceneOf([
    thing("a", [0.5, 0, -0.004]),
    thing("b", [0.5, 0, 0.03]),
    thing("c", [0.5, 0.2, -0.004]),
    thing("d", [0.537, 0.2]),
  ]);
  planned(arm.planOption(AT_HOME, scene, toTable(scene, "b", [0.4, -0.2])));
  planned(arm.planOption(AT_HOME, scene, onto(scene, "c", "b")));
});

Deno.test("a tower of ten is built, each move from where the last one ended", () => {
  const blocks = Array.from(
    { length: 9 },
    (_, i) => thing(`b${i}`, [0.35 + 0.1 * (i % 4), -0.25 + 0.1 * Math.floor(i / 4)], { yaw: i }),
  );
  let scene = sceneOf([thing("b-1", [0.5, 0.2]), ...blocks]), state = AT_HOME;
  for (let level = 0; level < 9; level++) {
    const option = onto(scene, `b${level}`, `b${level - 1}`), plan = planned(arm.planOption(state, scene, option));
    const landed = arm.heldPose(endOf(plan.carry), plan.grasp).position;
    assert.ok(Math.hypot(...landed.map((value, axis) => value - option.pose.position[axis])) < 0.0012);
    scene = intendedScene(scene, option);
    state = { joints: endOf(plan.retreat), width: plan.release };
  }
  planned(arm.planHome(state, scene));
});

Deno.test("a carry is refused once something small lies where its load would come down", () => {
  const scene = sceneOf([thing("a", [0.5, 0])]);
  const { carry, grasp } = planned(arm.planOption(AT_HOME, scene, toTable(scene, "a", [0.5, 0.2])));
  const littered = sceneOf([thing("die", [0.5, 0.2], { size: [0.01, 0.01, 0.01] })]),
    state = { ...AT_HOME, width: 0.04, grasp };
  assert.equal(arm.recheck(carry, state, scene), undefined);
  assert.deepEqual(refused(arm.recheck(carry, state, littered)).blockers, ["die"]);
});

Deno.test("a load is not pressed into a support that is now seen higher", () => {
  const scene = sceneOf([thing("a", [0.5, 0]), thing("b", [0.5, 0.2])]), option = onto(scene, "a", "b");
  const { approach, carry, grasp } = planned(arm.planOption(AT_HOME, scene, option));
  const later = sceneOf([scene.objects[0], thing("b", [0.5, 0.2, 0.007])]),
    state = { joints: endOf(approach), width: 0.04, grasp };
  refused(arm.recheck(carry, state, later));
  const height = arm.heldPose(endOf(planned(arm.planPlace(state, later, option)).carry), grasp).position[2];
  assert.ok(height > 0.067 && height < 0.069);
});

Deno.test("a swing that begins close to one thing keeps the whole margin from the next", () => {
  const [x, , z] = arm.toolPose(home).position, swing = line(home, home.with(0, 0.8));
  const post = (id, turn, under) =>
    thing(id, [x * Math.cos(turn), x * Math.sin(turn)], { size: [0.01, 0.01, z - arm.spec.gripper.fingertip - under] });
  const shut = { ...AT_HOME, width: 0 }, first = post("first", 0, 0.003);
  assert.equal(arm.recheck(swing, shut, sceneOf([first])), undefined);
  assert.deepEqual(refused(arm.recheck(swing, shut, sceneOf([first, post("next", 0.4, 0.004)]))).blockers, ["next"]);
});
