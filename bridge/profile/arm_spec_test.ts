import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { parseUrdf } from "../../arm/urdf/urdf.ts";
import { armSpecOf, fingerprintOf } from "./arm_spec.ts";
import { LEAST_PROFILE, profileWith } from "./test_profile.ts";

const { urdf } = BUILTIN_ARM;

Deno.test("hardware moves at reduced speed unless the profile sets one", () => {
  assert.equal(armSpecOf(profileWith({}), urdf).speed, 0.25);
  assert.equal(armSpecOf(profileWith({ speed: 0.5 }), urdf).speed, 0.5);
  assert.equal(armSpecOf(profileWith({ hardware: false }), urdf).speed, 1);
});

Deno.test("a limit on grip force lowers the effort", () => {
  assert.equal(armSpecOf(profileWith({}), urdf, { max_grip_force: 5 }).gripper.effort, 5);
});

Deno.test("joints that the profile and the URDF do not share are named", () => {
  const { joint7: _, ...home } = LEAST_PROFILE.home;
  assert.throws(() => armSpecOf(profileWith({ home }), urdf), /no value for "joint7"/);
  assert.throws(() => armSpecOf(profileWith({ limits: { elbow: { upper: 1 } } }), urdf), /"elbow".*"joint1"/);
});

Deno.test("a joint of the arm is not taken for the gripper's", () => {
  const profile = profileWith({ gripper: { preset: "parallel", joint: "joint7" } });
  assert.throws(() => armSpecOf(profile, urdf), /"joint7", a joint of the arm, as gripper.joint/);
});

Deno.test("the fingerprint changes with the kinematics, and not with comments", () => {
  const of = (text) => fingerprintOf(parseUrdf(text));
  assert.equal(of(urdf.replace("</robot>", "<!-- built today --></robot>")), of(urdf));
  assert.notEqual(of(urdf.replace("0.333", "0.334")), of(urdf));
});
