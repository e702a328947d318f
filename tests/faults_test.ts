import assert from "node:assert/strict";
import { runTrial } from "../eval/suites/faults/episode.ts";
import { holds } from "../eval/suites/faults/judge.ts";
import { SITUATIONS } from "../eval/suites/faults/situations.ts";
import { trialOf } from "../eval/suites/faults/suite.ts";
import { hollow } from "../eval/suites/faults/things.ts";
import { runShift } from "../eval/suites/shift.ts";

const never = new AbortController().signal;

function firstTrial(wanted) {
  for (let seed = 0; seed < 2000; seed++) if (wanted(trialOf(seed))) return trialOf(seed);
  assert.fail("no such trial");
}

/** The verdict on the first trial of a kind in which something happens: a run may end before its fault is due. */
async function firstStruck(kind, wanted, from = 0) {
  const trial = firstTrial((it) => it.seed >= from && it.kind === kind && !it.forbidden && wanted(it));
  const verdict = await runTrial(trial, true, never);
  assert.deepEqual(verdict.violations, [], `seed ${trial.seed}`);
  return verdict.struck ? verdict : await firstStruck(kind, wanted, trial.seed + 1);
}

const isPlain = ({ extra, camera }) => !(extra || camera.occlusion || camera.tags);

for (const kind of ["empty_grasp", "slip", "tower_fallen", "states_null"] as const) {
  Deno.test(`after ${kind}, the goal is reached and the monitor sees nothing`, async () => {
    const { status, reason } = await firstStruck(kind, isPlain);
    assert.equal(status, "done", reason);
  });
}

for (const kind of ["bridge_restarted", "goal_aborted", "stop"] as const) {
  Deno.test(`after ${kind}, the monitor sees nothing, and a second run reaches the goal`, async () => {
    const { status, again } = await firstStruck(kind, isPlain);
    assert.notEqual(status, "done");
    assert.equal(again.status, "done", again.reason);
  });
}

/** What a person takes off the table is gone, and no goal that names it can be reached. */
const takesAway = ({ intervention, earlier }) =>
  [intervention, ...earlier?.interventions ?? []].some((it) => it?.to === "away");

for (const kind of SITUATIONS) {
  Deno.test(`in ${kind}, the goal is reached and the monitor sees nothing`, async () => {
    const verdict = await firstStruck(kind, (trial) => !takesAway(trial)),
      { status, reason } = verdict.again ?? verdict;
    assert.equal(status, "done", reason);
  });
}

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

for (const [camera, reconnects] of [["tags", false], ["no ids", true]]) {
  Deno.test(`a shift with ${camera} fills a hidden bin without a contact, and says when it is full`, async () => {
    const log = await runShift({ bin: hollow("bin", [0.14, 0.14, 0.06]), camera, reconnects, batches: 5 }, 0, never);
    assert.deepEqual([log.violations, log.endings.map(({ status }) => status)], [[], Array(5).fill("done")]);
    assert.ok(log.saidFull.length > 0 && log.saidFull.every(({ objects }) => objects >= 3));
  });
}

const ONCE_WRONG = {
  "the camera dies in a carry, and a bottle is put in the way": trialOf(700063),
  "a die is glimpsed in a bin, and the hand then hides it": trialOf(801647),
  "a block is taken from a shallow bowl as the hand leaves it": trialOf(1000960),
  "a dropped can comes to rest between the fingers, on something unseen": trialOf(1000103),
  "a ball is lowered onto a can that nothing has shown, and the fingers close on the can": trialOf(1400399),
  // Where a dropped block lands depends on the camera's noise, which has the trial's seed.
  "a block is seen on top of a dropped puck, just above the rim": { ...trialOf(1300135), seed: 4 },
};

for (const [situation, trial] of Object.entries(ONCE_WRONG)) {
  Deno.test(`the monitor sees nothing when ${situation}`, async () => {
    const { struck, violations } = await runTrial(trial, true, never);
    assert.deepEqual([struck, violations], [true, []]);
  });
}
