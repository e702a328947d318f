import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fakeOllama, said } from "../../agent/models/ollama/test_ollama.ts";
import { isArmGoal } from "../bridge/wire.ts";
import { eventually, served, stack } from "./rig.ts";

Deno.test("after a kill no task starts by itself, each record says what was cut short, and keys still hold", async () => {
  await using rig = await served({ flags: ["--yes"] });
  const done = await rig.ended(await rig.submit(stack("red", "blue"), "done"));
  const withheld = new Promise((resolve) => rig.wire.divert(isArmGoal, resolve));
  const moving = await rig.submit(stack("red", "blue", "green"), "moving");
  const queued = await rig.submit(stack("green", "blue"));
  await withheld;
  assert.match((await rig.afford(...rig.args)).stderr, /driving|Another `afford serve`/);
  await rig.kill();
  const sent = rig.goalsSent();
  await rig.start();

  assert.deepEqual(await rig.submit(stack("red", "blue"), "done"), done);
  const cut = await rig.submit(stack("red", "blue", "green"), "moving"), dropped = await rig.get(`/tasks/${queued.id}`);
  assert.deepEqual([cut.id, cut.status, cut.code, dropped.code], [moving.id, "failed", "interrupted", "interrupted"]);
  assert.match(cut.reason, /while the arm was to put the green block on the blue block, after 0 finished moves/);
  assert.match(dropped.reason, /before this task began/);
  // Tasks run in order, so whatever had been queued again would have run before this one.
  assert.equal((await rig.ended(await rig.submit(stack("red", "blue")))).status, "done");
  assert.equal(rig.goalsSent(), sent);
});

Deno.test("a stop outlasts a kill, and keeps the service from starting", async () => {
  await using rig = await served({ flags: ["--yes"] });
  await rig.call("POST", "/stop");
  await eventually(() => existsSync(join(rig.home, "stop")));
  await rig.kill();
  const { code, stderr } = await rig.afford(...rig.args);
  assert.equal(code, 130);
  assert.match(stderr, /The stop is set: Stopped by a program.*afford resume/);
});

Deno.test("the service outlasts rosbridge, whether it is idle or moving, and sends no goal again", async () => {
  await using rig = await served({ flags: ["--yes"], timeouts: { link: 5 } });
  const { wire } = rig, { up } = wire, cutAll = () => Promise.all(wire.sockets.map((socket) => socket.cut()));
  wire.up = (_, socket) => socket.cut();
  await cutAll();
  await rig.becomes("unavailable");
  assert.equal((await rig.ended(await rig.submit(stack("red", "blue")))).code, "link_lost");
  wire.up = up;
  await rig.becomes("ready");

  wire.divert(isArmGoal, cutAll);
  assert.equal((await rig.ended(await rig.submit(stack("red", "blue")))).code, "link_lost");
  await rig.becomes("ready");
  assert.equal(rig.wire.sent.filter(isArmGoal).length, 1);
  assert.equal((await rig.ended(await rig.submit(stack("red", "green")))).status, "done");
  assert.deepEqual([rig.supportsOf("green"), rig.supportsOf("blue")], [["red"], []]);
});

Deno.test("the service outlasts the model's server, and health tells of the fault meanwhile", async () => {
  const handlers = { chat: () => ({ ...said("yes"), logprobs: [{ top_logprobs: [{ token: "yes", logprob: 0 }] }] }) };
  const first = fakeOllama(handlers);
  await using rig = await served({ flags: ["--yes"], model: "tiny", env: { OLLAMA_HOST: first.host } });
  await first[Symbol.asyncDispose]();
  assert.equal((await rig.ended(await rig.submit(stack("red", "blue")))).code, "model_failed");
  await eventually(() => rig.get("/health"), ({ model }) => model.fault);

  await using _second = fakeOllama(handlers, Number(first.host.split(":")[1]));
  assert.equal((await rig.ended(await rig.submit(stack("red", "blue")))).status, "done");
  assert.deepEqual((await rig.get("/health")).model, { name: "tiny" });
});
