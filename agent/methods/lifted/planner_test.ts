import assert from "node:assert/strict";
import * as fc from "fast-check";
import { describeContext } from "../../../intents/context.ts";
import { Guard } from "../../../intents/guard.ts";
import { UNLIMITED_REACH } from "../../../intents/ports.ts";
import { seeded } from "../../../intents/random.ts";
import { goalFrom, sceneWith, towers } from "../../../intents/test_scenes.ts";
import { Beliefs } from "../../experience/beliefs.ts";
import { liftedPlanner } from "./planner.ts";

/** Plans with a model whose P(yes) for a context is `answer(words)`. */
async function planFor(scene, goal, { answer, rules = {}, reach = UNLIMITED_REACH, seed = 0, ...options } = {}) {
  const asked = [];
  const ask = (context) => Promise.resolve(answer(asked[asked.push(describeContext(context)) - 1]));
  const beliefs = new Beliefs(answer && { models: { affords: ask, stays: ask } });
  const planner = liftedPlanner({ guard: new Guard(rules, reach), beliefs, rng: seeded(seed), ...options });
  return { ...await planner.plan(scene, goalFrom(scene, goal), new AbortController().signal), asked };
}

const movesOf = ({ steps }) => steps.map(({ option }) => `${option.object}>${option.supports[0] ?? "table"}`);

/** The fewest moves, by breadth-first search over what each block rests on. */
function fewestMoves(start, wanted) {
  const distances = new Map([[JSON.stringify(start), 0]]);
  for (const [key, moves] of distances) {
    const on = JSON.parse(key), clear = Object.keys(on).filter((id) => !Object.values(on).includes(id));
    if (wanted.every(([lower, upper]) => on[upper] === lower)) return moves;
    for (const id of clear) {
      for (const onto of [null, ...clear.filter((other) => other !== id)]) {
        const next = JSON.stringify({ ...on, [id]: onto });
        if (!distances.has(next)) distances.set(next, moves + 1);
      }
    }
  }
}

const IDS = ["a", "b", "c", "d", "e", "f"];
const arrangement = fc.tuple(
  fc.shuffledSubarray(IDS, { minLength: 6 }),
  fc.array(fc.nat(3), { minLength: 6, maxLength: 6 }),
)
  .map(([ids, cuts]) => ids.reduce((all, id, i) => (i > 0 && cuts[i] ? all.at(-1).push(id) : all.push([id]), all), []));
const pairsOf = (stacks) => stacks.flatMap((ids) => ids.slice(1).map((upper, i) => [ids[i], upper]));

Deno.test("plans for towers are as short as breadth-first search finds", async () => {
  await fc.assert(
    fc.asyncProperty(arrangement, arrangement, async (from, to) => {
      const start = Object.fromEntries(from.flatMap((ids) => ids.map((id, i) => [id, ids[i - 1] ?? null])));
      const fewest = fewestMoves(start, pairsOf(to));
      fc.pre(fewest > 0);
      const plan = await planFor(towers(...from), pairsOf(to).map((pair) => ({ stack: pair })));
      assert.equal(plan.steps.length, fewest);
    }),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("one block bridges two groups where it can", async () => {
  const at = [[0.5, 0.1], [0.5, -0.1], [0.35, 0.3]],
    scene = sceneWith(at.map((at, id) => ({ id, label: "block", at })));
  assert.deepEqual(movesOf(await planFor(scene, { together: [0, 1, 2] })), ["2>table"]);
});

Deno.test("only the contexts of the plan are asked about, once each, without colours", async () => {
  const scene = sceneWith([
    { id: "a", label: "red block" },
    { id: "b", label: "blue block", rests_on: "a" },
    { id: "c", label: "green block" },
    { label: "ball" },
  ]);
  const { asked } = await planFor(scene, { stack: ["c", "a", "b"] }, { answer: () => 0.95 });
  assert.deepEqual(asked, [
    "a block onto the table",
    "a block onto the table",
    "a block onto a block",
    "a block onto a block",
  ]);
});

const CHOICE = sceneWith(["block", "ball", "cone", "book", "egg"].map((label) => ({ label })));
const ON_ANYTHING = { on: ["block", { except: "block" }] };

Deno.test("a no steers a free choice, and a confident yes beats an unsure one", async () => {
  for (const others of [0.02, 0.6]) {
    for (let seed = 0; seed < 5; seed++) {
      const plan = await planFor(CHOICE, ON_ANYTHING, {
        seed,
        answer: (words) => words.endsWith("book") ? 0.9 : others,
      });
      assert.deepEqual([movesOf(plan), plan.steps[0].doubted], [["block>book"], false]);
    }
  }
});

Deno.test("a wrong no is corrected, by the least doubted step, and is never called impossible", async () => {
  const answer = (words) => words.endsWith("book") ? 0.35 : 0.01;
  const plan = await planFor(CHOICE, ON_ANYTHING, { answer });
  assert.deepEqual([movesOf(plan), plan.steps[0].doubted], [["block>book"], true]);
  assert.equal((await planFor(CHOICE, ON_ANYTHING, { answer, correction: false })).status, "failed");
});

Deno.test("a spent budget is failed", async () => {
  const tower = towers(["a", "b", "c"]), reversed = { stack: ["c", "b", "a"] };
  assert.equal((await planFor(tower, reversed, { budget: { depth: 2 } })).status, "failed");
  const asking = await planFor(CHOICE, ON_ANYTHING, { answer: () => 0, budget: { questions: 4 } });
  assert.deepEqual([asking.status, asking.asked.length], ["failed", 4]);
  const slow = await planFor(tower, reversed, {
    budget: { depth: 2, simulations: 1e9, seconds: 0 },
    problemOf: () => ENDLESS,
  });
  assert.match(slow.reason, /within 0 s/);
});

const ENDLESS = { options: () => [0], step: (next) => ({ next, reward: 0, done: false }), rollout: () => 0 };

Deno.test("a contradiction is impossible, with its reason, and nothing is asked", async () => {
  const scene = sceneWith([
    ...towers(["a", "b"], ["c"]).objects.map(({ id, label, supports }) => ({ id, label, rests_on: supports[0] })),
    ...["bowl", "box", "cup", "book"].map((label) => ({ label })),
  ]);
  for (
    const [goal, rules, reason] of [
      [[{ stack: ["a", "c"] }, { stack: ["c", "a"] }], {}, /would each have to be above the other/],
      [[{ stack: ["a", "c"] }, { stack: ["b", "c"] }], {}, /c block cannot rest on both/],
      [[{ stack: ["a", "c"] }, { stack: ["a", "b"] }], {}, /cannot both be centred on the a block/],
      [[{ left_of: ["a", "c"] }, { left_of: ["c", "a"] }], {}, /would each have to be left of the other/],
      [{ stack: ["c", "c"] }, {}, /c block cannot be in so many places/],
      [[{ inside: ["c", "bowl"] }, { inside: ["c", "box"] }], {}, /cannot be in or on both/],
      [[{ stack: ["b", "c"] }, { on: ["c", "table"] }], {}, /both on the table and on another/],
      [{ inside: ["bowl", "cup"] }, {}, /bowl does not fit in the cup/],
      [{ inside: [{ label: "block" }, ["bowl", "box"]], one_each: true }, {}, /3 objects cannot each have a place/],
      [{ stack: ["c", "a"] }, { never_move: ["b"] }, /b block must never be moved \(never_move\)/],
      [{ inside: ["c", "bowl"] }, { never_load: ["bowl"] }, /never_load/],
      [{ stack: ["a", "b", "c"] }, { max_stack_height: 0.1 }, /max_stack_height/],
      [{ stack: { label: "block" } }, { max_stack_height: 0.1 }, /would be 0.120 m high/],
      [[{ place: ["c", "left half"] }, { place: ["c", "right edge"] }], {}, /two parts of the table/],
      [[{ inside: ["c", "bowl"] }, { outside: ["c", "bowl"] }], {}, /both within and outside the bowl/],
      [{ place: ["c", [0.85, 0]] }, { keep_out: [{ min: [0.8, -1, 0], max: [1, 1, 1] }] }, /place for the c.*keep_out/],
      [{ place: ["c", [0.85, 0]] }, { workspace: { min: [0, -1, 0], max: [0.8, 1, 1] } }, /place for the c.*workspace/],
      [{ stack: ["b", "c"] }, { keep_out: [{ min: [0, -1, 0], max: [1, 1, 0.01] }] }, /keep_out/],
    ]
  ) {
    const plan = await planFor(scene, goal, { rules, answer: () => 1 });
    assert.deepEqual([plan.status, plan.asked], ["impossible", []], JSON.stringify(goal));
    assert.match(plan.reason, reason);
  }
});

Deno.test("search plans within the rules where there is a choice", async () => {
  const rules = { never_move: ["c"], never_load: ["a"] };
  assert.deepEqual(movesOf(await planFor(towers(["a"], ["b"], ["c"]), { stack: { label: "block" } }, { rules })), [
    "b>c",
    "a>b",
  ]);
});

Deno.test("a tower that may not be taken apart is still built on", async () => {
  const scene = towers(["a", "b"], ["c"], ["d"], ["e"], ["f"]);
  for (let seed = 0; seed < 5; seed++) {
    const options = { seed, rules: { never_move: ["b"] }, budget: { simulations: 20 } };
    const plan = await planFor(scene, { stack: { any: 3 } }, options);
    assert.deepEqual(plan.steps.map(({ option }) => option.supports), [["b"]]);
  }
});

Deno.test("what is in the arm's way is moved first", async () => {
  const scene = towers(["a"], ["b"], ["c"]), [, , { pose: cramped }] = scene.objects;
  const verify = ({ objects }, { object }) =>
    object === "b" && objects[2].pose === cramped
      ? { rule: "collision", reason: "c is too close", blockers: ["c"] }
      : undefined;
  assert.deepEqual(movesOf(await planFor(scene, { stack: ["a", "b"] }, { reach: { ...UNLIMITED_REACH, verify } })), [
    "c>table",
    "b>a",
  ]);
});

Deno.test("what is in the arm's way at every place in a container is moved first", async () => {
  const scene = sceneWith(["block", "can", "box"].map((label) => ({ label }))), [, { pose: standing }] = scene.objects;
  const verify = ({ objects }, { object }) =>
    object === "block" && objects[1].pose === standing
      ? { rule: "collision", reason: "the can is too close", blockers: ["can"] }
      : undefined;
  const plan = await planFor(scene, { inside: ["block", "box"] }, { reach: { ...UNLIMITED_REACH, verify } });
  assert.deepEqual(movesOf(plan), ["can>table", "block>box"]);
});

Deno.test("an object in the hand is put down first", async () => {
  const { objects: [held, ...others], ...rest } = towers(["a"], ["b"], ["c"]);
  const scene = { ...rest, objects: [{ ...held, sighting: "held" }, ...others] };
  assert.deepEqual(movesOf(await planFor(scene, { stack: ["b", "c"] })), ["a>table", "c>b"]);
});

Deno.test("a tower that is in the hand's way is taken down, and built again only afterwards", async () => {
  const isOn = (scene, id, support) => scene.objects.find((object) => object.id === id)?.supports[0] === support;
  const screen = (scene, { object }) =>
    object === "e" && isOn(scene, "b", "a")
      ? { rule: "collision", reason: "no room", blockers: ["b"], atPick: true }
      : undefined;
  const goal = [{ stack: ["a", "b", "c"] }, { stack: ["d", "e"] }];
  const plan = await planFor(towers(["a", "b", "c"], ["d"], ["e"]), goal, { reach: { ...UNLIMITED_REACH, screen } });
  assert.deepEqual(movesOf(plan), ["c>table", "b>table", "e>d", "b>a", "c>b"]);
});

Deno.test("an object that cannot be picked is not tried at one place after another", async () => {
  let screened = 0;
  const screen = (
    _,
    { supports },
  ) => (screened += supports.length, { rule: "grasp", reason: "too wide", atPick: true });
  const scene = sceneWith([{ id: "a", label: "block" }, { id: "bowl", label: "bowl" }]);
  const options = { reach: { ...UNLIMITED_REACH, screen }, budget: { simulations: 1 } };
  assert.match((await planFor(scene, { inside: ["a", "bowl"] }, options)).reason, /too wide/);
  assert.equal(screened, 1);
});

Deno.test("a rule that leaves a way open is no contradiction", async () => {
  const scene = sceneWith([0.4, 0.5, 0.6].map((x, id) => ({ id, label: "block", at: [x, -0.2] })));
  for (
    const [goal, rules] of [
      [{ stack: { any: 2 } }, { max_stack_height: 0.1 }],
      [{ place: [0, "left half"] }, { keep_out: [{ min: [0, 0.2, 0], max: [1, 1, 1] }] }],
      [{ place: [0, [0.5, 0.3]] }, { keep_out: [{ min: [0, 0.2, 0.3], max: [1, 1, 1] }] }],
    ]
  ) assert.equal((await planFor(scene, goal, { rules })).steps?.length, 1, JSON.stringify(rules));
});

Deno.test("a tower that is low enough only because it runs through a container is no contradiction", async () => {
  const scene = sceneWith(["book", "cup", "die", "small block"].map((label) => ({ label })));
  const stack = scene.objects.map(({ id }) => id);
  const plan = await planFor(scene, { stack }, { rules: { max_stack_height: 0.09 } });
  assert.deepEqual(plan.reason ?? movesOf(plan), ["cup>book", "die>cup", "small_block>die"]);
});

Deno.test("towers form on targets that are among the objects, and such a target goes on another if it can", async () => {
  const scene = towers(["a"], ["b"], ["c"], ["d"]);
  for (
    const [on, moved] of [
      [[["a", "b", "c", "d"], ["a", "b"]], ["c", "d"]],
      [[["b", "c", "d"], ["a", "b"]], ["b", "c", "d"]],
      [[["a", "b"], ["b", "c"]], ["a", "b"]],
    ]
  ) {
    const plan = await planFor(scene, { on });
    assert.deepEqual(plan.reason ?? plan.steps.map(({ option }) => option.object).sort(), moved);
  }
});

const blocks = (count, more) => Array.from({ length: count }, (_, id) => ({ id, label: "block", ...more }));

Deno.test("a failure names its cause, and not an obstruction that a move clears", async () => {
  const scene = sceneWith([...blocks(6), { id: "far", label: "can", at: [0.5, 0] }]);
  const screen = (now, { object }) => {
    if (object === "5") return { rule: "reach", reason: "the top is too high" };
    const isHemmedIn = object !== "far" && now.objects.at(-1).pose === scene.objects.at(-1).pose;
    return isHemmedIn ? { rule: "collision", reason: "the can is close", blockers: ["far"], atPick: true } : undefined;
  };
  const { reason } = await planFor(scene, { stack: [0, 1, 2, 3, 4, 5] }, { reach: { ...UNLIMITED_REACH, screen } });
  assert.equal(reason, "no plan was found: the top is too high (reach)");
  const torn = await planFor(scene, [{ near: [0, "far"] }, { apart: [0, "far"] }]);
  assert.match(torn.reason, /no place that was tried meets all that the goal asks of the block "0"/);
});

Deno.test("on a table with no room, search gives up within its budget of places", async () => {
  let checks = 0;
  const guard = new Guard({}, UNLIMITED_REACH), check = guard.check.bind(guard);
  guard.check = (scene, option) => (checks++, check(scene, option));
  const scene = sceneWith(blocks(40, { size: [0.03, 0.03, 0.03] }));
  const { steps, left } = await planFor(scene, { near: [{}, 0] }, { guard, budget: { places: 8000 } });
  assert.ok(steps.length > 0 && left.length > 0);
  assert.ok(checks < 4 * 8000, `${checks} checks`);
});

Deno.test("what a tower would wall in is moved before the tower is built", async () => {
  const scene = sceneWith(
    [[0.5, 0], [0.4, 0.3], [0.6, 0.3], [0.5, 0.07]].map((at, id) => ({ id, label: "block", at })),
  );
  const isTowerBy = ({ objects }, id) => {
    const [x, y] = objects.find((object) => object.id === id).pose.position;
    return objects.find(({ id: other, pose: { position: p } }) =>
      other !== id && p[2] > 0.05 && Math.hypot(p[0] - x, p[1] - y) < 0.1
    );
  };
  const screen = (now, { object }) => {
    const tower = isTowerBy(now, object);
    return tower && { rule: "collision", reason: "no room", blockers: [tower.id], atPick: true };
  };
  const options = { reach: { ...UNLIMITED_REACH, screen }, budget: { simulations: 1 } };
  const plan = await planFor(scene, { stack: [0, 1, 2, 3], at: [0.5, 0] }, options);
  assert.deepEqual(movesOf(plan), ["3>table", "1>0", "2>1", "3>2"]);
});

Deno.test("a corner never grows past its quadrant, and what it has no room for is piled", async () => {
  const { steps } = await planFor(sceneWith(blocks(36)), { place: [{}, "top left corner"] }, {
    budget: { simulations: 2 },
  });
  const places = new Map(steps.map(({ option }) => [option.object, option.pose.position]));
  assert.ok(places.size > 20 && places.values().every(([x, y]) => x > 0.49 && y > 0));
});
