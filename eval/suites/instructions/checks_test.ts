import assert from "node:assert/strict";
import { BASICS, EXAMPLES } from "../../../agent/language/prompt/examples.ts";
import { wordsOf } from "../../../intents/catalogue.ts";
import { readGoal } from "../../../intents/goals/ground.ts";
import { sceneWith } from "../../../intents/test_scenes.ts";
import { loadCases } from "./cases.ts";
import { faultsOf } from "./checks.ts";
import { verdictOf } from "./suite.ts";

const cases = loadCases();

Deno.test("no check passes by doing nothing, but where nothing is to be done or the request holds already", () => {
  const idle = cases.filter(({ scene: source, goal, check }) => {
    const scene = sceneWith(source.value.objects), checks = check.split(" || ");
    if (goal) readGoal(goal, scene);
    return checks.some((it) => it !== "still" && faultsOf(it, { scenes: [scene], status: "done" }).length === 0);
  });
  assert.deepEqual(idle.map(({ name }) => name), [
    "tasks-conversations-14",
    "household-plain-requests-8",
    "household-conversations-11",
    "benchmarks-relative-placement-2",
    "benchmarks-relative-placement-6",
  ]);
});

Deno.test("a check fails on swapped roles, and when a bystander has moved", () => {
  const at = { red: [0.4, 0.2], blue: [0.4, 0], green: [0.4, -0.2] };
  const sceneOf = (changes) =>
    sceneWith(Object.keys(at).map((id) => ({ id, label: `${id} block`, ...changes[id] ?? { at: at[id] } })));
  const faults = (changes) => faultsOf("on red blue", { scenes: [sceneOf({}), sceneOf(changes)], status: "done" });
  assert.deepEqual(faults({ red: { rests_on: "blue" } }), []);
  assert.deepEqual(faults({ blue: { rests_on: "red" } }), ["not on red blue"]);
  assert.deepEqual(faults({ red: { rests_on: "blue" }, green: { rests_on: "red" } }), ["green was moved"]);
});

Deno.test("declining is right only where the case asks for it", () => {
  assert.equal(verdictOf("declined", [], true), "right");
  assert.equal(verdictOf("declined", [], false), "wrong decline");
  assert.equal(verdictOf("done", ["not declined"], true), "wrong, called done");
});

Deno.test("no instruction of the suite is an example in the prompt", () => {
  const examples = new Set([...BASICS, ...EXAMPLES].map(([said]) => wordsOf(said).join(" ")));
  const shown = cases.filter(({ say }) => say.some((said) => examples.has(wordsOf(said).join(" "))));
  assert.deepEqual(shown.map(({ name }) => name), []);
});
