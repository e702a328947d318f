import assert from "node:assert/strict";
import { loadArm } from "../../arm/arm.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { counterparts, errorsOf } from "../../eval/counterparts.ts";
import { distance } from "../../intents/geometry.ts";
import { Analyser } from "../../perception/measurement/analyser.ts";
import { startSimulator } from "../../sim/simulator.ts";
import { sceneOf } from "../fixtures.ts";

const self = loadArm(BUILTIN_ARM).partsAt({ joints: BUILTIN_ARM.home, width: 0.08 }).map((it) => ({
  ...it,
  padding: 0.02,
}));

/** Looks at a table once, and can then glimpse it as it changes. */
async function lookAt(entries, rgbd = {}) {
  const sim = await startSimulator({ scene: sceneOf(entries), camera: { rgbd } }),
    analyser = new Analyser(BUILTIN_ARM.table);
  const { image, pose } = sim.photograph(), situation = { camera: pose, blur: 0, self, expected: [] };
  const { objects: found, obstacles } = analyser.look(image, situation, { isClear: true });
  const objects = found.map((it, index) => ({ ...it, id: `${index}` })), truth = sim.truth();
  const trueIds = new Map([...counterparts({ objects }, truth)].map(([id, real]) => [id, real.id]));
  return {
    sim,
    obstacles,
    errors: errorsOf({ objects }, truth),
    labels: Object.fromEntries(objects.map(({ id, label, form }) => [trueIds.get(id), `${label}, ${form}`])),
    again(shot) {
      const seen = analyser.look(sim.photograph(shot).image, { ...situation, expected: objects }, { isClear: true });
      return Object.fromEntries(seen.objects.map((it) => [trueIds.get(it.id), it]));
    },
    glimpse() {
      const { absent, ...rest } = analyser.glimpse(sim.photograph(1).image, { ...situation, expected: objects });
      return { ...rest, absent: absent.map((id) => trueIds.get(id)) };
    },
    [Symbol.asyncDispose]: () => sim.close(),
  };
}

const THINGS = [
  { id: "block", label: "red block", at: [0.4, -0.25], yaw: 0.5 },
  { id: "ball", label: "green ball", at: [0.42, -0.1], size: [0.066, 0.066, 0.066] },
  { id: "can", label: "blue can", at: [0.42, 0.08], size: [0.06, 0.06, 0.1] },
  { id: "mug", label: "yellow mug", at: [0.42, 0.25], size: [0.117, 0.082, 0.082], yaw: 1.2 },
  { id: "bowl", label: "purple bowl", at: [0.6, 0.2] },
  { id: "shut", label: "orange cracker box", at: [0.6, -0.02], size: [0.15, 0.1, 0.05], yaw: 1.4 },
  { id: "zone", label: "cyan zone", at: [0.6, -0.23] },
];

Deno.test("things are named, and their forms measured, from one image", async () => {
  await using look = await lookAt(THINGS);
  assert.deepEqual(look.labels, {
    block: "red block, solid",
    ball: "green ball, solid",
    can: "blue can, solid",
    mug: "yellow mug, container",
    bowl: "purple bowl, container",
    shut: "orange block, solid",
    zone: "cyan zone, zone",
  });
  assert.ok(Math.max(...look.errors.position) < 5 && Math.max(...look.errors.size) < 8, JSON.stringify(look.errors));
  assert.deepEqual(look.obstacles, []);
});

Deno.test("a glimpse finds nothing new on a table that is unchanged, and then what was moved", async () => {
  await using look = await lookAt(THINGS);
  const still = look.glimpse();
  assert.deepEqual([still.objects.length, still.absent, still.obstacles], [THINGS.length, [], []]);
  const position = [0.5, -0.32, 0.02];
  look.sim.move("block", { position, yaw: 0 });
  const { absent, obstacles } = look.glimpse();
  assert.deepEqual([absent, obstacles.length], [["block"], 1]);
  assert.ok(distance(obstacles[0].pose.position, position) < 0.01);
});

Deno.test("what the image's edge cuts short is an obstacle and no object", async () => {
  const rgbd = { position: [0.75, 0, 0.5], target: [0.5, 0, 0] };
  await using look = await lookAt(
    [{ id: "book", label: "red book", at: [0.5, 0.29], size: [0.1, 0.16, 0.04], yaw: 0 }],
    rgbd,
  );
  assert.deepEqual([look.labels, look.obstacles.length > 0], [{}, true]);
});

Deno.test("a cup that is seen from straight above, where its wall hardly shows, is not taken for flat", async () => {
  const rgbd = { position: [0.52, 0, 1.2], target: [0.5, 0, 0] };
  await using look = await lookAt(
    [{ id: "cup", label: "blue cup", at: [0.55, 0.2], size: [0.085, 0.085, 0.08] }],
    rgbd,
  );
  assert.deepEqual(look.labels, { cup: "blue cup, container" });
});

Deno.test("two cups that touch, an eraser against a box of its colour, and a marker on a shelf are all told apart", async () => {
  await using look = await lookAt([
    { id: "left", label: "white cup", at: [0.42, 0.27], size: [0.085, 0.085, 0.08] },
    { id: "right", label: "white cup", at: [0.42, 0.183], size: [0.085, 0.085, 0.08] },
    { id: "box", label: "red block", at: [0.6, 0.22], yaw: 0, size: [0.07, 0.07, 0.07] },
    { id: "eraser", label: "red block", at: [0.6, 0.153], yaw: 0, size: [0.03, 0.06, 0.018] },
    { id: "shelf", label: "yellow shelf", at: [0.5, -0.15], yaw: 0, size: [0.22, 0.3, 0.07] },
    { id: "marker", label: "brown marker", rests_on: "shelf", size: [0.13, 0.018, 0.018] },
  ]);
  assert.deepEqual(Object.keys(look.labels).sort(), ["box", "eraser", "left", "marker", "right", "shelf"]);
  assert.ok(Math.max(...look.errors.position) < 7, JSON.stringify(look.errors));
});

Deno.test("a fruit is measured whole, though its far side is hidden", async () => {
  await using look = await lookAt([
    { id: "lemon", label: "lemon", at: [0.38, 0.28], yaw: 1.2, size: [0.08, 0.056, 0.056] },
    { id: "avocado", label: "avocado", at: [0.38, -0.28], yaw: 2, size: [0.095, 0.06, 0.06] },
  ]);
  assert.equal(look.errors.size.length, 2);
  assert.ok(Math.max(...look.errors.position) < 3 && Math.max(...look.errors.size) < 5, JSON.stringify(look.errors));
});

Deno.test("a later look keeps the boxes of what has not changed, and follows what was nudged", async () => {
  await using look = await lookAt(THINGS);
  const before = look.again(1), position = [0.428, 0.08, 0.05];
  look.sim.move("can", { position, yaw: 0 });
  const { can, ...others } = look.again(2), { can: _, ...same } = before;
  assert.deepEqual(others, same);
  assert.ok(distance(can.pose.position, position) < 0.003, JSON.stringify(can));
});
