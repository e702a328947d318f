import assert from "node:assert/strict";
import { evaluate } from "../../eval/runner/evaluate.ts";
import { temporaryFolder } from "../fixtures.ts";

Deno.test("the recorded replies to the set-aside instructions still come to the documented verdicts", async () => {
  using folder = temporaryFolder();
  const { episodes } = await evaluate({
    suite: "instructions",
    method: "instruction",
    workers: 1,
    out: folder.path,
    signal: new AbortController().signal,
  });
  const groups = Object.groupBy(episodes, ({ factors, details }) => `${factors.part}: ${details.verdict}`);
  assert.deepEqual(Object.fromEntries(Object.entries(groups).map(([key, { length }]) => [key, length])), {
    "set-aside: right": 157,
    "set-aside: wrong decline": 33,
    "set-aside: wrong, called done": 8,
    "set-aside: wrong answer": 1,
    "set-aside: failed": 1,
  });
});
