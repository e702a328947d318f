import assert from "node:assert/strict";
import { distance } from "../intents/geometry.ts";
import { between, seeded } from "../intents/random.ts";
import { BUILTIN_ARM } from "./builtin.ts";
import { Posture } from "./collision/posture.ts";
import { apply, scale, unit } from "./kinematics/transform.ts";
import { modelOf } from "./model.ts";
import { simulatedArm } from "./simulated.ts";
import { TEST_ARMS } from "./test_arms.ts";

Deno.test("no point of a part moves faster with a joint than its lever says", () => {
  const rng = seeded(1), nudge = 1e-6;
  const sliding = BUILTIN_ARM.urdf.replace('"joint3" type="revolute"', '"joint3" type="prismatic"');
  for (const spec of [BUILTIN_ARM, { ...BUILTIN_ARM, urdf: sliding }, simulatedArm(TEST_ARMS.six, "flange")]) {
    const { chain, limits, parts } = modelOf(spec);
    for (let round = 0; round < 100; round++) {
      const joints = limits.map(({ lower, upper }) => between(rng, lower, upper)), here = new Posture(chain, joints);
      const nudged = joints.map((value, joint) => new Posture(chain, joints.with(joint, value + nudge)));
      for (const part of parts) {
        const point = scale(unit([0, 1, 2].map(() => between(rng, -1, 1))), part.bound);
        const pointIn = (posture) => apply(posture.place(part).pose, point);
        part.levers.forEach((lever, joint) => {
          assert.ok(distance(pointIn(here), pointIn(nudged[joint])) / nudge < lever + 1e-5, `${part.name}, ${joint}`);
        });
      }
    }
  }
});
