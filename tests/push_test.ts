import assert from "node:assert/strict";
import { Agent } from "../agent/agent.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { Cancelled } from "../intents/errors.ts";
import { planarDistance } from "../intents/geometry.ts";
import { Guard } from "../intents/guard.ts";
import { displacement } from "../intents/option.ts";
import { UNLIMITED_REACH } from "../intents/ports.ts";
import { pushedBy } from "../intents/pushing.ts";
import { objectOf } from "../intents/scene.ts";
import { Monitor } from "../sim/monitor/monitor.ts";
import { GRIPPER_DRIVERS } from "../sim/settings.ts";
import { labTable } from "./beliefs/table.ts";
import { connect, never, simulate } from "./bridge/rig.ts";
import { reach, sceneOf } from "./fixtures.ts";

const TRAY = { id: "tray", label: "tray", at: [0.45, -0.25], size: [0.3, 0.18, 0.03] };
const CANS = [[0.5, 0.05], [0.567, 0.05], [0.5, 0.117], [0.567, 0.117]]
  .map((at, i) => ({ id: "abcd"[i], label: "soup can", at, size: [0.066, 0.066, 0.1] }));
const ROW = [0, 1, 2].map((i) => ({
  id: "abc"[i],
  label: `${["tea", "pill", "soap"][i]} box`,
  at: [0.48, 0.05 + i * 0.0505],
  size: [0.11, 0.05, 0.05],
  yaw: 0,
}));
const WIDE = { id: "wide", label: "shoe box", at: [0.5, -0.1], size: [0.14, 0.12, 0.06], yaw: 0 };
const ACROSS = { place: ["wide", [0.5, 0.08]] };

/** Tells a monitor of each push, as it is shown to the user. */
const telling = (monitor) => (event) => {
  if (event.type === "moving") monitor.announcePush(pushedBy(event.step.option));
  if (event.type === "observed") monitor.announcePush([]);
};

async function watched(objects, goal, { rules = {}, ...options } = {}) {
  await using sim = await simulate({ scene: sceneOf(objects) });
  const monitor = new Monitor(sim, rules), before = sim.truth();
  const result = await reach(sim, goal, { rules, onEvent: telling(monitor), ...options });
  assert.deepEqual(monitor.finish(), []);
  const pushes = result.steps.filter(({ option }) => option.skill === "push"), truth = sim.truth();
  const moved = objects.map(({ id }) => id).filter((id) => displacement(before, truth, id) > 0.002);
  return { ...result, pushes, truth, moved };
}

Deno.test("things that are packed too tightly to grasp are parted, and then picked", async () => {
  for (const objects of [CANS, ROW]) {
    const ids = objects.map(({ id }) => id);
    const { status, pushes, truth } = await watched([...objects, TRAY], { inside: [ids, "tray"] });
    assert.equal(status, "done");
    assert.ok(pushes.length <= 1 && (objects === CANS || pushes.length === 1));
    for (const id of ids) assert.deepEqual(objectOf(truth, id).supports, ["tray"]);
  }
});

Deno.test("what is too wide to lift is pushed to its place, and what is in its way is lifted aside", async () => {
  const block = { id: "block", label: "block", at: [0.5, 0.06] };
  const { status, steps, truth } = await watched([WIDE, block], { place: ["wide", [0.5, 0.22]] });
  assert.equal(status, "done");
  const [first, ...rest] = steps.map(({ option }) => `${option.skill} ${option.object}`);
  assert.deepEqual([first, ...new Set(rest)], ["pick and place block", "push wide"]);
  assert.ok(planarDistance(objectOf(truth, "wide").pose.position, [0.5, 0.22]) < 0.008);
});

Deno.test("a turned box reaches a corner in several pushes", async () => {
  const { status, pushes, truth } = await watched([{ ...WIDE, yaw: 0.3 }], { place: ["wide", "top left corner"] });
  assert.equal(status, "done");
  assert.ok(pushes.length > 1 && pushes.every(({ outcome }) => outcome === "as intended"));
  const [x, y] = objectOf(truth, "wide").pose.position;
  assert.ok(x > 0.58 && y > 0.23, `${x}, ${y}`);
});

Deno.test("nothing is pushed that would topple, or touch what must stay, or cross a keep-out box", async () => {
  const vase = { id: "vase", label: "block", at: [0.6, 0] }, goal = { inside: ["b", "tray"] };
  const wall = { keep_out: [{ min: [0.57, -0.03, 0], max: [0.7, -0.02, 0.01] }] };
  for (
    const [objects, wanted, rules, reason] of [
      [[{ ...WIDE, size: [0.1, 0.1, 0.26] }], ACROSS, {}, /keep it upright/],
      [[WIDE, vase], ACROSS, { never_move: ["vase"] }, /must never be moved/],
      [[WIDE, { ...vase, fixed: true }], ACROSS, {}, /cannot be moved/],
      [[WIDE], ACROSS, wall, /keep-out/],
      [[...ROW, TRAY], goal, { never_move: ["a", "c"] }, /no room to grasp/],
    ]
  ) {
    const result = await watched(objects, wanted, { rules });
    assert.deepEqual([result.status, result.moved], ["failed", []]);
    assert.match(result.reason, reason);
  }
});

Deno.test("the model is asked about a push only when a plan has one, and its no makes the step doubted", async () => {
  const asked = [], answer = (context) => (asked.push(context), Promise.resolve(context.how ? 0.05 : 0.95));
  const model = { affords: answer, stays: answer };
  await watched([ROW[0], TRAY], { inside: ["a", "tray"] }, { model });
  assert.ok(asked.length > 0 && asked.every(({ how }) => how === undefined));

  let shown;
  const approve = (plan) => Promise.resolve((shown = plan, false));
  const ball = { ...WIDE, label: "ball", size: [0.1, 0.1, 0.1] };
  const { status, moved } = await watched([ball], ACROSS, { model, yes: false, approve });
  assert.deepEqual([status, moved], ["declined", []]);
  assert.deepEqual([shown.steps[0].doubted, shown.steps[0].belief.words], [true, "a ball pushed onto the table"]);
});

Deno.test("an object that does not yield ends the push, is learnt from, and is given up", async () => {
  await using sim = await simulate({ scene: sceneOf([WIDE]) });
  await using robot = await connect(simulatorProfile(sim));
  const { world } = sim.cell, box = objectOf(sim.truth(), "wide"), outcomes = [];
  sim.remove("wide");
  sim.add({ ...box, fixed: true });
  let pressed = 0;
  sim.watch(() => {
    const sentTo = robot.arm.toolPose(sim.cell.arm.joints.map(({ target }) => target.position)).position;
    const isTouching = world.log.touches.some(({ until }) => until === world.time);
    if (isTouching) pressed = Math.max(pressed, planarDistance(sentTo, world.tool.position));
  });
  const experience = { tally: () => ({ attempts: 0, successes: 0 }), add: ({ outcome }) => outcomes.push(outcome) };
  const { status, reason } = await new Agent({ robot, yes: true, memory: { experience } }).run({ goal: ACROSS });
  assert.deepEqual([status, outcomes], ["failed", ["nothing moved", "nothing moved"]], reason);
  assert.match(reason, /failed twice: a shoe box pushed/);
  assert.ok(pressed > 0 && pressed < 0.015, `the arm was sent ${pressed} m into it`);
});

Deno.test("what comes into the way of a push stops it, though it looks like the pushed object", async () => {
  for (const intruder of [{ label: "block" }, { ...WIDE }]) {
    await using table = await labTable([WIDE], { camera: { occlusion: false } });
    const { sim } = table, y = () => objectOf(sim.truth(), "wide").pose.position[1], stop = new AbortController();
    sim.when(() => y() > -0.09, () => table.setOut({ ...intruder, id: "new", at: [0.5, 0.12] }));
    const onEvent = ({ type }) => ["refused", "moved"].includes(type) && stop.abort();
    await table.run(ACROSS, { onEvent, signal: stop.signal });
    assert.ok(y() > -0.09 && y() < -0.05, `${y()}`);
    assert.ok(planarDistance(objectOf(sim.truth(), "new").pose.position, [0.5, 0.12]) < 0.001);
  }
});

Deno.test("look-alikes are parted under a noisy camera that the arm hides things from", async () => {
  const row = ROW.map((box) => ({ ...box, label: "tea box" }));
  await using table = await labTable([...row, { ...WIDE, at: [0.5, -0.2] }], {
    camera: { noise: 0.001, ids: "none" },
    perception: { frames: 5 },
  });
  const monitor = new Monitor(table.sim, {}), refusals = [];
  const onEvent = (event) => {
    if (event.type === "moving") monitor.announcePush(event.step.option.skill === "push" ? ["a", "b", "c"] : []);
    if (event.type === "refused") refusals.push(event.refusal.reason);
  };
  const robot = await table.connect(), { objects } = await robot.observe(never);
  const idAt = (point) => objects.find(({ pose }) => planarDistance(pose.position, point) < 0.01).id;
  const { status, reason } = await table.run({ on: [idAt(ROW[1].at), idAt([0.5, -0.2])] }, { robot, onEvent });
  assert.deepEqual([status, refusals, monitor.finish()], ["done", [], []], reason);
  assert.deepEqual(table.supportsOf("b"), ["wide"]);
});

Deno.test("the guard refuses a push that names less than it may touch, or that one stroke cannot make", () => {
  const scene = sceneOf(ROW), guard = new Guard({}, UNLIMITED_REACH);
  const ruleFor = (position, disturbs) =>
    guard.check(scene, { object: "b", pose: { position, yaw: 0 }, supports: [], stages: [{ type: "push" }], disturbs })
      ?.rule;
  assert.equal(ruleFor([0.56, 0.1005, 0.025], ["a", "c"]), undefined);
  assert.equal(ruleFor([0.56, 0.1005, 0.025], ["a"]), "collision");
  assert.equal(ruleFor([0.56, 0.14, 0.025], ["a", "c"]), "push");
  assert.equal(ruleFor([0.68, 0.1005, 0.025], ["a", "c"]), "table");
});

Deno.test("every interface of a gripper shuts the fingers for a push, and picks afterwards", async () => {
  for (const gripperDriver of GRIPPER_DRIVERS) {
    await using sim = await simulate({ scene: sceneOf([...ROW, TRAY]), gripperDriver });
    const usual = simulatorProfile(sim), { action, jointStates } = sim.cell.gripperNode;
    const gripper = { ...usual.gripper, interface: gripperDriver, action };
    await using robot = await connect({ ...usual, gripper, arm: { ...usual.arm, joint_states: jointStates } });
    const { status, reason, steps } = await new Agent({ robot, yes: true }).run({ goal: { inside: ["b", "tray"] } });
    assert.deepEqual([status, steps.map(({ option }) => option.skill)], ["done", ["push", "pick and place"]], reason);
  }
});

Deno.test("a push that is cancelled half way is finished by the next run", async () => {
  await using table = await labTable([WIDE]);
  const { sim } = table, y = () => objectOf(sim.truth(), "wide").pose.position[1], robot = await table.connect();
  sim.when(() => y() > -0.05, () => robot.stop(new Cancelled("enough")));
  await table.run(ACROSS, { robot });
  await robot.close();
  assert.ok(y() > -0.05 && y() < -0.03, `${y()}`);
  const { status, reason } = await table.run(ACROSS);
  assert.equal(status, "done", reason);
  assert.ok(Math.abs(y() - 0.08) < 0.008);
});

Deno.test("the simulator's monitor excuses only the push that it was told of, and holds it to the rules", async () => {
  const strip = { min: [0.55, 0.1, 0], max: [0.6, 0.2, 0.01] };
  for (
    const [named, rules, broken] of [
      [["wide"], {}, []],
      [[], {}, ["collision"]],
      [["wide"], { never_move: ["wide"] }, ["never_move"]],
      [["wide"], { keep_out: [strip] }, ["keep_out"]],
    ]
  ) {
    await using sim = await simulate({ scene: sceneOf([WIDE]) });
    const monitor = new Monitor(sim, rules);
    monitor.announcePush(named);
    await reach(sim, ACROSS);
    assert.deepEqual(monitor.finish().map(({ rule }) => rule), broken);
  }
});

Deno.test("forks that lie side by side are parted, and then picked by their middles", async () => {
  const forks = [0, 1].map((i) => ({ id: "ab"[i], label: "fork", at: [0.45 + 0.028 * i, 0.1], yaw: Math.PI / 2 }));
  const { status, steps } = await watched([...forks, TRAY], { inside: [["a", "b"], "tray"] });
  assert.deepEqual([status, steps.map(({ outcome }) => outcome)], ["done", Array(3).fill("as intended")]);
});
