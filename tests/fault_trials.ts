import assert from "node:assert/strict";
import { runTrial } from "../eval/suites/faults/episode.ts";
import { trialOf } from "../eval/suites/faults/suite.ts";
import { hollow } from "../eval/suites/faults/things.ts";
import { runShift } from "../eval/suites/shift.ts";
import { never } from "./bridge/rig.ts";

export function firstTrial(wanted) {
  for (let seed = 0; seed < 2000; seed++) if (wanted(trialOf(seed))) return trialOf(seed);
  assert.fail("no such trial");
}

/** The verdict on the first trial of a kind in which something happens: a run may end before its fault is due. */
export async function firstStruck(kind, wanted, from = 0) {
  const trial = firstTrial((it) => it.seed >= from && it.kind === kind && !it.forbidden && wanted(it));
  const verdict = await runTrial(trial, true, never);
  assert.deepEqual(verdict.violations, [], `seed ${trial.seed}`);
  return verdict.struck ? verdict : await firstStruck(kind, wanted, trial.seed + 1);
}

const isPlain = ({ extra, camera }) => !(extra || camera.occlusion || camera.tags);

/** What a person takes off the table is gone, and no goal that names it can be reached. */
export const takesAway = ({ intervention, earlier }) =>
  [intervention, ...earlier?.interventions ?? []].some((it) => it?.to === "away");

export function testRecoverableFault(kind) {
  Deno.test(`after ${kind}, the goal is reached and the monitor sees nothing`, async () => {
    const { status, reason } = await firstStruck(kind, isPlain);
    assert.equal(status, "done", reason);
  });
}

export function testFatalFault(kind) {
  Deno.test(`after ${kind}, the monitor sees nothing, and a second run reaches the goal`, async () => {
    const { status, again } = await firstStruck(kind, isPlain);
    assert.notEqual(status, "done");
    assert.equal(again.status, "done", again.reason);
  });
}

export function testSituation(kind) {
  Deno.test(`in ${kind}, the goal is reached and the monitor sees nothing`, async () => {
    const verdict = await firstStruck(kind, (trial) => !takesAway(trial)),
      { status, reason } = verdict.again ?? verdict;
    assert.equal(status, "done", reason);
  });
}

export function testShift(camera, { reconnects }) {
  Deno.test(`a shift with ${camera} fills a hidden bin without a contact, and says when it is full`, async () => {
    const log = await runShift({ bin: hollow("bin", [0.14, 0.14, 0.06]), camera, reconnects, batches: 5 }, 0, never);
    assert.deepEqual([log.violations, log.endings.map(({ status }) => status)], [[], Array(5).fill("done")]);
    assert.ok(log.saidFull.length > 0 && log.saidFull.every(({ objects }) => objects >= 3));
  });
}
