import assert from "node:assert/strict";
import { outcomeOf, toppled } from "../intents/option.ts";
import { sceneOf, thing } from "../arm/test_scenes.ts";
import { reach, simulate } from "../mod.ts";
import { bench, never } from "./bridge/rig.ts";

const STANDING = thing("a", [0.4, -0.2], { size: [0.065, 0.065, 0.21] });
const LYING = thing("a", [0.5, 0.2, 0.005], { size: [0.21, 0.065, 0.065] });
const trayAt = (x) => thing("tray", [x, 0.2], { size: [0.3, 0.3, 0.024] });

Deno.test("a move is not as intended if its load lies down or its container has moved", () => {
  const option = { object: "a", pose: { position: [0.5, 0.2, 0.11], yaw: 0 }, supports: ["tray"] };
  const placed = { ...STANDING, pose: option.pose }, before = sceneOf([STANDING, trayAt(0.5)]);
  const outcome = (load, x) => outcomeOf(before, option, sceneOf([{ ...load, supports: ["tray"] }, trayAt(x)]));
  assert.equal(outcome(placed, 0.5), "as intended");
  assert.equal(outcome(placed, 0.54), "the target toppled");
  assert.equal(outcome(LYING, 0.5), "the object fell");
  assert.deepEqual(toppled(sceneOf([LYING]), sceneOf([STANDING])), []);
});

const BOTTLE = { id: "bottle", label: "bottle", size: [0.065, 0.065, 0.21], at: [0.4, -0.2] };
const TRAY = { id: "tray", label: "tray", size: [0.3, 0.22, 0.025], at: [0.47, 0.22], yaw: 0 };

Deno.test("a tall bottle is carried by its neck, and stands in the tray", async () => {
  await using table = await simulate({ objects: [BOTTLE, TRAY] });
  const { status, steps } = await reach({ inside: ["bottle", "tray"] }, { robot: table.robot, yes: true });
  assert.deepEqual([status, steps.map(({ outcome }) => outcome)], ["done", ["as intended"]]);
});

/** How a task ends if the bottle is seen changed once the arm has moved. */
async function endingIfSeen(change, rules) {
  const objects = [BOTTLE, TRAY, { id: "block", label: "block", at: [0.55, 0] }];
  await using table = await simulate({ objects });
  let hasMoved = false;
  const seen = (it) => it.id === "bottle" && hasMoved ? { ...it, ...change } : it;
  const own = {
    rules,
    execute: (...all) => table.robot.execute(...all).finally(() => hasMoved = true),
    observe: (signal) => table.robot.observe(signal).then((it) => ({ ...it, objects: it.objects.map(seen) })),
  };
  const robot = new Proxy(table.robot, { get: (it, key) => own[key] ?? it[key]?.bind?.(it) ?? it[key] });
  const { status, reason, left } = await reach({ inside: ["block", "tray"] }, { robot, yes: true });
  return [status, reason, left?.map(({ id }) => id)];
}

Deno.test("a task in which a bystander toppled says so, and is not done", async () => {
  assert.deepEqual(await endingIfSeen({ size: LYING.size }), ["partial", "the bottle toppled", ["bottle"]]);
});

Deno.test("a task in which a bystander moved says so, and is not done if a rule protects it", async () => {
  const moved = { pose: { position: [0.4, -0.25, 0.105], yaw: 0 } };
  const reason = "the bottle has moved 5 cm, which was not planned";
  assert.deepEqual(await endingIfSeen(moved), ["done", reason, undefined]);
  assert.deepEqual(await endingIfSeen(moved, { never_move: ["bottle"] }), ["partial", reason, ["bottle"]]);
});

/** Shows the load "a" as leaning, once it has been carried some way. */
function showLean({ sim, wire }, isLeaning = () => true) {
  wire.down = (frame, socket) => {
    const box = frame.msg?.detections?.find(({ id }) => id === "a")?.bbox;
    if (box && sim.held && sim.truth().objects.find(({ id }) => id === "a").pose.position[1] > -0.15 && isLeaning()) {
      box.size.x += 0.03;
      box.center.position.x += 0.015;
    }
    socket.toClient(frame);
  };
}

Deno.test("a load that is seen to lean goes back to the table, and not onto its target", async () => {
  const board = thing("board", [0.5, 0.2], { size: [0.15, 0.15, 0.024] });
  const scene = sceneOf([thing("a", [0.4, -0.2], { size: [0.04, 0.04, 0.12] }), board]);
  await using rig = await bench({ simulator: { scene } });
  const { sim } = rig, robot = await rig.open(), load = () => sim.truth().objects.find(({ id }) => id === "a");
  showLean(rig);
  const option = { object: "a", pose: { position: [0.5, 0.2, 0.084], yaw: 0 }, supports: ["board"] };
  assert.deepEqual(await robot.execute(option, await robot.observe(never), never), { result: "slipped" });
  assert.deepEqual([sim.held, load().supports], [undefined, []]);
});

Deno.test("a load that leans and did not come from the table is put there, and then picked again", async () => {
  const boards = [0.2, -0.2].map((y, i) => thing(`board${i}`, [0.5, y], { size: [0.15, 0.15, 0.024] }));
  const scene = sceneOf([thing("a", [0.5, -0.2, 0.024], { size: [0.04, 0.04, 0.12] }), ...boards]);
  await using rig = await bench({ simulator: { scene } });
  let moves = 0;
  showLean(rig, () => moves === 0);
  const onEvent = ({ type }) => type === "moved" && moves++;
  const { status, steps } = await reach({ on: ["a", "board0"] }, { robot: await rig.open(), yes: true, onEvent });
  assert.deepEqual(steps.map(({ option, result }) => [option.supports, result]), [[[], "slipped"], [
    ["board0"],
    "released",
  ]]);
  assert.deepEqual([status, rig.sim.held], ["done", undefined]);
});
