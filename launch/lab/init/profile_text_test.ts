import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { parseUrdf } from "../../../arm/urdf/urdf.ts";
import { readProfile } from "../../../bridge/profile/profile.ts";
import { LEAST_PROFILE } from "../../../bridge/profile/test_profile.ts";
import { armsIn } from "../arms.ts";
import { chooseArm } from "./discovery.ts";
import { profileText } from "./profile_text.ts";

const { home: HOME } = LEAST_PROFILE;
const NO_GRAPH = { topics: new Map(), actions: [], controllers: [], distro: undefined, isBuiltInSimulator: false };

function profileOf({ graph = {}, ...more } = {}) {
  const description = { topic: "/robot_description", text: BUILTIN_ARM.urdf, urdf: parseUrdf(BUILTIN_ARM.urdf) };
  const found = {
    url: "ws://127.0.0.1:1",
    graph: { ...NO_GRAPH, ...graph },
    arms: chooseArm(armsIn({ ...NO_GRAPH, ...graph }, [description]), undefined),
    description,
    jointStates: new Map([["/joint_states", { ...HOME, finger_joint: 0.04 }]]),
    detections: [],
    classes: new Map(),
    frames: new Map(),
    ...more,
  };
  return readProfile(profileText(found), "new profile");
}

const controller = (name, type, state = "active") => ({ name, type, state, claimed_interfaces: [] });

Deno.test("a robot that tells little is hardware, and every guess keeps it from moving", () => {
  const { hardware, unmeasured, home, gripper } = profileOf();
  assert.deepEqual([hardware, home, gripper.joint], [true, HOME, "finger_joint"]);
  assert.deepEqual(unmeasured, [
    "arm.action",
    "gripper.action",
    "gripper",
    "tool_offset",
    "home",
    "perception.detections",
    "perception.correction",
    "table",
    "obstacles",
  ]);
});

Deno.test("the active trajectory controller is chosen, and else a UR's scaled one", () => {
  const names = ["/joint_trajectory_controller", "/scaled_joint_trajectory_controller"];
  const actions = names.map((name) => `${name}/follow_joint_trajectory`);
  const chosen = (states) =>
    profileOf({ graph: { actions, controllers: names.map((name, i) => controller(name, "", states[i])) } }).arm.action;
  assert.equal(chosen(["active", "inactive"]), actions[0]);
  assert.equal(chosen(["inactive", "inactive"]), actions[1]);
});

Deno.test("the controller's type tells the gripper's interface, and without it that stays to be chosen", () => {
  const found = (...controllers) => {
    const { gripper, unmeasured } = profileOf({ graph: { actions: ["/hand/gripper_cmd"], controllers } });
    return [gripper.interface, unmeasured.includes("gripper.action")];
  };
  assert.deepEqual(found(controller("/hand", "position_controllers/GripperActionController")), [
    "gripper_command",
    false,
  ]);
  assert.deepEqual(found(controller("/hand", "parallel_gripper_action_controller/GripperActionController")), [
    "parallel_gripper_command",
    false,
  ]);
  assert.deepEqual(found(), ["gripper_command", true]);
});

Deno.test("a Franka hand is driven by its own actions, and heard on its own topic", () => {
  const { gripper, arm } = profileOf({
    graph: { actions: ["gripper_action", "grasp", "move"].map((name) => `/franka_gripper/${name}`) },
    jointStates: new Map([["/joint_states", HOME], ["/franka_gripper/joint_states", { finger_joint: 0 }], [
      "/x",
      HOME,
    ]]),
  });
  assert.deepEqual([gripper.interface, gripper.action], ["franka", "/franka_gripper"]);
  assert.deepEqual(arm.joint_states, ["/joint_states", "/franka_gripper/joint_states"]);
});

Deno.test("names from the robot stay text, in values and in comments", () => {
  const frames = ["tag36h11:0", "true", "a\nhardware: false", "# é"];
  assert.deepEqual(
    profileOf({ frames: new Map([["/tf", frames.map((frame) => ({ frame, parent: "camera" }))]]) }).perception.tags.map(
      ({ frame }) => frame,
    ).sort(),
    frames.sort(),
  );
  assert.equal(profileOf({ detections: ["/a", "/b\nspeed: 1"] }).speed, undefined);
});

Deno.test("silent joints are named", () => {
  const jointStates = new Map([["/joint_states", { joint1: 0 }]]);
  assert.throws(() => profileOf({ jointStates }), { name: "InputError", message: /"joint2".*joint_state_broadcaster/ });
});

Deno.test("a form is proposed for each class, and one that is not solid must be confirmed before anything moves", () => {
  const hearing = (...ids) => profileOf({ detections: ["/a"], classes: new Map([["/a", new Set(ids)]]) });
  const { perception, unmeasured } = hearing("bowl", "cracker box", "39", "x: {\n");
  assert.deepEqual(perception.labels, {
    "bowl": { form: "container", round: true },
    "cracker box": { form: "solid" },
    "39": { form: "solid" },
    "x: {\n": { form: "solid" },
  });
  assert.ok(unmeasured.includes("perception.labels"));
  assert.ok(!hearing("cracker box").unmeasured.includes("perception.labels"));
});
