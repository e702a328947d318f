import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { bottomOf, distance } from "../../intents/geometry.ts";
import { objectAt, sceneOf } from "../test_client.ts";
import { boxOf } from "./body.ts";
import { loadMujoco } from "./engine.ts";
import { rigOf } from "./rig.ts";
import { extentOf, SHAPE_NAMES, shapeOf } from "./shapes.ts";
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

Deno.test("every shape reaches each side of its box, and no further", () => {
  const size = [0.06, 0.04, 0.04], containers = [objectAt("bowl", [0, 0]), objectAt("box", [0, 0])];
  for (const object of [...SHAPE_NAMES.map((shape) => shaped(shape)), ...containers]) {
    const { pieces } = shapeOf({ ...object, size });
    for (const [axis, side] of [0, 1, 2].flatMap((axis) => [[axis, 1], [axis, -1]])) {
      const reach = Math.max(...pieces.map((piece) => extentOf(piece, [0, 0, 0].with(axis, side))));
      assert.ok(Math.abs(reach - size[axis] / 2) < 0.0005, `${object.id} on axis ${axis}: ${reach}`);
    }
  }
});

Deno.test("a block set down dead centre stays on flat tops, and falls off the others", async () => {
  const stays = [];
  for (const shape of SHAPE_NAMES) {
    const block = shaped("block", 0.04), [, box] = await settled(shaped(shape), block);
    if (distance(box.pose.position, block.pose.position) < 0.005) stays.push(shape);
  }
  assert.deepEqual(stays, [
    "block",
    "book",
    "die",
    "sponge",
    "eraser",
    "shelf",
    "can",
    "puck",
    "jar",
    "spool",
    "bottle",
  ]);
});

Deno.test("what has rolled or tipped over has an upright box that stands on the table", async () => {
  for (const shape of ["ball", "cone", "log", "pear"]) {
    const [, box] = await settled(shaped("pyramid"), shaped(shape, 0.05));
    assert.ok(Math.abs(bottomOf(box)) < 0.001, `${shape}: ${bottomOf(box)}`);
  }
});
