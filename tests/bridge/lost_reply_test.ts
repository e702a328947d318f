import assert from "node:assert/strict";
import { Stopped } from "../../intents/errors.ts";
import { after, assertNothingMoves, assertStacked, bench, RED, stackRedOnBlue } from "./rig.ts";
import { isArmGoal, isCancel, slowed } from "./wire.ts";

/** As on Humble, where the bridge waits for ever: the first call that `test` picks blocks its socket. */
function blockAt(wire, test, passOn = () => {}) {
  const usual = wire.up;
  let blocked;
  wire.up = (frame, socket) => {
    if (!blocked && frame.op === "call_service" && test(frame)) passOn(frame, blocked = socket);
    if (socket !== blocked) usual(frame, socket);
  };
  return () => blocked;
}

Deno.test("a lost reply that blocks the main socket costs one wait, and no goal is sent twice", async () => {
  await using rig = await bench({ simulator: { blocking: true } });
  const { sim, wire, profile } = rig, robot = await rig.open();
  const blocked = blockAt(wire, () => sim.held === RED);
  sim.when(() => sim.held === RED, () => profile.timeouts.link = 1);
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assertStacked(sim);
  assert.deepEqual(wire.sent.filter(isArmGoal).map(({ socket }) => socket === blocked()), [true, false, false]);
});

Deno.test("a reply that Jazzy's bridge gives up on is asked for again", async () => {
  await using rig = await bench();
  const { sim, wire } = rig, robot = await rig.open();
  let failures = 0;
  const failOnce = () =>
    wire.divert(({ op }) => op === "call_service", ({ id }, socket) => {
      socket.toClient({ op: "service_response", id, result: false, values: "Timeout exceeded" });
      wire.divert(({ op }) => op === "call_service", (call, socket) => {
        socket.toBridge(call);
        if (++failures < 20) failOnce();
      });
    });
  failOnce();
  assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
  assertStacked(sim);
});

Deno.test("a cancel that blocks its socket is sent again by another, and the stop is confirmed", async () => {
  await using rig = await bench({ simulator: { blocking: true } });
  const { sim, wire } = rig, robot = await rig.open(), stopped = Promise.withResolvers();
  wire.divert(isArmGoal, async (goal, socket) => {
    socket.toBridge(slowed(goal, 10_000));
    await after(sim, 1);
    blockAt(wire, isCancel);
    stopped.resolve(robot.stop());
  });
  await assert.rejects(stackRedOnBlue(robot), Stopped);
  assert.deepEqual(await stopped.promise, { confirmed: true });
  await assertNothingMoves(sim);
});
