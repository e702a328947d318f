import assert from "node:assert/strict";
import { temporaryFolder } from "../../../tests/fixtures.ts";
import { evaluate } from "../../runner/evaluate.ts";

Deno.test("the recorded replies to every instruction still come to the documented verdicts", async () => {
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
    "set-aside: right": 77,
    "set-aside: wrong decline": 19,
    "tuning: right": 292,
    "tuning: wrong answer": 1,
    "tuning: wrong decline": 5,
  });
});
