import assert from "node:assert/strict";
import { LIMITS } from "../../intents/input/limits.ts";
import { TestClient } from "../test_client.ts";
import { Graph } from "./graph.ts";
import { BridgeServer } from "./server.ts";

const listen = (options) => BridgeServer.listen(new Graph({ now: () => 0, wake() {}, deliver() {} }), options);

Deno.test("only known viewers and the origins that the user adds may connect from a web page", async () => {
  const server = await listen({ origins: ["http://localhost:8080/viewer"] });
  assert.match(server.url, /^ws:\/\/127\.0\.0\.1:/);
  for (const origin of [undefined, "https://app.foxglove.dev", "http://localhost:8080"]) {
    await (await TestClient.connect(server.url, { origin }))[Symbol.asyncDispose]();
  }
  for (const origin of ["https://example.com", "null", "http://localhost:8081", "https://app.foxglove.dev.example"]) {
    await assert.rejects(TestClient.connect(server.url, { origin }), /403/);
  }
  await server.close();
});

Deno.test("a message past the limit closes its socket and no other", async () => {
  const server = await listen();
  const greedy = await TestClient.connect(server.url), other = await TestClient.connect(server.url);
  greedy.socket.send("x".repeat(LIMITS.messageBytes + 1));
  assert.equal(await greedy.closed, 1009);
  assert.equal((await other.call("/nothing")).op, "service_response");
  await server.close();
  await other.closed;
});

Deno.test("a port in use and a malformed origin are refused with the cure", async () => {
  const server = await listen();
  await assert.rejects(listen({ port: Number(new URL(server.url).port) }), { name: "InputError", message: /another/ });
  await assert.rejects(listen({ origins: ["localhost"] }), { name: "InputError", message: /not a web origin/ });
  await server.close();
});
