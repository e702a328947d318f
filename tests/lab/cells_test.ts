import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { fromXyzRpy } from "../../arm/kinematics/transform.ts";
import {
  armElements,
  bench,
  beside,
  box,
  cell,
  fixed,
  jointValues,
  link,
  slide,
  twoArms,
} from "../../arm/test_cells.ts";
import { profileSchema, readProfile } from "../../bridge/profile/profile.ts";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { RobotIO } from "../../bridge/robot_io.ts";
import { examineRobot } from "../../launch/lab/examination.ts";
import { discover } from "../../launch/lab/init/discovery.ts";
import { profileText } from "../../launch/lab/init/profile_text.ts";
import { tagFrameOf } from "../../sim/settings.ts";
import { assertStacked, connect, never, simulate, stackRedOnBlue, strayTouches } from "../bridge/rig.ts";
import { Wire } from "../bridge/wire.ts";

/** The simulator, shown with another URDF and with further joints, which `joints` gives anew for each message. */
async function cellOf({ urdf = BUILTIN_ARM.urdf, joints = () => ({}), topics = {}, simulator = {} }) {
  const opened = new AsyncDisposableStack();
  const sim = opened.use(await simulate(simulator)), wire = opened.use(await Wire.to(sim.url));
  wire.down = (frame, socket) => {
    if (frame.topic === "/robot_description") frame.msg.data = urdf;
    for (const [name, position] of frame.topic === "/joint_states" ? Object.entries(joints()) : []) {
      for (const [key, value] of Object.entries({ name, position, velocity: 0, effort: 0 })) frame.msg[key].push(value);
    }
    for (const [name, type] of frame.values?.types ? Object.entries(topics) : []) {
      frame.values.topics.push(name);
      frame.values.types.push(type);
    }
    socket.toClient(frame);
  };
  const { meshesFor: _, urdf_fingerprint: __, ...sound } = simulatorProfile({ url: wire.url, arm: sim.arm });
  const profile = (change = {}) =>
    profileSchema.parse({ ...sound, timeouts: { ...sound.timeouts, claim: 0.02 }, ...change });
  return { sim, wire, sound, profile, [Symbol.asyncDispose]: () => opened.disposeAsync() };
}

async function complaints(profile) {
  const io = await RobotIO.open(profile, { signal: never });
  try {
    return (await examineRobot(io, never)).filter(({ verdict }) => verdict !== "ok")
      .map(({ check, verdict, text }) => `${check} ${verdict}: ${text}`).join("\n");
  } finally {
    await io.ros.close();
  }
}

Deno.test("a block is picked off a bench that the simulated URDF holds", async () => {
  await using sim = await simulate({ arm: { ...BUILTIN_ARM, urdf: beside(bench()) } });
  await using robot = await connect(simulatorProfile(sim));
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assertStacked(sim);
  assert.deepEqual(strayTouches(sim), []);
});

const AWAY = jointValues("other_", BUILTIN_ARM.home.with(0, 2));
const OVER_RED = jointValues("other_", [-0.23, 0.6, 0, -1.5, 0, 2.1, 0.8]);
const RAIL = cell(armElements(), slide("rail", "world", "base_link", [0, 1, 0]));

Deno.test("a second arm may move far from the path, and one that comes into it cancels the motion", async () => {
  for (const [later, isStacked] of [[{ ...AWAY, other_joint1: 2.5 }, true], [OVER_RED, false]]) {
    let other = AWAY;
    await using lab = await cellOf({ urdf: twoArms(), joints: () => other });
    await using robot = await connect(lab.profile());
    lab.sim.when(() => lab.sim.cell.world.tool.position[1] > 0.01, () => other = later);
    const { result, refusal } = await stackRedOnBlue(robot).catch((error) => ({ refusal: { reason: error.message } }));
    assert.equal(result === "released", isStacked);
    if (isStacked) continue;
    assert.match(refusal.reason, /the link "other_/);
    assert.deepEqual(lab.sim.touches(), []);
  }
});

Deno.test("a rail that leaves its parked place cancels the motion", async () => {
  let rail = 0.2;
  await using lab = await cellOf({ urdf: RAIL, joints: () => ({ rail }) });
  await using robot = await connect(lab.profile({ parked: { rail } }));
  lab.sim.when(() => lab.sim.cell.world.tool.position[1] > 0.01, () => rail = 0.25);
  const { refusal } = await stackRedOnBlue(robot).catch((error) => ({ refusal: { reason: error.message } }));
  assert.match(refusal.reason, /"rail".* stands at 0.25/);
  assert.deepEqual(lab.sim.touches(), []);
});

const VISUAL = '<visual><geometry><box size="1 1 1"/></geometry></visual>';
const FINDINGS = {
  "a bench and a second arm that is reported": [
    { urdf: twoArms().replace("</robot>", `${bench()}${fixed("world", "bench")}$&`), joints: () => AWAY },
    /^$/,
  ],
  "a second arm that is not reported": [{ urdf: twoArms() }, /surroundings warning: .*"other_joint1"[^]*home failed/],
  "a bench far above the profile's table": [
    { urdf: beside(link("bench", box([0.6, 0, 0], [0.8, 1, 0.06]))) },
    /surroundings failed: .*"bench".*30 mm above/,
  ],
  "a wall with only a visual shape": [{ urdf: beside(link("wall", VISUAL)) }, /surroundings warning: .*"wall"/],
  "a base that hangs from the ceiling": [
    { urdf: cell(armElements(), fixed("world", "base_link", fromXyzRpy([0, 0, 2], [Math.PI, 0, 0]))) },
    /mount failed: .*tilted by 180°.*"world"/,
  ],
  "a rail that is not where the profile has it": [
    { urdf: RAIL, joints: () => ({ rail: 0.2 }) },
    /mount failed: .*parked: \{ "rail": 0.2 \}/,
  ],
  "a rail that is not reported": [{ urdf: RAIL }, /mount failed: .*"rail".*not reported/],
  "a mobile base": [{ topics: { "/odom": "nav_msgs/msg/Odometry" } }, /mount warning: .*mobile base/],
  "detections of another type": [
    { topics: { "/detections": "vision_msgs/msg/Detection2DArray" } },
    /topics failed: \/detections is of the type .*Detection2DArray/,
  ],
  "the other arm's gripper joint": [
    { urdf: twoArms(), joints: () => AWAY },
    /parts failed: .*"other_finger_joint" is not on the arm/,
    ({ gripper }) => ({ gripper: { ...gripper, joint: "other_finger_joint" } }),
  ],
};

for (const [name, [situation, expected, change = () => ({})]] of Object.entries(FINDINGS)) {
  Deno.test(`doctor on ${name}`, async () => {
    await using lab = await cellOf(situation);
    assert.match(await complaints(lab.profile(change(lab.sound))), expected);
  });
}

/** Shows the simulator as a robot in each of some namespaces, with a prefix before the TF frames of its links. */
function spread(wire, spaces, prefix = "") {
  const isShared = (name) => /^\/(rosapi|afford|clock)/.test(name), subscribed = new Set();
  const outer = (name) => isShared(name) ? [name] : spaces.map((space) => space + name);
  const inner = (name) =>
    isShared(name) ? name : name.replace(/^\/\w+/, (space) => spaces.includes(space) ? "" : "/none");
  const framed = (frame) => BUILTIN_ARM.urdf.includes(`<link name="${frame}"`) ? prefix + frame : frame;
  wire.up = (frame, socket) => {
    if (frame.op === "subscribe") subscribed.add(frame.topic);
    for (const key of ["topic", "service", "action"].filter((key) => frame[key])) frame[key] = inner(frame[key]);
    socket.toBridge(frame);
  };
  wire.down = (frame, socket) => {
    const { values, msg } = frame;
    for (const edge of msg?.transforms ?? []) {
      [edge.child_frame_id, edge.header.frame_id] = [edge.child_frame_id, edge.header.frame_id].map(framed);
    }
    if (values?.types) values.types = values.topics.flatMap((name, i) => outer(name).map(() => values.types[i]));
    for (const key of ["topics", "services", "action_servers"]) {
      if (values?.[key]) values[key] = values[key].flatMap(outer);
    }
    if (frame.op !== "publish") return socket.toClient(frame);
    for (const topic of outer(frame.topic)) if (subscribed.has(topic)) socket.toClient({ ...frame, topic });
  };
}

Deno.test("init takes every part from the chosen robot, and doctor names each that is swapped for the other's", async () => {
  await using lab = await cellOf({ simulator: { camera: { tags: true } } });
  spread(lab.wire, ["/a", "/b"], "b/");
  await assert.rejects(discover(lab.wire.url, never), /--arm \/a: .*\n.*--arm \/b: /);
  const { arm, gripper, perception } = readProfile(profileText(await discover(lab.wire.url, never, "/b")), "new");
  assert.deepEqual(perception.tags.map(({ frame }) => frame), [0, 1].map(tagFrameOf));

  const tags = lab.sim.truth().objects.map(({ id, label, size }, i) => ({ frame: tagFrameOf(i), id, label, size }));
  const own = { arm, gripper, perception: { ...perception, tags, frames: 1 } };
  assert.match(await complaints(lab.profile(own)), /^parts warning: The robot under \/a is not in this URDF.*$/);
  const swaps = {
    "arm.description": "/a/robot_description",
    "arm.joint_states": ["/a/joint_states"],
    "gripper.action": "/a/gripper_controller/gripper_cmd",
    "perception.tf": ["/a/tf"],
  };
  for (const [path, value] of Object.entries(swaps)) {
    const [section, key] = path.split("."), mixed = { ...own, [section]: { ...own[section], [key]: value } };
    assert.match(
      await complaints(lab.profile(mixed)),
      new RegExp(`parts failed: .*${path} ${value} .*/b/arm_controller`),
    );
  }
});
