import assert from "node:assert/strict";
import { readYaml, sourceOf } from "../input/parse.ts";
import { DEFINITIONS, parseGoal } from "./spec.ts";

Deno.test("a goal that is wrong on any scene is refused without one", () => {
  for (
    const [goal, message] of [
      ["then: [stack: [x, y], stak: [x, y]]", /then\[1\]: unknown key "stak"/],
      ["[stack: [x, y], inside: [x]]", /expected \[objects, targets\]/],
      ["near: [x, { except: [{ lable: red }] }]", /near\[1\].except\[0\].*unknown key "lable"/],
      ["shift: [x, [1]]", /expected \[x, y\]/],
      ["{ stack: {}, per: size }", /per/],
      ["{ stack: [x, y], gap: 0.1 }", /unknown key "gap". Valid keys: stack, .*, any, at, per, when, unless$/],
      ["- stack: [x, y]\n- { row: [x, y], direction: up }", /^--goal:2: \[1\].direction: .*"left to right"/],
      ["{ stack: [x, y], at: [0.1, 0.2, 0.3] }", /at: expected \[x, y\]/],
      ["{ stack: [x, y], at: [centre, { lable: red }] }", /at\[1\]: unknown key "lable"/],
      ["stack: [x, true]", /stack\[1\]: expected an id, a list or a description, found true/],
      ["stack: { region: middle }", /unknown region "middle". Valid regions: centre/],
      ["stack: { first: 2 }", /"first" and "nth" need "sort"/],
      ["stack: { sort: biggest, nearest: x }", /nearest: give only one of/],
      ["figure: [x, y]", /needs "points"/],
      ["{ polygon: [x, y], around: z, at: centre }", /a ring is where its middle is/],
      ["{ row: [x, y], spacing: -1, when: z }", /spacing/],
      ["{ stack: [x, y], __proto__: 1 }", /unknown key "__proto__"/],
      ["per: colour", /expected a condition/],
      ["&loop { then: [*loop] }", /nested more deeply than the limit/],
    ]
  ) assert.throws(() => parseGoal(readYaml(goal, "--goal")), { name: "InputError", message }, goal);
});

Deno.test("a selector that is undefined is refused, and does not widen the goal", () => {
  for (const goal of [{ stack: { except: undefined } }, { stack: {}, when: undefined }, { stack: undefined }]) {
    assert.throws(() => parseGoal(sourceOf(goal, "goal")), { name: "InputError" });
  }
});

Deno.test("a program's goal that is endless, or shares its parts, is refused by its size", () => {
  const loop = { stack: [] };
  loop.stack.push({ among: loop.stack });
  assert.throws(() => parseGoal(sourceOf(loop, "goal")), /nested more deeply/);
  const wide = Array.from({ length: 12 }).reduce((part) => Array(50).fill(part), true);
  assert.throws(() => parseGoal(sourceOf({ stack: wide }, "goal")), /limit of 5000 values/);
});

Deno.test("conditions that share a modifier share its schema, and no modifier is also a condition", () => {
  const schemas = new Map();
  for (const [key, schema] of DEFINITIONS.values().flatMap(({ modifiers }) => Object.entries(modifiers?.shape ?? {}))) {
    assert.ok(schema === (schemas.get(key) ?? schema) && !DEFINITIONS.has(key), key);
    schemas.set(key, schema);
  }
});
