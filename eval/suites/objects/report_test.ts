import assert from "node:assert/strict";
import { report } from "./report.ts";

Deno.test("no interval of a count reaches below zero, and a part that was not run is left out", () => {
  const episodes = [0, 3].map((count) => ({
    method: "lifted",
    factors: { kinds: "tuning", rounds: 1 },
    status: "done",
    steps: count,
    llmCalls: count,
    metrics: { failedAttempts: count },
  }));
  const sections = report(episodes, { settings: { ablation: false } });
  assert.deepEqual(sections.map(({ title }) => title), ["From cold"]);
  assert.deepEqual(sections[0].table.rows[0].slice(-3).map(({ low }) => low), [0, 0, 0]);
});
