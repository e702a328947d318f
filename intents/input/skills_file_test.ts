import assert from "node:assert/strict";
import { ANY_OBJECT, fillGoal } from "./goal_template.ts";
import { readSkills } from "./skills_file.ts";

const POUR = { name: "pour", does: "pour {source} into {target}", action: "/lab/pour", type: "lab_msgs/Pour" };
const read = (...changes) =>
  readSkills(
    JSON.stringify({ facts: [["Open", "closed"]], skills: changes.map((it) => ({ ...POUR, ...it })) }),
    "s.yaml",
  );

Deno.test("a skill takes its parameters from the braces, and has defaults", () => {
  const skill = { ...POUR, type: "lab_msgs/action/Pour", parameters: ["source", "target"], goal: {}, timeout: 120 };
  assert.deepEqual(read({}), { facts: [["open", "closed"]], skills: [skill] });
});

Deno.test("a bad skill is refused with its place and its cause", () => {
  const cases = [
    [[{ does: "pour {source into" }], /skills\[0\].does: each pair of braces/],
    [[{ does: "{a} {b} {c} {d} {e}" }], /limit of 4 arguments/],
    [[{ action: "pour" }], /full ROS name/],
    [[{ type: "lab_msgs/srv/Pour" }], /an action's type/],
    [[{ need: {} }], /unknown key "need"/],
    [[{ needs: { jug: ["open"] } }], /needs.jug: no such argument.*"source", "target"/],
    [[{ makes: { source: ["open", "closed"] } }], /exclude each other/],
    [[{ goal: { from: { "source.id": null } } }], /goes in quotes/],
    [[{ goal: { from: "{jug.id}" } }], /names no argument/],
    [[{ goal: { from: ["{source.constructor}"] } }], /goal.from\[0\]: .* is unknown/],
    [[{ goal: { from: "at {source.pose}" } }], /cannot be a part of a text/],
    [[{ goal: { from: "{source.id" } }], /does not end with a closing brace/],
    [
      [{ goal: { id: "{source}" } }, { name: "tip", does: "tip {it}", goal: { id: "{it.id}" } }],
      /pour sends the same goal/,
    ],
    [[{}, {}], /used twice/],
    [[{}, { name: "tip", type: "lab_msgs/Tip" }], /the same action with the type/],
    [Array.from({ length: 51 }, (_, i) => ({ name: `s${i}` })), /limit of 50 skills/],
  ];
  for (const [changes, message] of cases) assert.throws(() => read(...changes), { name: "InputError", message });
});

Deno.test("a goal is filled with data, and an id that looks like a placeholder stays text", () => {
  const template = { id: "{it}", at: ["{it.top}"], say: '{"go": 1} to {it.id} at {it.position.x}', speed: 2 };
  const id = "{it.pose} $& '";
  assert.deepEqual(fillGoal(template, () => ({ ...ANY_OBJECT, id }), "base"), {
    id,
    at: [{ x: 0.5, y: 0.5, z: 0.75 }],
    say: `{"go": 1} to ${id} at 0.5`,
    speed: 2,
  });
});
