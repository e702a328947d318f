/** SmolLM2-135M answers at chance, so these tests are about the protocol and never about an answer's truth. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { connectOllama } from "../../agent/ollama.ts";
import { canThink, ollamaClient, ollamaVersion } from "../../agent/ollama_client.ts";
import { ollamaUrl } from "../../agent/ollama_host.ts";
import { temporaryFolder } from "../fixtures.ts";
import { afford, CACHE, freePort } from "./programs.ts";

const MODEL = "smollm2-135m-instruct";
const never = new AbortController().signal;
const question = (content, rest) => ({ kind: "test", messages: [{ role: "user", content }], maxTokens: 40, ...rest });

async function startOllama() {
  const host = `127.0.0.1:${freePort()}`;
  const env = { AFFORD_HOME: join(CACHE, "ollama-home"), OLLAMA_HOST: host, AFFORD_LLM_THREADS: "1" };
  const stop = () => afford(["ollama", "--stop"], env);
  const { code, stderr } = await afford(["ollama", "--from-hub", "HuggingFaceTB/SmolLM2-135M-Instruct"], env);
  if (code !== 0) await stop();
  assert.equal(code, 0, stderr);
  const connect = (model = MODEL) => connectOllama({ host, model, threads: 1 });
  return { env, url: ollamaUrl(host), connect, stop, [Symbol.asyncDispose]: stop };
}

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

Deno.test("a schema is enforced, also on a model that can think", async () => {
  await using ollama = await startOllama();
  const template = "{{ range .Messages }}<|im_start|>{{ .Role }}\n" +
    "{{ if .Thinking }}<think>{{ .Thinking }}</think>{{ end }}{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n";
  await ollamaClient(ollama.url).create({ model: "thinker", from: MODEL, template });
  assert.ok(await canThink(ollama.url, "thinker", never));
  const schema = { type: "object", properties: { pick: { enum: ["qzx"] } }, required: ["pick"] };
  for (const name of [MODEL, "thinker"]) {
    const { text, complete } = await (await ollama.connect(name)).complete(question("Say hello.", { schema }), never);
    assert.deepEqual([JSON.parse(text), complete], [{ pick: "qzx" }, true], name);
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
