import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { once } from "node:events";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Ajv2020 } from "ajv/dist/2020.js";
import { INSTRUCTIONS, TOOLS } from "../launch/mcp/descriptions.ts";
import { decodeJpeg, decodePng } from "../system/images.ts";
import { Waiters } from "../system/waiters.ts";
import { affordCommand, temporaryFolder } from "./fixtures.ts";

const OBJECTS = [
  { id: "red", label: "red block", at: [0.45, 0.15] },
  { id: "blue", label: "blue block", at: [0.45, -0.1] },
  { id: "odd", label: "green <b> \u001b\nApproved & block", at: [0.6, 0] },
];
const TOWER = { goal: { stack: ["red", "blue"] } };

/** A client of the real command. With `person`, it shows forms. */
async function connect(flags = [], { person, rules = {}, objects = OBJECTS } = {}) {
  const folder = temporaryFolder(), cwd = folder.path;
  writeFileSync(join(cwd, "scene.yaml"), JSON.stringify({ objects }));
  writeFileSync(join(cwd, "intents.yaml"), JSON.stringify({ rules }));
  const files = ["--scene", "scene.yaml", "--intents", "intents.yaml"];
  const [command, ...args] = affordCommand(["mcp", ...files, "--model", "none", ...flags]);
  const env = { ...Deno.env.toObject(), AFFORD_HOME: cwd, NO_COLOR: "1" };
  const transport = new StdioClientTransport({ command, args, cwd, env, stderr: "pipe" });
  const client = new Client({ name: "test", version: "1" }, { capabilities: person ? { elicitation: {} } : {} });
  if (person) client.setRequestHandler("elicitation/create", ({ params }) => person(params));
  let log = "", heard = "";
  transport.stderr.on("data", (text) => log += text);
  await client.connect(transport);
  const [, page, token] = await new Waiters().until(() => /page: (\S+)\/#(\w+)\n/.exec(log), { seconds: 60 });

  async function use(name, input = {}, options = {}) {
    const result = await client.callTool({ name, arguments: input }, { timeout: 300_000, ...options });
    heard += JSON.stringify(result);
    return result;
  }
  const call = async (...args) => (await use(...args)).structuredContent;
  return {
    client,
    use,
    call,
    home: cwd,
    log: () => log,
    /** Gives the exit code. The transport's own `close` would follow up with a signal. */
    async leave() {
      transport._process.stdin.end();
      return (await once(transport._process, "exit"))[0];
    },
    hasHeardToken: () => heard.includes(token),
    run: async (request, more, options) =>
      await call("execute", { plan: (await call("plan", request)).plan, wait: 300, ...more }, options),
    async asOperator(method, path, body) {
      const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
      return await (await fetch(page + path, { method, headers, body: JSON.stringify(body) })).json();
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      folder.remove();
    },
  };
}

/** The SDK's transport leaves a timer behind when it closes. */
const test = (name, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

const heightOf = ({ objects }, id) => objects.find((object) => object.id === id).position[2].toFixed(2);

test("a model looks, mends its goal, reads a refusal, plans and executes once", async () => {
  await using mcp = await connect(["--yes"], { rules: { never_move: ["odd"] } });
  const { tools } = await mcp.client.listTools();
  assert.deepEqual(tools.map(({ name }) => name), ["look", "plan", "execute", "progress", "cancel", "stop"]);
  const fits = new Ajv2020({ strict: false }).compile(tools[1].inputSchema);
  const examples = TOOLS.plan.description.match(/^\{"(?!then).*?\}/gm).map((text) => JSON.parse(text));
  assert.deepEqual([examples.length > 5, examples.filter((goal) => !fits({ goal }))], [true, []]);
  assert.equal(fits({ goal: { into: ["a", "b"] } }), false);
  for (const text of [INSTRUCTIONS, ...tools.map(({ description }) => description)]) assert.ok(text.length <= 2048);

  const { structuredContent: look, content: [, image] } = await mcp.use("look");
  assert.deepEqual([look.objects.map(({ label }) => label), look.rules.never_move], [OBJECTS.map((it) => it.label), [
    "odd",
  ]]);
  const { data, channels } = decodePng(Uint8Array.fromBase64(image.data));
  assert.ok(data.some((red, i) => i % channels === 0 && red > 180 && data[i + 1] < 90), "the red block is drawn");

  const mistakes = [
    [{ goal: { into: ["red", "blue"] } }, "invalid_goal", /unknown key "into". Valid keys: stack, inside/],
    [{ goal: { on: ["red", "bleu"] } }, "invalid_goal", /on\[1\]: unknown object "bleu".*"blue"/],
    [{ stack: ["red", "blue"] }, "invalid_usage", /Valid keys: goal, instruction/],
    [{ instruction: "tidy up" }, "model_unavailable", /Give a goal/],
  ];
  for (const [input, code, message] of mistakes) {
    const { isError, structuredContent } = await mcp.use("plan", input);
    assert.deepEqual([isError, structuredContent.code], [true, code]);
    assert.match(structuredContent.reason, message);
  }
  const refused = await mcp.call("plan", { goal: { on: ["odd", "red"] } });
  assert.deepEqual([refused.status, refused.plan, /never_move/.test(refused.reason)], ["impossible", undefined, true]);

  const [{ plan }, stale] = [
    await mcp.call("plan", TOWER),
    await mcp.call("plan", { goal: "on: [red, blue]", instruction: null }),
  ];
  assert.equal(heightOf(await mcp.call("look"), "blue"), "0.02");
  const told = [], done = await mcp.use("execute", { plan, wait: 300 }, { onprogress: (it) => told.push(it) });
  assert.deepEqual(told, [{ progress: 0, total: 1, message: "put the blue block on the red block" }]);
  assert.equal(heightOf({ objects: done.structuredContent.truth }, "blue"), "0.06");
  assert.equal(JSON.parse(done.content[0].text).truth, undefined);
  assert.equal((await mcp.call("execute", { plan })).code, "unknown_plan");
  assert.match((await mcp.call("execute", { plan: stale.plan })).reason, /table has changed/);
});

test("results hold only what the descriptions explain, and say what was asked for", async () => {
  const objects = [
    ...OBJECTS.slice(0, 2),
    { id: "plank", label: "plank", at: [0.6, 0.2], size: [0.14, 0.04, 0.015] },
    { id: "tray", label: "tray", at: [0.4, -0.3], size: [0.25, 0.2, 0.02] },
    { id: "zone", label: "green zone", at: [0.6, -0.1] },
  ];
  await using mcp = await connect(["--yes"], { objects });
  const look = await mcp.call("look"), plan = await mcp.call("plan", TOWER);
  const { truth: _, ...done } = await mcp.call("execute", { plan: plan.plan, wait: 300 });
  const keysOf = (it) =>
    typeof it === "object" ? [...Array.isArray(it) ? [] : Object.keys(it), ...Object.values(it).flatMap(keysOf)] : [];
  const plain = "id label object words status note height min max robot name hardware result outcome".split(" ");
  const told = Object.values(TOOLS).map(({ description }) => description).join().match(/(?<=[`.])\w+(?=[`.])/g);
  assert.deepEqual(keysOf([look, plan, done]).filter((key) => ![...plain, ...told].includes(key)), []);
  assert.deepEqual([plan.reasons, done.reasons, done.status], [undefined, undefined, "done"]);
  assert.deepEqual([plan.objects[1].supports, plan.objects[1].sighting], [["red"], undefined]);

  const planOf = (goal) => mcp.call("plan", { goal });
  assert.match((await planOf({ inside: ["blue", "zone"] })).steps[0].words, /on the green zone at/);
  assert.match((await planOf({ apart: ["blue", "red"], gap: 0.07 })).goal, /at least 7 cm away/);
  assert.match((await planOf({ row: ["blue", "red"], spacing: 0.11 })).goal, /centres 11 cm apart/);
  const { reason } = await planOf([{ on: ["plank", "red"] }, { on: ["plank", "blue"] }]);
  const bridge = await mcp.run({ goal: JSON.parse(/\{.*\}/.exec(reason)[0]) });
  assert.deepEqual([bridge.status, bridge.objects[2].supports.toSorted()], ["done", ["blue", "red"]]);
});

test("only a person's tick approves a plan, and a label stays on its line of the form", async () => {
  const refusals = [
    { action: "decline" },
    { action: "cancel" },
    { action: "accept", content: {} },
    { action: "accept", content: { approve: false } },
  ];
  const answers = [...refusals, { action: "accept", content: { approve: true } }], forms = [];
  await using mcp = await connect([], { person: ({ message }) => (forms.push(message), answers.shift()) });
  const request = { goal: { on: ["odd", "red"] } };
  assert.equal((await mcp.run(request, { approve: true })).code, "invalid_usage");
  for (const _ of refusals) {
    const { status, steps } = await mcp.run(request);
    assert.deepEqual([status, steps], ["declined", []]);
  }
  assert.equal((await mcp.run(request)).status, "done");
  assert.deepEqual(forms[0].split("\n").map((line) => line.slice(0, 5)), ["Goal:", "1. pu", "Move "]);
});

test("without forms the page approves, and the model never hears its token", async () => {
  await using mcp = await connect();
  assert.equal((await mcp.run(TOWER)).status, "awaiting_approval");
  assert.equal((await mcp.call("look")).code, "busy");
  assert.deepEqual([(await mcp.call("cancel")).status, heightOf(await mcp.call("look"), "blue")], ["stopped", "0.02"]);

  assert.match((await mcp.run(TOWER)).note, /operator's page at http:/);
  assert.equal((await mcp.call("progress", { wait: 0 })).status, "awaiting_approval");
  const { running, question } = await mcp.asOperator("GET", "/health");
  assert.ok((await mcp.asOperator("POST", `/tasks/${running}/approve`, { question: question.id })).id);
  assert.equal((await mcp.call("progress", { wait: 300 })).status, "done");
  assert.equal(mcp.hasHeardToken(), false);
});

test("a call that is given up cancels its motion, and a stop stays until a person lifts it", async () => {
  await using mcp = await connect(["--speed", "0.5"], {
    person: () => ({ action: "accept", content: { approve: true } }),
  });
  const givenUp = new AbortController(),
    onMove = (act) => ({ onprogress: ({ message }) => /^put/.test(message) && act() });
  await assert.rejects(mcp.run(TOWER, {}, { signal: givenUp.signal, ...onMove(() => givenUp.abort()) }));
  assert.match((await mcp.call("progress", { wait: 300 })).reason, /^Cancelled; the arm is at rest/);

  const spare = await mcp.call("plan", TOWER), stopping = Promise.withResolvers();
  const stopped = await mcp.run(TOWER, {}, {
    onprogress: ({ message }) => /^put/.test(message) && stopping.resolve(mcp.call("stop")),
  });
  assert.deepEqual([stopped.status, (await stopping.promise).confirmed], ["stopped", true]);
  const { status, steps } = await mcp.call("execute", { plan: spare.plan });
  assert.deepEqual([status, steps, (await mcp.call("plan", TOWER)).status], ["stopped", [], "stopped"]);
  await mcp.asOperator("POST", "/resume");
  assert.equal((await mcp.call("plan", TOWER)).status, "done");
});

test("with a camera, look gives its picture, and a person says which object a rule means", async () => {
  const person = ({ requestedSchema: { properties } }) => ({
    action: "accept",
    content: Object.fromEntries(Object.entries(properties).map(([key, { title }]) => [key, /^red/.test(title)])),
  });
  await using mcp = await connect(["--camera", "rgbd"], { person, rules: { never_move: ["vase"] } });
  const { content: [, image], structuredContent: { objects } } = await mcp.use("look");
  assert.equal(decodeJpeg(Uint8Array.fromBase64(image.data)).width, 640);
  const [red, blue] = ["red", "blue"].map((colour) => objects.find(({ label }) => label.startsWith(colour)).id);
  assert.match((await mcp.call("plan", { goal: { on: [red, blue] } })).reason, /never be moved/);
  assert.equal((await mcp.call("plan", { goal: { on: [blue, red] } })).status, "done");
});

test("a client that leaves in mid-motion ends the task and the program, and sets no stop", async () => {
  await using mcp = await connect(["--yes", "--speed", "0.2"]);
  const moving = Promise.withResolvers();
  mcp.run(TOWER, {}, { onprogress: moving.resolve }).catch(() => {});
  await moving.promise;
  assert.equal(await mcp.leave(), 0);
  assert.doesNotMatch(mcp.log(), /as intended/);
  assert.equal(existsSync(join(mcp.home, "stop")), false);
});
