import assert from "node:assert/strict";
import * as fc from "fast-check";
import { z } from "zod";
import { Graph } from "./graph.ts";
import { serveRosapi } from "./rosapi.ts";
import { ClientSession } from "./session.ts";

const GOAL = { op: "send_action_goal", id: "g", action: "/go", action_type: "demo/action/Go", args: { far: 1 } };
const CANCEL_ALL = { op: "call_service", id: "c", service: "/go/_action/cancel_goal", args: {} };

/** A graph with one action, whose goals run until a test ends them. */
function bench(options) {
  const graph = new Graph({ now: () => 7, wake() {}, deliver: (send) => queueMicrotask(send) }), goals = [];
  graph.serveAction("/go", "demo/action/Go", z.object({ far: z.number().default(0) }), (goal, handle) => {
    if (goal.far < 0) return undefined;
    goals.push(handle);
    return () => handle.end("canceled", {});
  });
  graph.parameters.set("/node:name", "value");
  serveRosapi(graph);
  const connect = () => {
    const frames = [], session = new ClientSession(graph, (frame) => frames.push(JSON.parse(frame)), options);
    const send = async (...sent) => {
      for (const frame of sent) session.receive(JSON.stringify(frame));
      await Promise.resolve();
      return frames.splice(0);
    };
    return { session, send };
  };
  return { graph, goals, connect };
}

Deno.test("an aborted goal has result true, and one that never ran has status 0 and a text", async () => {
  const { connect, goals } = bench(), { send } = connect();
  await send(GOAL);
  goals[0].end("aborted", { why: 1 });
  const ended = { op: "action_result", id: "g", action: "/go", values: { why: 1 }, status: 6, result: true };
  assert.deepEqual(await send(), [ended]);

  const failures = [
    [{ args: { far: -1 } }, /^Action goal was rejected$/],
    [{ action: "/gone" }, /^No action server available$/],
    [{ action_type: "demo/action/Other" }, /^No action server available$/],
    [{ args: { fra: 1 } }, /does not have a field fra/],
    [{ args: { far: null } }, /malformed/],
  ];
  for (const [change, text] of failures) {
    const [{ status, result, values }] = await send({ ...GOAL, ...change });
    assert.deepEqual([status, result], [0, false]);
    assert.match(values, text);
  }
});

Deno.test("a goal outlives its client, and another can cancel it by the service but not by its id", async () => {
  const { connect } = bench(), first = connect(), second = connect();
  await first.send(GOAL);
  first.session.close();
  await second.send({ op: "cancel_action_goal", id: "g", action: "/go" });
  const [unknown] = await second.send({ ...CANCEL_ALL, args: { goal_info: { goal_id: { uuid: Array(16).fill(9) } } } });
  assert.deepEqual(unknown.values, { return_code: 2, goals_canceling: [] });
  assert.equal((await second.send(CANCEL_ALL))[0].values.goals_canceling.length, 1);
  assert.deepEqual((await second.send(CANCEL_ALL))[0].values, { return_code: 0, goals_canceling: [] });
});

Deno.test("a blocked worker holds up its own connection's cancel, but not another's", async () => {
  const cancel = { op: "cancel_action_goal", id: "g", action: "/go" };
  assert.equal((await bench().connect().send(GOAL, cancel))[0].status, 5);

  const { connect } = bench({ blocking: true }), first = connect();
  assert.deepEqual(await first.send(GOAL, cancel, { op: "call_service", service: "/rosapi/get_time" }), []);
  await connect().send(CANCEL_ALL);
  assert.deepEqual((await first.send()).map(({ op }) => op), ["action_result", "service_response"]);
});

Deno.test("a client's topic reaches all subscribers, and is latched while its publisher lasts", async () => {
  const { connect } = bench(), speaker = connect(), early = connect();
  const subscribe = { op: "subscribe", topic: "/stop", type: "std_msgs/String" };
  const message = { op: "publish", topic: "/stop", msg: { data: "now" } };
  await early.send(subscribe);
  await speaker.send({ op: "advertise", topic: "/stop", type: "std_msgs/msg/String" }, message);
  assert.deepEqual(await early.send(), [message]);
  assert.deepEqual(await connect().send(subscribe), [message]);
  await early.send({ op: "unsubscribe", topic: "/stop" });
  await speaker.send(message);
  assert.deepEqual(await early.send(), []);
  speaker.session.close();
  assert.deepEqual(await connect().send(subscribe), []);
});

Deno.test("a subscription with the wrong type is met with silence", async () => {
  const { connect, graph } = bench();
  graph.advertise("/words", "std_msgs/msg/String").latch({ data: "hello" }, graph);
  assert.deepEqual(await connect().send({ op: "subscribe", topic: "/words", type: "std_msgs/Bool" }), []);
  assert.equal((await connect().send({ op: "subscribe", topic: "words" }))[0].topic, "words");
});

Deno.test("rosapi lists actions, hides their services, and gives parameters as JSON", async () => {
  const { send } = bench().connect();
  const call = async (service, args) => (await send({ op: "call_service", service, args }))[0].values;
  assert.deepEqual(await call("/rosapi/action_servers"), { action_servers: ["/go"] });
  assert.ok(!(await call("/rosapi/services")).services.includes(CANCEL_ALL.service));
  assert.equal((await call("rosapi/get_param", { name: "/node:name" })).value, '"value"');
  assert.equal((await call("/node/get_parameters", { names: ["name"] })).values[0].string_value, "value");
  assert.match(await call("/nothing"), /does not exist/);
});

Deno.test("no frame makes a session throw", async () => {
  const { session } = bench().connect();
  const ops = ["subscribe", "unsubscribe", "advertise", "publish", "call_service", "send_action_goal"];
  const name = fc.constantFrom("/go", CANCEL_ALL.service, "/rosapi/get_param", "__proto__", "");
  const frame = fc.record({
    op: fc.constantFrom(...ops),
    topic: name,
    service: name,
    action: name,
    action_type: fc.constant(GOAL.action_type),
    args: fc.jsonValue(),
    msg: fc.jsonValue(),
  });
  const text = fc.oneof(fc.string(), fc.json(), frame.map((it) => JSON.stringify(it)));
  await fc.assert(fc.property(text, (text) => assert.doesNotThrow(() => session.receive(text))), {
    seed: 1,
    numRuns: 300,
  });
});
