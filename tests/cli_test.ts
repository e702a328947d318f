import assert from "node:assert/strict";
import { afford } from "./fixtures.ts";

const SCENE = `objects:
  - { id: red, label: red block, at: [0.45, 0.10] }
  - { id: blue, label: blue block, rests_on: red }
  - { id: bowl, label: green bowl }
  - { id: big, label: big yellow block, size: [0.06, 0.06, 0.06] }
goal:
  - stack: [big, red]
  - inside: [blue, bowl]
`;

const task = (command, args, options = {}) =>
  afford([command, "--scene", "scene.yaml", "--json", ...args], { files: { "scene.yaml": SCENE }, ...options });

Deno.test("demo says that it has no LLM, and clears a table that it knows from images alone", async () => {
  const { code, stdout, stderr } = await afford(["demo", "--speed", "20", "--json"]);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /^Planning without an LLM.*afford ollama/m);
  assert.match(stderr, /^Watch it at http:\/\/127\.0\.0\.1:\d+\/#\w+$/m);
  const { steps, objects } = JSON.parse(stdout), moved = objects.filter(({ id }) => id !== "blue_box");
  assert.deepEqual(steps.map(({ outcome }) => outcome), Array(5).fill("as intended"));
  assert.deepEqual(moved.map(({ supports }) => supports), Array(5).fill(["blue_box"]));
});

Deno.test("run and plan print the contract's object, and agree", async () => {
  const [ran, planned] = await Promise.all([
    task("run", ["--model", "none", "--yes"]),
    task("plan", ["--model", "none"]),
  ]);
  for (const { code, stdout, stderr } of [ran, planned]) {
    assert.equal(code, 0, stderr);
    const { status, steps, llmCalls, guardRefusals, objects } = JSON.parse(stdout);
    assert.deepEqual([status, steps.map(({ object }) => object), llmCalls, guardRefusals], [
      "done",
      ["blue", "red"],
      0,
      0,
    ]);
    assert.equal(objects.find(({ id }) => id === "red").position[2].toFixed(3), "0.080");
  }
});

Deno.test("run with no terminal and no --yes declines", async () => {
  const { code, stdout } = await task("run", ["--model", "none"]);
  assert.deepEqual([code, JSON.parse(stdout).status, JSON.parse(stdout).steps], [1, "declined", []]);
});

Deno.test("plan never falls back to no LLM", async () => {
  const { code, stdout, stderr } = await task("plan", []);
  assert.deepEqual([code, JSON.parse(stdout).status], [2, "error"]);
  assert.match(stderr, /Ollama/);
});

Deno.test("a contradictory goal is impossible, and bad input exits with 2", async () => {
  const plan = (...args) => task("plan", ["--model", "none", ...args]);
  const cycle = await plan("--goal", "[stack: [red, blue], stack: [blue, red]]");
  assert.deepEqual([cycle.code, JSON.parse(cycle.stdout).status], [1, "impossible"]);
  for (
    const [args, cause] of [[["--goal", "stack: [red, bleu]"], /--goal.*"bleu".*"blue"/], [["--seed", "x"], /--seed/]]
  ) {
    const { code, stdout, stderr } = await plan(...args);
    assert.deepEqual([code, JSON.parse(stdout).status], [2, "error"]);
    assert.match(stderr, cause);
  }
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  Deno.test(`${signal} stops a run in motion`, async () => {
    let sent = false;
    const whileRunning = (stderr, process) => {
      if (!sent && stderr.includes("Move 1")) process.kill(signal);
      sent ||= stderr.includes("Move 1");
    };
    const { code, stdout } = await task("run", ["--model", "none", "--yes", "--speed", "0.2"], { whileRunning });
    const { status, reason, steps } = JSON.parse(stdout);
    assert.deepEqual([code, status, steps], [130, "stopped", []]);
    assert.match(reason, /the arm is at rest/);
  });
}

Deno.test("a scene may come on standard input, and a device is refused in afford's words", async () => {
  const plan = (path) =>
    task("plan", ["--model", "none", "--scene", path], { under: ["sh", "-c", 'cat scene.yaml | "$@"', "sh"] });
  assert.equal(JSON.parse((await plan("/dev/stdin")).stdout).status, "done");
  assert.match((await plan("/dev/stderr")).stderr, /^\/dev\/stderr: cannot be read: afford may not open it/);
});
