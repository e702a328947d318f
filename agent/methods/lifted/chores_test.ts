import assert from "node:assert/strict";
import { loadArm } from "../../../arm/arm.ts";
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { topOf } from "../../../intents/geometry.ts";
import { objectsNamedBy } from "../../../intents/goals/goal.ts";
import { builderOf } from "../../../intents/goals/layout/builder.ts";
import { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import { Guard } from "../../../intents/guard.ts";
import { intendedScene } from "../../../intents/option.ts";
import { seeded } from "../../../intents/random.ts";
import { objectOf } from "../../../intents/scene.ts";
import { goalFrom, sceneWith } from "../../../intents/test_scenes.ts";
import { Beliefs } from "../../experience/beliefs.ts";
import { parkingFor } from "./placements.ts";
import { liftedPlanner } from "./planner.ts";

const { reach } = loadArm(BUILTIN_ARM);

async function planFor(objects, goal, changed = (object) => object) {
  const setOut = sceneWith(objects), scene = { ...setOut, objects: setOut.objects.map(changed) };
  const guard = new Guard({}, reach), check = guard.check.bind(guard);
  let checks = 0;
  guard.check = (scene, option) => (checks++, check(scene, option));
  const planner = liftedPlanner({ guard, beliefs: new Beliefs(), rng: seeded(0) });
  const plan = await planner.plan(scene, goalFrom(scene, goal), new AbortController().signal);
  const options = plan.steps?.map(({ option }) => option) ?? [];
  return {
    ...plan,
    checks,
    moves: options.map(({ object, supports }) => `${object}>${supports[0] ?? "table"}`),
    reasons: Object.fromEntries(plan.left?.map(({ id, reason }) => [id, reason]) ?? []),
    end: options.reduce(intendedScene, scene),
  };
}

const some = (label, count, more) => Array.from({ length: count }, (_, i) => ({ id: `${label}${i}`, label, ...more }));
const solid = (id, size, more) => ({ id, label: id, form: "solid", size, ...more });
const bin = (size) => ({ id: "bin", label: "bin", at: [0.5, 0.2], yaw: 0, size });
const WIDE = solid("slab", [0.1, 0.1, 0.04]);

Deno.test("what cannot be grasped, reached or fitted is left with its reason, and found without search", async () => {
  const { moves, reasons, checks } = await planFor(
    [
      bin([0.14, 0.14, 0.06]),
      ...some("block", 2),
      WIDE,
      solid("card", [0.08, 0.05, 0.002]),
      solid("rod", [0.24, 0.03, 0.03]),
      solid("far", [0.04, 0.04, 0.04]),
    ],
    { inside: [{}, "bin"] },
    (it) => it.id === "far" ? { ...it, pose: { position: [1.5, 0, 0.02], yaw: 0 } } : it,
  );
  assert.deepEqual(moves.sort(), ["block0>bin", "block1>bin"]);
  assert.deepEqual(Object.keys(reasons).sort(), ["card", "far", "rod", "slab"]);
  assert.match(reasons.slab, /the gripper needs/);
  assert.match(reasons.card, /too flat/);
  assert.match(reasons.rod, /does not fit in the bin as it lies.*upright/);
  assert.match(reasons.far, /out of the arm's reach/);
  assert.ok(checks < 600, `${checks} checks`);
});

Deno.test("an object is left only if none of its destinations will do, and if the goal needs it", async () => {
  const objects = [bin([0.2, 0.2, 0.05]), { id: "cup", label: "cup" }, solid("rod", [0.12, 0.03, 0.03]), WIDE];
  const either = await planFor(objects, { inside: [["rod", "slab"], ["cup", "bin"]] });
  assert.deepEqual([either.moves, Object.keys(either.reasons)], [["rod>bin"], ["slab"]]);
  const any = await planFor(objects, { inside: [{ among: ["rod", "slab"], any: 1 }, "bin"] });
  assert.deepEqual([any.moves, any.left], [["rod>bin"], undefined]);
});

Deno.test("no part of a tower with a missing level is built, however it is written", async () => {
  const objects = [bin([0.14, 0.14, 0.05]), ...some("block", 4), WIDE], levels = ["block0", "block1", "slab", "block2"];
  for (const tower of [[{ stack: levels }], levels.slice(1).map((id, i) => ({ stack: [levels[i], id] }))]) {
    const alone = await planFor(objects, tower);
    assert.deepEqual([alone.status, alone.left], ["failed", undefined]);
    const { moves, reasons } = await planFor(objects, [...tower, { inside: ["block3", "bin"] }]);
    assert.deepEqual([moves, Object.keys(reasons).sort()], [["block3>bin"], ["block1", "block2", "slab"]]);
    assert.match(reasons.block2, /without the slab/);
  }
});

Deno.test("things stand side by side on a shelf, around what lies there, and the rest is left", async () => {
  const shelf = solid("shelf", [0.2, 0.13, 0.05], { at: [0.5, 0.2], yaw: 0, fixed: true });
  const objects = [shelf, { id: "old", label: "block", rests_on: "shelf" }, ...some("jar", 9)];
  const { moves, left, end } = await planFor(objects, { on: [{ label: "jar" }, "shelf"] });
  assert.ok(moves.length >= 3 && moves.every((move) => move.endsWith(">shelf")), `${moves}`);
  assert.ok(left.length > 0 && left.every(({ reason }) => reason === "the shelf is full"));
  assert.deepEqual(objectOf(end, "old").supports, ["shelf"]);
});

Deno.test("what lies in the middle of a plate is moved to its side, and bears nothing", async () => {
  const plate = { id: "plate", label: "plate", at: [0.5, 0.1] };
  const objects = [plate, solid("pad", [0.1, 0.07, 0.03], { rests_on: "plate", at: [0.5, 0.1] }), ...some("orange", 1)];
  assert.deepEqual((await planFor(objects, { on: ["orange0", "plate"] })).moves, ["pad>plate", "orange0>plate"]);
});

Deno.test("a bin is filled with the largest first, turned to fit, and then in a second layer within the rim", async () => {
  const objects = [bin([0.13, 0.19, 0.07]), ...some("block", 5, { size: [0.05, 0.05, 0.03] })];
  const { moves, left, end } = await planFor([...objects, solid("bar", [0.16, 0.05, 0.03])], { inside: [{}, "bin"] });
  assert.deepEqual([moves[0], moves.length, left], ["bar>bin", 6, undefined]);
  assert.ok(moves.some((move) => !move.endsWith(">bin")));
  assert.ok(end.objects.every((object) => topOf(object) <= 0.07 + 1e-9));
});

Deno.test("everything includes containers, but no furniture and no destination of the goal", () => {
  const scene = sceneWith([
    ...["mug", "lemon", "can", "bowl", "bin", "zone"].map((label) => ({ label })),
    solid("lamp", [0.05, 0.05, 0.2], { fixed: true }),
  ]);
  const movers = (goal) => goalFrom(scene, goal)[0][0].map(({ objects }) => objects[0]);
  assert.deepEqual(movers({ inside: [{}, "bin"] }), ["mug", "lemon", "can", "bowl"]);
  assert.deepEqual(movers([{ inside: [{ except: "lemon" }, "bin"] }, { inside: ["lemon", "bowl"] }]), [
    "mug",
    "can",
    "lemon",
  ]);
  assert.deepEqual(objectsNamedBy(goalFrom(scene, { stack: {} })), ["lemon", "can"]);
});

Deno.test("a partial plan has no move that serves only what is left", async () => {
  const book = solid("book", [0.2, 0.13, 0.025], { at: [0.45, -0.18], yaw: 0 });
  const objects = [book, { id: "die", label: "die", rests_on: "book" }, { id: "cup", label: "cup" }];
  assert.equal((await planFor(objects, { inside: ["book", "cup"] })).status, "impossible");
  const { moves } = await planFor([...objects, ...some("block", 1)], { inside: [["book", "block0"], "cup"] });
  assert.deepEqual(moves, ["block0>cup"]);
});

Deno.test("nothing is put aside twice in a row to clear the way for a push", async () => {
  const { steps } = await planFor([
    solid("parcel", [0.16, 0.14, 0.08], { at: [0.45, -0.15], yaw: 0 }),
    solid("vase", [0.06, 0.06, 0.2], { at: [0.57, 0], round: true }),
    solid("pen", [0.14, 0.011, 0.011], { at: [0.45, 0.05], yaw: 0 }),
  ], { place: ["parcel", [0.45, 0.2]] });
  const moved = steps.map(({ option }) => option.object);
  assert.ok(moved.every((id, i) => id === "parcel" || id !== moved[i + 1]), `${moved}`);
});

Deno.test("contents go back into a container that is moved, unless the goal sends them elsewhere", async () => {
  const objects = [{ id: "cup", label: "cup", at: [0.45, -0.1] }, { id: "die", label: "die", rests_on: "cup" }];
  const shift = { shift: ["cup", [0, 0.15]] }, scene = sceneWith(objects);
  assert.deepEqual(objectsNamedBy(goalFrom(scene, shift)), ["cup", "die"]);
  assert.equal(goalFrom(scene, [shift, { on: ["die", "table"] }])[0][0].length, 2);
  const plate = [{ id: "plate", label: "plate", at: [0.45, -0.1] }, { id: "die", label: "die", rests_on: "plate" }];
  assert.equal((await planFor(plate, { shift: ["plate", [0, 0.1]] })).moves.at(-1), "die>plate");
});

Deno.test("a reason names what keeps the fingers from an object, and calls only flat things flat", async () => {
  const well = { id: "well", label: "well", form: "container", size: [0.06, 0.06, 0.12], at: [0.5, 0], fixed: true };
  const sunk = await planFor([well, { id: "die", label: "die", rests_on: "well" }], { on: ["die", "table"] });
  assert.match(sunk.reason, /leaves no room to/);
  const wide = await planFor([bin([0.2, 0.2, 0.1]), solid("fruit", [0.085, 0.085, 0.06])], { inside: [{}, "bin"] });
  assert.match(wide.reason, /the gripper needs/);
  assert.doesNotMatch(wide.reason, /lies flat/);
});

const MUG = { id: "mug", label: "mug", form: "container", size: [0.117, 0.082, 0.082], yaw: 0 };
const TRAY = { id: "tray", label: "tray", at: [0.45, -0.22], yaw: 0, size: [0.3, 0.2, 0.03] };

Deno.test("a mug whose handle may strike a bystander is pushed clear, or else left, and the bystander stays", async () => {
  const beside = (
    more,
  ) => [{ ...MUG, at: [0.45, 0.1] }, solid("box", [0.04, 0.06, 0.06], { at: [0.531, 0.1], yaw: 0, ...more }), TRAY];
  assert.deepEqual((await planFor(beside(), { inside: ["mug", "tray"] })).moves, ["mug>table", "mug>tray"]);
  const { moves, reasons } = await planFor(beside({ size: [0.04, 0.06, 0.2] }), { inside: ["mug", "tray"] });
  assert.deepEqual(moves, []);
  assert.match(reasons.mug, /handle may swing out.*cannot be parted: a push may topple the box/);
});

Deno.test("a mug that cannot be emptied is left with that reason", async () => {
  const die = solid("die", [0.016, 0.016, 0.016], { at: [0.435, 0.1], rests_on: "mug" });
  const { reasons } = await planFor([{ ...MUG, at: [0.45, 0.1] }, die, TRAY], { inside: ["mug", "tray"] });
  assert.match(reasons.mug, /moved only once it is empty, but the mug leaves no room to grasp the die/);
});

Deno.test("with no model, a push of what is shaped like a ball is doubted", async () => {
  for (const [height, doubted] of [[0.1, true], [0.05, false]]) {
    const thing = solid("thing", [0.1, 0.1, height], { at: [0.5, 0], round: true });
    const { steps } = await planFor([thing], { place: ["thing", [0.5, 0.1]] });
    assert.deepEqual(steps.map((step) => [step.option.skill, step.doubted]), [["push", doubted]]);
  }
});

Deno.test("nothing is parked in the way of a push that is still to come", () => {
  const scene = sceneWith([{ ...WIDE, at: [0.5, -0.2], yaw: 0 }, { id: "block", label: "block", at: [0.5, 0] }]);
  const [[subgoal]] = goalFrom(scene, { place: ["slab", [0.5, 0.25]] });
  const progress = new GoalProgress(scene, builderOf(subgoal, scene).finish());
  const placing = { progress, planning: { guard: new Guard({}, reach), spend() {} }, rng: seeded(0) };
  const places = [...parkingFor(objectOf(scene, "block"), placing).take(10)].map(({ pose }) => pose.position);
  assert.deepEqual(places.filter(([x, y]) => Math.abs(x - 0.5) < 0.07 && y > -0.2 && y < 0.25), []);
});

Deno.test("nothing is taken from under a shelf or put there, and the reason says so", async () => {
  const leg = solid("leg", [0.06, 0.06, 0.12], { at: [0.5, 0.15], fixed: true });
  const shelf = solid("shelf", [0.3, 0.2, 0.02], { rests_on: "leg", yaw: 0, fixed: true });
  const objects = [leg, shelf, { id: "a", label: "block", at: [0.6, 0.15] }, {
    id: "b",
    label: "block",
    at: [0.4, -0.05],
  }, TRAY];
  for (const goal of [{ inside: ["a", "tray"] }, { place: ["b", [0.41, 0.15]] }]) {
    assert.match((await planFor(objects, goal)).reason, /the shelf leaves no room.*cannot reach under it/);
  }
});
