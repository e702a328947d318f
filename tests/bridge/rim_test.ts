import assert from "node:assert/strict";
import { Agent } from "../../agent/agent.ts";
import { emptyExperience } from "../../agent/experience/experience.ts";
import { simulatedArm } from "../../arm/simulated.ts";
import { TEST_ARMS } from "../../arm/test_arms.ts";
import { Stopped } from "../../intents/errors.ts";
import { planarDistance } from "../../intents/geometry.ts";
import { sourceOf } from "../../intents/input/parse.ts";
import { heldObject, objectOf } from "../../intents/scene.ts";
import { Monitor } from "../../sim/monitor/monitor.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { reach, sceneOf } from "../fixtures.ts";
import { bench, never, simulate, withRealCamera } from "./rig.ts";
import { hide } from "./wire.ts";

const THERE = [0.45, -0.2];
const BOWL = { id: "bowl", label: "bowl", at: [0.5, 0.15], size: [0.16, 0.16, 0.06] };
const MOVE = { object: "bowl", pose: { position: [...THERE, 0.03], yaw: 0 }, supports: [] };

function benchWithBowl() {
  const perception = { ...withRealCamera.perception, ids: { bowl: { form: "container", round: true } } };
  return bench({ simulator: { scene: sceneOf([BOWL]) }, profile: { perception } });
}

const moveBowl = async (robot) => await robot.execute(MOVE, await robot.observe(never), never);
const missBy = (sim, id) => planarDistance(objectOf(sim.truth(), id).pose.position, THERE);
const isAloft = (sim) => objectOf(sim.truth(), "bowl").pose.position[2] > 0.04;

for (const gripper of ["robotiq_2f_85", "franka_hand", "parallel"]) {
  Deno.test(`the preset ${gripper} carries a bowl and a mug by the rim, touching nothing else`, async () => {
    const arm = simulatedArm(TEST_ARMS.seven, "flange", { gripper });
    const mug = { id: "mug", label: "mug", at: [0.5, 0.15], size: [0.117, 0.082, 0.082] };
    for (const object of [BOWL, { ...mug, yaw: 0.4 }, { ...mug, yaw: 0.4 + Math.PI }]) {
      const { scene } = loadScene(sourceOf({ objects: [object] }, "scene"), { seed: 0, arm });
      await using sim = await simulate({ scene, arm });
      const monitor = new Monitor(sim, {}), { status, steps } = await reach(sim, { place: [object.id, THERE] });
      assert.deepEqual([status, steps.length, monitor.finish()], ["done", 1, []]);
      assert.ok(missBy(sim, object.id) < 0.005);
    }
  });
}

Deno.test("what goes into a mug clears its wall, whichever end has the handle", async () => {
  for (const yaw of [0, 1.6, Math.PI]) {
    const mug = { label: "mug", at: [0.5, 0.1], size: [0.117, 0.082, 0.082], yaw };
    await using sim = await simulate({ scene: sceneOf([mug, { label: "die", size: [0.025, 0.025, 0.025] }], 1) });
    const monitor = new Monitor(sim, {}), { status, steps } = await reach(sim, { inside: ["die", "mug"] });
    assert.deepEqual([status, steps.map(({ outcome }) => outcome), monitor.finish()], ["done", ["as intended"], []]);
  }
});

Deno.test("a mug that is hidden in the hand shows by its landing where its handle is, and the next move is true", async () => {
  for (const yaw of [1, 1 + Math.PI]) {
    const scene = sceneOf([{ id: "mug", label: "mug", at: [0.5, 0.15], size: [0.117, 0.082, 0.082], yaw }]);
    const perception = { ...withRealCamera.perception, ids: { mug: { form: "container" } } };
    await using rig = await bench({ simulator: { scene }, profile: { perception } });
    const { sim, wire } = rig, agent = new Agent({ robot: await rig.open(), yes: true });
    hide(wire, "mug", () => sim.held === "mug");
    const { status, steps } = await agent.run({ goal: { place: ["mug", THERE] } });
    assert.deepEqual([status, ...steps.map(({ outcome }) => outcome)], ["done", "as intended", "as intended"]);
    assert.ok(missBy(sim, "mug") < 0.005);
  }
});

Deno.test("a bowl that holds something is emptied, moved, and filled again", async () => {
  await using sim = await simulate({ scene: sceneOf([BOWL, { id: "die", label: "die", rests_on: "bowl" }]) });
  const { steps } = await reach(sim, { place: ["bowl", THERE] });
  assert.deepEqual(steps.map(({ option }) => option.object), ["die", "bowl", "die"]);
});

Deno.test("a wall that slips out is noticed, though the fingers close by next to nothing", async () => {
  await using rig = await benchWithBowl();
  const { sim } = rig, robot = await rig.open();
  sim.when(() => isAloft(sim), () => sim.move("bowl", { position: [0.35, 0.35, 0.03], yaw: 0 }));
  assert.deepEqual(await moveBowl(robot), { result: "slipped" });
  assert.deepEqual(await moveBowl(robot), { result: "released" });
  assert.ok(missBy(sim, "bowl") < 0.004);
});

Deno.test("after a restart a bowl in the hand is put down, or without a note is kept there", async () => {
  await using rig = await benchWithBowl();
  const { sim, store } = rig, first = await rig.open();
  sim.when(() => isAloft(sim), () => first.stop());
  await assert.rejects(moveBowl(first), Stopped);
  await first.close();
  store.set(undefined);

  const ignorant = await rig.open({ handCheckpoint: undefined });
  await assert.rejects(ignorant.goHome(never), { code: /gripper_closed|invalid_start/ });
  assert.equal(sim.held, "bowl");
  await ignorant.close();

  const informed = await rig.open();
  assert.equal(heldObject(await informed.observe(never))?.id, "bowl");
  assert.deepEqual(await moveBowl(informed), { result: "released" });
  assert.ok(missBy(sim, "bowl") < 0.004);
});

Deno.test("a style that has dropped a kind ranks lower in later tasks, and only for that kind", async () => {
  const memory = { experience: emptyExperience(), replies: new Map() };
  /** Gives how far from the cup's centre the tool was as it first lifted it. */
  async function moveCup(label, { drops = false } = {}) {
    const cup = { id: "cup", label, form: "container", round: true, at: [0.5, 0.15], size: [0.07, 0.07, 0.06] };
    await using sim = await simulate({ scene: sceneOf([cup]) });
    const centre = () => objectOf(sim.truth(), "cup").pose.position, offsets = [];
    sim.when(() => centre()[2] > 0.06, () => {
      offsets.push(planarDistance(centre(), sim.cell.world.tool.position));
      if (drops) sim.drop();
    });
    const { steps } = await reach(sim, { place: ["cup", THERE] }, { memory, maxAttempts: 1 });
    assert.equal(steps[0].result, drops ? "slipped" : "released");
    return offsets[0];
  }
  await moveCup("red cup", { drops: true });
  assert.ok(await moveCup("blue cup") > 0.03);
  assert.ok(await moveCup("blue beaker") < 0.003);
});
