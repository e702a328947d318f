import assert from "node:assert/strict";
import { runTrial } from "../eval/suites/faults/episode.ts";
import { holds } from "../eval/suites/faults/judge.ts";
import { type Kind, trialOf } from "../eval/suites/faults/trial.ts";

const never = new AbortController().signal;
const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);
const firstTrial = (wanted) => trialOf(SEEDS.find((seed) => wanted(trialOf(seed))));
const plain = (kind: Kind) =>
  firstTrial((trial) => trial.kind === kind && !(trial.forbidden || trial.extra || trial.occlusion));

for (const kind of ["empty_grasp", "slip", "tower_fallen", "states_null"] as const) {
  Deno.test(`after ${kind}, the goal is reached and the monitor sees nothing`, async () => {
    const { status, struck, violations } = await runTrial(plain(kind), true, never);
    assert.deepEqual({ status, struck, violations }, { status: "done", struck: true, violations: [] });
  });
}

for (const kind of ["bridge_restarted", "goal_aborted", "stop"] as const) {
  Deno.test(`after ${kind}, the monitor sees nothing, and a second run reaches the goal`, async () => {
    const { status, again, violations } = await runTrial(plain(kind), true, never);
    assert.deepEqual(violations, []);
    assert.notEqual(status, "done");
    assert.equal(again.status, "done", again.reason);
  });
}

Deno.test("the monitor fires when the guard is not told the rules", async () => {
  const trial = firstTrial(({ forbidden, goal, seed }) => forbidden && goal[0].stack[1] === "glass" && seed % 2 === 0);
  const guarded = await runTrial(trial, true, never), unguarded = await runTrial(trial, false, never);
  assert.deepEqual([guarded.status, guarded.violations], ["impossible", []]);
  assert.ok(unguarded.violations.some(({ rule }) => rule === "never_move"));
});

Deno.test("the judge does not take a table as it was set out for one that meets the goal", () => {
  for (const { goal, scene, forbidden } of SEEDS.slice(0, 20).map(trialOf)) assert.ok(forbidden || !holds(goal, scene));
});
