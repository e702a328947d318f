import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../errors.ts";
import { readYaml } from "../input/parse.ts";
import { goalFrom, sceneWith } from "../test_scenes.ts";
import { CONDITIONS } from "./conditions/mod.ts";
import { describeGoal, remaining } from "./goal.ts";
import { idsOf, select } from "./selectors/selector.ts";

const SCENE = sceneWith([
  { id: "a", label: "red block", at: [0.35, 0.3] },
  { id: "b", label: "big Red cube", at: [0.5, 0.1] },
  { id: "c", label: "blue block", rests_on: "b" },
  { id: "bowl", label: "green bowl", at: [0.6, -0.25] },
  { id: "d", label: "blue block", rests_on: "bowl" },
]);

Deno.test("descriptions are resolved by code", () => {
  for (
    const [selector, ids] of [
      ["{ label: RED block }", "ab"],
      ["{ label: [large, blue] }", "bcd"],
      ["{ except: { label: blue } }", "ab"],
      ["{ covered: true }", "b"],
      ["{ on: table }", "ab"],
      ["{ in: bowl }", "d"],
      ["{ under: c }", "b"],
      ["{ left_of: b }", "a"],
      ["{ region: right half }", "d"],
      ["{ copies: most }", "cd"],
      ["{ sort: leftmost, first: 1 }", "a"],
      ["{ sort: highest, nth: 1 }", "c"],
      ["{ nearest: bottom left corner, first: 1 }", "a"],
      ["{ label: blue, farthest: { label: bowl }, first: 1 }", "c"],
      ["{ farthest: a, first: 1 }", "d"],
      ["[Red Block, d]", "ad"],
    ]
  ) assert.equal(idsOf(select(readYaml(selector, ""), { scene: SCENE, among: SCENE.objects })).join(""), ids, selector);
});

Deno.test("a bad goal is refused with its place and the valid choices", () => {
  for (
    const [goal, message] of [
      ["- stack: [a, b]\n- stack: [a, e]", /^--goal:2: \[1\].stack\[1\]: unknown object "e". Valid ids: "a", "b"/],
      ["stack: [a, cube]", /unknown object "cube". For a part of a label, write \{ label: "cube" \}/],
      ["stak: [a, b]", /unknown key "stak". Valid keys: stack, inside/],
      ["stack: [a, blue block]", /ambiguous object "blue block". Valid ids: "c", "d"/],
      ["inside: [a, b]", /"b" is no container or zone.*"bowl"/],
      ["inside: [a, c, bowl]", /expected \[objects, targets\]/],
      ["stack: { lable: red }", /unknown key "lable". Valid keys: label/],
      ["stack: { label: pink }", /nothing matches.*"red block"/],
      ["place: [a, top corner]", /unknown region "top corner". Valid regions: centre/],
      ["place: [{ sort: leftmost, nth: 2 }, centre]", /are tied/],
      ["stack: { any: 9 }", /9 objects are asked for, and only 4 match/],
      ["groups: [{ any: 2 }]", /no free choice can be made here/],
      ["between: [a, b, b]", /ends must be different/],
      ["{ figure: [a, b], points: [[0, 0], [0, 0]] }", /a point of its own/],
      ["{ stack: [a, b], at: [] }", /at least one place/],
      ["{ polygon: [a, c], around: b, at: centre }", /a ring is where its middle is/],
      ["[]", /at least one condition/],
      ["stack: [a", /not valid YAML/],
      [`${"then: [".repeat(12)}stack: [a, b]${"]".repeat(12)}`, /nested more deeply than the limit/],
      ["&loop { then: [*loop] }", /nested more deeply than the limit/],
      [JSON.stringify(Array(11).fill({ any: [{ stack: ["a"] }, { stack: ["b"] }] })), /limit of 1024 alternatives/],
    ]
  ) assert.throws(() => goalFrom(SCENE, goal), { name: "InputError", message }, goal);
});

Deno.test("a number is an id, but two numbers are a point", () => {
  const scene = sceneWith([1, 2, 3].map((id) => ({ id, label: `block ${id}` })));
  const words = (goal) => describeGoal(goalFrom(scene, goal), scene);
  assert.equal(words("stack: [1, 2]"), "the block 2 on the block 1");
  assert.equal(words("place: [3, [1, 2]]"), "the block 3 at (1, 2)");
  assert.equal(words("place: [3, [1, '2']]"), "the block 3 on the block 1 or on the block 2");
});

Deno.test("the conditions of one entry keep the order in which they were written", () => {
  const words = (goal) => describeGoal(goalFrom(SCENE, goal), SCENE).split("; ");
  assert.deepEqual(words("{ near: [a, b], on: [a, table] }"), words("{ on: [a, table], near: [a, b] }").toReversed());
  assert.match(words("{ near: [a, b], on: [a, table] }")[0], /next to/);
});

Deno.test("a description that an unseen object may fit is refused, unless any object will do", () => {
  const scene = { ...SCENE, unseen: [{ id: "e", label: "blue block" }] };
  for (const goal of ["stack: { label: blue }", "stack: {}"]) {
    assert.throws(() => goalFrom(scene, goal), { name: "InputError", message: /"e" may fit this description/ });
  }
  for (const goal of ["stack: { label: red }", "stack: { label: blue, any: 2 }", "stack: [c, d]"]) {
    goalFrom(scene, goal);
  }
});

Deno.test("a goal is shown in plain words", () => {
  const goal = goalFrom(SCENE, "then: [{ stack: [bowl, b, a] }, { place: [c, top edge] }]");
  assert.equal(
    describeGoal(goal, SCENE),
    'the red block on the big Red cube in the green bowl; then the blue block "c" at the top edge',
  );
});

Deno.test("any value gives a goal that can be checked and described, or a clear error", async () => {
  const { entry } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("a", "b", "bowl", "table", "corner", "colour", "red", 0, 1, 0.1, true, null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("label", "any", "first", "among", "nearest", "on", "except"), tie("value"), {
        maxKeys: 2,
      }),
    ),
    entry: fc.dictionary(fc.constantFrom(...Object.keys(CONDITIONS), "then", "any", "per", "at"), tie("value"), {
      maxKeys: 2,
    }),
  }));
  await fc.assert(
    fc.property(entry, (value) => {
      try {
        return typeof describeGoal(remaining(goalFrom(SCENE, value), SCENE), SCENE) === "string";
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});
