import assert from "node:assert/strict";
import { evaluate } from "../../eval/runner/evaluate.ts";
import { afford, temporaryFolder } from "../fixtures.ts";

Deno.test("eval needs no set-up: it runs every method with the arm from the kept recording, and says so", async () => {
  const { code, stdout, stderr } = await afford(["eval", "--seeds", "1", "--workers", "1", "--json"]);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /a recording of the real model openai:smollm3/);
  const { episodes, source, settings } = JSON.parse(stdout);
  assert.deepEqual([source.digest.length, settings.online], [64, "arm"]);
  assert.deepEqual([...new Set(episodes.map(({ method }) => method))], ["full", "partial", "oracle", "lifted"]);
  for (const { name, seed, status, steps, llmCalls, planningMs, answers } of episodes) {
    assert.ok(name && seed === 0 && ["done", "failed"].includes(status) && steps > 0 && planningMs > 0);
    assert.equal(llmCalls === 0, answers === "no model");
  }
});

Deno.test("the kept recording holds every search that it claims, and no other", async () => {
  using folder = temporaryFolder();
  const set = ["online=rules", "methods=[full,partial,oracle]"], { signal } = new AbortController();
  const request = { suite: "paper", set, out: folder.path, workers: 1, signal };
  const { manifest, episodes } = await evaluate(request);
  assert.equal(episodes.length, 6 * manifest.seeds);
  await assert.rejects(evaluate({ ...request, seeds: manifest.seeds + 1, workers: 2 }), /does not hold the request/);
});
