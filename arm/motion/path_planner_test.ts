import assert from "node:assert/strict";
import { boxesOverlap, distance } from "../../intents/geometry.ts";
import { isRefusal } from "../../intents/ports.ts";
import { between, seeded } from "../../intents/random.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { palmOf } from "../grippers/gripper.ts";
import { apply, yawOf } from "../kinematics/transform.ts";
import { assertLawful, ticksOf } from "../test_motion.ts";
import { AT_HOME, planned, refused, sceneOf, thing, toTable } from "../test_scenes.ts";
import { endOf } from "./spline.ts";

const SCENE = sceneOf([thing("a", [0.5, -0.28])]), ACROSS = toTable(SCENE, "a", [0.5, 0.28]);
const armWith = (changes) => loadArm({ ...BUILTIN_ARM, ...changes });
const isInside = ({ min, max }, point) => point.every((value, axis) => value > min[axis] && value < max[axis]);
const CORNERS = [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].flatMap((y) => [-0.5, 0.5].map((z) => [x, y, z])));
const cornersOf = (pose, size) => CORNERS.map((corner) => apply(pose, corner.map((half, axis) => half * size[axis])));

/** The corners of the gripper's boxes and of what it holds, straight from the URDF, all through a plan. */
function gripperCorners(arm, { approach, opening, carry, grasp, retreat, release }) {
  const links = arm.urdf.links.filter(({ name }) => /hand|finger/.test(name));
  return [[approach, opening], [carry, grasp.width], [retreat, release]].flatMap(([leg, width]) =>
    ticksOf(leg, 0.01).flatMap((joints) => {
      const values = {
        ...Object.fromEntries(arm.jointNames.map((name, i) => [name, joints[i]])),
        finger_joint: width / 2,
      };
      const poses = arm.linkPoses(values);
      const boxes = links.map(({ name, collisions: [{ origin, geometry }] }) =>
        cornersOf({ ...poses.get(name), position: apply(poses.get(name), origin.position) }, geometry.size)
      );
      return [...boxes.flat(), ...leg === carry ? cornersOf(arm.heldPose(joints, grasp), grasp.size) : []];
    })
  );
}

Deno.test("a load goes over a wall in its way", () => {
  const wall = thing("wall", [0.55, 0], { size: [0.4, 0.02, 0.25] }), arm = armWith({});
  const { carry, grasp } = planned(arm.planOption(AT_HOME, sceneOf([...SCENE.objects, wall]), ACROSS));
  for (const joints of ticksOf(carry, 0.005)) {
    const held = arm.heldPose(joints, grasp);
    assert.ok(!boxesOverlap({ pose: { position: held.position, yaw: yawOf(held) }, size: grasp.size }, wall));
  }
});

Deno.test("a load goes round a post too tall to pass over, upright, and the same way every time", () => {
  const post = { name: "post", pose: { position: [0.58, 0, 1], yaw: 0 }, size: [0.2, 0.06, 2] };
  const [arm, twin] = [0, 1].map(() => armWith({ obstacles: [post] })),
    start = { ...AT_HOME, joints: AT_HOME.joints.with(0, -0.7) };
  const plan = planned(arm.planOption(start, SCENE, ACROSS));
  assertLawful(arm, plan.carry, endOf(plan.approach));
  assert.ok(
    !gripperCorners(arm, plan).some((corner) => isInside({ min: [0.48, -0.03, 0], max: [0.68, 0.03, 2] }, corner)),
  );
  assert.ok(ticksOf(plan.carry, 0.02).every((joints) => arm.toolPose(joints).rotation[2][2] < -0.97));
  assert.equal(
    arm.recheck(plan.carry, { width: 0.04, joints: endOf(plan.approach), grasp: plan.grasp }, SCENE),
    undefined,
  );
  assert.deepEqual(twin.planOption(start, SCENE, ACROSS), plan);
});

Deno.test("a keep_out box that cuts the table in two refuses by name", () => {
  const arm = armWith({ rules: { keep_out: [{ min: [0.1, 0.14, 0], max: [2, 0.16, 2] }] } });
  const { rule, reason } = refused(arm.reach.verify(SCENE, ACROSS));
  assert.equal(rule, "keep_out");
  assert.match(reason, /keep_out box 1/);
});

Deno.test("a place in a keep_out box, or at the edge of the workspace, is refused by the screen alone", () => {
  const screen = (rules) => armWith({ rules }).reach.screen(SCENE, ACROSS)?.rule;
  assert.equal(screen({ keep_out: [{ min: [0.45, 0.25, 0], max: [0.55, 0.35, 0.05] }] }), "keep_out");
  assert.equal(screen({ workspace: { min: [0, -1, 0], max: [1, 0.302, 1] } }), "workspace");
  assert.equal(screen({ workspace: { min: [0, -1, 0], max: [1, 0.35, 1] } }), undefined);
});

Deno.test("whatever the rules, a plan keeps all of the gripper and its load within them", () => {
  const rng = seeded(1), outcomes = new Set();
  for (let round = 0; round < 14; round++) {
    const min = [between(rng, 0.35, 0.55), between(rng, -0.2, 0.2), between(rng, -0.2, 0.15)];
    const box = { min, max: [min[0] + 0.15, min[1] + between(rng, 0.02, 0.12), between(rng, 0.16, 0.4)] };
    const workspace = { min: [0.2, -0.4, 0], max: [between(rng, 0.5, 0.7), 0.4, 0.62] };
    const arm = armWith({ rules: { workspace, keep_out: [box] } }), plan = arm.planOption(AT_HOME, SCENE, ACROSS);
    outcomes.add(isRefusal(plan) ? plan.rule : "planned");
    if (isRefusal(plan)) continue;
    for (const [x, y, z] of gripperCorners(arm, plan)) {
      assert.ok(isInside(workspace, [x, y, z + 1e-4]) && !isInside(box, [x, y, z]), `round ${round}`);
    }
  }
  assert.ok(outcomes.has("planned") && outcomes.has("workspace"), [...outcomes].join());
});

Deno.test("an invalid start is refused with how to jog out", () => {
  const startWith = (changes, joints, scene = SCENE) =>
    refused(armWith(changes).planHome({ ...AT_HOME, joints }, scene));
  const { home } = BUILTIN_ARM,
    refusals = [
      [startWith({}, home.with(3, 0)), /"joint4".*Jog it to between -3.072 and -0.070/],
      [startWith({}, home.with(0, NaN)), /"joint1"/],
      [startWith({}, home.with(1, 1.3)), /the table. Jog/],
      [startWith({}, home, sceneOf([thing("crate", [0.43, 0], { size: [0.02, 0.06, 0.7] })])), /the crate. Jog/],
      [
        startWith({ rules: { keep_out: [{ min: [0.4, -0.1, 0.4], max: [0.5, 0.1, 0.48] }] } }, home),
        /keep_out box 1. Jog/,
      ],
      [startWith({ rules: { workspace: { min: [0, -1, 0], max: [1, 1, 0.3] } } }, home), /workspace. Jog/],
    ];
  for (const [{ rule, reason }, pattern] of refusals) {
    assert.equal(rule, "start");
    assert.match(reason, pattern);
  }
});

Deno.test("a held object is put down from wherever the arm stopped, however it sits in the fingers", () => {
  const arm = armWith({}), [x, y, z] = arm.toolPose(AT_HOME.joints).position;
  const scene = sceneOf([{ ...thing("a", [x + 0.006, y, z - 0.03]), sighting: "held" }]);
  const state = { ...AT_HOME, width: 0.04 }, grasp = arm.graspOf(state, scene, "a");
  const { carry } = planned(arm.planPlace({ ...state, grasp }, scene, toTable(scene, "a", [0.5, 0.2], 0.7)));
  assert.ok(distance(arm.heldPose(endOf(carry), grasp).position, [0.5, 0.2, 0.02]) < 0.0012);
});

Deno.test("a load that has tilted, so that its upright box reaches into the palm, can still be put down", () => {
  const arm = armWith({}), [x, y, z] = arm.toolPose(AT_HOME.joints).position;
  const scene = sceneOf([{ ...thing("a", [x, y, z - 0.02]), size: [0.09, 0.064, 0.135], sighting: "held" }]);
  const state = { ...AT_HOME, width: 0.07 }, grasp = arm.graspOf(state, scene, "a");
  const option = { object: "a", pose: { position: [0.5, 0.2, 0.0675], yaw: 0 }, supports: [] };
  const { carry, retreat } = planned(arm.planPlace({ ...state, grasp }, scene, option));
  const [released, clear] = [carry, retreat].map((leg) => arm.toolPose(endOf(leg)).position[2]), { gripper } = arm.spec;
  assert.ok(clear - gripper.fingertip > released + palmOf(gripper), "the fingertips end above where the palm was");
});

Deno.test("hovering ends with the fingertips a little above the object", () => {
  const arm = armWith({}), [x, y, z] = arm.toolPose(endOf(planned(arm.planHover(AT_HOME, SCENE, "a")))).position;
  assert.ok(Math.hypot(x - 0.5, y + 0.28) < 1e-3 && z > 0.06 && z < 0.1);
});

Deno.test("the wrist swivels round a pillar between the base and a block, and the load stays upright", () => {
  const pillar = { min: [0.32, -0.01, 0], max: [0.38, 0.05, 0.22] }, arm = armWith({ rules: { keep_out: [pillar] } });
  for (const [from, to] of [[[0.5, 0], [0.5, 0.3]], [[0.5, -0.3], [0.5, 0]]]) {
    const scene = sceneOf([thing("a", from)]), plan = planned(arm.planOption(AT_HOME, scene, toTable(scene, "a", to)));
    assertLawful(arm, plan.carry, endOf(plan.approach));
    assert.ok(distance(arm.heldPose(endOf(plan.carry), plan.grasp).position, [...to, 0.02]) < 0.0012);
    assert.ok(ticksOf(plan.carry, 0.02).every((joints) => arm.toolPose(joints).rotation[2][2] < -0.998));
  }
});

Deno.test("a carry that would tip its load however it is bent gives way to another", () => {
  const arm = armWith({ rules: { keep_out: [{ min: [0.29, 0.16, 0], max: [0.35, 0.22, 0.22] }] } });
  const scene = sceneOf([thing("a", [0.46, 0.34], { yaw: 2.14 })]);
  const { carry } = planned(arm.planOption(AT_HOME, scene, toTable(scene, "a", [0.5, 0.07], 2.54)));
  assert.ok(ticksOf(carry, 0.02).every((joints) => arm.toolPose(joints).rotation[2][2] < -Math.cos(0.1)));
});
