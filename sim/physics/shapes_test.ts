import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { KINDS, REAL_SIZES } from "../../intents/catalogue_kinds.ts";
import { bottomOf, distance } from "../../intents/geometry.ts";
import { WALL } from "../../intents/scene.ts";
import { sceneWith } from "../../intents/test_scenes.ts";
import { objectAt, sceneOf } from "../test_client.ts";
import { boxOf } from "./body.ts";
import { loadMujoco } from "./engine.ts";
import { extentOf } from "./pieces.ts";
import { rigOf } from "./rig.ts";
import { shapeOf } from "./shapes.ts";
import { SOLIDS } from "./solids.ts";
import { World } from "./world.ts";

const shaped = (shape, z = 0) => ({ ...objectAt("block", [0.5, 0, z]), id: `${shape} at ${z}`, shape });

/** The boxes of some objects once they have come to rest. An apple on its side may rock for several seconds. */
async function settled(...objects) {
  const world = new World(await loadMujoco(), rigOf(BUILTIN_ARM), sceneOf(...objects));
  for (let quiet = 0; quiet < 8; quiet = world.isAtRest ? quiet + 1 : 0) {
    assert.ok(world.time < 20, `${objects.map(({ id }) => id)} never came to rest`);
    world.step();
  }
  const boxes = world.bodies.map(boxOf);
  world.close();
  return boxes;
}

/** All of the catalogue, and what lies on its side. */
const THINGS = [
  ...KINDS.filter(({ form }) => form !== "zone").map(({ name, size }) => ({ label: name, size })),
  ...[...REAL_SIZES].map(([label, size]) => ({ label, size })),
  { label: "can", size: [0.122, 0.066, 0.066] },
  { label: "tuna can", size: [0.033, 0.085, 0.085] },
  { label: "bottle", size: [0.21, 0.065, 0.065] },
  { label: "banana", size: [0.18, 0.04, 0.036] },
];

const setOut = (entry) => sceneWith([{ at: [0.5, 0], yaw: 0, ...entry }]).objects[0];

Deno.test("every solid of the catalogue has a true shape", () => {
  const solids = KINDS.filter(({ form }) => form === "solid").map(({ name }) => name);
  assert.deepEqual(new Set(SOLIDS.keys()), new Set(solids));
});

Deno.test("every shape reaches each side of its box and no further, whichever way it is long", () => {
  for (const entry of [...THINGS, ...THINGS.map(({ label, size: [x, y, z] }) => ({ label, size: [y, x, z] }))]) {
    const { size } = entry, { pieces } = shapeOf(setOut(entry));
    for (const [axis, side] of [0, 1, 2].flatMap((axis) => [[axis, 1], [axis, -1]])) {
      const reach = Math.max(...pieces.map((piece) => extentOf(piece, [0, 0, 0].with(axis, side))));
      const gap = size[axis] / 2 - reach;
      assert.ok(
        gap > -1e-9 && gap < Math.max(0.0005, 0.007 * size[axis]),
        `${entry.label} of ${size} on axis ${axis}: ${reach}`,
      );
    }
  }
});

Deno.test("everything rests as it is set out", async () => {
  for (const entry of THINGS) {
    const object = setOut({ ...entry, yaw: 0.4 }), [box] = await settled(object);
    assert.ok(distance(box.pose.position, object.pose.position) < 0.0005, `${entry.label} of ${entry.size} moved`);
    assert.deepEqual(box.size, object.size, `${entry.label} of ${entry.size} tilted`);
  }
});

Deno.test("a block set down dead centre stays on flat tops, and falls off the others", async () => {
  const flat = ["block", "book", "die", "sponge", "eraser", "can", "puck", "jar", "spool", "bottle", "shelf"];
  const others = ["ball", "egg", "apple", "pear", "onion", "cone", "pyramid", "wedge", "prism", "log"];
  const stays = [];
  for (const shape of [...flat, ...others]) {
    const block = shaped("block", 0.04), [, box] = await settled(shaped(shape), block);
    if (distance(box.pose.position, block.pose.position) < 0.005) stays.push(shape);
  }
  assert.deepEqual(stays, flat);
});

Deno.test("a hammer that is borne at the middle of its box tips, and a bar of its size does not", async () => {
  const drops = [];
  for (const shape of ["hammer", "block"]) {
    const under = { label: "block", at: [0.5, 0], yaw: 0 };
    const { objects } = sceneWith([under, { label: "hammer", shape, size: [0.25, 0.07, 0.025], rests_on: "block" }]);
    const [, box] = await settled(...objects);
    drops.push(bottomOf(box) < 0.002);
  }
  assert.deepEqual(drops, [true, false]);
});

Deno.test("a mug's handle takes up the length of its box, so what is dropped there does not go in", async () => {
  const mug = setOut({ label: "mug", size: [0.117, 0.082, 0.082] });
  const bottomOfDieAt = async (x, y) => {
    const die = { ...setOut({ label: "die", size: [0.01, 0.01, 0.01] }), pose: { position: [x, y, 0.02], yaw: 0 } };
    return Math.round(1000 * bottomOf((await settled(mug, die))[1]));
  };
  assert.deepEqual([await bottomOfDieAt(0.47, 0), Math.abs(await bottomOfDieAt(0.535, 0.018))], [5, 0]);
});

Deno.test("a box's walls are thicker than the agent guesses", () => {
  const { pieces } = shapeOf({ label: "bin", form: "container", size: [0.2, 0.15, 0.06] });
  const walls = pieces.filter(({ size }) => size[2] > 0.03);
  assert.ok(walls.length === 4 && walls.every(({ size }) => Math.min(...size) > WALL));
});

Deno.test("what a file puts in a mug stands in its body, clear of the wall", async () => {
  for (const size of [[0.117, 0.082, 0.082], [0.082, 0.117, 0.082]]) {
    const { objects } = sceneWith([{ label: "mug", size }, { label: "block", rests_on: "mug" }]);
    const [, box] = await settled(...objects);
    assert.ok(distance(box.pose.position, objects[1].pose.position) < 0.0005);
  }
});

Deno.test("what has rolled or tipped over has an upright box that stands on the table", async () => {
  for (const shape of ["ball", "cone", "log", "pear"]) {
    const [, box] = await settled(shaped("pyramid"), shaped(shape, 0.05));
    assert.ok(Math.abs(bottomOf(box)) < 0.001, `${shape}: ${bottomOf(box)}`);
  }
});
