import assert from "node:assert/strict";
import { runTrial } from "../eval/suites/faults/episode.ts";
import { holds } from "../eval/suites/faults/judge.ts";
import { trialOf } from "../eval/suites/faults/suite.ts";
import { never } from "./bridge/rig.ts";
import {
  firstStruck,
  firstTrial,
  takesAway,
  testFatalFault,
  testRecoverableFault,
  testShift,
  testSituation,
} from "./fault_trials.ts";

// A sample. tests/long/faults_test.ts has more faults, and every situation.
testRecoverableFault("slip");
testFatalFault("stop");
[
  "shut_solid",
  "refilled_during",
  "swapped_during",
  "blocked_approach",
  "blocked_target",
  "blocked_retreat",
  "blocked_home",
].forEach(testSituation);
testShift("no ids", { reconnects: true });

for (const kind of ["emptied_between", "swapped_between"] as const) {
  Deno.test(`in ${kind}, a goal that names what a person took away is not done`, async () => {
    assert.equal((await firstStruck(kind, (trial) => takesAway(trial) && !trial.answers)).status, "failed");
  });
}

Deno.test("the monitor fires when the guard is not told the rules", async () => {
  const trial = firstTrial(({ forbidden, goal, seed }) =>
    forbidden && goal[0].stack?.[1] === "glass" && seed % 4 === 0
  );
  const guarded = await runTrial(trial, true, never), unguarded = await runTrial(trial, false, never);
  assert.deepEqual([guarded.status, guarded.violations], ["impossible", []]);
  assert.ok(unguarded.violations.some(({ rule }) => rule === "never_move"));
});

Deno.test("the judge does not take a table as it was set out for one that meets the goal", () => {
  for (const { goal, scene, forbidden } of Array.from({ length: 64 }, (_, seed) => trialOf(seed))) {
    assert.ok(forbidden || !holds(goal, scene));
  }
});

const ONCE_WRONG = {
  "the camera dies in a carry, and a bottle is put in the way": trialOf(700063),
  "a die is glimpsed in a bin, and the hand then hides it": trialOf(801647),
  "a block is taken from a shallow bowl as the hand leaves it": trialOf(1000960),
  "a dropped can comes to rest between the fingers, on something unseen": trialOf(1000103),
  "a ball is lowered onto a can that nothing has shown, and the fingers close on the can": trialOf(1400399),
  // Where a dropped block lands depends on the camera's noise, which has the trial's seed.
  "a block is seen on top of a dropped puck, just above the rim": { ...trialOf(1300135), seed: 11 },
};

for (const [situation, trial] of Object.entries(ONCE_WRONG)) {
  Deno.test(`the monitor sees nothing when ${situation}`, async () => {
    const { struck, violations } = await runTrial(trial, true, never);
    assert.deepEqual([struck, violations], [true, []]);
  });
}
