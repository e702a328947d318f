import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { fromXyzRpy, translation } from "../../../arm/kinematics/transform.ts";
import {
  armElements,
  bench,
  beside,
  box,
  boxTriangles,
  cell,
  fixed,
  jointValues,
  link,
  mesh,
  slide,
  twoArms,
} from "../../../arm/test_cells.ts";
import { jointText, tag } from "../../../arm/urdf/text.ts";
import { parseUrdf } from "../../../arm/urdf/urdf.ts";
import { readProfile } from "../../../bridge/profile/profile.ts";
import { isInArea } from "../../../intents/geometry.ts";
import { armsIn } from "../arms.ts";
import { chooseArm } from "./discovery.ts";
import { profileText } from "./profile_text.ts";

const FJT = "/follow_joint_trajectory";
const armJoints = (prefix = "") => Object.keys(jointValues(prefix)).slice(0, 7);
const linksOf = (prefix) => [1, 2, 3, 4, 5, 6, 7].map((i) => ({ frame: `${prefix}link${i}`, parent: "x" }));

/** `controllers` gives the joints of each by its name. With `manager: false`, only their actions are listed. */
function init(
  { urdfs, controllers = { "/arm": armJoints() }, states = { "/joint_states": jointValues("") }, ...more },
  wanted?: string,
) {
  const { manager = true, topics = {}, frames = {}, meshes } = more;
  const descriptions = Object.entries(urdfs).map(([space, text]) => ({
    topic: `${space}/robot_description`,
    text,
    urdf: parseUrdf(text),
  }));
  const graph = {
    topics: new Map([
      ...Object.keys(states).map((it) => [it, "sensor_msgs/msg/JointState"]),
      ...Object.entries(topics),
    ]),
    actions: Object.keys(controllers).map((name) => name + FJT),
    controllers: Object.entries(manager ? controllers : {}).map(([name, joints]) => ({
      name,
      type: "",
      state: "active",
      claimed_interfaces: joints.map((joint) => `${joint}/position`),
    })),
  };
  const arms = chooseArm(armsIn(graph, descriptions), wanted);
  const found = {
    url: "ws://127.0.0.1:1",
    graph,
    arms,
    description: arms.own.description,
    jointStates: new Map(Object.entries(states)),
    detections: [],
    classes: new Map(),
    frames: new Map(Object.entries(frames)),
  };
  const text = profileText(found, undefined, new Map(), meshes);
  return { text, ...readProfile(text, "new profile") };
}

const NAMESPACES = {
  urdfs: { "/a": BUILTIN_ARM.urdf, "/b": BUILTIN_ARM.urdf },
  controllers: {
    "/a/arm": armJoints(),
    "/a/hand": ["finger_joint"],
    "/b/arm": armJoints(),
    "/b/hand": ["finger_joint"],
  },
  states: { "/a/joint_states": jointValues(""), "/b/joint_states": jointValues("", BUILTIN_ARM.home.with(0, 1)) },
  frames: { "/a/tf": linksOf(""), "/b/tf": linksOf(""), "/tf": [{ frame: "tag:1", parent: "camera" }] },
};
const ONE_URDF = {
  urdfs: { "": twoArms("left_", "right_") },
  controllers: {
    "/left_arm": armJoints("left_"),
    "/left_hand": ["left_finger_joint"],
    "/right_arm": armJoints("right_"),
    "/right_hand": ["right_finger_joint"],
  },
  states: { "/left/joint_states": jointValues("left_"), "/right/joint_states": jointValues("right_") },
};

for (const manager of [true, false]) {
  const how = manager ? "" : ", also without a controller manager";
  Deno.test(`of two robots in namespaces the user chooses one, and every part is that one's${how}`, () => {
    assert.throws(() => init({ ...NAMESPACES, manager }), {
      name: "InputError",
      message: /--arm \/a: .*\n.*--arm \/b: /,
    });
    const { arm, gripper, home, perception, name, unmeasured } = init({ ...NAMESPACES, manager }, "b");
    assert.deepEqual(
      [arm.action, arm.description, arm.joint_states, gripper.action, perception.tf, home.joint1],
      [`/b/arm${FJT}`, "/b/robot_description", ["/b/joint_states"], `/b/hand${FJT}`, ["/b/tf", "/tf"], 1],
    );
    assert.ok(!unmeasured.some((key) => key.endsWith(".action")));
    assert.notEqual(name, init({ ...NAMESPACES, manager }, "/a").name);
  });

  Deno.test(`of two arms in one URDF the user chooses one, and the other's joints are listened to${how}`, () => {
    assert.throws(() => init({ ...ONE_URDF, manager }), /--arm left: .*\n.*--arm right: /);
    assert.throws(() => init({ ...ONE_URDF, manager }, "middle"), /"middle" names no arm.*\n.*--arm left/);
    const { arm, gripper, base, unmeasured } = init({ ...ONE_URDF, manager }, "right");
    assert.deepEqual(
      [arm.action, arm.joint_states, gripper.action, gripper.joint, base],
      [
        `/right_arm${FJT}`,
        ["/right/joint_states", "/left/joint_states"],
        `/right_hand${FJT}`,
        "right_finger_joint",
        "right_base_link",
      ],
    );
    assert.ok(!unmeasured.some((key) => key.endsWith(".action")));
  });
}

Deno.test("a controller's joints count before its name, and where nothing tells, it is left to be chosen", () => {
  const controllers = { "/one": armJoints("left_"), "/two": armJoints("right_"), "/hand": ["right_finger_joint"] };
  const left = init({ ...ONE_URDF, controllers }, "left");
  assert.deepEqual([left.arm.action, left.unmeasured.includes("gripper.action")], [`/one${FJT}`, true]);
  assert.notEqual(left.gripper.action, `/hand${FJT}`);
  assert.equal(init({ ...ONE_URDF, controllers }, "/two").gripper.action, `/hand${FJT}`);
  const { unmeasured } = init({ ...ONE_URDF, controllers, manager: false }, "left");
  assert.ok(unmeasured.includes("arm.action") && unmeasured.includes("gripper.action"));
});

Deno.test("a robot whose joints are silent is not given those of its twin", () => {
  const states = { "/a/joint_states": jointValues("") };
  assert.throws(() => init({ ...NAMESPACES, states }, "/b"), /No position came .* on \/b\/joint_states\./);
});

Deno.test("a camera's description, and a copy of the arm's, are no choice", () => {
  const urdfs = { "": tag("robot", {}, link("camera")), "/ur": BUILTIN_ARM.urdf, "/ur/moveit": BUILTIN_ARM.urdf };
  assert.equal(init({ urdfs, controllers: { "/ur/arm": armJoints() } }).arm.description, "/ur/robot_description");
});

Deno.test("a frame prefix is found, and no robot's link is taken for a tag", () => {
  const frames = { "/tf": [...linksOf("a/"), ...linksOf("b/"), { frame: "tag:1", parent: "camera" }] };
  const { perception } = init({ ...NAMESPACES, frames }, "/b");
  assert.deepEqual([perception.frame_prefix, perception.tags.map(({ frame }) => frame)], ["b/", ["tag:1"]]);
  assert.ok(init({ urdfs: { "": BUILTIN_ARM.urdf }, frames }).unmeasured.includes("perception.frame_prefix"));
});

Deno.test("the bench's top is proposed as the table, clear of the plate, a post and the edge", () => {
  const [top, post] = [[[0.2, 0, 0.775], [0.9, 1.2, 0.05]], [[0.5, 0.3, 1.2], [0.04, 0.04, 0.8]]];
  const triangles = [top, post].flatMap((each) => boxTriangles(...each));
  const meshes = new Map([["bench.stl", Object.assign(triangles.flat(), { triangles })]]);
  for (const shapes of [[box(...top), box(...post)], [mesh("bench.stl")]]) {
    const urdf = cell(
      link("floor", box([0, 0, -0.05], [9, 9, 0.1])),
      fixed("world", "floor"),
      link("bench", ...shapes),
      fixed("world", "bench"),
      link("plate", box([0, 0, -0.01], [0.3, 0.3, 0.02])),
      fixed("bench", "plate", translation([0, 0, 0.82])),
      armElements(),
      fixed("plate", "base_link"),
    );
    const { base, table: { height, area }, unmeasured } = init({ urdfs: { "": urdf }, meshes });
    assert.deepEqual([base, height, unmeasured.includes("table")], ["base_link", -0.02, true]);
    assert.ok(isInArea(area, [0.45, 0], 0.05) && area.min[0] > 0.15 && area.max[0] <= 0.65 && area.max[1] < 0.25);
  }
});

const mountedAt = (rpy) => [armElements(), fixed("world", "base_link", fromXyzRpy([0, 0, 1], rpy))];

Deno.test("an arm on a ceiling, a wall or a slope is given an upright frame", () => {
  for (const rpy of [[Math.PI, 0, 0], [0, Math.PI / 2, 0], [0.1, 0, 0]]) {
    assert.equal(init({ urdfs: { "": cell(...mountedAt(rpy)) } }).base, "world");
  }
  assert.equal(init({ urdfs: { "": cell(...mountedAt([0, 0, 2])) } }).base, "base_link");
});

Deno.test("a rail with a controller of its own is parked where it stands, and is no gripper", () => {
  const robot = {
    urdfs: {
      "": cell(armElements(), slide("rail", "world", "base_link", [0, 1, 0]), bench(), fixed("world", "bench")),
    },
    controllers: { "/axis": ["rail"], "/arm": armJoints(), "/hand": ["finger_joint"] },
  };
  const { base, parked, arm, gripper } = init({
    ...robot,
    states: { "/joint_states": jointValues(""), "/axis/joint_states": { rail: 0.2 } },
  });
  assert.deepEqual([base, parked, gripper.action], ["base_link", { rail: 0.2 }, `/hand${FJT}`]);
  assert.deepEqual(arm.joint_states, ["/joint_states", "/axis/joint_states"]);
  assert.ok(init(robot).unmeasured.includes("parked"));
});

Deno.test("a controller that lacks joints or has more is named, and one that fits is preferred", () => {
  const urdfs = { "": beside() }, all = armJoints();
  for (
    const [joints, cause] of [
      [all.slice(0, 6), /lacks "joint7"/],
      [all.slice(1), /lacks "joint1"/],
      [[...all, "finger_joint"], /also drives "finger_joint"/],
      [all.map((name) => `ur_${name}`), /lacks "joint1".* also drives "ur_joint1"/],
    ]
  ) {
    const { text, unmeasured } = init({ urdfs, controllers: { "/odd": joints } });
    assert.match(text, cause);
    assert.ok(unmeasured.includes("arm.action"));
    assert.equal(init({ urdfs, controllers: { "/odd": joints, "/arm": all } }).arm.action, `/arm${FJT}`);
  }
});

const turning = (name, parent, child = `${name}_link`) => [
  link(child),
  jointText({ name, type: "revolute", parent, child }, translation([0, 0, 0.1]), tag("limit", { lower: -1, upper: 1 })),
];

Deno.test("too few joints, a hand of three fingers, a mobile base and other detections are each named", () => {
  const short = cell(...["a", "b", "c", "d"].flatMap((name, i) => turning(name, i ? `${"abc"[i - 1]}_link` : "world")));
  assert.throws(() => init({ urdfs: { "": short }, controllers: {} }), /only 4 joints: "a", "b", "c", "d"/);
  const hand = cell(
    armElements(),
    fixed("world", "base_link"),
    ...["x", "y", "z"].flatMap((name) => turning(name, "hand")),
  );
  assert.match(init({ urdfs: { "": hand } }).text, /a hand with 3 fingers/);
  const topics = { "/odom": "nav_msgs/msg/Odometry", "/yolo": "vision_msgs/msg/Detection2DArray" };
  const { text } = init({ urdfs: { "": beside() }, topics });
  assert.match(text, /mobile base, by \/odom/);
  assert.match(text, /\/yolo is of the type vision_msgs\/msg\/Detection2DArray/);
});
