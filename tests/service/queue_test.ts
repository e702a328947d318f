import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { SERVICE_LIMITS } from "../../launch/service/limits.ts";
import { lookSchema, taskSchema } from "../../launch/service/schemas.ts";
import { isCancel } from "../bridge/wire.ts";
import { OPERATOR, PROGRAM, served, stack } from "./rig.ts";

Deno.test("tasks run in their order, a retried request runs once, and events tell of both", async () => {
  await using rig = await served({ flags: ["--yes"] });
  const events = await fetch(`${rig.url}/events`, { headers: { Authorization: `Bearer ${PROGRAM}` } });
  const retries = await Promise.all([1, 2, 3].map(() => rig.submit(stack("red", "blue"), "key")));
  const second = await rig.submit({ goal: "stack: [green, blue]" }), [first] = retries;
  assert.deepEqual(retries.map(({ id }) => id), [first.id, first.id, first.id]);
  assert.equal(taskSchema.parse(await rig.ended(second)).status, "done");

  const again = await rig.submit(stack("red", "blue"), "key");
  assert.deepEqual([again.id, again.status, again.steps.length], [first.id, "done", 1]);
  assert.equal((await rig.submit(stack("blue", "red"), "key")).code, "key_reused");
  assert.deepEqual((await rig.get("/tasks")).map(({ id }) => id), [second.id, first.id]);
  assert.deepEqual(rig.supportsOf("blue"), ["green"]);

  let text = "";
  for await (const chunk of events.body.pipeThrough(new TextDecoderStream())) {
    if ((text += chunk).match(/"endedAt".*\n\n/g)?.length === 2) break;
  }
  const told = [...text.matchAll(/^event: task\ndata: (.*)\n/gm)].map(([, data]) => JSON.parse(data))
    .filter(({ status }) => status !== "queued").map(({ id, status }) => `${id} ${status}`);
  assert.deepEqual([...new Set(told)], [first, second].flatMap(({ id }) => [`${id} running`, `${id} done`]));
});

Deno.test("a look gives the objects, and is refused while a task is open", async () => {
  await using rig = await served();
  assert.deepEqual(lookSchema.parse(await rig.get("/look")).objects.map(({ id }) => id), ["red", "green", "blue"]);
  await rig.asking(await rig.submit(stack("red", "blue")));
  assert.deepEqual([(await rig.call("GET", "/look")).status, rig.goalsSent()], [409, 0]);
});

Deno.test("bad requests, and those past a limit, are refused with a code, and nothing moves", async () => {
  await using rig = await served();
  const cases = [
    ["{", 400, "invalid_usage"],
    ["[]", 400, "invalid_usage"],
    [{}, 400, "invalid_usage"],
    [{ ...stack("red", "blue"), yes: true }, 400, "invalid_usage"],
    [{ ...stack("red", "blue"), instruction: "stack them" }, 400, "invalid_usage"],
    [{ goal: { stak: ["red", "blue"] } }, 400, "invalid_goal"],
    [{ goal: null }, 400, "invalid_goal"],
    [`{"goal":${"[".repeat(20_000)}${"]".repeat(20_000)}}`, 400, "invalid_goal"],
    [{ instruction: "stack them" }, 400, "model_unavailable"],
    [{ instruction: "a".repeat(SERVICE_LIMITS.bodyBytes) }, 413, "too_large"],
  ];
  for (const [body, ...expected] of cases) {
    const reply = await rig.call("POST", "/tasks", { body });
    assert.deepEqual([reply.status, reply.body.code], expected, reply.body.reason);
  }
  assert.equal((await rig.call("GET", "/tasks/none")).status, 404);
  assert.deepEqual(await rig.get("/tasks"), []);

  const unknown = await rig.ended(await rig.submit(stack("red", "purple")));
  assert.deepEqual([unknown.status, unknown.code], ["error", "invalid_goal"]);
  assert.match(unknown.reason, /purple/);

  await rig.asking(await rig.submit(stack("red", "blue")));
  const fill = Array.from({ length: SERVICE_LIMITS.queuedTasks + 2 }, () => rig.submit(stack("red", "blue")));
  assert.equal((await Promise.all(fill)).filter(({ code }) => code === "limit_reached").length, 2);
  assert.equal((await rig.get("/health")).queued, SERVICE_LIMITS.queuedTasks);
  assert.equal(rig.goalsSent(), 0);
});

Deno.test("a cancel ends one task, and a stop ends all until a person lifts it", async () => {
  await using rig = await served({ flags: ["--yes"], armSpeed: 0.02 });
  const moving = rig.inMotion(), tasks = [];
  for (const top of ["blue", "green", "blue", "green"]) tasks.push(await rig.submit(stack("red", top)));
  const [first, skipped, next, last] = tasks;
  await moving;
  assert.match((await rig.call("POST", `/tasks/${skipped.id}/cancel`)).body.reason, /had not begun/);
  assert.match((await rig.call("POST", `/tasks/${first.id}/cancel`)).body.reason, /Cancelled; the arm is at rest/);
  assert.ok(rig.wire.sent.some(isCancel));
  await rig.inMotion();

  assert.deepEqual((await rig.call("POST", "/stop")).body, { confirmed: true });
  const sent = rig.goalsSent();
  assert.match((await rig.ended(next)).reason, /Stopped by a program; the arm is at rest/);
  for (const task of [last, await rig.submit(stack("red", "blue"))]) {
    assert.match((await rig.ended(task)).reason, /Stopped by a program; this task had not begun/);
  }
  assert.equal((await rig.call("POST", "/resume", { token: OPERATOR })).body.status, "ready");
  assert.equal(rig.goalsSent(), sent);
  await Promise.all([rig.inMotion(), rig.submit(stack("red", "blue"))]);
});

Deno.test("`afford stop` and `afford resume` reach an idle service", async () => {
  await using rig = await served({ flags: ["--yes"] });
  await rig.afford("stop");
  assert.match((await rig.becomes("stopped")).reason, /afford stop/);
  assert.equal((await rig.ended(await rig.submit(stack("red", "blue")))).status, "stopped");
  assert.equal(rig.goalsSent(), 0);
  await rig.afford("resume");
  await rig.becomes("ready");
  assert.equal((await rig.ended(await rig.submit(stack("red", "blue")))).status, "done");
});

Deno.test("the oldest recordings go to keep within the budget, which health shows", async () => {
  await using rig = await served({ flags: ["--yes", "--recording-budget", "1"] });
  const { folder, budgetBytes } = (await rig.get("/health")).recordings, old = join(folder, "2000.mcap");
  await rig.kill();
  Deno.writeFileSync(old, new Uint8Array(budgetBytes));
  await rig.start();
  assert.equal((await rig.get("/health")).recordings.bytes, 1e6);
  const { recording } = await rig.ended(await rig.submit(stack("red", "blue")));
  assert.deepEqual(readdirSync(folder).map((name) => join(folder, name)), [recording]);
  assert.equal((await rig.get("/health")).recordings.bytes, statSync(recording).size);
});
