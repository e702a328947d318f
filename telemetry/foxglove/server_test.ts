import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";
import { publisherTo } from "./channel.ts";
import { serveFoxglove } from "./server.ts";
import { watch } from "./test_client.ts";
import { STOP } from "./viewer.ts";

const STATE = { topic: "/state", schema: { title: "State" }, history: 1 };
const LOG = { topic: "/log", schema: { title: "Log" }, history: 3 };

async function serve(options = {}) {
  const stops = [];
  const server = await serveFoxglove({ channels: [STATE, LOG], onStop: () => stops.push("stop"), ...options });
  const publish = publisherTo([server], () => 0);
  const send = (channel, message) => publish(channel, () => message);
  return { url: server.url, stops, send, close: server.close, [Symbol.asyncDispose]: server.close };
}

const bytesOf = (text) => new TextEncoder().encode(text);

Deno.test("either subprotocol is accepted and echoed, and a third is not", async () => {
  await using server = await serve();
  assert.match(server.url, /^ws:\/\/127\.0\.0\.1:/);
  for (const name of ["foxglove.websocket.v1", "foxglove.sdk.v1"]) {
    await using viewer = await watch(server.url, { protocols: ["foxglove.sdk.v1.1", name] });
    assert.equal(viewer.socket.protocol, name);
  }
  await assert.rejects(watch(server.url, { protocols: ["foxglove.sdk.v1.1"] }), /subprotocol/);
});

Deno.test("a web page may watch only from a known viewer's origin or one that the user added", async () => {
  await using server = await serve({ origins: ["http://localhost:8080"] });
  for (const origin of ["https://app.foxglove.dev", "http://localhost:8080"]) {
    await using viewer = await watch(server.url, { origin });
    assert.equal(viewer.info.name, "afford");
  }
  await assert.rejects(watch(server.url, { origin: "https://example.com" }), /403/);
});

Deno.test("each viewer that joins late is given what is kept, and the others get nothing twice", async () => {
  await using server = await serve();
  await using early = await watch(server.url);
  await early.settled();
  for (const n of [1, 2, 3, 4, 5]) [STATE, LOG].forEach((channel) => server.send(channel, n));
  await using late = await watch(server.url);
  await late.settled();
  assert.deepEqual([late.on("/state"), late.on("/log")], [[5], [3, 4, 5]]);

  server.send(LOG, 6);
  await Promise.all([early.settled(), late.settled()]);
  assert.deepEqual([early.on("/log"), late.on("/log")], [[1, 2, 3, 4, 5, 6], [3, 4, 5, 6]]);
});

Deno.test("a viewer that stops reading is spared the backlog, holds up no other, and then gets the present", async () => {
  await using server = await serve();
  await using stalled = await watch(server.url), reading = await watch(server.url);
  await Promise.all([stalled.settled(), reading.settled()]);
  stalled.socket.pause();
  const padding = "x".repeat(200_000), count = 200;
  for (let n = 1; n <= count; n++) {
    server.send(STATE, { n, padding });
    await reading.until(() => reading.received.length === n);
  }
  stalled.socket.resume();
  await stalled.until(() => stalled.on("/state").at(-1)?.n === count);
  assert.ok(stalled.received.length < count / 2, `${stalled.received.length} messages were queued for it`);
});

Deno.test("the only service is the stop", async () => {
  await using server = await serve();
  await using viewer = await watch(server.url);
  assert.deepEqual(viewer.services.map(({ name }) => name), [STOP]);
  const response = new Promise((resolve) => viewer.client.on("serviceCallResponse", resolve));
  const serviceId = viewer.services[0].id;
  viewer.client.sendServiceCallRequest({ serviceId, callId: 7, encoding: "json", data: bytesOf("not even JSON") });
  const { callId, data } = await response;
  assert.deepEqual([callId, JSON.parse(new TextDecoder().decode(data)).success, server.stops], [7, true, ["stop"]]);
});

Deno.test("a message on the stop's topic stops, and one on any other is refused", async () => {
  await using server = await serve();
  await using viewer = await watch(server.url);
  const publishOn = async (topic) => {
    viewer.client.sendMessage(viewer.client.advertise({ topic, encoding: "json", schemaName: "" }), bytesOf("{}"));
    await viewer.settled();
  };
  await publishOn("/cmd_vel");
  assert.deepEqual([server.stops, viewer.complaints.length], [[], 1]);
  await publishOn(STOP);
  assert.deepEqual(server.stops, ["stop"]);
});

Deno.test("a stop button that was advertised only to an earlier run still stops", async () => {
  await using server = await serve();
  await using viewer = await watch(server.url);
  viewer.client.sendMessage(1, bytesOf("{}"));
  await viewer.settled();
  assert.deepEqual(server.stops, ["stop"]);
});

Deno.test("malformed requests get a complaint, and an oversized one closes its own socket only", async () => {
  await using server = await serve();
  await using viewer = await watch(server.url), greedy = await watch(server.url);
  const requests = ["{", "null", '{"op":"subscribe"}', '{"op":"dance"}', new Uint8Array([2, 0])];
  for (const request of requests) viewer.socket.send(request);
  greedy.socket.send("x".repeat(300_000));
  await greedy.closed;
  await viewer.until(() => viewer.complaints.length === requests.length);
  server.send(STATE, "still here");
  await viewer.settled();
  assert.deepEqual([viewer.on("/state"), server.stops], [["still here"], []]);
});

Deno.test("closing delivers the last message, and does not wait for a viewer that never reads", async () => {
  const server = await serve();
  await using stalled = await watch(server.url), reading = await watch(server.url);
  await Promise.all([stalled.settled(), reading.settled()]);
  stalled.socket.pause();
  await turn();
  server.send(STATE, "the end");
  await server.close();
  await reading.closed;
  assert.deepEqual(reading.on("/state"), ["the end"]);
});
