import assert from "node:assert/strict";
import { intendedScene } from "../../intents/option.ts";
import { between, seeded } from "../../intents/random.ts";
import { loadArm } from "../arm.ts";
import { modelOf } from "../model.ts";
import { endOf } from "../motion/spline.ts";
import { largeSwingsOf } from "../motion/swings.ts";
import { simulatedArm } from "../simulated.ts";
import { TEST_ARMS } from "../test_arms.ts";
import { onto, planned, scattered, sceneOf, thing, toTable } from "../test_scenes.ts";
import { isSameBranch } from "./branch.ts";
import { nearestTurns } from "./inverse.ts";
import { TopDownIk } from "./top_down.ts";

const TURN = 2 * Math.PI;
const SIX = simulatedArm(TEST_ARMS.six, "flange");
const swungJoints = (arm, ...motions) => largeSwingsOf(arm.chain, motions).map(({ joint }) => joint);

Deno.test("a joint takes the nearest whole turn that its limits allow", () => {
  const model = modelOf(SIX), pose = [-1, 1, -1, -0.05, 1, 1];
  assert.deepEqual(nearestTurns(model, pose, [5, -5, 2.9, 6, 6, 1]), [TURN - 1, 1 - TURN, -1, -0.05, 1, 1]);
});

Deno.test("an arm that is wound up goes home and builds without unwinding", () => {
  const arm = loadArm(SIX), scene = sceneOf([thing("a", [0.4, -0.15]), thing("b", [0.5, -0.05])], SIX.table);
  const joints = SIX.home.with(0, SIX.home[0] + TURN - 0.3).with(4, SIX.home[4] + TURN);
  const home = planned(arm.planHome({ joints, width: 0.08 }, scene));
  const { approach, carry } = planned(
    arm.planOption({ joints: endOf(home), width: 0.08 }, scene, onto(scene, "a", "b")),
  );
  assert.deepEqual(swungJoints(arm, home, approach, carry), []);
});

Deno.test("a base that must unwind does so with an empty hand", () => {
  const arm = loadArm(SIX), scene = sceneOf([thing("a", [0.4, -0.15]), thing("b", [0.4, 0.25])], SIX.table);
  const state = { joints: SIX.home.with(0, SIX.home[0] + TURN), width: 0.08 };
  const { approach, carry } = planned(arm.planOption(state, scene, onto(scene, "a", "b")));
  assert.deepEqual([swungJoints(arm, approach), swungJoints(arm, carry)], [["joint1"], []]);
});

Deno.test("a wrist near its limit grasps half a turn round, and does not unwind", () => {
  const home = SIX.home.with(-1, -0.3), arm = loadArm({ ...SIX, home });
  for (let seed = 0; seed < 20; seed++) {
    const scene = scattered(seeded(seed), 2, 0.15, SIX.table), state = { joints: home.with(-1, 5.98), width: 0.08 };
    const { approach, carry } = planned(arm.planOption(state, scene, onto(scene, "b0", "b1")));
    assert.ok([approach, carry].every((leg) => endOf(leg).at(-1) > Math.PI / 2), `seed ${seed}`);
  }
});

for (const name of ["six", "seven"]) {
  Deno.test(`the wrist of an arm of ${name} joints does not wind up over many picks`, () => {
    const spec = simulatedArm(TEST_ARMS[name], "flange"), arm = loadArm(spec);
    for (const goesHome of [false, true]) {
      let scene = sceneOf([thing("a", [0.4, 0.1], { size: [0.03, 0.09, 0.04] })], spec.table);
      let state = { joints: spec.home, width: 0.08 };
      for (let move = 1; move <= 30; move++) {
        const option = toTable(scene, "a", [0.4, move % 2 ? -0.1 : 0.1], 1.1 * move);
        const plan = planned(arm.planOption(state, scene, option));
        scene = intendedScene(scene, option);
        state = { joints: endOf(plan.retreat), width: plan.release };
        assert.ok(Math.abs(state.joints.at(-1) - spec.home.at(-1)) < Math.PI, `move ${move}`);
        if (goesHome) state = { ...state, joints: endOf(planned(arm.planHome(state, scene))) };
      }
    }
  });
}

Deno.test("a limit of the first or the last joint never flips the shoulder or the wrist", () => {
  for (const index of [0, 5]) {
    const limits = { [`joint${index + 1}`]: { lower: SIX.home[index] - 1, upper: SIX.home[index] + 1 } };
    const model = modelOf({ ...SIX, limits }), solver = new TopDownIk(model, SIX.home), rng = seeded(index);
    const solutions = Array.from({ length: 400 }, () => {
      const heading = between(rng, 0, TURN), radius = between(rng, 0.2, 0.6);
      const position = [radius * Math.cos(heading), radius * Math.sin(heading), 0.05];
      return solver.solve({ position, yaw: between(rng, 0, TURN) });
    }).filter(Boolean);
    assert.ok(solutions.length > 80);
    assert.ok(solutions.every((joints) => isSameBranch(model.chain, joints, SIX.home)));
  }
});
