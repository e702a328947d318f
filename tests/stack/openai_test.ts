/** SmolLM2-135M answers at chance, so these tests are about the protocol and never about an answer's truth. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { ollamaClient } from "../../agent/models/ollama/client.ts";
import { connectOpenAi } from "../../agent/models/openai/provider.ts";
import { NO_FILES } from "../../agent/models/openai/test_server.ts";
import { findConda, installFromCondaForge, installOnce } from "../../system/install.ts";
import { afford, temporaryFolder } from "../fixtures.ts";
import { MODEL, startOllama, weightsOf } from "./ollama.ts";
import { CACHE, freePort, serve } from "./programs.ts";

const never = new AbortController().signal;
const question = (content, rest) => ({ kind: "test", messages: [{ role: "user", content }], maxTokens: 60, ...rest });

async function startLlamaCpp(...flags) {
  const folder = join(CACHE, "llama.cpp"), recipe = "llama.cpp=*=cpu*", port = freePort();
  await installOnce(folder, recipe, () => installFromCondaForge(findConda(), folder, [recipe]));
  await using ollama = await startOllama();
  const settings = ["--model", await weightsOf(ollama), "--host", "127.0.0.1", "--port", `${port}`, "--threads", "1"];
  const server = await serve([join(folder, "bin/llama-server"), ...settings, ...flags], /server is listening/);
  return { ...server, url: `http://127.0.0.1:${port}/v1` };
}

/** Runs `plan` in one home each time. */
function planner(model, env) {
  const home = temporaryFolder();
  const files = { "scene.yaml": "objects: [{ id: red, label: red block }, { id: blue, label: blue block }]" };
  const args = ["plan", "--scene", "scene.yaml", "--goal", "stack: [red, blue]", "--json", "--model", model];
  const plan = (more) => afford(args, { files, env: { AFFORD_HOME: home.path, ...env, ...more } });
  return Object.assign(plan, { [Symbol.dispose]: () => home.remove() });
}

async function assertAsksOnce(plan) {
  for (const calls of [2, 0]) {
    const { code, stdout, stderr } = await plan();
    assert.equal(code, 0, stderr);
    assert.deepEqual([JSON.parse(stdout).status, JSON.parse(stdout).llmCalls], ["done", calls]);
  }
}

async function assertSpeaksProtocol(name, host) {
  const model = await connectOpenAi(name, { host }, NO_FILES);
  assert.deepEqual([model.supports.probabilities, model.supports.images], [true, false]);
  const { firstTokens } = await model.complete(question("Yes or no?", { maxTokens: 1, probabilities: true }), never);
  const total = firstTokens.reduce((sum, { probability }) => sum + probability, 0);
  assert.ok(firstTokens.length === 20 && total > 0.1 && total < 1.001, `${total}`);
  const item = { type: "object", properties: { z: { enum: ["qzx"] }, a: { enum: [1] } }, required: ["z", "a"] };
  const schema = { type: "array", items: item, minItems: 1, maxItems: 1 };
  const { text } = await model.complete(question("Say hello.", { schema, maxTokens: 200 }), never);
  assert.equal(JSON.stringify(JSON.parse(text)), '[{"z":"qzx","a":1}]');
  await assert.rejects(model.complete(question("red block ".repeat(6000)), never), { message: /context|so long/ });
}

Deno.test("llama.cpp gives probabilities, keeps a schema, is known to be blind, and cuts no prompt", async () => {
  await using llama = await startLlamaCpp();
  await assertSpeaksProtocol("smollm2", llama.url);
});

Deno.test("`plan` asks llama.cpp with its key, and then answers from its store", async () => {
  await using llama = await startLlamaCpp("--api-key", "the-right-key");
  using plan = planner("openai:smollm2", { OPENAI_BASE_URL: llama.url, OPENAI_API_KEY: "the-right-key" });
  await assertAsksOnce(plan);
  const { code, stderr } = await plan({ OPENAI_API_KEY: "a-wrong-key" });
  assert.equal(code, 2);
  assert.match(stderr, /refused the key.*OPENAI_API_KEY/);
});

Deno.test("Ollama's OpenAI endpoint does the same", async () => {
  await using ollama = await startOllama();
  // That endpoint takes no count of threads.
  await ollamaClient(ollama.url).create({ model: "one-thread", from: MODEL, parameters: { num_thread: 1 } });
  const url = new URL("v1", ollama.url).href;
  await assertSpeaksProtocol("one-thread", url);
  using plan = planner("openai:one-thread", { OPENAI_BASE_URL: url });
  await assertAsksOnce(plan);
  await assert.rejects(connectOpenAi("absent", { host: url }, NO_FILES), { message: /not found.*"one-thread:latest"/ });
});
