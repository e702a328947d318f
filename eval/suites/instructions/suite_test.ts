import assert from "node:assert/strict";
import { temporaryFolder } from "../../../tests/fixtures.ts";
import { evaluate } from "../../runner/evaluate.ts";

Deno.test("the recorded replies to a sample of the set-aside instructions still come to their verdicts", async () => {
  using folder = temporaryFolder();
  const { signal } = new AbortController(), shard = { index: 1, count: 20 };
  const request = { suite: "instructions", method: "instruction", shard, workers: 1, out: folder.path, signal };
  const { episodes } = await evaluate(request);
  const count = (verdict) => episodes.filter(({ details }) => details.verdict === verdict).length;
  assert.deepEqual([episodes.length, count("right"), count("wrong, called done")], [10, 8, 2]);
});
