import assert from "node:assert/strict";
import { RosbridgeConnection } from "../../bridge/rosbridge/connection.ts";
import { STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import { Canceller } from "../../bridge/safety/canceller.ts";
import { PRESENCE_TOPIC } from "../../bridge/safety/peers.ts";
import { stopRemotely } from "../../bridge/safety/remote_stop.ts";
import { Stopped } from "../../intents/errors.ts";
import { heldObject } from "../../intents/scene.ts";
import { goalTo, TestClient } from "../../sim/test_client.ts";
import { after, assertNothingMoves, assertStacked, bench, never, RED, stackRedOnBlue, strayTouches } from "./rig.ts";
import { isArmGoal, isCancel, isGoal, slowed } from "./wire.ts";

/** So slow that a motion never ends unless it is cancelled. */
const CRAWL = 10_000;
const PHASES = ["opening", "approach", "closing", "carry", "release", "retreat"];

for (const [index, phase] of PHASES.entries()) {
  Deno.test(`a stop that overtakes the goal of the ${phase} is confirmed on Humble, and the job is finished later`, async () => {
    await using rig = await bench({ simulator: { blocking: true } });
    const { sim, wire, store } = rig, robot = await rig.open(), controller = new AbortController();
    wire.divert(() => wire.sent.filter(isGoal).length > index, (goal, socket) => {
      controller.abort();
      wire.divert(isCancel, async (cancel, cancelSocket) => {
        assert.notEqual(cancelSocket, socket);
        await cancelSocket.toBridge(cancel);
        setTimeout(() => socket.toBridge(isArmGoal(goal) ? slowed(goal, CRAWL) : goal), 10);
      });
    });
    await assert.rejects(stackRedOnBlue(robot, controller.signal), Stopped);
    assert.deepEqual(await robot.stop(), { confirmed: true });
    await assertNothingMoves(sim);
    await assert.rejects(robot.goHome(never), Stopped);
    assert.equal(wire.sent.filter(isGoal).length, index + 1);
    assert.ok(!wire.sent.some(({ service }) => service?.startsWith(STANDARD_NAME.gripperAction)));
    const holding = phase === "closing" || phase === "carry" ? RED : undefined;
    assert.equal(sim.held, holding);

    await robot.close();
    await assert.rejects(rig.open(), /The stop is set/);
    store.set(undefined);
    const resumed = await rig.open();
    assert.equal(heldObject(await resumed.observe(never))?.id, holding);
    if (index < PHASES.indexOf("release")) assert.deepEqual(await stackRedOnBlue(resumed), { result: "released" });
    assert.equal(await resumed.goHome(never), undefined);
    assertStacked(sim);
    assert.deepEqual(strayTouches(sim), []);
  });
}

Deno.test("another machine stops an arm in motion on Humble, and hears that its driver obeyed", async () => {
  await using rig = await bench({ simulator: { blocking: true } });
  const { sim, wire, profile, store } = rig, robot = await rig.open();
  const stopping = Promise.withResolvers();
  wire.divert(isArmGoal, async (goal, socket) => {
    socket.toBridge(slowed(goal, CRAWL));
    await after(sim, 1);
    stopping.resolve(stopRemotely({ ...profile, url: sim.url }, { listenSeconds: 60, seconds: 60 }));
  });
  await assert.rejects(stackRedOnBlue(robot), Stopped);
  await robot.close();
  const { confirmed, controllerAnswered, driver } = await stopping.promise;
  assert.deepEqual([confirmed, controllerAnswered, driver.acknowledged], [true, true, true]);
  assert.match(driver.who, new RegExp(`process ${Deno.pid}`));
  assert.ok(store.read());
  await assertNothingMoves(sim);
});

Deno.test("a stop from elsewhere ends thinking too", async () => {
  await using rig = await bench();
  const robot = await rig.open();
  await stopRemotely(rig.profile, { listenSeconds: 60, seconds: 60 });
  assert.match(robot.halted.reason.message, /Stopped by process \d+ on /);
});

Deno.test("a stop says so when no afford answers for the arm", async () => {
  await using rig = await bench();
  const outcome = await stopRemotely(rig.profile, { listenSeconds: 0.02, seconds: 60 });
  assert.deepEqual(outcome, { confirmed: true, controllerAnswered: true });
});

Deno.test("a stop that is stored between two legs keeps the next from being sent", async () => {
  await using rig = await bench();
  const { sim, wire, store } = rig, robot = await rig.open();
  sim.when(() => sim.held === RED, () => store.set("by hand"));
  await assert.rejects(stackRedOnBlue(robot), /The stop is set: by hand/);
  assert.equal(wire.sent.filter(isGoal).length, 3);
  await stopRemotely(rig.profile);
});

Deno.test("a stop that is stored in mid-motion cancels it, with no notice by way of ROS", async () => {
  await using rig = await bench();
  const { sim, wire, store } = rig, robot = await rig.open();
  wire.divert(isArmGoal, (goal, socket) => {
    socket.toBridge(slowed(goal, CRAWL));
    after(sim, 1).then(() => store.set("by hand"));
  });
  await assert.rejects(stackRedOnBlue(robot), /The stop is set: by hand/);
  await assertNothingMoves(sim);
  await stopRemotely(rig.profile);
});

Deno.test("a robot says on closing that a goal was never accounted for", async () => {
  await using rig = await bench();
  const { wire, profile } = rig;
  profile.timeouts.link = 0.5;
  const robot = await rig.open(), closed = Promise.withResolvers();
  robot.onClosed = closed.resolve;
  wire.divert(isArmGoal, () => robot.stop());
  await assert.rejects(stackRedOnBlue(robot), Stopped);
  await robot.close();
  assert.deepEqual(await closed.promise, { settled: false });
});

Deno.test("closing straight after a stop still cancels a goal that the stop overtook", async () => {
  await using rig = await bench();
  const { sim, wire } = rig, robot = await rig.open(), closed = Promise.withResolvers();
  robot.onClosed = closed.resolve;
  wire.divert(isArmGoal, (goal, socket) => {
    robot.stop();
    robot.close();
    setTimeout(() => socket.toBridge(slowed(goal, CRAWL)), 50);
  });
  await assert.rejects(stackRedOnBlue(robot), Stopped);
  assert.deepEqual(await closed.promise, { settled: true });
  await assertNothingMoves(sim);
});

Deno.test("no goal is sent once closing has begun", async () => {
  await using rig = await bench();
  const robot = await rig.open(), closed = Promise.withResolvers();
  robot.onClosed = closed.resolve;
  // The store is flushed just before each goal.
  rig.store.flush = () => void robot.close();
  await assert.rejects(robot.hover(RED, never), /The robot was closed/);
  await closed.promise;
  assert.deepEqual(rig.wire.sent.filter(isGoal), []);
});

Deno.test("a cancel by another program is a stop, and no reason to try again", async () => {
  await using rig = await bench();
  const { sim, wire, store } = rig, robot = await rig.open();
  await using other = await TestClient.connect(sim.url);
  wire.divert(isArmGoal, async (goal, socket) => {
    socket.toBridge(slowed(goal, CRAWL));
    await after(sim, 1);
    await other.call(`${STANDARD_NAME.armAction}/_action/cancel_goal`);
  });
  await assert.rejects(stackRedOnBlue(robot), /Something else cancelled/);
  assert.match(store.read(), /Something else cancelled/);
  assert.equal(wire.sent.filter(isArmGoal).length, 1);
});

Deno.test("a stop is unconfirmed while a goal is still on its way, and that goal is cancelled when it comes", async () => {
  await using rig = await bench();
  const { sim, wire, profile } = rig;
  profile.timeouts.link = 0.5;
  const robot = await rig.open(), frozen = Promise.withResolvers();
  wire.divert(isArmGoal, (goal, socket) => frozen.resolve(() => socket.toBridge(slowed(goal, CRAWL))));
  const attempt = assert.rejects(stackRedOnBlue(robot), Stopped);
  const deliver = await frozen.promise;
  assert.deepEqual(await robot.stop(), { confirmed: false });
  await attempt;

  const cancelled = Promise.withResolvers();
  wire.down = (frame, socket) => {
    socket.toClient(frame);
    if (frame.op === "action_result") cancelled.resolve(frame.status);
  };
  deliver();
  assert.equal(await cancelled.promise, 5);
  while (!(await robot.stop()).confirmed) await assertNothingMoves(sim);
});

Deno.test("a second afford is refused until the first has left, and watchers are not", async () => {
  await using rig = await bench();
  const first = await rig.open();
  rig.profile.timeouts.claim = 60;
  await assert.rejects(rig.open(), { code: "arm_busy", message: /Another afford is driving this arm: process \d+/ });
  assert.ok(!first.halted.aborted);
  await (await rig.open({ watchOnly: true })).observe(never);
  await first.close();
  rig.profile.timeouts.claim = 0.1;
  await rig.open();
});

Deno.test("a stop that rosbridge replays, from a sender that has left, stops nothing", async () => {
  await using rig = await bench({ timeouts: { claim: 0.2 } });
  rig.wire.divert(({ op, topic }) => op === "subscribe" && topic === PRESENCE_TOPIC, (frame, socket) => {
    socket.toBridge(frame);
    for (const kind of ["stop", "left"]) {
      const data = JSON.stringify({ kind, arm: STANDARD_NAME.armAction, from: "earlier", who: "someone" });
      socket.toClient({ op: "publish", topic: PRESENCE_TOPIC, msg: { data } });
    }
  });
  assert.ok(!(await rig.open()).halted.aborted);
});

Deno.test("an arm that is moving is not taken, and its motion is left alone", async () => {
  await using rig = await bench({ simulator: { speed: 1 } });
  const { sim, wire } = rig;
  await using other = await TestClient.connect(sim.url);
  const [first, ...rest] = sim.arm.home, point = { positions: [first + 2.8, ...rest], time_from_start: { sec: 60 } };
  const { trajectory } = goalTo(sim.arm.home, 1);
  other.moveArm({ trajectory: { ...trajectory, points: [point] } });
  await after(sim, 0.1);
  await assert.rejects(rig.open(), { code: "arm_busy", message: /The arm is moving/ });
  assert.ok(!wire.sent.some(isCancel));
});

Deno.test("a joint that stands still only for an instant is not at rest", async () => {
  await using rig = await bench({ simulator: { speed: 1 } });
  let swinging = true, readings = 0;
  rig.wire.down = (frame, socket) => {
    const swings = swinging && frame.topic === "/joint_states" && readings++ % 2 === 0;
    socket.toClient(swings ? { ...frame, msg: { ...frame.msg, velocity: frame.msg.name.map(() => 1) } } : frame);
  };
  const canceller = new Canceller(await RosbridgeConnection.open(rig.profile.url, { seconds: 30 }), rig.profile);
  while (readings < 30) assert.equal(await canceller.round([], never), false);
  swinging = false;
  while (!await canceller.round([], never));
  await canceller.close();
});

Deno.test("a stop is confirmed while the store hangs, and closing waits for it to be stored", async () => {
  await using rig = await bench();
  const { sim, wire } = rig, disk = Promise.withResolvers(), stopped = Promise.withResolvers();
  let hangs = false, stored;
  const robot = await rig.open({
    store: {
      read: () => hangs ? disk.promise : undefined,
      set: (reason) => disk.promise.then(() => stored = reason),
    },
  });
  wire.divert(isArmGoal, (goal, socket) => {
    hangs = true;
    socket.toBridge(slowed(goal, CRAWL));
    after(sim, 1).then(() => stopped.resolve(robot.stop()));
  });
  await assert.rejects(stackRedOnBlue(robot), Stopped);
  assert.deepEqual(await stopped.promise, { confirmed: true });
  await assertNothingMoves(sim);
  setTimeout(disk.resolve, 100);
  await robot.close();
  assert.equal(stored, "Stopped");
});
