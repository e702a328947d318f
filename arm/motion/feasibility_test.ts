import assert from "node:assert/strict";
import { intendedScene } from "../../intents/option.ts";
import { between, choose, seeded } from "../../intents/random.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { onto, refused, scattered, sceneOf, thing, toTable } from "../test_scenes.ts";

const { reach } = loadArm(BUILTIN_ARM);

Deno.test("the arm covers its table's area, but not its own base nor what is far off", () => {
  const { min, max } = BUILTIN_ARM.table.area;
  for (const x of [min[0] + 0.02, max[0] - 0.02]) {
    for (const y of [min[1] + 0.02, 0, max[1] - 0.02]) assert.ok(reach.covers([x, y, 0.02]), `${x}, ${y}`);
  }
  for (const point of [[0, 0, 0.02], [1, 0, 0.02], [0.5, 0, 1], [1e9, 0, 0], [NaN, 0, 0]]) {
    assert.ok(!reach.covers(point));
  }
});

Deno.test("an object or a place out of reach is named", () => {
  const scene = sceneOf([thing("near", [0.5, 0]), thing("far", [1.2, 0])]);
  assert.match(refused(reach.verify(scene, onto(scene, "far", "near"))).reason, /^the far is out of/);
  assert.match(refused(reach.verify(scene, onto(scene, "near", "far"))).reason, /^that place for the near is out of/);
});

Deno.test("on crowded tables with towers, nearly all that passes the screen passes the whole check", () => {
  let passed = 0, verified = 0, tried = 0;
  for (let seed = 0; seed < 8; seed++) {
    const rng = seeded(seed);
    let scene = scattered(rng, 20, 0.06);
    for (let move = 0; move < 30; move++, tried++) {
      const free = scene.objects.filter(({ id }) => !scene.objects.some(({ supports }) => supports.includes(id)));
      const object = choose(rng, free).id, tallest = free.filter(({ id }) => id !== object).slice(0, 3);
      const option = rng() < 0.6
        ? onto(scene, object, choose(rng, tallest).id)
        : toTable(scene, object, [between(rng, 0.3, 0.68), between(rng, -0.33, 0.33)], rng());
      if (reach.screen(scene, option)) continue;
      passed++;
      if (reach.verify(scene, option)) continue;
      verified++;
      scene = intendedScene(scene, option);
    }
  }
  assert.ok(passed > tried / 3 && passed < tried, `${passed} of ${tried}`);
  assert.ok(verified >= 0.98 * passed, `${verified} of ${passed}`);
});

Deno.test("for an object in the hand, only the place matters", () => {
  const scene = sceneOf([{ ...thing("a", [0.4, 0, 0.9]), sighting: "held" }, thing("b", [0.5, 0.1])]);
  assert.equal(reach.verify(scene, onto(scene, "a", "b")), undefined);
  assert.deepEqual(refused(reach.verify(scene, toTable(scene, "a", [0.5, 0.11]))).blockers, ["b"]);
});

Deno.test("something tall where the arm would wait does not rule out every move", () => {
  const scene = sceneOf([
    thing("pillar", [0.43, 0], { size: [0.04, 0.04, 0.55] }),
    thing("a", [0.4, 0.33]),
    thing("b", [0.55, 0.3]),
  ]);
  assert.equal(reach.verify(scene, onto(scene, "a", "b")), undefined);
});
