import assert from "node:assert/strict";
import { distance } from "../../intents/geometry.ts";
import { loadArm } from "../arm.ts";
import { largeSwingsOf } from "../motion/swings.ts";
import { simulatedArm } from "../simulated.ts";
import { flippedShoulder, TEST_ARMS } from "../test_arms.ts";
import { planned, sceneOf } from "../test_scenes.ts";
import { bendOf, isSameBranch, standsAlike } from "./branch.ts";
import { withNearestHome } from "./nearest_home.ts";

const SIX = simulatedArm(TEST_ARMS.six, "flange"), arm = loadArm(SIX), flipped = flippedShoulder(SIX.home);

Deno.test("an arm that is found with its shoulder flipped has its home's pose of the tool on that branch", () => {
  const nearest = withNearestHome(arm, flipped), { home } = nearest.spec;
  const [tool, wanted] = [home, SIX.home].map((joints) => arm.toolPose(joints));
  assert.ok(distance(tool.position, wanted.position) < 1e-4 && distance(tool.rotation[0], wanted.rotation[0]) < 0.01);
  assert.ok(isSameBranch(arm.chain, home, flipped) && !isSameBranch(arm.chain, home, SIX.home));
  const way = planned(nearest.planHome({ joints: flipped, width: 0.08 }, sceneOf([], SIX.table)));
  assert.deepEqual(largeSwingsOf(arm.chain, [way]), []);
});

Deno.test("home stays as it was given for an arm that is only turned away, or has its elbow down", () => {
  assert.equal(withNearestHome(arm, SIX.home.with(0, 3)), arm);

  const [base, shoulder, elbow, wrist, ...rest] = SIX.home;
  const lean = 2 * Math.atan2(0.36 * Math.sin(elbow), 0.4 + 0.36 * Math.cos(elbow));
  const down = [base, shoulder + lean, -elbow, wrist + 2 * elbow - lean, ...rest];
  assert.ok(distance(arm.toolPose(down).position, arm.toolPose(SIX.home).position) < 0.001);
  assert.ok(bendOf(arm.chain, down) * bendOf(arm.chain, SIX.home) < 0 && !standsAlike(arm.chain, down, SIX.home));
  assert.equal(withNearestHome(arm, down), arm);
});

Deno.test("a home on the arm's own branch is not taken if it would reach less of the table", () => {
  const limited = loadArm({ ...SIX, limits: { joint1: { lower: -1.5, upper: flipped[0] + 0.5 } } });
  assert.equal(withNearestHome(limited, flipped), limited);
});
