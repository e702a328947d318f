import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { readProfile } from "../../bridge/profile/profile.ts";
import { RobotIO } from "../../bridge/robot_io.ts";
import { ROS_TYPE } from "../../bridge/rosbridge/messages.ts";
import { largestGap } from "../../bridge/state/joint_watch.ts";
import { Stopped } from "../../intents/errors.ts";
import { objectOf } from "../../intents/scene.ts";
import { examineRobot } from "../../launch/lab/examination.ts";
import { discover } from "../../launch/lab/init/discovery.ts";
import { profileText } from "../../launch/lab/init/profile_text.ts";
import { goalTo, TestClient } from "../../sim/test_client.ts";
import { asHardware, BLUE, connect, never, RED, simulate, stackRedOnBlue, strayTouches } from "../bridge/rig.ts";
import { Wire } from "../bridge/wire.ts";

/** The built-in arm, with a last joint that turns without end and waits at half a turn. */
const ENDLESS = {
  ...BUILTIN_ARM,
  urdf: BUILTIN_ARM.urdf.replace('name="joint7" type="revolute"', 'name="joint7" type="continuous"'),
  home: BUILTIN_ARM.home.with(6, 3.14),
};

/** A hardware profile for a simulated driver, with some of its values replaced. */
function profileFor(sim, { arm = {}, gripper = {}, ...rest } = {}) {
  const usual = asHardware(sim), { armAction, gripperNode: { driver, action, jointStates } } = sim.cell;
  return {
    ...usual,
    arm: { ...usual.arm, action: armAction, joint_states: jointStates, ...arm },
    gripper: { ...usual.gripper, interface: driver, action, force_limit: undefined, ...gripper },
    ...rest,
  };
}

async function failuresOf(profile) {
  const io = await RobotIO.open(profile, { signal: never });
  try {
    const results = await examineRobot(io, never);
    return results.filter(({ verdict }) => verdict === "failed").map(({ text }) => text).join("\n");
  } finally {
    await io.ros.close();
  }
}

async function assertStacks(sim, profile) {
  await using robot = await connect(profile);
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assert.deepEqual([objectOf(sim.truth(), RED).supports, strayTouches(sim)], [[BLUE], []]);
}

const TOPICS = {
  ur: ["/joint_states"],
  franka: ["/franka/joint_states", "/franka_gripper/joint_states"],
  kinova: ["/joint_states"],
  xarm: ["/xarm/joint_states", "/joint_states"],
};

for (const [driver, topics] of Object.entries(TOPICS)) {
  Deno.test(`under the ${driver} driver, what init finds passes doctor and stacks a block`, async () => {
    await using sim = await simulate({ driver, arm: ENDLESS });
    const { arm, gripper, unmeasured } = readProfile(profileText(await discover(sim.url, never)), "init");
    assert.deepEqual(arm.joint_states, topics);
    assert.deepEqual(unmeasured.filter((key) => key.endsWith(".action")), []);
    const profile = profileFor(sim, { arm, gripper: { interface: gripper.interface, action: gripper.action } });
    assert.equal(await failuresOf(profile), "");
    await assertStacks(sim, profile);
  });
}

Deno.test("a rule on force is accepted only where the force is applied, or the profile vouches for it", async () => {
  const cases = [
    [{ driver: "ur" }, undefined, /commands only a position/],
    [{ driver: "ur", blocking: true }, "goal", /commands only a position/],
    [{ driver: "kinova" }, 40, /grips with up to 40 N/],
    [{ driver: "xarm" }, undefined, /nothing shows/],
    [{ gripperDriver: "joint_trajectory" }, "goal", /takes no force/],
    [{ driver: "xarm" }, 30],
    [{ driver: "franka" }],
    [{ gripperDriver: "gripper_command" }],
    [{ gripperDriver: "parallel_gripper_command" }],
  ];
  for (const [cell, force_limit, message] of cases) {
    await using sim = await simulate(cell);
    const opening = connect(profileFor(sim, { gripper: { force_limit } }), { rules: { max_grip_force: 30 } });
    if (message) await assert.rejects(opening, { name: "InputError", message });
    else await (await opening).close();
  }
});

Deno.test("a simulated Robotiq ignores the force in its goal", async () => {
  await using sim = await simulate({ driver: "ur" });
  const { gripper, rig } = sim.cell.world;
  let force;
  sim.when(() => sim.held === RED, () => force = Math.abs(gripper.effort / rig.gapPerUnit));
  await assertStacks(sim, profileFor(sim, { gripper: { effort: 10 } }));
  assert.ok(force > 100);
});

Deno.test("fingers whose controller gives up in mid-stroke are waited for, on a topic that is throttled", async () => {
  await using sim = await simulate({ driver: "ur", speed: 2 });
  await using wire = await Wire.to(sim.url);
  await assertStacks(sim, profileFor(sim, { url: wire.url }));
  assert.ok(wire.sent.some(({ topic, throttle_rate }) => topic === "/joint_states" && throttle_rate > 0));
});

Deno.test("a fast topic that the fingers' driver shares is not throttled", async () => {
  await using sim = await simulate({ driver: "franka", speed: 1 });
  const { topics } = sim.cell.graph;
  topics.get(TOPICS.franka[1]).subscribe((frame) => topics.get(TOPICS.franka[0]).publish(JSON.parse(frame).msg));
  await using wire = await Wire.to(sim.url);
  const profile = profileFor(sim, { url: wire.url, arm: { joint_states: [TOPICS.franka[0]] } });
  await using robot = await connect(profile, { watchOnly: true });
  const until = sim.time + 1;
  await robot.io.ros.until(() => robot.io.armNow()?.time > until, { seconds: 60 });
  assert.ok(!wire.sent.some(({ throttle_rate }) => throttle_rate > 0));
});

Deno.test("doctor refuses Franka's relay, alone or beside the hand's topic, and names the topics to use", async () => {
  await using sim = await simulate({ driver: "franka" });
  for (const joint_states of [["/joint_states"], ["/joint_states", TOPICS.franka[1]]]) {
    assert.match(
      await failuresOf(profileFor(sim, { arm: { joint_states } })),
      /disagree about "finger_joint".*\[\/franka\/joint_states, \/franka_gripper\/joint_states\]/,
    );
  }
});

Deno.test("a relay does not hide a dead driver", async () => {
  await using sim = await simulate({ driver: "xarm" });
  const profile = profileFor(sim, { arm: { joint_states: TOPICS.xarm } });
  assert.match(await failuresOf(profileFor(sim, { arm: { joint_states: ["/joint_states"] } })), /a relay.*\[\/xarm/);
  await using robot = await connect(profile);
  sim.inject({ kind: "states_gone" });
  assert.ok(await robot.io.ros.until(() => !robot.io.armNow(), { seconds: 30 }));
  assert.match(await failuresOf(profile), /nothing tells of the arm on \/xarm\/joint_states/);
});

Deno.test("a relay that is heard before its driver is not what a run starts from", async () => {
  await using sim = await simulate({ driver: "xarm", speed: 1 });
  await using robot = await connect(profileFor(sim, { arm: { joint_states: TOPICS.xarm } }), { watchOnly: true });
  assert.ok(largestGap(robot.io.joints.lastHeard(robot.arm.jointNames), sim.arm.home) < 0.001);
});

Deno.test("two publishers that contradict each other on one topic are named", async () => {
  await using sim = await simulate({ speed: 1 });
  const topic = sim.cell.graph.topics.get("/joint_states");
  topic.nodes.add("/joint_state_publisher");
  topic.tamper = (state) => [state, { ...state, position: state.position.map(() => 0), velocity: [] }];
  const profile = profileFor(sim);
  profile.timeouts.link = 1;
  assert.match(await failuresOf(profile), /contradict each other.*\/afford_sim and \/joint_state_publisher/);
});

Deno.test("Humble's controller aborts at half a turn, unless that joint's tolerance is erased", async () => {
  await using sim = await simulate({ driver: "kinova", arm: ENDLESS });
  await using client = await TestClient.connect(sim.url);
  const goal = { ...goalTo(ENDLESS.home.with(6, 3.5), 1), path_tolerance: [{ name: "joint7", position: 0.1 }] };
  assert.equal((await client.goal(sim.cell.armAction, ROS_TYPE.followJointTrajectory, goal)).values.error_code, -4);
});

Deno.test("a joint that its controller does not check is stopped when it strays", async () => {
  await using sim = await simulate({ driver: "kinova", arm: ENDLESS });
  await using wire = await Wire.to(sim.url);
  await using robot = await connect(profileFor(sim, { url: wire.url }));
  wire.divert(({ action }) => action === sim.cell.armAction, (goal, socket) => {
    assert.equal(goal.args.path_tolerance[6].position, -1);
    const { points } = goal.args.trajectory, away = points[0].positions.with(6, 9);
    goal.args.trajectory.points = [points[0], { positions: away, time_from_start: { sec: 600 } }];
    socket.toBridge(goal);
  });
  await assert.rejects(stackRedOnBlue(robot), (error) => error instanceof Stopped && /strayed/.test(error.message));
});

Deno.test("an arm that ends off its goal is told which tolerance to raise", async () => {
  await using sim = await simulate({ driver: "franka" });
  await using robot = await connect(profileFor(sim));
  await assert.rejects(stackRedOnBlue(robot), /error -5.*raise arm.goal_tolerance/);
});
