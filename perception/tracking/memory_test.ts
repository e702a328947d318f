import assert from "node:assert/strict";
import { profileWith } from "../../bridge/profile/test_profile.ts";
import { lastTable } from "../../bridge/state/checkpoints.ts";
import { SceneBelief } from "./belief.ts";
import { recall, recallLeftovers } from "./memory.ts";
import { Tracker } from "./tracker.ts";

const BIN = { id: "bin", label: "bin", at: [0.5, -0.2], size: [0.2, 0.2, 0.06] };

const block = (id, position, sighting = "seen") => ({
  id,
  label: `${id} block`,
  pose: { position, yaw: 0 },
  size: [0.04, 0.04, 0.04],
  sighting,
});

/** The scene of a new connection, for detectors with and without steady ids. */
function recalled(objects, detections, table = { objects }) {
  const [first, second] = [true, false].map((steady_ids) => {
    const belief = new SceneBelief(profileWith({ perception: { steady_ids }, fixtures: [BIN] }));
    new Tracker(belief).see([{ time: 1, detections }]);
    recallLeftovers(belief, table);
    recall(belief, recall(belief, table));
    return belief.scene.objects.filter(({ id }) => id !== BIN.id)
      .map(({ id, sighting, supports }) => [id, sighting, ...supports].join(" ")).sort();
  });
  return first.join() === second.join() ? first : { steady: first, unsteady: second };
}

const TOP = block("top", [0.5, 0, 0.1]);
const TOWER = [block("low", [0.5, 0, 0.02], "inferred"), block("mid", [0.5, 0, 0.06], "inferred"), TOP];
const BINNED = block("red", [0.5, -0.2, 0.025], "inferred"), SPARE = block("blue", [0.3, 0.2, 0.02]);

Deno.test("what was under an object is still there while that object is", () => {
  assert.deepEqual(recalled(TOWER, [TOP]), ["low inferred", "mid inferred low", "top seen mid"]);
});

Deno.test("nothing is recalled under a cover that has moved, has gone, or is another object", () => {
  assert.deepEqual(recalled(TOWER, [block("top", [0.4, 0, 0.1])]), ["top seen"]);
  assert.deepEqual(recalled(TOWER, []), []);
  assert.deepEqual(recalled(TOWER, [block("other", [0.5, 0, 0.1])]), ["other seen"]);
});

Deno.test("nothing is recalled under a cover that the hand holds", () => {
  const belief = new SceneBelief(profileWith({ perception: { steady_ids: true } }));
  belief.hold(belief.add(TOP), TOP);
  recall(belief, { objects: TOWER });
  assert.deepEqual(belief.scene.objects.map(({ id }) => id), ["top"]);
});

Deno.test("a thin object is not recalled under a cover that has come down by its thickness", () => {
  const coaster = { ...block("coaster", [0.5, 0, 0.005], "inferred"), size: [0.08, 0.08, 0.01] };
  const [raised, lowered] = [0.03, 0.02].map((z) => block("top", [0.5, 0, z]));
  assert.deepEqual(recalled([coaster, raised], [raised]), ["coaster inferred", "top seen coaster"]);
  assert.deepEqual(recalled([coaster, raised], [lowered]), ["top seen"]);
});

Deno.test("a tower of which a part has turned up elsewhere was built anew", () => {
  const belief = new SceneBelief(profileWith({ perception: { steady_ids: true } }));
  new Tracker(belief).see([{ time: 1, detections: [TOP, block("low", [0.3, 0, 0.02])] }]);
  recall(belief, { objects: TOWER });
  assert.deepEqual(belief.scene.objects.map(({ id }) => id), ["top", "low"]);
});

/** As `recalled`, some minutes after a run was cut short. */
function resumed(objects, detections, { minutes = 1, hand = {} } = {}) {
  const noteOf = (value) => ({ read: () => JSON.stringify(value) });
  const notes = { tableCheckpoint: noteOf({ objects, unfinishedAt: 0 }), handCheckpoint: noteOf(hand) };
  return recalled(objects, detections, lastTable(notes, minutes * 60_000));
}

Deno.test("what was hidden in a bin keeps its name only soon after unfinished work, and otherwise only takes up room", () => {
  const LEFTOVER = ["leftover_1 inferred bin"];
  const binAfter = (minutes) => resumed([BINNED], [], { minutes });
  assert.deepEqual([9, 11, -1].map(binAfter), [["red inferred bin"], LEFTOVER, LEFTOVER]);
  assert.deepEqual(recalled([BINNED], []), LEFTOVER);
  assert.deepEqual(resumed([{ ...BINNED, isLeftover: true }], []), LEFTOVER);
  assert.deepEqual(recalled([BINNED], [SPARE]), ["blue seen", ...LEFTOVER]);
  assert.deepEqual(resumed(TOWER, [TOP], { minutes: 1000 }), recalled(TOWER, [TOP]));
});

Deno.test("what was hidden in a bin is kept clear of when more is set out, unless it is itself seen elsewhere", () => {
  assert.deepEqual(resumed([BINNED, SPARE], [SPARE]), ["blue seen", "red inferred bin"]);
  assert.deepEqual(resumed([BINNED, SPARE], [block("red", [0.4, 0, 0.02])]), {
    steady: ["red seen"],
    unsteady: ["leftover_1 inferred bin", "red seen"],
  });
  assert.deepEqual(resumed([BINNED], [SPARE]), ["blue seen", "red inferred bin"]);
});

Deno.test("a load that was down in a bin is recalled only if the fingers were sent open", () => {
  const after = (hand) => resumed([{ ...BINNED, sighting: "held" }], [], { hand });
  assert.deepEqual(after({ label: BINNED.label, opening: 0.06 }), ["red inferred bin"]);
  assert.deepEqual(after({ label: BINNED.label }), []);
});

Deno.test("what the camera showed, and no longer does, is not recalled", () => {
  assert.deepEqual(resumed([{ ...BINNED, sighting: "seen" }, SPARE], []), []);
});
