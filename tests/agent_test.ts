import assert from "node:assert/strict";
import { Agent } from "../agent/agent.ts";
import { scripted } from "../agent/language/test_model.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { connectRobot } from "../bridge/robot.ts";
import { objectOf } from "../intents/scene.ts";
import { stillRobot } from "../intents/still_robot.ts";
import { startSimulator } from "../sim/simulator.ts";
import { sceneOf } from "./fixtures.ts";

const SCENE = sceneOf([
  { id: "red", label: "red block", at: [0.45, -0.2] },
  { id: "blue", label: "blue block", at: [0.5, 0.2] },
]);
const TOWER = { goal: { stack: ["blue", "red"] } };

/** An agent on a simulator, with a stop that is kept in `store.reason`. */
async function cell({ speed, ...options } = {}) {
  await using opened = new AsyncDisposableStack();
  const simulator = opened.use(await startSimulator({ scene: SCENE, speed }));
  const store = {
    read: () => store.reason,
    set: (reason) => void (store.reason ??= reason),
    lift: () => Promise.resolve(store.reason = undefined),
  };
  const signal = new AbortController().signal, profile = simulatorProfile(simulator);
  const robot = opened.use(await connectRobot(profile, { signal, store }));
  const agent = new Agent({ robot, yes: true, ...options }), kept = opened.move();
  const supportsOf = (id) => objectOf(simulator.truth(), id).supports;
  return { simulator, robot, store, agent, supportsOf, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

/** Does something once, when the arm is under way in a phase. */
function during({ faults, cell: { stepper, world } }, phase, action) {
  const watcher = (begun) => {
    if (begun !== phase) return;
    faults.goalWatchers.delete(watcher);
    const due = world.time + 0.3;
    stepper.when(() => world.time > due, () => queueMicrotask(action));
  };
  faults.goalWatchers.add(watcher);
}

Deno.test("a proposal moves nothing, and is then carried out with approval and no second search", async () => {
  const approved = [], events = [];
  await using it = await cell({
    yes: false,
    approve: (plan) => approved.push(plan) > 0,
    onEvent: (e) => events.push(e),
  });
  const proposal = await it.agent.plan(TOWER);
  assert.deepEqual([proposal.status, proposal.steps.map(({ words }) => words)], ["done", [
    "put the red block on the blue block",
  ]]);
  assert.deepEqual([it.simulator.touches(), approved, it.supportsOf("red")], [[], [], []]);

  assert.equal((await it.agent.execute(proposal)).status, "done");
  assert.deepEqual([approved.length, it.supportsOf("red")], [1, ["blue"]]);
  assert.equal(events.filter(({ type }) => type === "thinking").length, 1);
  assert.deepEqual(structuredClone([events, proposal]), [events, proposal]);
  assert.deepEqual(events.find(({ type }) => type === "started").goal, TOWER.goal);
});

Deno.test("a proposal is declined on a table that has changed, and only the agent's own is taken", async () => {
  await using it = await cell();
  const proposal = await it.agent.plan({ goal: { shift: ["red", [0.05, 0]] } });
  await assert.rejects(it.agent.execute({ ...proposal }), { name: "InputError" });
  assert.equal((await it.agent.execute(proposal)).status, "done");
  const again = await it.agent.execute(proposal);
  assert.deepEqual([again.status, again.steps], ["declined", []]);
  assert.match(again.reason, /has changed.*the red block/);
});

Deno.test("an instruction is carried out, and a question about it is answered", async () => {
  const replies = scripted([{ move: "the red block", on: "the blue block" }, { recap: "last move" }]);
  await using it = await cell({ model: { ...replies, affords: () => 1, stays: () => 1 } });
  const moved = await it.agent.run({ instruction: "put the red block on the blue block" });
  assert.deepEqual([moved.status, moved.llmCalls, it.supportsOf("red")], ["done", 4, ["blue"]]);
  assert.equal(
    (await it.agent.run({ instruction: "what did you do?" })).answer,
    "I put the red block on the blue block.",
  );
});

Deno.test("bad tasks are refused, and so is a second call while one is under way", async () => {
  await using it = await cell();
  for (
    const task of [{}, { stack: ["red"] }, { ...TOWER, instruction: "x" }, { instruction: "x" }, { goal: { stak: [] } }]
  ) {
    await assert.rejects(it.agent.run(task), { name: "InputError" });
  }
  const reader = new Agent({ robot: it.robot, model: scripted([]) });
  await assert.rejects(reader.run({ instruction: 5 }), { name: "InputError" });
  const [first, second] = await Promise.allSettled([it.agent.run(TOWER), it.agent.plan(TOWER)]);
  assert.equal(first.value.status, "done");
  assert.match(second.reason.message, /one call at a time/);
});

for (const phase of ["approach", "carry"]) {
  Deno.test(`a task that is cancelled in its ${phase} halts the arm and sets no stop, and the next is done`, async () => {
    await using it = await cell({ speed: 8 });
    const cancel = new AbortController();
    during(it.simulator, phase, () => cancel.abort());
    const { status, reason } = await it.agent.run(TOWER, { signal: cancel.signal });
    assert.deepEqual([status, reason, it.store.reason], ["stopped", "Cancelled; the arm is at rest", undefined]);
    assert.deepEqual([it.simulator.cell.arm.busy, it.supportsOf("red")], [false, []]);
    assert.equal((await it.agent.run(TOWER)).status, "done");
    assert.deepEqual(it.supportsOf("red"), ["blue"]);
  });
}

Deno.test("a stop lasts until resume, even once it is gone from the store", async () => {
  await using it = await cell({ speed: 8 });
  during(it.simulator, "carry", () => it.agent.stop("Stopped by the door"));
  assert.equal((await it.agent.run(TOWER)).status, "stopped");
  assert.equal(it.store.reason, "Stopped by the door");
  it.store.reason = undefined;
  for (const agent of [it.agent, new Agent({ robot: it.robot, yes: true })]) {
    assert.deepEqual(await agent.run(TOWER).then(({ status, steps }) => [status, steps]), ["stopped", []]);
  }
  it.store.reason = "Stopped by the door";
  await it.agent.resume();
  assert.deepEqual([it.store.reason, (await it.agent.run(TOWER)).status], [undefined, "done"]);
});

Deno.test("a stop that follows a resume is stored, though no task came between", async () => {
  await using it = await cell();
  await it.agent.stop("first");
  await it.agent.resume();
  await it.agent.stop("second");
  assert.deepEqual([it.store.reason, (await it.agent.run(TOWER)).status], ["second", "stopped"]);
});

Deno.test("a stop that comes during a resume is not lifted by it", async () => {
  await using it = await cell();
  const still = new Agent({ robot: { ...stillRobot("still", SCENE), resume: () => Promise.resolve() }, yes: true });
  for (const agent of [it.agent, still]) {
    await agent.stop("first");
    await Promise.all([agent.resume(), agent.stop("second")]);
    assert.equal((await agent.run(TOWER)).status, "stopped");
  }
  assert.notEqual(it.store.reason, undefined);
  it.store.reason = undefined;
  assert.equal((await new Agent({ robot: it.robot, yes: true }).run(TOWER)).status, "stopped");
});

Deno.test("a robot that is closed while it reconnects does not go on to move", async () => {
  await using it = await cell();
  it.simulator.server.cut();
  it.simulator.mend();
  // Connecting begins by reading the store.
  it.store.read = () => void it.robot.close();
  await assert.rejects(it.agent.run(TOWER), /has been closed/);
  assert.deepEqual(it.simulator.touches(), []);
});

Deno.test("a link that drops between tasks is reconnected, and one that stays down fails only that task", async () => {
  await using it = await cell();
  await it.agent.observe();
  it.simulator.server.cut();
  const down = await it.agent.run(TOWER);
  assert.deepEqual([down.status, it.store.reason], ["failed", undefined]);
  assert.match(down.reason, /rosbridge/);
  it.simulator.mend();
  assert.equal((await it.agent.run(TOWER)).status, "done");
});

Deno.test("only true approves, and a cancel does not wait for an approver that ignores it", async () => {
  await using it = await cell();
  const { robot } = it, cancel = new AbortController();
  assert.equal((await new Agent({ robot, approve: () => "no" }).run(TOWER)).status, "declined");
  const agent = new Agent({ robot, approve: () => new Promise(() => cancel.abort()) });
  assert.equal((await agent.run(TOWER, { signal: cancel.signal })).reason, "Cancelled; the arm is at rest");
  assert.deepEqual(it.simulator.touches(), []);
});

Deno.test("wrong options are refused by name, and leave the agent free", async () => {
  await using it = await cell();
  for (const wrong of [{ yes: "false" }, { model: "none" }, { robot: it }, { maxAttempts: NaN }, { rules: {} }]) {
    const message = new RegExp(`^options: ${Object.keys(wrong)[0]}: `);
    assert.throws(() => new Agent({ robot: it.robot, ...wrong }), { name: "InputError", message });
  }
  await assert.rejects(it.agent.run(TOWER, { signal: new AbortController() }), /expected an AbortSignal/);
  assert.equal((await it.agent.run(TOWER)).status, "done");
});
