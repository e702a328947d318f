import assert from "node:assert/strict";
import { fakeOllama, rendered, said } from "../agent/models/ollama/test_ollama.ts";
import { nameAfter } from "../launch/ollama/models.ts";
import { fakeHub } from "../launch/ollama/test_hub.ts";
import { afford, temporaryFolder } from "./fixtures.ts";

/** An Ollama with no model yet, where a pull or an import makes "tiny". */
function emptyOllama(handlers = {}, reports = [{ status: "success" }]) {
  const models = [];
  function make() {
    if (!reports.at(-1).error) models[0] = { name: "tiny:latest", digest: "abc123" };
    return new Response(reports.map((report) => `${JSON.stringify(report)}\n`).join(""));
  }
  const ollama = fakeOllama({
    tags: () => ({ models }),
    pull: make,
    create: (body) => body.files && !body.stream ? Response.json({ error: "no weights" }, { status: 400 }) : make(),
    blobs: () => new Response(),
    delete: () => models.pop(),
    ...handlers,
  });
  return { ...ollama, models };
}

/** Runs `afford ollama tiny`. Gives the run, and the stored default. */
async function setUp(ollama, hub) {
  using home = temporaryFolder();
  const env = { AFFORD_HOME: home.path, OLLAMA_HOST: ollama.host, ...hub && { HF_ENDPOINT: hub.endpoint } };
  const run = await afford(["ollama", "tiny", ...hub ? ["--from-hub", "lab/tiny"] : []], { env });
  return { ...run, stored: await Deno.readTextFile(`${home.path}/default_model`).catch(() => undefined) };
}

async function pullWith(...reports) {
  await using ollama = emptyOllama({}, reports);
  return await setUp(ollama);
}

const bare = ({ messages }) => rendered(messages.slice(1).map(({ content }) => content).join(""));

const HALF_WAY = { status: "pulling abc", completed: 2e6, total: 4e6 };

Deno.test("a pulled model becomes the default, and its progress is shown", async () => {
  const { code, stderr, stored } = await pullWith(HALF_WAY, { status: "success" });
  assert.deepEqual([code, stored], [0, "tiny\n"]);
  assert.match(stderr, /2 of 4 MB/);
});

Deno.test("a pull that fails names the cause and leaves the default alone", async () => {
  const { code, stderr, stored } = await pullWith(HALF_WAY, { error: "no space left on device" });
  assert.deepEqual([code, stored], [2, undefined]);
  assert.match(stderr, /no space left on device/);
});

Deno.test("a new model that is refused is removed, one that was there is kept, and neither is the default", async () => {
  for (const wasThere of [false, true]) {
    await using ollama = emptyOllama({ render: bare });
    if (wasThere) ollama.models.push({ name: "tiny:latest", digest: "abc123" });
    const { code, stderr, stored } = await setUp(ollama);
    assert.deepEqual([code, stored, ollama.models.length], [2, undefined, Number(wasThere)]);
    assert.match(stderr, /tiny has no usable chat template/);
  }
});

const WEIGHTS = { "config.json": "{}", "model.safetensors": "weights" };
const JINJA = "{% for m in messages %}<{{ m.role }}>{{ m.content }}{% endfor %}<assistant>";

Deno.test("safetensors get the template of their repository, wherever it keeps it", async () => {
  const places = [
    { "chat_template.jinja": JINJA, "tokenizer_config.json": "{}" },
    { "tokenizer_config.json": JSON.stringify({ chat_template: JINJA }) },
    { "tokenizer_config.json": JSON.stringify({ chat_template: [{ name: "default", template: JINJA }] }) },
  ];
  for (const files of places) {
    await using ollama = emptyOllama();
    await using hub = fakeHub({ ...WEIGHTS, ...files });
    assert.equal((await setUp(ollama, hub)).code, 0);
    assert.match(ollama.requests.create.at(-1).template, /"<system>".*"<assistant>"/);
  }
});

Deno.test("a template's BOS token is left out only if the server is seen to add its own", async () => {
  const show = () => ({ model_info: { "tokenizer.ggml.bos_token_id": 0, "tokenizer.ggml.tokens": ["<s>"] } });
  for (const [count, start] of [[1, '"<s><system>"'], [2, '"<system>"']]) {
    await using ollama = emptyOllama({
      show,
      generate: () => ({ response: "", done: true, prompt_eval_count: count }),
    });
    await using hub = fakeHub({ ...WEIGHTS, "chat_template.jinja": `{{ bos_token }}${JINJA}` });
    await setUp(ollama, hub);
    assert.ok(ollama.requests.create.at(-1).template.includes(start), start);
  }
});

Deno.test("safetensors without a chat template are refused before they are downloaded", async () => {
  await using ollama = emptyOllama();
  await using hub = fakeHub({ ...WEIGHTS, "tokenizer_config.json": '{ "eos_token": "</s>" }' });
  const { code, stderr, stored } = await setUp(ollama, hub);
  assert.deepEqual([code, stored, ollama.models], [2, undefined, []]);
  assert.match(stderr, /lab\/tiny has no chat template/);
  assert.deepEqual(hub.downloaded, ["config.json", "tokenizer_config.json"]);
});

Deno.test("a model is checked once for each version of Ollama, and a refused one at every start", async () => {
  await using ollama = fakeOllama();
  using home = temporaryFolder();
  const env = { AFFORD_HOME: home.path, OLLAMA_HOST: ollama.host };
  const files = { "scene.yaml": "objects: [{ id: red, label: red block }, { id: blue, label: blue block }]" };
  const plan = () => afford(["plan", "--scene", "scene.yaml", "--goal", "stack: [red, blue]"], { env, files });
  for (let run = 0; run < 2; run++) assert.equal((await afford(["ollama", "tiny"], { env })).code, 0);
  assert.equal(ollama.requests.render.length, 1);

  Object.assign(ollama.handlers, { version: () => ({ version: "0.32.0" }), chat: () => said("<think>") });
  for (const { code, stderr } of [await plan(), await plan()]) {
    assert.equal(code, 2);
    assert.match(stderr, /tiny thinks before it answers.*instruct/);
  }
  const doctor = await afford(["doctor"], { env });
  assert.equal(doctor.code, 1);
  assert.match(doctor.stdout, /FAILED +model +tiny thinks before it answers/);
});

Deno.test("`doctor` does not call a model too small if it gives no answers at all", async () => {
  const logprobs = [{ top_logprobs: [{ token: "Okay", logprob: 0 }] }];
  await using ollama = fakeOllama({ chat: () => ({ ...said("Okay"), logprobs }) });
  const { stdout } = await afford(["doctor", "--model", "tiny"], { env: { OLLAMA_HOST: ollama.host } });
  assert.match(stdout, /tiny is unfit: 0 of 12.*neither yes nor no.*Get an instruct model/);
  assert.doesNotMatch(stdout, /larger/);
});

Deno.test("a model from the hub is named after its repository", () => {
  assert.deepEqual(["Lab/Tiny-1B", "Lab/Tiny-1B-GGUF:Q8_0"].map(nameAfter), ["tiny-1b", "tiny-1b:q8_0"]);
});

Deno.test("--vision takes only a model that sees, and leaves the default model as it is", async () => {
  for (const [capability, code, stored] of [["completion", 2, []], ["vision", 0, ["default_vision_model"]]]) {
    await using ollama = emptyOllama({ show: () => ({ capabilities: [capability] }) });
    using home = temporaryFolder();
    const env = { AFFORD_HOME: home.path, OLLAMA_HOST: ollama.host };
    assert.equal((await afford(["ollama", "tiny", "--vision"], { env })).code, code);
    const defaults = [...Deno.readDirSync(home.path)].map(({ name }) => name).filter((it) => it.startsWith("default"));
    assert.deepEqual(defaults, stored);
  }
});
