import assert from "node:assert/strict";
import { isAtHome } from "../bridge/state/view.ts";
import { distance } from "../intents/geometry.ts";
import { reach } from "../launch/library.ts";
import { block, labTable } from "./beliefs/table.ts";
import { cameraBench } from "./camera/bench.ts";

const BLOCKS = [block("red", 0.5, 0.1), block("blue", 0.55, -0.1), block("green", 0.58, 0.02)];
const STACK = { stack: BLOCKS.map(({ label }) => label) };

/** Runs the task, and tells for each move, plan and ending whether the arm was at home. */
async function whereabouts(sim, robot, { onEvent = () => {}, ...options } = {}) {
  const atHome = [];
  const note = (event) => {
    const joints = sim.cell.arm.joints.map(({ position }) => position);
    if (["thinking", "moved", "ended"].includes(event.type)) {
      atHome.push(`${event.type} ${isAtHome(robot.arm, joints)}`);
    }
    onEvent(event);
  };
  return { ...await reach(STACK, { robot, yes: true, onEvent: note, ...options }), atHome };
}

const STOPS_SHORT = ["thinking true", "moved false", "moved true", "ended true"];
const GOES_HOME = ["thinking true", "moved true", "moved true", "ended true"];

Deno.test("between two moves the arm stops short of home, if the tags are all seen from there", async () => {
  await using table = await labTable(BLOCKS, { camera: { tags: true } });
  const { status, atHome } = await whereabouts(table.sim, await table.connect());
  assert.deepEqual([status, atHome, table.contacts()], ["done", STOPS_SHORT, []]);
});

Deno.test("it goes on home if a detector lacks an object from anywhere else", async () => {
  const detector = (all) => {
    const isAway = distance(table.sim.cell.world.tool.position, home) > 0.05;
    if (isAway && table.supportsOf("blue").length > 0 && table.sim.held === undefined) {
      all.splice(0, all.length, ...all.filter(({ id }) => id !== "blue"));
    }
  };
  await using table = await labTable(BLOCKS, { detector });
  const home = table.sim.cell.world.tool.position;
  const { status, atHome } = await whereabouts(table.sim, await table.connect());
  assert.deepEqual([status, atHome], ["done", GOES_HOME]);
});

Deno.test("a task that ends early ends at home, and a new plan is made from there", async () => {
  await using table = await labTable(BLOCKS, { camera: { tags: true } });
  const robot = await table.connect(), short = await whereabouts(table.sim, robot, { maxAttempts: 1 });
  assert.deepEqual([short.code, short.atHome], ["attempts_spent", ["thinking true", "moved false", "ended true"]]);

  table.put("blue", 0.55, -0.1);
  let moves = 0;
  const onEvent = ({ type }) => type === "moving" && ++moves === 2 && table.put("green", 0.6, -0.2);
  const { status, atHome } = await whereabouts(table.sim, robot, { onEvent });
  assert.deepEqual([status, atHome], ["done", STOPS_SHORT.toSpliced(2, 0, "thinking true")]);
});

for (const [rgbd, expected] of [[{}, STOPS_SHORT], [{ wrist: true, resolution: [848, 480] }, GOES_HOME]]) {
  Deno.test(`under a depth camera ${rgbd.wrist ? "on the wrist, it goes home" : "on a stand, it stops short of home"}`, async () => {
    const near = [block("red", 0.47, 0.1), block("blue", 0.47, -0.1), block("green", 0.5, 0)];
    await using bench = await cameraBench(near, { rgbd });
    const { status, reason, atHome } = await whereabouts(bench.sim, bench.robot);
    assert.deepEqual([status, atHome.slice(-3), bench.contacts()], ["done", expected.slice(-3), []], reason);
  });
}
