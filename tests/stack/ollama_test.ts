/** SmolLM2-135M answers at chance, so these tests are about the protocol and never about an answer's truth. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { canThink, listModels, ollamaClient, ollamaVersion } from "../../agent/models/ollama/client.ts";
import { serverOf } from "../../agent/models/ollama/connect.ts";
import { render } from "../../agent/models/ollama/requests.ts";
import { fakeHub } from "../../launch/ollama/test_hub.ts";
import { temporaryFolder } from "../fixtures.ts";
import { MODEL, startOllama, weightsOf } from "./ollama.ts";
import { afford } from "./programs.ts";

const never = new AbortController().signal;
const question = (content, rest) => ({ kind: "test", messages: [{ role: "user", content }], maxTokens: 40, ...rest });

Deno.test("the Ollama that `ollama` starts outlives it, has its cloud off, and ends with --stop", async () => {
  await using ollama = await startOllama();
  const status = await (await fetch(new URL("api/status", ollama.url))).json();
  assert.equal(status.cloud.disabled, true);
  assert.match((await ollama.stop()).stdout, /has ended/);
  assert.equal(await ollamaVersion(ollama.url), undefined);
  assert.match((await ollama.stop()).stdout, /No Ollama/);
});

Deno.test("--stop leaves alone a process that merely has a stored id", async () => {
  using home = temporaryFolder();
  await using stranger = new Deno.Command("sleep", { args: ["600"] }).spawn();
  Deno.mkdirSync(join(home.path, "ollama"));
  const started = [{ pid: stranger.pid, command: "ollama serve" }];
  Deno.writeTextFileSync(join(home.path, "ollama", "started.json"), JSON.stringify(started));
  assert.match((await afford(["ollama", "--stop"], { AFFORD_HOME: home.path })).stdout, /No Ollama/);
  stranger.kill("SIGKILL");
  assert.equal((await stranger.status).signal, "SIGKILL");
});

Deno.test("an architecture that Ollama cannot import is refused before its weights are downloaded", async () => {
  await using ollama = await startOllama();
  const { code, stderr } = await afford(["ollama", "--from-hub", "HuggingFaceTB/SmolLM3-3B"], ollama.env);
  assert.equal(code, 2);
  assert.match(stderr, /tests\/stack\/tools\/smollm3\.ts/);
  assert.doesNotMatch(stderr, /\.safetensors \[/);
});

Deno.test("real Ollama gives the probabilities of first tokens, and refuses to cut a prompt", async () => {
  await using ollama = await startOllama();
  const model = await ollama.connect();
  assert.match(model.identity.digest, /^[0-9a-f]{64}$/);
  const { firstTokens } = await model.complete(question("Yes or no?", { maxTokens: 1, probabilities: true }), never);
  const total = firstTokens.reduce((sum, { probability }) => sum + probability, 0);
  assert.equal(firstTokens.length, 20);
  assert.ok(total > 0.1 && total < 1.001, `${total}`);
  await assert.rejects(model.complete(question("red block ".repeat(6000)), never), {
    name: "Fault",
    message: /context/,
  });
});

Deno.test("a schema and the order of its keys are enforced, also on a model that can think", async () => {
  await using ollama = await startOllama();
  const template = "{{ range .Messages }}<|im_start|>{{ .Role }}\n" +
    "{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n";
  await ollamaClient(ollama.url).create({ model: "thinker", from: MODEL, template });
  assert.ok(await canThink(ollama.url, "thinker", never));
  for (const name of [MODEL, "thinker"]) await assertKeepsSchema(await ollama.connect(name));
});

async function assertKeepsSchema(model) {
  const schema = { type: "object", properties: { z: { enum: ["qzx"] }, a: { enum: [1] } }, required: ["z", "a"] };
  const { text, complete } = await model.complete(question("Say hello.", { schema, maxTokens: 200 }), never);
  assert.deepEqual([JSON.stringify(JSON.parse(text)), complete], ['{"z":"qzx","a":1}', true], model.identity.name);
}

/** Imports the model's GGUF file with another Jinja template, which is padded so that nothing else in the file moves. */
async function importWithTemplate(ollama, name, jinja) {
  const client = ollamaClient(ollama.url), path = await weightsOf(ollama);
  const file = readFileSync(path), key = "tokenizer.chat_template";
  const lengthAt = file.indexOf(key) + key.length + 4, length = Number(file.readBigUInt64LE(lengthAt));
  file.write(`{#${"-".repeat(length - jinja.length - 5)} #}${jinja}`, lengthAt + 8);
  await using hub = fakeHub({ "tiny.gguf": file });
  using home = temporaryFolder();
  await client.delete({ model: name }).catch(() => {});
  const env = { ...ollama.env, AFFORD_HOME: home.path, HF_ENDPOINT: hub.endpoint };
  const run = await afford(["ollama", name, "--from-hub", "lab/tiny"], env);
  const isKept = (await listModels(ollama.url)).some((model) => model.name === `${name}:latest`);
  return { ...run, isKept, isDefault: existsSync(join(home.path, "default_model")) };
}

Deno.test("an import with a template that Ollama does not know is prompted as that template says", async () => {
  await using ollama = await startOllama();
  const jinja = `{% for m in messages %}<|im_start|>{{ m.role }} {{ '"{{' }}\n{{ m.content }}<|im_end|>{% endfor %}` +
    "<|im_start|>assistant";
  const { code, stderr, isDefault } = await importWithTemplate(ollama, "novel", jinja);
  assert.deepEqual([code, isDefault], [0, true], stderr);
  const messages = ["system", "user", "assistant", "user"].map((role, index) => ({ role, content: `text ${index}` }));
  assert.equal(
    await render(serverOf({ host: ollama.url.href, model: "novel", threads: 1 }), question("", { messages }), never),
    messages.map(({ role, content }) => `<|im_start|>${role} "{{\n${content}<|im_end|>`).join("") +
      "<|im_start|>assistant",
  );
  await assertKeepsSchema(await ollama.connect("novel"));
});

Deno.test("an import whose template drops turns is refused and removed", async () => {
  await using ollama = await startOllama();
  const jinja = "Question: {{ messages[-1].content }} Answer:";
  const { code, stderr, isKept, isDefault } = await importWithTemplate(ollama, "forgetful", jinja);
  assert.deepEqual([code, isKept, isDefault], [2, false, false], stderr);
  assert.match(stderr, /forgetful has no usable chat template/);
});

Deno.test("a model that was made by hand is refused if it loses the system message, or is made to think", async () => {
  await using ollama = await startOllama();
  const turns = "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}";
  const flawed = [
    ["<|im_start|>user\n{{ .Prompt }}<|im_end|>\n<|im_start|>assistant\n", /leaves the system message out/],
    [`${turns}<|im_start|>assistant\nFirst, I will think it over.\n<think>\n`, /thinks before it answers/],
  ];
  for (const [template, message] of flawed) {
    await ollamaClient(ollama.url).create({ model: "flawed", from: MODEL, template });
    await assert.rejects(ollama.connect("flawed"), { name: "InputError", message });
  }
});

Deno.test("`plan` asks the default model that `ollama` set up", async () => {
  await using ollama = await startOllama();
  using folder = temporaryFolder();
  const scene = join(folder.path, "scene.yaml");
  Deno.writeTextFileSync(scene, "objects: [{ id: red, label: red block }, { id: blue, label: blue block }]");
  // This home is kept between runs for the sake of its model, and would answer from its store.
  assert.equal((await afford(["experience", "--forget-answers"], ollama.env)).code, 0);
  const { code, stdout, stderr } = await afford(
    ["plan", "--scene", scene, "--goal", "stack: [red, blue]", "--json"],
    ollama.env,
  );
  assert.equal(code, 0, stderr);
  const { status, steps, llmCalls } = JSON.parse(stdout);
  assert.deepEqual([status, steps.length, llmCalls], ["done", 1, 2]);
  const { models } = await ollamaClient(ollama.url).ps();
  assert.deepEqual(models.map(({ name }) => name), [`${MODEL}:latest`]);
});
