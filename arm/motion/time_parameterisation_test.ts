import assert from "node:assert/strict";
import * as fc from "fast-check";
import { isRefusal } from "../../intents/ports.ts";
import { seeded } from "../../intents/random.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { assertLawful } from "../test_motion.ts";
import { AT_HOME, onto, planned, scattered } from "../test_scenes.ts";
import { endOf } from "./spline.ts";

const within = (min, max) => fc.noBias(fc.integer({ min: min * 1000, max: max * 1000 })).map((n) => n / 1000);
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
const limit = fc.record({ velocity: maybe(within(0.3, 3)), acceleration: maybe(within(0.5, 7)) });
const settings = fc.record({
  speed: maybe(within(0.25, 1)),
  rules: fc.record({ max_speed: maybe(within(0.1, 1)) }),
  limits: fc.dictionary(fc.constantFrom("joint1", "joint2", "joint4", "joint7"), limit),
});

Deno.test("every trajectory keeps its limits and ends at rest, whatever the limits, the scene and the start", async () => {
  let plans = 0;
  await fc.assert(
    fc.property(
      settings,
      fc.nat(),
      fc.array(within(-0.4, 0.4), { minLength: 7, maxLength: 7 }),
      (changes, seed, jog) => {
        const arm = loadArm({ ...BUILTIN_ARM, ...changes }), scene = scattered(seeded(seed), 5, 0.07);
        const joints = AT_HOME.joints.map((value, joint) => value + jog[joint]);
        const plan = arm.planOption({ ...AT_HOME, joints }, scene, onto(scene, "b0", "b1"));
        if (isRefusal(plan)) return;
        plans++;
        assertLawful(arm, plan.approach, joints);
        assertLawful(arm, plan.carry, endOf(plan.approach));
        assertLawful(arm, plan.retreat, endOf(plan.carry));
      },
    ),
    { seed: 1, numRuns: 40 },
  );
  assert.ok(plans >= 35);
});

Deno.test("the shortest and the longest moves home keep their limits too", () => {
  const arm = loadArm(BUILTIN_ARM), scene = scattered(seeded(0), 0, 0);
  for (const turn of [0, 1e-9, 1e-5, 1e-3, 0.05, 0.55, 0.6, 2.8]) {
    const joints = AT_HOME.joints.with(0, turn);
    assertLawful(arm, planned(arm.planHome({ ...AT_HOME, joints }, scene)), joints);
  }
});

Deno.test("a quarter of the speed takes four times as long", () => {
  const scene = scattered(seeded(0), 2, 0.3);
  const [full, quarter] = [1, 0.25].map((speed) =>
    planned(loadArm({ ...BUILTIN_ARM, speed }).planOption(AT_HOME, scene, onto(scene, "b0", "b1"))).carry.points.at(-1)
      .time
  );
  assert.ok(Math.abs(quarter / full - 4) < 0.1);
});
