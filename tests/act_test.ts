import assert from "node:assert/strict";
import { objectOf } from "../intents/scene.ts";
import { startSimulator } from "../sim/simulator.ts";
import { reach, sceneOf } from "./fixtures.ts";

const BLOCKS = [
  { id: "red", label: "red block", at: [0.5, 0] },
  { id: "green", label: "green block", at: [0.45, 0.2] },
  { id: "blue", label: "blue block", at: [0.45, -0.2] },
];
const TOWER = { stack: ["red", "green", "blue"] };

const start = (objects = BLOCKS, seed = 0) => startSimulator({ scene: sceneOf(objects, seed), seed });
const supportsIn = (simulator) => BLOCKS.map(({ id }) => objectOf(simulator.truth(), id).supports);
const STANDING = [[], ["red"], ["green"]];

Deno.test("a block that is moved between steps is noticed, and the goal is still reached", async () => {
  await using simulator = await start();
  const surprises = [];
  simulator.when(
    () => simulator.held === "green",
    () => simulator.move("blue", { position: [0.6, -0.1, 0.02], yaw: 1 }),
  );
  const onEvent = (event) => event.type === "thinking" && surprises.push(...event.surprises);
  assert.equal((await reach(simulator, TOWER, { onEvent })).status, "done");
  assert.deepEqual(surprises, ["blue"]);
  assert.deepEqual(supportsIn(simulator), STANDING);
});

Deno.test("a block that is dropped in mid-air is picked up again", async () => {
  await using simulator = await start();
  const isHalfWay = () => objectOf(simulator.truth(), "green").pose.position[1] < 0.12;
  simulator.when(isHalfWay, () => simulator.drop());
  const { status, steps } = await reach(simulator, TOWER);
  assert.equal(status, "done");
  assert.deepEqual(steps.map(({ result }) => result), ["slipped", "released", "released"]);
  assert.deepEqual(supportsIn(simulator), STANDING);
});

Deno.test("the same seed repeats the same run, and another seed does not", async () => {
  const run = async (seed) => {
    await using simulator = await start(BLOCKS.map(({ id, label }) => ({ id, label })), seed);
    const { steps } = await reach(simulator, { together: ["red", "green", "blue"] }, { seed });
    return { steps, poses: simulator.truth().objects.map(({ pose }) => pose) };
  };
  const first = await run(3);
  assert.ok(first.steps.length > 0);
  assert.deepEqual(await run(3), first);
  assert.notDeepEqual(await run(4), first);
});

Deno.test("nothing moves without approval", async () => {
  await using simulator = await start();
  for (const options of [{}, { approve: () => Promise.resolve(false) }]) {
    assert.equal((await reach(simulator, TOWER, { yes: false, ...options })).status, "declined");
  }
  assert.deepEqual(simulator.touches(), []);
});

Deno.test("a new plan needs approval again only if it moves other objects", async () => {
  const approvalsWith = async (disturb) => {
    await using simulator = await start([...BLOCKS, { id: "pink", label: "pink block", at: [0.6, 0.25] }]);
    simulator.when(() => simulator.held === "green", () => disturb(simulator));
    let approvals = 0;
    const { status } = await reach(simulator, TOWER, { yes: false, approve: () => Promise.resolve(++approvals > 0) });
    assert.equal(status, "done");
    return approvals;
  };
  assert.equal(await approvalsWith((simulator) => simulator.move("blue", { position: [0.6, -0.1, 0.02], yaw: 0 })), 1);
  assert.equal(await approvalsWith((simulator) => simulator.move("pink", { position: [0.45, -0.2, 0.06], yaw: 0 })), 2);
});

Deno.test("a goal whose object is taken away ends failed, and says so", async () => {
  await using simulator = await start();
  simulator.when(() => simulator.held === "green", () => simulator.remove("blue"));
  const { status, reason } = await reach(simulator, TOWER);
  assert.equal(status, "failed");
  assert.match(reason, /"blue", which is gone or hidden/);
});
