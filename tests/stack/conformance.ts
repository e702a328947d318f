/**
 * What afford relies on in a robot behind rosbridge. It moves the built-in arm of a simulator that is already running:
 *
 *     deno test -A --no-check tests/stack/conformance.ts -- PROFILE
 * @module
 */
import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { connectRobot } from "../../bridge/robot.ts";
import { RobotIO } from "../../bridge/robot_io.ts";
import { goalEndOf } from "../../bridge/rosbridge/connection.ts";
import { ROS_TYPE, STANDARD_NAME, TRAJECTORY_ERROR } from "../../bridge/rosbridge/messages.ts";
import { largestGap } from "../../bridge/state/joint_watch.ts";
import { loadProfile } from "../../launch/robot/profiles.ts";
import { goalTo, TestClient } from "../../sim/test_client.ts";

const profile = await loadProfile(Deno.args[0]);
assert.equal(profile.hardware, false, "This suite sends unchecked goals, and so runs only on a simulator");

const signal = new AbortController().signal;
const TIMEOUT = { seconds: 120, signal };
const { armAction, gripperAction } = STANDARD_NAME;
const turned = (angle) => BUILTIN_ARM.home.with(0, angle);

/** afford's own client, with the arm at home. */
async function connect() {
  const io = await RobotIO.open(profile, { signal });
  const until = async (check) => await io.ros.until(check, TIMEOUT) ?? assert.fail(`never true: ${check}`);
  const send = (goal, action = armAction, type = ROS_TYPE.followJointTrajectory) => {
    const sent = io.ros.sendGoal(action, type, goal);
    return until(() => sent.answer);
  };
  const rest = async () => {
    await io.roundTrip(signal);
    return await io.atRest(signal);
  };
  const untilMoving = () => until(() => largestGap(io.armNow()?.positions ?? turned(0), turned(0)) > 0.05);
  await until(() => io.armNow());
  assert.equal((await send(goalTo(turned(0), 1))).status, "succeeded");
  return { io, until, send, rest, untilMoving, [Symbol.asyncDispose]: () => io.ros.close() };
}

Deno.test("success: the arm ends at the goal", async () => {
  await using arm = await connect();
  const { status, values } = await arm.send(goalTo(turned(0.3), 0.5));
  assert.deepEqual([status, values.error_code], ["succeeded", TRAJECTORY_ERROR.successful]);
  assert.ok(largestGap((await arm.rest()).joints, turned(0.3)) < 0.005);
});

Deno.test("success: the fingers end at the goal", async () => {
  await using arm = await connect();
  for (const position of [0.01, 0.04]) {
    const goal = { command: { position, max_effort: 20 } };
    const { status, values } = await arm.send(goal, gripperAction, ROS_TYPE.gripperCommand);
    assert.deepEqual([status, values.reached_goal, values.stalled], ["succeeded", true, false]);
    assert.ok(Math.abs((await arm.rest()).width - 2 * position) < 0.003);
  }
});

Deno.test("feedback: desired and actual positions come while the arm moves", async () => {
  await using _arm = await connect();
  await using client = await TestClient.connect(profile.url);
  await client.moveArm(goalTo(turned(0.5), 3));
  const feedback = client.frames.filter(({ op }) => op === "action_feedback").map(({ values }) => values);
  assert.ok(feedback.some(({ actual }) => actual.positions[0] > 0.01 && actual.positions[0] < 0.49));
  for (const { joint_names, desired, actual } of feedback) {
    assert.equal(joint_names[0], "joint1");
    assert.ok(largestGap(desired.positions, actual.positions) < 0.05);
  }
});

Deno.test("abort: a goal too fast to follow violates its path tolerance", async () => {
  await using arm = await connect();
  const goal = { ...goalTo(turned(2.5), 0.3), path_tolerance: [{ name: "joint1", position: 0.01 }] };
  const { status, values } = await arm.send(goal);
  assert.deepEqual([status, values.error_code], ["aborted", TRAJECTORY_ERROR.pathToleranceViolated]);
  assert.ok((await arm.rest()).joints[0] < 2);
});

Deno.test("rejection: a malformed goal is not served, and nothing moves", async () => {
  await using arm = await connect();
  const { joint_names, points: [point] } = goalTo(turned(0.5), 1).trajectory;
  const malformed = [
    { joint_names: joint_names.with(6, "elbow"), points: [point] },
    { joint_names, points: [] },
    { joint_names, points: [point, point] },
    { joint_names, points: [{ ...point, positions: [0.5] }] },
    { joint_names, points: [{ ...point, velocities: point.velocities.with(0, 0.1) }] },
  ];
  for (const trajectory of malformed) {
    const { status, reason } = await arm.send({ trajectory });
    assert.equal(status, "unserved");
    assert.match(reason, /rejected/);
  }
  assert.ok(largestGap((await arm.rest()).joints, turned(0)) < 0.005);
});

Deno.test("no server: the goal is not served", async () => {
  await using arm = await connect();
  const { status, reason } = await arm.send(goalTo(turned(0.5), 1), "/absent_controller/follow_joint_trajectory");
  assert.equal(status, "unserved");
  assert.match(reason, /no .*server/i);
});

Deno.test("cancel: the goal ends as canceled, and the arm holds short of it", async () => {
  await using arm = await connect();
  await using client = await TestClient.connect(profile.url);
  const result = client.moveArm(goalTo(turned(1.5), 12), "slow");
  await arm.untilMoving();
  client.send({ op: "cancel_action_goal", id: "slow", action: armAction });
  assert.equal(goalEndOf(await result).status, "canceled");
  assert.ok((await arm.rest()).joints[0] < 1.4);
});

Deno.test("latched description: every late subscriber gets the URDF", async () => {
  await using first = await connect();
  await using second = await connect();
  for (const { io } of [first, second]) assert.equal(io.arm.spec.urdf, BUILTIN_ARM.urdf);
});

Deno.test("the stop: a second socket ends another client's goal, and the arm is seen at rest", async () => {
  await using arm = await connect();
  await using robot = await connectRobot(profile, { signal });
  const result = arm.send(goalTo(turned(1.5), 12));
  await arm.untilMoving();
  assert.deepEqual(await robot.stop(), { confirmed: true });
  assert.equal((await result).status, "canceled");
  assert.ok((await arm.rest()).joints[0] < 1.4);
});
