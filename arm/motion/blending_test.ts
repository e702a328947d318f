import assert from "node:assert/strict";
import { gapToPoint, topOf } from "../../intents/geometry.ts";
import { isRefusal } from "../../intents/ports.ts";
import { between, choose, seeded } from "../../intents/random.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { assertLawful, ticksOf } from "../test_motion.ts";
import { AT_HOME, onto, planned, refused, scattered, sceneOf, thing, toTable } from "../test_scenes.ts";
import { superposed } from "./blending.ts";
import { durationOf, endOf, strokesOf } from "./spline.ts";

function carryOf(arm, scene, option) {
  const { approach, carry, grasp } = planned(arm.planOption(AT_HOME, scene, option));
  return { carry, grasp, state: { joints: endOf(approach), width: grasp.width, grasp } };
}

Deno.test("a blended carry is quicker, never rests on its way, keeps every limit and ends where it did", () => {
  const rng = seeded(1);
  for (let round = 0; round < 20; round++) {
    const limits = { [choose(rng, ["joint1", "joint2", "joint4"])]: { acceleration: between(rng, 1, 7) } };
    const rules = rng() < 0.5 ? { max_speed: between(rng, 0.1, 1) } : {};
    const arm = loadArm({ ...BUILTIN_ARM, speed: between(rng, 0.25, 1), limits, rules });
    const scene = scattered(rng, 5, 0.1), { carry, state } = carryOf(arm, scene, onto(scene, "b0", "b1"));
    const blended = arm.blend(carry, state, scene);
    assertLawful(arm, blended, state.joints);
    assert.deepEqual([endOf(blended), strokesOf(blended).length], [endOf(carry), 1], `round ${round}`);
    assert.ok(durationOf(blended) < durationOf(carry) && !isRefusal(arm.recheck(blended, state, scene) ?? {}));
  }
});

Deno.test("a blend leaves a load room to slide, over the table and over a wall that stands close by", () => {
  const arm = loadArm(BUILTIN_ARM), wall = thing("wall", [0.5, -0.1], { size: [0.3, 0.02, 0.15] });
  const scene = sceneOf([thing("a", [0.5, -0.25]), wall]);
  const { carry, grasp, state } = carryOf(arm, scene, toTable(scene, "a", [0.5, 0.28]));
  const blended = arm.blend(carry, state, scene);
  assert.ok(durationOf(blended) < 0.85 * durationOf(carry));
  for (const joints of ticksOf(blended, 0.005)) {
    const { position } = arm.heldPose(joints, grasp), bottom = position[2] - grasp.size[2] / 2;
    if (position[1] > -0.248 && position[1] < 0.278) assert.ok(bottom > 0.035, "over the table");
    if (gapToPoint(wall, position) < 0.05) assert.ok(bottom > topOf(wall) + 0.035, "over the wall");
  }
});

Deno.test("a corner that is cut through an obstacle is refused, though its strokes are free", () => {
  const arm = loadArm(BUILTIN_ARM), wall = thing("wall", [0.5, -0.13], { size: [0.3, 0.02, 0.25] });
  const scene = sceneOf([thing("a", [0.5, -0.28]), wall]);
  const { carry, state } = carryOf(arm, scene, toTable(scene, "a", [0.5, 0.28])), strokes = strokesOf(carry);
  const cut = superposed(strokes, [0.7 * durationOf(strokes[0]), 0]);
  assert.equal(arm.recheck(carry, state, scene), undefined);
  assert.deepEqual(refused(arm.recheck(cut, state, scene)).blockers, ["wall"]);
});

Deno.test("a long blend leaves a load room to slide over a thin post that it passes at full speed", () => {
  const arm = loadArm({ ...BUILTIN_ARM, limits: { joint2: { velocity: 0.3 } } });
  const post = thing("post", [0.66, 0.22], { size: [0.01, 0.01, 0.24] });
  const scene = sceneOf([thing("a", [0.18, -0.66]), post, thing("stand", [0.18, 0.66], { size: [0.06, 0.06, 0.26] })]);
  const { carry, grasp, state } = carryOf(arm, scene, onto(scene, "a", "stand"));
  const places = ticksOf(arm.blend(carry, state, scene), 0.005).map((joints) => arm.heldPose(joints, grasp).position);
  const heights = places.filter((place) => gapToPoint(post, place) < 0.02).map(([, , z]) => z - grasp.size[2] / 2);
  assert.ok(heights.length > 0 && Math.min(...heights) > topOf(post) + 0.035, `${Math.min(...heights)}`);
});
