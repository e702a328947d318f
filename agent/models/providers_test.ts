import assert from "node:assert/strict";
import { ModelClient } from "./client.ts";
import { fakeOllama } from "./ollama/test_ollama.ts";
import { openModel } from "./providers.ts";

const { signal } = new AbortController();

Deno.test("a name with a colon or a slash is Ollama's, whole", async () => {
  const names = ["qwen3:4b-instruct", "hf.co/owner/name:Q8_0"];
  await using ollama = fakeOllama({ tags: () => ({ models: names.map((name, at) => ({ name, digest: `d${at}` })) }) });
  for (const [at, name] of names.entries()) {
    const { identity } = await openModel(name, { host: ollama.host });
    assert.deepEqual(identity, { source: "live", name, digest: `d${at}` });
    assert.equal(ollama.requests.chat.at(-1).model, name);
  }
});

Deno.test("a model is not sent a request that needs what it lacks", async () => {
  const identity = { source: "live", name: "plain", digest: "0" };
  const cases = [
    [{ probabilities: true, schemas: false }, { schema: {} }, { probabilities: true }, /plain cannot hold.*schema/],
  ];
  for (const [supports, lacking, had, message] of cases) {
    const llm = new ModelClient({ identity, supports, complete: () => Promise.resolve({ text: "yes" }) });
    const ask = (needs) =>
      llm.ask(
        { request: { kind: "test", messages: [], ...needs }, read: ({ text }) => text, describe: String },
        signal,
      );
    await assert.rejects(ask(lacking), { name: "InputError", message });
    assert.equal(llm.calls, 0);
    assert.equal(await ask(had), "yes");
  }
});
