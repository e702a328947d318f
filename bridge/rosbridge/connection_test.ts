import assert from "node:assert/strict";
import { once } from "node:events";
import * as fc from "fast-check";
import { WebSocketServer } from "ws";
import { LIMITS } from "../../intents/input/limits.ts";
import { detectionsSchema, imageSchema } from "../../perception/messages.ts";
import { goalEndOf, RosbridgeConnection } from "./connection.ts";
import { jointStateSchema, ROS_TYPE } from "./messages.ts";
import { FOR_IMAGES } from "./transport.ts";

const TIMEOUT = { seconds: 60 };

/** A link to a server that says only what the test makes it say. */
async function scripted(options) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const accepted = once(server, "connection");
  const ros = await RosbridgeConnection.open(`ws://127.0.0.1:${server.address().port}`, TIMEOUT, options);
  const [socket] = await accepted;
  const say = (frame) => socket.send(typeof frame === "string" ? frame : JSON.stringify(frame));
  const close = async () => {
    await ros.close();
    await new Promise((resolve) => server.close(resolve));
  };
  return { ros, socket, say, [Symbol.asyncDispose]: close };
}

Deno.test("both servers' ways to end a goal are told apart", () => {
  const stalled = { stalled: true };
  const cases = [
    [{ status: 4, result: true, values: { error_code: 0 } }, "succeeded"],
    [{ status: 5, result: false, values: { error_code: 0 } }, "canceled"],
    [{ status: 6, result: true, values: stalled }, "aborted"],
    [{ status: 6, result: false, values: stalled }, "aborted"],
    [{ status: 0, result: false, values: "Action goal was rejected" }, "unserved"],
    [{ status: 6, result: false, values: "goal rejected" }, "unserved"],
    [{ status: 6, result: false, values: {} }, "unserved"],
  ];
  for (const [frame, status] of cases) assert.equal(goalEndOf(frame).status, status);
});

Deno.test("a lost link ends every wait, and takes no more goals", async () => {
  await using server = await scripted();
  const call = server.ros.call("/anything", {}, TIMEOUT);
  server.socket.terminate();
  await assert.rejects(call, { code: "link_lost" });
  assert.throws(() => server.ros.sendGoal("/arm", ROS_TYPE.followJointTrajectory, {}), { code: "link_lost" });
});

Deno.test("a service call that is never answered is a lost link", async () => {
  await using server = await scripted();
  await assert.rejects(server.ros.call("/anything", {}, { seconds: 0.04 }), { code: "link_lost" });
});

Deno.test("a frame past the size limit ends the link", async () => {
  await using server = await scripted();
  server.socket.on("error", () => {});
  server.say("x".repeat(LIMITS.messageBytes + 1));
  await assert.rejects(server.ros.until(() => false, TIMEOUT), /payload size/i);
});

Deno.test("whatever a server sends, listeners get valid messages or none, and the link lives on", async () => {
  await using server = await scripted();
  const { ros, say } = server;
  const states = [], detections = [];
  ros.subscribe({ name: "/j", type: ROS_TYPE.jointState }, jointStateSchema, (state) => states.push(state));
  ros.subscribe({ name: "/d", type: ROS_TYPE.detections }, detectionsSchema, (array) => detections.push(array));
  const goal = ros.sendGoal("/arm", ROS_TYPE.followJointTrajectory, {});

  const anything = fc.jsonValue({ maxDepth: 2 });
  const orJunk = (...values) => fc.oneof(anything, fc.constantFrom(...values), fc.constantFrom(...values));
  const frame = fc.record({
    op: orJunk("publish", "publish", "action_result", "service_response", "status", "fragment", "png"),
    topic: orJunk("/j", "/d", "close", "error", "connection"),
    id: orJunk("afford:1", "close"),
    status: orJunk(4, 6),
    values: anything,
    msg: fc.record({ name: orJunk(["a"]), position: orJunk([1], [null]), detections: orJunk([{}]) }),
  });
  const frames = await fc.sample(fc.oneof({ arbitrary: frame, weight: 5 }, fc.string()), { seed: 1, numRuns: 600 });
  frames.forEach(say);
  say({ op: "action_result", id: "afford:1" });
  say('{"op": "publish", "topic": "/d", "msg": {"detections": [{"id": "last", "covariance": [NaN]}]}}');

  await ros.until(() => detections.at(-1)?.detections[0]?.id === "last", TIMEOUT);
  assert.ok(states.length > 0 && !ros.lost.aborted);
  for (const { position } of states) assert.ok(position.every((value) => value === null || Number.isFinite(value)));
  assert.ok(["succeeded", "aborted", "unserved"].includes(goal.answer.status));
});

Deno.test("a socket for images asks for the newest few, and takes raw 1080p whose base64 spells NaN", async () => {
  await using server = await scripted(FOR_IMAGES);
  const asked = once(server.socket, "message"), data = "NaN+".repeat(1920 * 1080 * 4 / 3);
  let heard;
  server.ros.subscribe({ name: "/image", maxRate: 5 }, imageSchema, (image) => heard = image);
  assert.deepEqual(JSON.parse((await asked)[0]), {
    op: "subscribe",
    topic: "/image",
    throttle_rate: 200,
    queue_length: 1,
  });
  server.say({ op: "publish", topic: "/image", msg: { data } });
  assert.ok(data.length > LIMITS.messageBytes && await server.ros.until(() => heard?.data === data, TIMEOUT));
});
