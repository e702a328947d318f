import assert from "node:assert/strict";
import { stringify } from "yaml";
import { simulatedArm } from "../../arm/simulated.ts";
import { flippedShoulder, TEST_ARMS } from "../../arm/test_arms.ts";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { reach } from "../../launch/library.ts";
import { objectAt, sceneOf } from "../../sim/test_client.ts";
import { BLUE, connect, RED, simulate, strayTouches, withRealCamera } from "../bridge/rig.ts";
import { afford } from "../fixtures.ts";

const table = { height: 0, area: { min: [-0.2, -0.3], max: [0.6, 0.5] } };
const SIX = { ...simulatedArm(TEST_ARMS.six, "flange"), table }, TOWER = { stack: [BLUE, RED] };
/** Its base is near the end of its range, which the red block lies beyond. */
const WOUND = SIX.home.with(0, SIX.home[0] + 2 * Math.PI - 0.3);
const TURNED_AWAY = SIX.home.with(0, SIX.home[0] + 2.5);

/** The arm of six joints, found away from its home. `swept` is how far each joint has truly ranged, in degrees. */
async function found(start) {
  const scene = { ...sceneOf(objectAt(RED, [0.4, 0.25]), objectAt(BLUE, [0.45, -0.1])), table };
  const sim = await simulate({ scene, arm: { ...SIX, home: start } }), seen = [start];
  sim.watch(() => seen.push(sim.cell.world.joints.map(({ position }) => position)));
  const { meshesFor: _, ...profile } = { ...simulatorProfile({ url: sim.url, arm: SIX }), ...withRealCamera };
  const range = (values) => values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  return {
    sim,
    open: () => connect(profile),
    command: (...args) => afford([...args, "--robot", "arm.yaml"], { files: { "arm.yaml": stringify(profile) } }),
    swept: () => start.map((_, joint) => range(seen.map((joints) => joints[joint])) * 180 / Math.PI),
    [Symbol.asyncDispose]: () => sim.close(),
  };
}

const jointsOf = ({ swings }) => swings.map(({ joint }) => joint);

Deno.test("an arm that is found flipped builds its tower without turning over", async () => {
  await using rig = await found(flippedShoulder(SIX.home));
  await using robot = await rig.open();
  assert.equal((await reach(TOWER, { robot, yes: true })).status, "done");
  assert.ok(rig.swept().slice(0, 5).every((angle) => angle < 90), `${rig.swept()}`);
  assert.deepEqual(strayTouches(rig.sim), []);
});

Deno.test("a large swing on the way home is shown before it is approved", async () => {
  await using rig = await found(TURNED_AWAY);
  await using robot = await rig.open();
  const events = [], asked = [], approve = (plan) => Promise.resolve(asked.push(plan) < 0);
  assert.equal((await reach(TOWER, { robot, approve, onEvent: (event) => events.push(event) })).status, "declined");
  const homing = events.find(({ type }) => type !== "observed");
  assert.deepEqual([homing.type, jointsOf(homing), asked.map(jointsOf)], ["homing", ["joint1"], [["joint1"]]]);
  assert.ok(Math.abs(asked[0].swings[0].angle - 2.5) < 0.01 && rig.swept()[0] < 0.1);
});

Deno.test("a large swing of a plan is shown with its step, and is as large as the arm then makes it", async () => {
  await using rig = await found(WOUND);
  await using robot = await rig.open();
  const asked = [], approve = (plan) => Promise.resolve(asked.push(plan) > 0);
  assert.equal((await reach(TOWER, { robot, approve })).status, "done");
  assert.deepEqual(asked.map(jointsOf), [[], ["joint1"]]);
  const [{ angle, step }] = asked[1].swings;
  assert.ok(step === 0 && angle > 5 && rig.swept()[0] > angle * 180 / Math.PI - 1);
});

Deno.test("a large swing that was not foreseen waits for its own approval, or under `yes` is told", async () => {
  for (const answer of ["no", "yes", "beforehand"]) {
    await using rig = await found(WOUND);
    await using robot = await rig.open();
    robot.swings.of = () => [];
    const asked = [], told = [];
    const { status } = await reach(TOWER, {
      robot,
      yes: answer === "beforehand",
      approve: (plan) => Promise.resolve(asked.push(jointsOf(plan)) < 3 || answer === "yes"),
      onEvent: (event) => event.type === "swinging" && told.push(jointsOf(event)),
    });
    assert.deepEqual([asked, told], answer === "beforehand" ? [[], [["joint1"]]] : [[[], [], ["joint1"]], []]);
    assert.deepEqual([status, rig.swept()[0] > 90], answer === "no" ? ["declined", false] : ["done", true]);
  }
});

Deno.test("a run whose way home needs a swing that was not shown ends there, and judges no hidden table", async () => {
  await using rig = await found(SIX.home);
  await using robot = await rig.open();
  robot.swings.of = () => [];
  const { status, reason } = await reach({ place: [RED, [-0.1, 0.45]] }, {
    robot,
    approve: () => Promise.resolve(true),
  });
  assert.equal(status, "failed");
  assert.match(reason, /cannot go home: a large swing was not approved: joint1 by \d+°/);
});

Deno.test("`point`, `plan` and `run --yes` print the joint and the angle", async () => {
  await using away = await found(TURNED_AWAY);
  assert.match((await away.command("point", "--home")).stderr, /home pose\.\n +LARGE SWING: joint1 by 143°/);
  assert.ok(away.swept()[0] < 0.1);

  const goal = ["--goal", JSON.stringify(TOWER), "--model", "none"];
  for (const args of [["point", RED, "--yes"], ["plan", ...goal], ["run", ...goal, "--yes"]]) {
    await using wound = await found(WOUND);
    const { code, stderr } = await wound.command(...args);
    assert.deepEqual([code, stderr.match(/LARGE SWING: joint1 by 3\d\d°/g)?.length], [0, 1], stderr);
  }
});
