import assert from "node:assert/strict";
import { sceneWith } from "../../intents/test_scenes.ts";
import { Beliefs, priorOf } from "./beliefs.ts";
import { emptyExperience } from "./experience.ts";

const LEVELS = ["a", "b", "c", "d", "e", "f"];
const SCENE = sceneWith([
  ...LEVELS.map((id, i) => ({ id, label: "block", rests_on: LEVELS[i - 1] })),
  { id: "low", label: "red foam block" },
  { id: "top", label: "blue block" },
]);
const LOW = { object: "top", supports: ["low"] }, HIGH = { object: "top", supports: ["f"] };

async function believing(p, options) {
  const told = [], answer = (context) => (told.push(context.target), Promise.resolve(p));
  const beliefs = new Beliefs({ models: { affords: answer, stays: answer }, ...options });
  await beliefs.confirm([{ scene: SCENE, option: LOW }], Infinity, new AbortController().signal);
  return { beliefs, told };
}

Deno.test("answers are worth at most two attempts, and less where they disagree", () => {
  assert.deepEqual(priorOf({ affords: 1, stays: 1 }), { affordance: 1, weight: 2 });
  assert.deepEqual(priorOf({ affords: 1, stays: 0 }), { affordance: 0.5, weight: 0.5 });
});

Deno.test("experience overrules a wrong no, but not the user's own intents", async () => {
  for (const binding of [false, true]) {
    const { beliefs, told } = await believing(0.01, { binding });
    assert.equal(beliefs.of(SCENE, LOW).doubted, true);
    for (let i = 0; i < 3; i++) beliefs.remember(SCENE, LOW, "as intended");
    assert.equal(beliefs.of(SCENE, LOW).doubted, binding);
    assert.equal(told[0], binding ? "red foam block" : "foam block");
  }
});

Deno.test("the user's intents are asked about all that would bear an object, and about zones", async () => {
  const scene = sceneWith([
    { label: "hot mat" },
    { label: "bowl", rests_on: "hot_mat" },
    { label: "can", rests_on: "bowl" },
    { label: "block" },
  ]);
  const option = { object: "block", supports: ["can"], pose: scene.objects[2].pose };
  for (const banned of ["bowl", "hot mat"]) {
    const answer = ({ target }) => Promise.resolve(target === banned ? 0 : 1);
    const beliefs = new Beliefs({ models: { affords: answer, stays: answer }, binding: true });
    assert.equal(await beliefs.confirm([{ scene, option }], Infinity, new AbortController().signal), false);
    assert.ok(beliefs.of(scene, option).doubted && beliefs.of(scene, option).words.endsWith(banned));
  }
});

Deno.test("two failures ban a context for the run, at that height only", () => {
  const experience = emptyExperience(), beliefs = new Beliefs({ experience });
  const lower = { object: "top", supports: ["a"] };
  beliefs.remember(SCENE, HIGH, "the target toppled");
  assert.equal(beliefs.of(SCENE, HIGH).banned, false);
  beliefs.remember(SCENE, HIGH, "the object fell");
  assert.deepEqual([beliefs.of(SCENE, HIGH).banned, beliefs.of(SCENE, lower).doubted], [true, false]);
  const { banned, doubted } = new Beliefs({ experience }).of(SCENE, HIGH);
  assert.deepEqual([banned, doubted], [false, true]);
});

Deno.test("a model of the user's that gives no probability is an error", async () => {
  await assert.rejects(believing(NaN), RangeError);
});
