import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../errors.ts";
import { objectOf, overlapping, withSupports } from "../scene.ts";
import { sceneFrom, sceneWith } from "../test_scenes.ts";

const RED = "objects:\n  - { id: red, label: red block, at: [0.45, 0.1] }\n";

Deno.test("a label gives form and size, and rests_on gives the height", () => {
  const scene = sceneFrom(
    `${RED}  - { label: Small Blue CUBE, rests_on: red }\n  - { id: 7, label: bowl }\n  - { label: block, rests_on: 7 }`,
  );
  assert.deepEqual(objectOf(scene, "small_blue_cube").pose.position, [0.45, 0.1, 0.055]);
  assert.equal(objectOf(scene, "7").form, "container");
  assert.equal(objectOf(scene, "block").pose.position[2], 0.025);
  assert.deepEqual(withSupports(scene.objects), scene.objects);
});

Deno.test("a thin thing between two others is what the upper one rests on", () => {
  const card = { label: "card", size: [0.06, 0.04, 0.004], rests_on: "block" };
  const { objects } = sceneWith([{ label: "block" }, card, { label: "die", rests_on: "card" }]);
  assert.deepEqual(withSupports(objects).map(({ supports }) => supports), [[], ["block"], ["card"]]);
});

Deno.test("what is in a container rests on that, and not on what the container stands on", () => {
  const book = { label: "book", id: "base", size: [0.2, 0.2, 0.02] }, bowl = { label: "bowl", rests_on: "base" };
  const { objects } = sceneWith([book, bowl, { label: "block", rests_on: "bowl" }, {
    label: "die",
    rests_on: "block",
  }]);
  assert.deepEqual(withSupports(objects).map(({ supports }) => supports), [[], ["base"], ["bowl"], ["block"]]);
});

Deno.test("a thin thing under a container is not in it", () => {
  const { objects } = sceneWith([{ label: "coaster", size: [0.06, 0.06, 0.006] }, {
    label: "cup",
    rests_on: "coaster",
  }]);
  assert.deepEqual(withSupports(objects).map(({ supports }) => supports), [[], ["coaster"]]);
});

Deno.test("the seed decides open places, and they never overlap", () => {
  const objects = Array.from({ length: 20 }, () => ({ label: "block" }));
  const scene = sceneWith(objects, 1);
  assert.deepEqual(sceneWith(objects, 1), scene);
  assert.notDeepEqual(sceneWith(objects, 2), scene);
  assert.equal(new Set(scene.objects.map(({ id }) => id)).size, 20);
  assert.deepEqual(scene.objects.flatMap((object) => overlapping(scene, object)), []);
});

Deno.test("a file as people save it reads as a clean one", () => {
  const saved = "# table\r\nobjects:\r\n  - id: red\r\n    label: ' red block '\r\n    at: [45e-2, .1] # here\r\n";
  for (const text of [saved, saved.replaceAll("\n", "")]) assert.deepEqual(sceneFrom(text), sceneFrom(RED));
});

for (
  const [fault, entry, message] of [
    [
      "a misspelt key",
      "{ label: block, rest_on: red }",
      /^scene.yaml:3: objects\[1\]: unknown key "rest_on".*rests_on/,
    ],
    [
      "an unknown id",
      "{ label: block, rests_on: rde }",
      /^scene.yaml:3: objects\[1\].rests_on: .*"rde".*Valid ids: "red"/,
    ],
    ["an overlap", "{ id: b, label: block, at: [0.46, 0.1] }", /^scene.yaml:3: objects\[1\].at: "b" overlaps "red"/],
    [
      "a place out of reach",
      "{ label: block, at: [45, 10] }",
      /objects\[1\].at: .*out of the arm's reach.*x from 0.28/,
    ],
    ["a repeated id", "{ id: red, label: block }", /objects\[1\].id: "red" is the id of an earlier object/],
    ["an unknown label", "{ label: gizmo }", /objects\[1\].label: no size is known for "gizmo".*block/],
    ["a size in millimetres", "{ label: block, size: [40, 40, 40] }", /size\[0\]: a size is in metres/],
    ["an object on itself", "{ id: a, label: block, rests_on: a }", /would rest on each other/],
    ["an object beside its support", "{ label: block, rests_on: red, at: [0.6, 0] }", /is not over "red"/],
  ]
) {
  Deno.test(`${fault} is refused with its place`, () => {
    assert.throws(() => sceneFrom(`${RED}  - ${entry}`), { name: "InputError", message });
  });
}

Deno.test("any text gives a valid scene or a clear error", async () => {
  const entry = fc.record({
    id: fc.constantFrom("a", "b", 1, null),
    label: fc.constantFrom("block", "bowl", "zone", "", 3),
    at: fc.array(fc.double({ min: -1, max: 1 }), { minLength: 1, maxLength: 3 }),
    rests_on: fc.constantFrom("a", "b", "1"),
  }, { requiredKeys: ["label"] });
  const text = fc.oneof(
    fc.string(),
    fc.json(),
    fc.array(entry, { maxLength: 3 }).map((objects) => JSON.stringify({ objects })),
  );
  await fc.assert(
    fc.property(text, (text) => {
      try {
        return sceneFrom(text).objects.every(({ pose }) => pose.position.every(Number.isFinite));
      } catch (error) {
        return error instanceof InputError && error.message.startsWith("scene.yaml");
      }
    }),
    { seed: 1, numRuns: 400 },
  );
});

Deno.test("a label opens only what it surely names, and `form` or `shape` overrules it", () => {
  const formOf = (entry) => sceneWith([{ size: [0.1, 0.1, 0.05], ...entry }]).objects[0].form;
  const labelled = {
    container: ["box", "big red box 2", "trash bin", "bin B", "salad bowl", "basket of fruit"],
    zone: ["green pad", "landing zone"],
    solid: ["cereal box", "milk carton", "box of tea", "scouring pad", "box cutter", "bin liner", "cup noodles"],
  };
  for (const [form, labels] of Object.entries(labelled)) {
    for (const label of labels) assert.equal(formOf({ label }), form, label);
  }
  assert.equal(formOf({ label: "box", form: "solid" }), "solid");
  assert.equal(formOf({ label: "cereal box", form: "container" }), "container");
  assert.equal(formOf({ label: "block", shape: "bowl" }), "container");
});

Deno.test("three blocks and three bowls are set out on every seed", () => {
  const objects = ["red", "green", "blue"].flatMap((
    colour,
  ) => [{ label: `${colour} block` }, { label: `${colour} bowl` }]);
  for (let seed = 0; seed < 100; seed++) {
    const scene = sceneWith(objects, seed);
    assert.deepEqual(scene.objects.flatMap((object) => overlapping(scene, object)), []);
  }
});

Deno.test("a block may stand in the corner of a round bowl's box, but not in that of a square one", () => {
  const beside = (more) => () =>
    sceneWith([{ label: "bowl", at: [0.5, 0], ...more }, { label: "block", at: [0.585, 0.085], yaw: Math.PI / 4 }]);
  assert.doesNotThrow(beside({}));
  assert.throws(beside({ round: false }), /overlaps "bowl"/);
});

Deno.test("a solid is round from above by its label, unless it lies on its side or the file says otherwise", () => {
  const { objects } = sceneWith([
    { label: "can" },
    { label: "apple" },
    { label: "stump", size: [0.05, 0.05, 0.03], round: true },
    { label: "can", size: [0.122, 0.066, 0.066] },
    { label: "can", size: [0.033, 0.06, 0.06] },
    { label: "can", round: false },
    { label: "can opener" },
    { label: "block" },
  ]);
  assert.deepEqual(objects.map(({ round = false }) => round), [true, true, true, false, false, false, false, false]);
});

Deno.test("a shelf is furniture unless the file says otherwise, and furniture stands on nothing loose", () => {
  const isFixed = (entry) => sceneWith([entry]).objects[0].fixed === true;
  const entries = [{ label: "shelf" }, { label: "bin", fixed: true }, { label: "shelf", fixed: false }, {
    label: "bin",
  }];
  assert.deepEqual(entries.map(isFixed), [true, true, false, false]);
  const pile = [{ label: "book" }, { label: "block", rests_on: "book", fixed: true }];
  assert.throws(() => sceneWith(pile), /"block" rests on "book", which is not fixed/);
});

Deno.test("real_sizes gives a kitchen's sizes in place of a model's, where the file gives none", () => {
  const objects =
    "objects: [{ label: white mug }, { label: tuna tin }, { label: jar, size: [0.03, 0.03, 0.03] }, { label: fork }]";
  const lengthsOf = (text) => sceneFrom(text).objects.map(({ size }) => size[0]);
  assert.deepEqual(lengthsOf(objects), [0.072, 0.045, 0.03, 0.19]);
  assert.deepEqual(lengthsOf(`real_sizes: true\n${objects}`), [0.117, 0.085, 0.03, 0.19]);
});

Deno.test("a label is of the thing that it names first, and not of what that holds", () => {
  const { objects } = sceneWith([{ label: "bowl for banana peel" }, { label: "slice of tomato" }]);
  assert.deepEqual(objects.map(({ form, size }) => [form, size[0]]), [["container", 0.18], ["solid", 0.05]]);
});

Deno.test("what just fits a mug is set in the middle of its body", () => {
  const scene = sceneFrom("real_sizes: true\nobjects: [{ label: mug }, { label: egg, rests_on: mug }]");
  assert.deepEqual(objectOf(scene, "egg").supports, ["mug"]);
});
