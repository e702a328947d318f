import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { OPERATOR, PROGRAM, served, stack } from "./rig.ts";

/** By `node:http`, since `fetch` sets the Host header itself. */
const statusOf = (url, method, headers, body) =>
  new Promise((resolve, reject) => {
    const options = { method, agent: false, headers: { "Content-Type": "application/json", ...headers } };
    request(url, options, (response) => response.resume().on("end", () => resolve(response.statusCode)))
      .on("error", reject).end(method === "GET" ? undefined : JSON.stringify(body));
  });

const bearer = (token) => ({ Authorization: `Bearer ${token}` });

Deno.test("no token, a wrong token, a foreign origin and a foreign Host reach no route, and move nothing", async () => {
  await using rig = await served({ flags: ["--allow-origin", "https://proxy.example"] });
  const task = await rig.asking(await rig.submit(stack("red", "blue"))), { paths } = await rig.get("/openapi.json");
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path])
  );
  assert.ok(routes.length > 10);
  const strangers = [
    [401, {}],
    [401, bearer("")],
    [401, bearer(`${OPERATOR}x`)],
    [401, { Authorization: OPERATOR }],
    [403, { ...bearer(OPERATOR), Origin: "https://elsewhere.example" }],
    [403, { ...bearer(OPERATOR), Origin: "http://127.0.0.1:1" }],
    [403, { ...bearer(OPERATOR), Origin: "null" }],
    [403, { ...bearer(OPERATOR), Host: "elsewhere.example" }],
    [403, { ...bearer(OPERATOR), Host: "127.0.0.1.elsewhere.example", Origin: "http://127.0.0.1.elsewhere.example" }],
  ];
  const approval = { question: task.question.id };
  for (const [method, path] of [...routes, ["GET", "/page/events"]]) {
    const url = rig.url + path.replace("{id}", path.startsWith("/questions") ? task.question.id : task.id);
    const body = { "/tasks": stack("red", "green"), "/questions/{id}/answer": { chosen: ["approve"] } }[path];
    for (const [status, headers] of strangers) {
      assert.equal(await statusOf(url, method, headers, body ?? approval), status, JSON.stringify([path, headers]));
    }
  }
  assert.deepEqual(await rig.get("/tasks"), [task]);
  assert.equal(rig.goalsSent(), 0);

  const proxied = { ...bearer(OPERATOR), Host: "proxy.example", Origin: "https://proxy.example" };
  assert.equal(await statusOf(`${rig.url}/tasks/${task.id}/approve`, "POST", proxied, approval), 200);
  assert.equal((await rig.ended(task)).status, "done");
  assert.deepEqual(rig.supportsOf("blue"), ["red"]);

  assert.equal((await rig.process.interrupt()).code, 0);
  const files = readdirSync(rig.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  assert.ok(files.some(({ name }) => name.endsWith(".mcap")));
  for (const text of [rig.process.output(), ...files.map((it) => readFileSync(join(it.parentPath, it.name)))]) {
    assert.ok(!text.includes(PROGRAM) && !text.includes(OPERATOR));
  }
});

Deno.test("a program can neither approve its task nor lift a stop, and an approval counts for one plan", async () => {
  await using rig = await served();
  const first = await rig.asking(await rig.submit(stack("red", "blue"))), { id, question } = first;
  assert.equal(first.status, "awaiting_approval");
  assert.ok(question.words.includes(rig.wire.url));
  assert.deepEqual(first.plan.steps.map(({ words }) => words), ["put the blue block on the red block"]);
  const body = { question: question.id };
  assert.equal((await rig.call("POST", `/tasks/${id}/approve`, { body })).status, 403);
  const answer = { body: { chosen: ["approve"] } };
  assert.equal((await rig.call("POST", `/questions/${question.id}/answer`, answer)).status, 403);
  const { body: decided } = await rig.call("POST", `/tasks/${id}/decline`, { token: OPERATOR });
  assert.deepEqual([decided.status, decided.question], ["running", undefined]);
  assert.equal((await rig.ended(first)).status, "declined");

  const second = await rig.asking(await rig.submit(stack("red", "green")));
  assert.equal((await rig.call("POST", `/tasks/${second.id}/approve`, { token: OPERATOR, body })).status, 409);
  await rig.call("POST", "/stop");
  assert.equal((await rig.ended(second)).status, "stopped");
  assert.equal((await rig.call("POST", "/resume")).status, 403);
  assert.equal((await rig.get("/health")).status, "stopped");
  assert.equal(rig.goalsSent(), 0);
});
