import assert from "node:assert/strict";
import { distance } from "../intents/geometry.ts";
import { objectOf } from "../intents/scene.ts";
import { pickAndPlace } from "../mod.ts";
import { startSimulator } from "../sim/simulator.ts";
import { reach, sceneOf } from "./fixtures.ts";

const SCENE = sceneOf([
  { id: "can", label: "can", at: [0.45, -0.2] },
  { id: "block", label: "block", at: [0.35, 0.2] },
  { id: "box", label: "box", at: [0.55, 0.15] },
]);
const GOAL = { inside: [["can", "block"], "box"] }, SCANNER = [0.5, -0.05, 0.25];

const scanning = (stages) => ({
  ...pickAndPlace,
  name: "scan",
  options: (scene, wanted) => objectOf(scene, wanted.object).label === "can" ? [wanted] : [],
  contexts: (...placing) =>
    pickAndPlace.contexts(...placing).map((context) => ({ ...context, how: "scanned and put" })),
  stages: () => stages,
  describe: (scene, option) => `scan, and ${pickAndPlace.describe(scene, option)}`,
});
const [PICK, PLACE] = pickAndPlace.stages(), moveTo = (position) => ({ type: "move", to: { position, yaw: 0 } });

Deno.test("another skill is searched, believed and carried out by its own stages, beside the first", async () => {
  await using simulator = await startSimulator({ scene: SCENE });
  const nearest = { can: Infinity, block: Infinity }, contexts = [], { world } = simulator.cell;
  simulator.watch(() =>
    world.held && (nearest[world.held] = Math.min(nearest[world.held], distance(world.tool.position, SCANNER)))
  );
  const memory = {
    experience: { tally: () => ({ attempts: 0, successes: 0 }), add: ({ context }) => contexts.push(context) },
  };
  const skills = [scanning([PICK, moveTo(SCANNER), PLACE]), pickAndPlace];
  const { status, steps } = await reach(simulator, GOAL, { skills, memory });
  assert.equal(status, "done");
  assert.deepEqual(steps.map(({ words }) => words).sort(), [
    "put the block in the box",
    "scan, and put the can in the box",
  ]);
  assert.deepEqual(contexts.sort(), ["a block into a box", "a can scanned and put into a box"]);
  assert.ok(nearest.can < 0.02 && nearest.block > 0.05, JSON.stringify(nearest));
  assert.deepEqual(simulator.touches().filter(({ grasped }) => !grasped), []);
});

Deno.test("no skill gets past the rules, the table or the order of stages", async () => {
  await using simulator = await startSimulator({ scene: SCENE });
  const keepOut = { keep_out: [{ min: [0.45, -0.1, 0.2], max: [0.55, 0, 0.3] }] };
  for (
    const [stages, rules, why] of [
      [[PICK, moveTo(SCANNER), PLACE], keepOut, /keep_out/],
      [[PICK, PLACE], { never_move: ["can"] }, /never be moved/],
      [[PICK, moveTo([0.5, -0.05, -0.05]), PLACE], {}, /table|reach/],
      [[PICK, moveTo(SCANNER)], {}, /stages/],
      [[PICK, PLACE, PICK, PLACE], {}, /stages/],
    ]
  ) {
    const { reason } = await reach(simulator, { inside: ["can", "box"] }, { skills: [scanning(stages)], rules });
    assert.match(reason, why);
  }
  assert.deepEqual(simulator.touches(), []);
});

Deno.test("a skill serves without pick and place beside it", async () => {
  await using simulator = await startSimulator({ scene: SCENE });
  const { status } = await reach(simulator, { on: ["can", "block"] }, { skills: [scanning([PICK, PLACE])] });
  assert.equal(status, "done");
});
