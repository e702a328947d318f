import assert from "node:assert/strict";
import { stringify } from "yaml";
import { profileSchema, readProfile } from "../../bridge/profile/profile.ts";
import { profileWith } from "../../bridge/profile/test_profile.ts";
import { goalFrom, sceneWith } from "../test_scenes.ts";
import { readIntents } from "./intents_file.ts";
import { parse, readYaml } from "./parse.ts";
import { sceneFileSchema } from "./scene_file.ts";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const lines = (count, make) => times(count, make).join("\n");
const doubling = (entry) => `- &a0 { k: v }\n${lines(40, (i) => `- &a${i + 1} ${entry(`[*a${i}, *a${i}]`)}`)}`;

const refusedWith = (pattern) => (error) => {
  assert.equal(error.name, "InputError");
  assert.match(error.message, pattern);
  return error.message.length < 2100;
};

Deno.test("YAML past a limit is refused with that limit, in a short message", () => {
  const cases = [
    [lines(85_000, (i) => `k${i}: 1`), /limit of 150000 YAML tokens/],
    [lines(16_000, (i) => `k${i}: 1`), /:15000: more than the limit of 30000 keys and values/],
    [`[${",".repeat(900_000)}]`, /tokens/],
    [`"${"\\q".repeat(400_000)}"`, /tokens/],
    ["[".repeat(400_000), /deeply than the limit of 64/],
    ["- ".repeat(400_000), /deeply than the limit of 64/],
    ["&self [*self]", /deeply .* once aliases are written out/],
    ["&self { <<: *self }", /deeply/],
    [doubling((list) => list), /aliases are written out/],
    [doubling((list) => `{ <<: ${list} }`), /aliases are written out/],
    [`- &long ${"x".repeat(600_000)}\n- *long`, /limit of 1000000 characters/],
    [`${"{".repeat(30)}a${"}".repeat(30)}`, /a key must be a word/],
    [`[${",".repeat(20_000)}${" ".repeat(900_000)}]`, /not valid YAML: .* line 1, column 3/],
    [`*${"x".repeat(900_000)}`, /not valid YAML: Unresolved alias/],
  ];
  for (const [text, pattern] of cases) assert.throws(() => readYaml(text, "file"), refusedWith(pattern));
  const scene = (text) => () => parse(sceneFileSchema, readYaml(text, "file"));
  assert.throws(scene(lines(9000, (i) => `k${i}: 1`)), refusedWith(/"k4" and 8995 more\. Valid keys: objects/));
  assert.throws(scene(`{ ${"k".repeat(900_000)} }`), refusedWith(/unknown key .*Valid keys: objects/));
  const rules = `rules: { never_move: [${times(1001, () => "a")}] }`;
  assert.throws(() => readIntents(rules, "file"), refusedWith(/limit of 1000 entries/));
});

Deno.test("a repeated key is refused with its line, and merges are no repeats", () => {
  for (const text of ["a: 1\nb: 2\na: 3", "1: a\nb: 2\n'1': c", "&k a: 1\nb: 2\n*k : 3"]) {
    assert.throws(() => readYaml(text, "file"), refusedWith(/^file:3: .*must be unique/));
  }
  const { value } = readYaml("- &a { x: 1 }\n- &b { y: 2 }\n- { <<: *a, <<: *b, x: 3 }", "file");
  assert.deepEqual(value[2], { x: 3, y: 2 });
});

Deno.test("the fullest profile is read, written out or with aliases", () => {
  const size = [0.04, 0.04, 0.04], offset = { xyz: [0, 0, 0.02], rpy: [0, 0, 0] };
  const profile = profileWith({
    perception: { tags: times(200, (i) => ({ frame: `tag:${i}`, id: `t${i}`, label: "block", size, offset })) },
    obstacles: times(200, (i) => ({ name: `o${i}`, centre: [1, i, 0], size })),
    fixtures: times(200, (i) => ({ id: `f${i}`, label: "tray", at: [1, i], size })),
  });
  const { tags } = profile.perception, [{ size: shared }] = tags;
  const aliased = { ...profile, perception: { tags: tags.map((tag) => ({ ...tag, size: shared })) } };
  for (const text of [stringify(profile), stringify(aliased), JSON.stringify(profile, undefined, 2)]) {
    assert.deepEqual(readProfile(text, "robot.yaml"), profileSchema.parse(profile));
  }
});

Deno.test("a goal past a limit is refused, and one condition for each of 200 objects is not", () => {
  const at = (i) => [0.36 + i % 14 * 0.02, -0.15 + Math.floor(i / 14) * 0.02], all = { label: "block" };
  const scene = sceneWith(
    times(200, (i) => ({ id: `o${i}`, label: `block n${i}`, size: [0.01, 0.01, 0.01], at: at(i) })),
  );
  const on = { on: ["o1", "o2"] };
  const cases = [
    [times(2000, () => on), /limit of 5000 values/],
    [{ then: times(201, () => on) }, /limit of 200 stages/],
    [[...times(10, () => ({ any: [on, on] })), ...times(100, () => on)], /limit of 100000 times/],
    [times(11, () => ({ row: all })), /limit of 2000 objects in all/],
    [times(11, () => ({ per: "label", place: [all, [0.5, 0]] })), /limit of 2000 objects in all/],
    [{ stack: [all, all] }, /limit of 200 objects/],
    [{ place: ["o1", times(201, at)] }, /limit of 200 places/],
    [{ stack: { label: "red ".repeat(100) } }, /label: longer than the limit of 200 characters/],
  ];
  for (const [goal, pattern] of cases) assert.throws(() => goalFrom(scene, goal), refusedWith(pattern));
  const each = times(200, (i) => ({ place: [`o${i}`, at(i)] }));
  assert.equal(goalFrom(scene, each)[0][0].length, 200);
  assert.equal(goalFrom(scene, { then: each })[0].length, 200);
});
