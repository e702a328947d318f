import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Agent } from "../agent/agent.ts";
import { emptyExperience } from "../agent/experience/experience.ts";
import { intendedScene } from "../intents/option.ts";
import { objectOf } from "../intents/scene.ts";
import { stillRobot } from "../intents/still_robot.ts";
import { startSimulator } from "../sim/simulator.ts";
import { reach, sceneOf } from "./fixtures.ts";

const always = (p) => ({ affords: () => Promise.resolve(p), stays: () => Promise.resolve(p) });
const THINGS = [{ label: "block", at: [0.45, 0.2] }, { label: "pyramid", at: [0.5, 0] }, {
  label: "book",
  at: [0.45, -0.2],
}];

Deno.test("with a model that wrongly denies a needed context, the task is still done", async () => {
  await using simulator = await startSimulator({ scene: sceneOf(THINGS) });
  const { status } = await reach(simulator, { stack: ["book", "block"] }, {
    model: always(0),
  });
  assert.deepEqual([status, objectOf(simulator.truth(), "block").supports], ["done", ["book"]]);
});

Deno.test("with a model that wrongly allows a context, the same failure is tried twice and no more", async () => {
  await using simulator = await startSimulator({ scene: sceneOf(THINGS) });
  const { status, reason, steps } = await reach(simulator, { stack: ["pyramid", "block"] }, {
    model: always(1),
  });
  assert.deepEqual([status, steps.filter(({ option }) => option.supports[0] === "pyramid").length], ["failed", 2]);
  assert.match(reason, /failed twice: a block onto a pyramid/);
});

Deno.test("a missed grasp and a bystander's move teach nothing", async () => {
  await using simulator = await startSimulator({ scene: sceneOf(THINGS) });
  const trials = [],
    memory = { experience: { ...emptyExperience(), add: (trial) => trials.push(trial) } };
  simulator.inject({ kind: "empty_grasp", phase: "close" });
  simulator.when(
    () => simulator.held === "block",
    () => simulator.move("pyramid", { position: [0.65, 0.25, 0.0225], yaw: 0 }),
  );
  const { status, steps } = await reach(simulator, { stack: ["book", "block"] }, { memory });
  assert.deepEqual([status, steps.map(({ result }) => result), trials], ["done", ["missed", "released"], []]);
});

Deno.test("whatever a planner proposes, nothing that breaks a rule reaches the robot", async () => {
  const start = sceneOf([
    { id: "base", label: "block", at: [0.4, 0] },
    { id: "cover", label: "red block", rests_on: "base" },
    { id: "vase", label: "vase", size: [0.04, 0.04, 0.04], at: [0.5, 0.1] },
    { id: "egg", label: "egg", size: [0.04, 0.04, 0.04], at: [0.5, -0.1] },
  ]);
  const rules = { never_move: ["vase"], never_load: ["egg"], keep_out: [{ min: [0.55, -1, 0], max: [1, 1, 1] }] };
  const id = fc.constantFrom("base", "cover", "vase", "egg");
  const position = fc.tuple(
    fc.constantFrom(0.4, 0.5, 0.6, NaN),
    fc.constantFrom(-0.1, 0, 0.1),
    fc.constantFrom(-0.02, 0.02, 0.06, 0.1),
  );
  const option = fc.record({
    object: id,
    pose: fc.record({ position, yaw: fc.constant(0) }),
    supports: fc.array(id, { maxLength: 1 }),
  });
  let moves = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(option, { minLength: 30, maxLength: 30 }), async (options) => {
      let scene = start;
      const execute = (option) => {
        const { object, pose: { position: [x, y, z] } } = option,
          others = scene.objects.filter((other) => other.id !== object);
        const column = others.filter(({ pose }) => pose.position[0] === x && pose.position[1] === y);
        assert.ok(object !== "vase" && x < 0.55 && !column.some((other) => other.id === "egg"));
        assert.ok(!others.some(({ supports }) => supports.includes(object)));
        assert.ok(Math.abs(z - 0.02 - 0.04 * column.length) < 1e-9);
        scene = intendedScene(scene, option);
        moves++;
        return Promise.resolve({ result: "released" });
      };
      const plan = () => Promise.resolve({ steps: options.splice(0, 1).map((option) => ({ option, scene })) });
      const robot = { ...stillRobot("test", start), rules, observe: () => Promise.resolve(scene), execute };
      await new Agent({ robot, method: () => ({ plan }), yes: true }).run({ goal: { stack: ["egg", "vase"] } });
    }),
    { seed: 1, numRuns: 300 },
  );
  assert.ok(moves > 20, `only ${moves} options were allowed`);
});
