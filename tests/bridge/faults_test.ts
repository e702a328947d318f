import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import { Stopped } from "../../intents/errors.ts";
import { objectOf } from "../../intents/scene.ts";
import { goalTo, TestClient } from "../../sim/test_client.ts";
import {
  after,
  assertNothingMoves,
  assertStacked,
  bench,
  BLUE,
  never,
  onto,
  RED,
  stackRedOnBlue,
  strayTouches,
  withRealCamera,
} from "./rig.ts";
import { hide, isArmGoal, isCancel, isGoal, slowed } from "./wire.ts";

const stoppedBy = (code) => (error) => error instanceof Stopped && error.cause.code === code;
const resultFor = ({ id, action }, status, values) => ({ op: "action_result", id, action, status, values });

Deno.test("every trajectory follows a round trip, carries tolerances and ends at rest", async () => {
  await using rig = await bench();
  await stackRedOnBlue(await rig.open());
  const { sent } = rig.wire, goals = sent.filter(isArmGoal);
  assert.equal(goals.length, 3);
  for (const goal of goals) {
    const { trajectory, path_tolerance, goal_tolerance, goal_time_tolerance } = goal.args;
    assert.equal(sent[sent.indexOf(goal) - 1].op, "call_service");
    for (const tolerances of [path_tolerance, goal_tolerance]) {
      assert.deepEqual(
        tolerances.filter(({ position }) => position > 0).map(({ name }) => name),
        trajectory.joint_names,
      );
    }
    assert.ok(goal_time_tolerance.sec > 0 && trajectory.points.at(-1).velocities.every((velocity) => velocity === 0));
  }
});

Deno.test("a continuous joint that its driver reports a turn away is commanded from where it is reported", async () => {
  const urdf = BUILTIN_ARM.urdf.replace('name="joint1" type="revolute"', 'name="joint1" type="continuous"');
  await using rig = await bench({ simulator: { arm: { ...BUILTIN_ARM, urdf } } });
  const { sim, wire } = rig, robot = await rig.open();
  const turned = (values, turns, index = 0) => values.with(index, values[index] + 2 * Math.PI * turns);
  const armGoals = () => wire.sent.filter(isArmGoal);
  wire.down = (frame, socket) => {
    const { topic, msg } = frame;
    if (topic === STANDARD_NAME.jointStates) {
      msg.position = turned(msg.position, armGoals().length, msg.name.indexOf("joint1"));
    }
    socket.toClient(frame);
  };
  wire.up = (frame, socket) => {
    const points = isArmGoal(frame) ? frame.args.trajectory.points : [];
    for (const point of points) point.positions = turned(point.positions, 1 - armGoals().length);
    socket.toBridge(frame);
  };
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assertStacked(sim);
});

Deno.test("when every socket is cut in mid-motion, a new one cancels the goal and nothing is sent again", async () => {
  await using rig = await bench();
  const { sim, wire, store } = rig, robot = await rig.open();
  wire.divert(isArmGoal, async (goal, socket) => {
    const points = goal.args.trajectory.points.slice(-1);
    socket.toBridge(slowed({ ...goal, args: { trajectory: { ...goal.args.trajectory, points } } }, 300));
    await after(sim, 40);
    for (const each of wire.sockets) each.cut();
  });
  await assert.rejects(stackRedOnBlue(robot), stoppedBy("link_lost"));
  assert.deepEqual(await robot.stop(), { confirmed: true });
  assert.match(store.read(), /link/);
  assert.equal(wire.sent.filter(isArmGoal).length, 1);
  await assertNothingMoves(sim);
});

Deno.test("a link that freezes between legs gets no goal", async () => {
  await using rig = await bench();
  const { sim, wire, profile } = rig, robot = await rig.open();
  sim.when(() => sim.held === RED, () => {
    profile.timeouts.link = 0.1;
    wire.up = () => {};
  });
  await assert.rejects(stackRedOnBlue(robot), { code: "link_lost" });
  assert.equal(wire.sent.filter(isGoal).length, 3);
});

Deno.test("a rejected goal is a fault, and an aborted one is a stop on hardware", async () => {
  await using rig = await bench();
  const { wire, store } = rig;
  wire.divert(isArmGoal, (goal, socket) => socket.toClient(resultFor(goal, 6, "goal rejected")));
  const first = await rig.open();
  await assert.rejects(stackRedOnBlue(first), { code: "goal_rejected" });
  assert.equal(store.read(), undefined);
  await first.close();

  wire.divert(isArmGoal, (goal, socket) => socket.toClient(resultFor(goal, 6, { error_code: -4 })));
  await assert.rejects(stackRedOnBlue(await rig.open()), stoppedBy("goal_aborted"));
  assert.match(store.read(), /error -4/);
  assert.equal(wire.sent.filter(isArmGoal).length, 2);
});

Deno.test("success without arrival is not believed", async () => {
  await using rig = await bench();
  const { wire, profile } = rig, robot = await rig.open();
  wire.divert(isArmGoal, (goal, socket) => {
    profile.timeouts.link = 0.1;
    socket.toClient(resultFor(goal, 4, { error_code: 0 }));
  });
  await assert.rejects(stackRedOnBlue(robot), stoppedBy("not_arrived"));
});

Deno.test("a slow motion is no fault, but one that gets nowhere is cancelled", async () => {
  await using rig = await bench({ simulator: { speed: 8 }, timeouts: { progress: 0.4 } });
  const { wire } = rig, robot = await rig.open();
  wire.divert(isArmGoal, (goal, socket) => socket.toBridge(slowed(goal, 12)));
  assert.equal(await robot.hover(RED, never), undefined);
  assert.ok(!wire.sent.some(isCancel));

  wire.divert(isArmGoal, (goal, socket) => socket.toBridge(slowed(goal, 100_000)));
  await assert.rejects(robot.goHome(never), stoppedBy("no_progress"));
  assert.deepEqual(await robot.stop(), { confirmed: true });
});

Deno.test("a goal whose result is lost ends the run, with the arm at rest", async () => {
  await using rig = await bench({ timeouts: { progress: 0.3 } });
  const robot = await rig.open();
  rig.wire.down = (frame, socket) => frame.op === "action_result" || socket.toClient(frame);
  await assert.rejects(robot.hover(RED, never), stoppedBy("no_progress"));
  assert.deepEqual(await robot.stop(), { confirmed: true });
});

Deno.test("fingers that never report their stall still hold, and the next goal takes another socket", async () => {
  await using rig = await bench();
  const { sim, wire } = rig, robot = await rig.open();
  wire.down = (frame, socket) => frame.values?.stalled || socket.toClient(frame);
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assertStacked(sim);
  const [, closing, release] = wire.sent.filter((frame) => isGoal(frame) && !isArmGoal(frame));
  assert.notEqual(release.socket, closing.socket);
});

Deno.test("a gripper that reports success before its fingers move is waited for", async () => {
  await using rig = await bench();
  const { sim, wire } = rig, robot = await rig.open();
  wire.divert((frame) => isGoal(frame) && wire.sent.filter(isGoal).length === 3, (closing, socket) => {
    socket.toClient(resultFor(closing, 4, { reached_goal: true }));
    setTimeout(() => socket.toBridge({ ...closing, id: "late" }), 30);
  });
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assertStacked(sim);
});

Deno.test("an arm that was jogged since it was looked at is not moved", async () => {
  await using rig = await bench();
  const { sim, wire } = rig, robot = await rig.open(), scene = await robot.observe(never);
  await using pendant = await TestClient.connect(sim.url);
  await pendant.moveArm(goalTo(sim.arm.home.with(0, 0.05), 0.3));
  await assert.rejects(robot.execute(onto(scene, RED, BLUE), await robot.observe(never), never), { code: "arm_moved" });
  assert.ok(!wire.sent.some(isGoal));
});

Deno.test("a camera that falls silent or freezes ends the run before the next leg", async () => {
  for (const replay of [false, true]) {
    await using rig = await bench();
    const { wire, profile } = rig, robot = await rig.open();
    let picture;
    wire.down = (frame, socket) => {
      if (frame.topic !== STANDARD_NAME.detections) return socket.toClient(frame);
      if (!wire.sent.some(isArmGoal)) return socket.toClient(picture = frame);
      profile.timeouts.perception = 0.1;
      if (replay) socket.toClient(picture);
    };
    await assert.rejects(stackRedOnBlue(robot), { code: "perception_lost" });
    assert.equal(wire.sent.filter(isGoal).length, 2);
  }
});

Deno.test("a camera whose clock runs ahead is not believed", async () => {
  await using rig = await bench({ timeouts: { perception: 0.1 } });
  rig.wire.down = (frame, socket) => {
    if (frame.topic === STANDARD_NAME.detections) frame.msg.header.stamp.sec += 3;
    socket.toClient(frame);
  };
  await assert.rejects((await rig.open()).observe(never), { code: "perception_lost" });
});

Deno.test("a gripper goal that another program cancels is a stop", async () => {
  await using rig = await bench();
  rig.wire.divert(isGoal, (goal, socket) => socket.toClient(resultFor(goal, 5, { stalled: false })));
  await assert.rejects(stackRedOnBlue(await rig.open()), /cancelled the gripper/);
  assert.ok(rig.store.read());
});

Deno.test("closing on nothing is a miss, and an unseen object that is not there is forgotten", async () => {
  await using rig = await bench({ profile: withRealCamera });
  const { sim } = rig, robot = await rig.open();
  sim.faults.at({ phase: "close" }, () => sim.remove(RED));
  assert.deepEqual(await stackRedOnBlue(robot), { result: "missed" });
  assert.deepEqual((await robot.observe(never)).objects.map(({ id }) => id), [BLUE]);
  assert.deepEqual(strayTouches(sim), []);
});

Deno.test("an object that is not seen after it was put down is no success", async () => {
  await using rig = await bench({ profile: withRealCamera });
  const { wire } = rig, robot = await rig.open();
  hide(wire, RED, () => wire.sent.some(isArmGoal));
  await assert.rejects(stackRedOnBlue(robot), { code: "perception_lost", message: /red block was not seen again/ });
});

Deno.test("an object that is seen to have slid in the fingers is placed by where it now is", async () => {
  await using rig = await bench();
  const { sim } = rig, robot = await rig.open(), red = () => objectOf(sim.truth(), RED).pose;
  sim.when(() => red().position[2] > 0.045, () => {
    const { position: [x, y, z], yaw } = red(), tool = sim.cell.world.tool.rotation[0];
    sim.move(RED, { position: [x + 0.013 * tool[0], y + 0.013 * tool[1], z], yaw });
  });
  assert.match((await stackRedOnBlue(robot)).refusal.reason, /has slid/);
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assertStacked(sim);
});

Deno.test("a load that only seemed to drop is not let go on the way", async () => {
  await using rig = await bench();
  const { sim, wire, profile } = rig, robot = await rig.open();
  const isGlitching = () => wire.sent.filter(isArmGoal).length === 2 && !wire.sent.some(isCancel);
  wire.divert((frame) => isArmGoal(frame) && isGlitching(), (carry, socket) => socket.toBridge(slowed(carry, 10_000)));
  wire.down = (frame, socket) => {
    const { topic, msg } = frame;
    if (topic === STANDARD_NAME.jointStates && isGlitching()) msg.position[msg.name.indexOf(profile.gripper.joint)] = 0;
    socket.toClient(frame);
  };
  assert.equal((await stackRedOnBlue(robot)).result, "refused");
  assert.equal(sim.held, RED);
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assertStacked(sim);
});

Deno.test("a hand whose object is seen elsewhere holds something unknown, and stays closed", async () => {
  await using rig = await bench();
  const { sim, wire } = rig, robot = await rig.open();
  wire.down = (frame, socket) => {
    const held = frame.msg?.detections?.find(({ id }) => id === sim.held);
    if (held) held.bbox.center.position = { x: 0.3, y: 0.3, z: 0.02 };
    socket.toClient(frame);
  };
  assert.deepEqual(await stackRedOnBlue(robot), { result: "slipped" });
  await assert.rejects(robot.goHome(never), { code: "gripper_closed" });
  assert.equal(sim.held, RED);
});

Deno.test("a target that is nudged under an unseen load is not tried again", async () => {
  await using rig = await bench({ profile: withRealCamera });
  const { sim, wire, handCheckpoint } = rig, robot = await rig.open();
  hide(wire, RED, () => sim.held === RED);
  sim.when(() => objectOf(sim.truth(), RED).pose.position[2] > 0.03, () => {
    sim.move(BLUE, { position: [0.5, -0.175, 0.02], yaw: 0 });
  });
  await assert.rejects(stackRedOnBlue(robot), { code: "gripper_closed", message: /may have slid/ });
  assert.deepEqual([sim.held, handCheckpoint.read()], [RED, undefined]);
});

Deno.test("a profile with guesses in it, or for another URDF, may look but not move", async () => {
  const cases = [
    [{ unmeasured: ["table.height"] }, /not measured yet: "table.height"/],
    [{ urdf_fingerprint: "urdf-0" }, /made for another URDF/],
    [{ urdf_fingerprint: undefined }, /set `urdf_fingerprint: urdf-\w+`/],
  ];
  await using rig = await bench();
  const usual = { ...rig.profile };
  for (const [change, message] of cases) {
    Object.assign(rig.profile, usual, change);
    await assert.rejects(rig.open(), { name: "InputError", message });
    await (await rig.open({ watchOnly: true })).observe(never);
  }
});
