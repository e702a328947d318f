import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { priorOf } from "../agent/experience/beliefs.ts";
import { ModelClient } from "../agent/models/client.ts";
import { askEach } from "../agent/models/concurrency.ts";
import { completion, fakeServer, NO_FILES, refusal } from "../agent/models/openai/test_server.ts";
import { connectOpenAi } from "../agent/models/openai/provider.ts";
import { languageJudge } from "../agent/models/questions.ts";
import { afford, temporaryFolder } from "./fixtures.ts";

const KEY = "sk-test/0123456789abcdef", { signal } = new AbortController();
const CONTEXT = { moved: "mug", relation: "onto", target: "desk" };
const QUESTION = { kind: "test", messages: [{ role: "user", content: "Well?" }], maxTokens: 20 };
const isProbe = ({ messages }) => /rain wet|English word/.test(JSON.stringify(messages));

/** A fake server and a home, and the ways to use both. */
function setUp(chat) {
  const server = fakeServer(chat), home = temporaryFolder();
  const files = { "scene.yaml": "objects: [{ id: red, label: red block }, { id: blue, label: blue block }]" };
  const env = { AFFORD_HOME: home.path, OPENAI_BASE_URL: server.url, OPENAI_API_KEY: KEY };
  return {
    server,
    home: home.path,
    open: (options = { textOnly: true }) => connectOpenAi("tiny", { host: server.url, ...options }, NO_FILES),
    async plan(more = {}, ...flags) {
      const args = ["plan", "--scene", "scene.yaml", "--goal", "stack: [red, blue]", "--model", "openai:tiny"];
      const run = await afford([...args, "--json", ...flags], { files, env: { ...env, ...more } });
      return { ...run, ...JSON.parse(run.stdout || "{}"), exit: run.code };
    },
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      home.remove();
    },
  };
}

const ask = async (lab) => await languageJudge(new ModelClient(await lab.open())).affords(CONTEXT, signal);

Deno.test("there is no default server, and an address that may hold a secret is refused unquoted", async () => {
  await using lab = setUp();
  const { exit, stderr } = await lab.plan({ OPENAI_BASE_URL: "" });
  assert.deepEqual([exit, /no default server.*OPENAI_BASE_URL/.test(stderr)], [2, true]);
  for (const host of [lab.server.url.replace("//", "//me:secret@"), `${lab.server.url}?key=secret`, "secret"]) {
    await assert.rejects(lab.open({ host }), ({ name, message }) => name === "InputError" && !/secret/.test(message));
  }
  assert.deepEqual(lab.server.bodies, []);
});

Deno.test("a redirect is not followed", async () => {
  await using other = fakeServer();
  await using lab = setUp(() => Response.redirect(`${other.url}/chat/completions`, 307));
  await assert.rejects(lab.open(), { code: "model_unavailable", message: /307/ });
  assert.deepEqual(other.bodies, []);
});

Deno.test("fields that a server refuses are left out, whether or not it names them", async () => {
  const cases = [
    [["chat_template_kwargs", "max_tokens", "seed"], (field) => refusal(400, `Unsupported parameter: '${field}'`), 0.9],
    [["reasoning_effort"], () => refusal(422, "Extra inputs are not permitted"), 0.9],
    [["logprobs"], () => refusal(403, "You are not allowed to request logprobs from this model"), 0.8],
    [["logprobs"], () => refusal(400, "Bad request"), 0.8],
  ];
  for (const [fields, refuse, expected] of cases) {
    await using lab = setUp((body) => fields.filter((field) => field in body).map(refuse)[0]);
    assert.equal((await ask(lab)).toFixed(2), expected.toFixed(2));
    const { temperature, max_tokens, max_completion_tokens } = lab.server.bodies.at(-1);
    assert.deepEqual([temperature, (max_tokens ?? max_completion_tokens) > 0], [0, true]);
  }
  await using few = setUp((body) => body.top_logprobs > 5 ? refusal(400, "top_logprobs is at most 5") : undefined);
  assert.equal((await ask(few)).toFixed(2), "0.90");
  await using none = setUp(() => refusal(400, "Your credit is spent"));
  await assert.rejects(none.open(), { code: "model_unavailable", message: /credit is spent/ });
});

Deno.test("a plain answer is used at a lower weight, and other words are no answer", async () => {
  await using lab = setUp(() => completion("**No.**"));
  const judge = languageJudge(new ModelClient(await lab.open())), affords = await judge.affords(CONTEXT, signal);
  assert.deepEqual(priorOf({ affords, stays: affords }, judge.weight), { affordance: 0.2, weight: 1 });
  lab.server.chat = () => completion("Nobody knows");
  await assert.rejects(judge.affords(CONTEXT, signal), { code: "model_unusable" });
});

Deno.test("a model that thinks first is refused", async () => {
  const thought = { choices: [{ message: { content: null, reasoning_content: "Hmm" }, finish_reason: "length" }] };
  for (const reply of [completion("<think>"), thought]) {
    await using lab = setUp(() => reply);
    await assert.rejects(lab.open(), { code: "model_unavailable", message: /thinks before it answers/ });
  }
});

Deno.test("a schema that is refused goes into the prompt", async () => {
  await using lab = setUp();
  const model = await lab.open(), request = { ...QUESTION, schema: { type: "array" } };
  lab.server.chat = (body) => body.response_format ? refusal(400, "Not an object") : completion("```json\n[1]\n```");
  lab.server.bodies.length = 0;
  for (const _ of [1, 2]) assert.deepEqual(JSON.parse((await model.complete(request, signal)).text), [1]);
  assert.deepEqual(lab.server.bodies.map(({ messages }) => /"array"/.test(messages[0].content)), [false, true, true]);
});

Deno.test("what is transient is tried again, and what is not fails at once", async () => {
  await using lab = setUp();
  const model = await lab.open(), failures = [429, 503, 500];
  lab.server.chat = () => failures.length > 0 ? refusal(failures.shift(), "Later") : undefined;
  assert.equal((await model.complete(QUESTION, signal)).text, "yes");
  for (const [status, tries] of [[429, 6], [400, 1]]) {
    lab.server.bodies.length = 0;
    lab.server.chat = () => refusal(status, "Never");
    await assert.rejects(model.complete(QUESTION, signal), { code: "model_failed", message: /Never/ });
    assert.equal(lab.server.bodies.length, tries);
  }
});

Deno.test("a stop ends the wait that a server asks for", async () => {
  await using lab = setUp();
  const model = await lab.open(), stop = new AbortController();
  lab.server.chat = () => (setTimeout(() => stop.abort("stop"), 50), refusal(429, "", { "retry-after-ms": "59000" }));
  await assert.rejects(model.complete(QUESTION, stop.signal), (reason) => reason === "stop");
});

Deno.test("a model sees only if its server reads an image", async () => {
  const hasImage = ({ messages }) => JSON.stringify(messages).includes("data:image/jpeg;base64,");
  const counting = (image) => (body) =>
    completion("no", undefined, { usage: { prompt_tokens: 10 * body.messages.length + (hasImage(body) ? image : 0) } });
  const cases = [
    [(body) => hasImage(body) ? refusal(500, "image input is not supported") : undefined, false],
    [counting(6), false],
    [counting(64), true],
  ];
  for (const [chat, sees] of cases) {
    await using lab = setUp(chat);
    assert.equal((await lab.open({})).supports.images, sees);
  }
});

Deno.test("stored answers serve the same model, and no other under its name", async () => {
  await using lab = setUp();
  await using elsewhere = fakeServer();
  const calls = async (env) => (await lab.plan(env)).llmCalls;
  const saying = (yes, rest) => () => completion("yes", { yes, no: 1 - yes }, rest);
  assert.equal(await calls(), 2);
  lab.server.chat = saying(0.88);
  lab.server.models = [{ id: "tiny", created: 1001 }];
  assert.equal(await calls(), 0);
  assert.equal(await calls({ OPENAI_BASE_URL: elsewhere.url }), 2);
  lab.server.chat = saying(0.6);
  assert.equal(await calls(), 2);
  lab.server.models = [{ id: "tiny", created: 5 }];
  assert.equal(await calls(), 2);
  lab.server.chat = saying(0.6, { model: "tiny-2" });
  assert.equal(await calls(), 2);
});

Deno.test("a model that is swapped during a run is not believed", async () => {
  await using lab = setUp();
  const model = await lab.open();
  lab.server.chat = () => completion("yes", undefined, { model: "other" });
  await assert.rejects(model.complete(QUESTION, signal), { code: "model_failed", message: /now answers as "other"/ });
});

Deno.test("the two questions about a step are asked at once, unless the user says otherwise", async () => {
  for (const [setting, expected] of [["", 2], ["1", 1]]) {
    let open = 0, most = 0;
    const both = Promise.withResolvers();
    await using lab = setUp(async (body) => {
      if (isProbe(body)) return;
      most = Math.max(most, ++open);
      // The wait gives one question too many the time to arrive.
      if (open === expected) await sleep(50).then(both.resolve);
      await both.promise;
      open--;
    });
    assert.equal((await lab.plan({ AFFORD_LLM_CONCURRENCY: setting })).status, "done");
    assert.equal(most, expected);
  }
});

Deno.test("the first failure calls the other questions off", async () => {
  const asked = [];
  const ask = (n, signal) => {
    asked.push(n);
    return n === 2
      ? Promise.reject("failure")
      : new Promise((_, reject) => signal.onabort = () => reject("called off"));
  };
  await assert.rejects(askEach([1, 2, 3], ask, { concurrency: 2, signal }), (reason) => reason === "failure");
  assert.deepEqual(asked, [1, 2]);
});

Deno.test("a key that the server echoes is in no output, recording or stored file", async () => {
  const echoes = [
    (key) => refusal(401, `Incorrect key: ${key}`),
    (key) => refusal(400, `No such user: ${key} ${encodeURIComponent(key)}`),
    (key) => new Response(`{ ${key}`, { headers: { "content-type": "application/json" } }),
    (key) => completion(`yes ${key}`, { yes: 0.9, [key]: 0.1 }),
  ];
  for (const echo of echoes) {
    const heard = [];
    await using lab = setUp((body, { headers }) => {
      heard.push(headers.get("authorization"));
      return isProbe(body) ? undefined : echo(heard[0].replace("Bearer ", ""));
    });
    const { stdout, stderr } = await lab.plan({ OPENAI_LOG: "debug" }, "--record", join(lab.home, "run.mcap"));
    const files = readdirSync(lab.home, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
    const texts = [stdout, stderr, ...files.map((it) => readFileSync(join(it.parentPath, it.name), "latin1"))];
    assert.equal(heard.at(-1), `Bearer ${KEY}`);
    assert.ok(texts.some((text) => text.includes("on top of a block")));
    for (const text of texts) assert.ok(!text.includes(KEY.slice(-12)), text.slice(0, 500));
  }
});

Deno.test("eval and skills take such a model too", async () => {
  await using lab = setUp((body) => body.response_format && completion('[{ "count": "blocks" }]'));
  const env = { OPENAI_BASE_URL: lab.server.url },
    example = (file) => join(import.meta.dirname, "../examples/skills", file);
  const skills = ["skills", "--skills", example("skills.yaml"), "--scene", example("scene.yaml")];
  for (
    const args of [[
      "eval",
      "instructions",
      "--method",
      "instruction",
      "--set",
      "only=attribute-2",
      "--set",
      "part=tuning",
    ], skills]
  ) {
    lab.server.bodies.length = 0;
    const { code, stderr } = await afford([...args, "--model", "openai:tiny"], { env });
    assert.equal(code, 0, stderr);
    assert.ok(lab.server.bodies.some((body) => !isProbe(body) && body.messages.length > 1), args[0]);
  }
});
