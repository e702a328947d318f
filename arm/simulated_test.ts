import assert from "node:assert/strict";
import { distance } from "../intents/geometry.ts";
import { intendedScene } from "../intents/option.ts";
import { seeded } from "../intents/random.ts";
import { loadArm } from "./arm.ts";
import { BUILTIN_ARM } from "./builtin.ts";
import { fingertipAt, GRIPPER_PRESETS, widthAt } from "./grippers/gripper.ts";
import { knownGripper } from "./grippers/own_gripper.ts";
import { bendOf } from "./kinematics/branch.ts";
import { chainOf } from "./kinematics/forward.ts";
import { apply, invert } from "./kinematics/transform.ts";
import { wristOf } from "./kinematics/wrist.ts";
import { endOf } from "./motion/spline.ts";
import { simulatedArm } from "./simulated.ts";
import { TEST_ARMS } from "./test_arms.ts";
import { assertLawful, ticksOf } from "./test_motion.ts";
import { onto, planned, scattered } from "./test_scenes.ts";

for (const [name, text] of Object.entries(TEST_ARMS)) {
  Deno.test(`an arm of ${name} joints plans towers all over its table, within its limits and on one elbow branch`, () => {
    const spec = simulatedArm(text, "flange"), arm = loadArm(spec), chain = chainOf(arm.urdf, spec);
    for (let seed = 0; seed < 3; seed++) {
      let scene = scattered(seeded(seed), 3, 0.09, spec.table), state = { joints: spec.home, width: 0.08 };
      for (const [object, support] of [["b1", "b0"], ["b2", "b1"]]) {
        const option = onto(scene, object, support), plan = planned(arm.planOption(state, scene, option));
        assertLawful(arm, plan.approach, state.joints);
        assertLawful(arm, plan.carry, endOf(plan.approach));
        assert.ok(distance(arm.heldPose(endOf(plan.carry), plan.grasp).position, option.pose.position) < 0.0012);
        assert.ok(ticksOf(plan.carry, 0.05).every((joints) => bendOf(chain, joints) * bendOf(chain, spec.home) > 0));
        scene = intendedScene(scene, option);
        state = { joints: endOf(plan.retreat), width: plan.release };
      }
    }
  });
}

Deno.test("continuous joints stay on the turn that they were measured on", () => {
  const spec = simulatedArm(TEST_ARMS.seven, "flange"),
    arm = loadArm(spec),
    scene = scattered(seeded(0), 2, 0.2, spec.table);
  const state = {
    joints: spec.home.map((value, joint) => value + [4, 0, -2, 0, 2, 0, -6][joint] * Math.PI),
    width: 0.08,
  };
  const { approach, carry } = planned(arm.planOption(state, scene, onto(scene, "b0", "b1")));
  for (const leg of [approach, carry, planned(arm.planHome(state, scene))]) {
    assert.ok(endOf(leg).every((value, joint) => Math.abs(value - state.joints[joint]) < Math.PI));
  }
});

Deno.test("sliding fingers with plain shapes are kept, and measured", () => {
  const { urdf, gripper, toolOffset, base } = simulatedArm(BUILTIN_ARM.urdf, "link7");
  assert.deepEqual([urdf, base, gripper.joint], [BUILTIN_ARM.urdf, "base_link", "finger_joint"]);
  assert.ok(
    distance(gripper.finger, BUILTIN_ARM.gripper.finger) < 1e-9 && Math.abs(widthAt(gripper, 0.03) - 0.06) < 1e-9,
  );
  assert.ok(distance(toolOffset.position, [0, 0, 0.21]) < 1e-9);
});

Deno.test("fingers that are only meshes are replaced, with the tool frame where theirs was", () => {
  const text = BUILTIN_ARM.urdf.replaceAll('<box size="0.02 0.01 0.055"/>', '<mesh filename="finger.stl"/>');
  const arm = loadArm(simulatedArm(text, "tool"));
  assert.ok(!arm.urdf.links.some(({ name }) => name === "left_finger"));
  assert.ok(
    distance(arm.toolPose(BUILTIN_ARM.home).position, loadArm(BUILTIN_ARM).toolPose(BUILTIN_ARM.home).position) < 1e-9,
  );
});

Deno.test("a fitted 2F-85 moves as its preset says, and is known for one", () => {
  const spec = simulatedArm(TEST_ARMS.six, "flange", { gripper: "robotiq_2f_85" }),
    arm = loadArm(spec),
    { gripper } = spec;
  for (const value of [0, 0.1, 0.3, 0.5, 0.7, 0.79]) {
    const poses = arm.linkPoses({ [gripper.joint]: value }), width = widthAt(gripper, value);
    const [, y, z] = apply(
      invert(poses.get(spec.tip)),
      apply(poses.get("afford_left_finger"), [0, 0, gripper.finger[2]]),
    );
    assert.ok(Math.abs(2 * y - width) < 0.001 && Math.abs(z - fingertipAt(gripper, width)) < 0.001, `at ${value}`);
  }
  const { preset, toolOffset } = knownGripper(wristOf(arm.urdf, "flange"));
  assert.equal(preset, "robotiq_2f_85");
  assert.ok(distance(toolOffset.position, [0, GRIPPER_PRESETS.robotiq_2f_85.length, 0]) < 1e-9);
});

Deno.test("what cannot be simulated is refused with the cause", () => {
  const cases = [
    [TEST_ARMS.six, "tool0", /no link "tool0". Choose one of "link0", .*"flange"/],
    [TEST_ARMS.six, "link4", /has 4 joints .* 5, 6 or 7/],
    [TEST_ARMS.six.replaceAll(/="(-?)(6.2|3)"/g, '="$10.2"'), "flange", /cannot point a gripper straight down/],
    [TEST_ARMS.six.replaceAll('xyz="0 0 0.4"', 'xyz="0 0 400"'), "flange", /lengths are in metres/],
  ];
  for (const [text, tip, message] of cases) {
    assert.throws(() => simulatedArm(text, tip), { name: "InputError", message });
  }
});

Deno.test("an arm that waits bolt upright, or looking sideways, works with its elbow up", () => {
  const spec = simulatedArm(TEST_ARMS.six, "flange"), scene = scattered(seeded(1), 2, 0.2, spec.table);
  for (const home of [[0, 0, 0, 0, 0, 0], [1.5, -0.3, 1.2, 0.6, 1, 2]]) {
    const arm = loadArm({ ...spec, home }),
      { approach } = planned(arm.planOption({ joints: home, width: 0.08 }, scene, onto(scene, "b0", "b1")));
    const values = Object.fromEntries(arm.jointNames.map((name, joint) => [name, endOf(approach)[joint]]));
    assert.ok(arm.linkPoses(values).get("link3").position[2] > 0.35);
    assert.equal(arm.reach.verify(scene, onto(scene, "b1", "b0")), undefined);
  }
});

Deno.test("a last link that is also the old hand's fixed jaw does not stay in the way of the fitted gripper", () => {
  const finger = `<link name="jaw"/><joint name="grip" type="revolute"><parent link="link6"/><child link="jaw"/>
    <origin xyz="0 0.02 0"/><limit lower="0" upper="1"/></joint>
    <link name="tcp"/><joint name="tcp" type="fixed"><parent link="link6"/><child link="tcp"/>
    <origin xyz="0 0.15 0"/></joint></robot>`;
  const jaw = [0, 0.3].flatMap((y) => [[0.02, y, 0], [-0.02, y, 0], [0, y, 0.02], [0, y, -0.02]]);
  const urdf = TEST_ARMS.six.replace("</robot>", finger), meshes = new Map([["package://six/link6.stl", jaw]]);
  assert.deepEqual(simulatedArm(urdf, "tcp", { meshes }).table, simulatedArm(urdf, "tcp").table);
});
