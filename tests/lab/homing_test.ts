import assert from "node:assert/strict";
import { stringify } from "yaml";
import { reach } from "../../launch/library.ts";
import { bench, BLUE, never, RED, withRealCamera } from "../bridge/rig.ts";
import { isGoal } from "../bridge/wire.ts";
import { afford } from "../fixtures.ts";

/** A bench whose arm hides the red block from the camera. */
async function benchWithHiddenRed() {
  const rig = await bench({ simulator: { camera: { occlusion: true } }, profile: withRealCamera });
  await using robot = await rig.open();
  await robot.hover(RED, never);
  const goalsSent = () => rig.wire.sent.filter(isGoal).length, before = goalsSent();
  const { meshesFor: _, ...profile } = rig.profile, files = { "arm.yaml": stringify(profile) };
  const command = (...args) => afford([...args, "--robot", "arm.yaml", "--model", "none"], { files });
  return { ...rig, command, hasMoved: () => goalsSent() > before };
}

Deno.test("a malformed goal is refused before the arm goes home to look", async () => {
  await using rig = await benchWithHiddenRed();
  const { code, stderr } = await rig.command("run", "--goal", `[stack: [${BLUE}, ${RED}], insde: []]`, "--yes");
  assert.match(stderr, /unknown key "insde"/);
  assert.deepEqual([code, rig.hasMoved()], [2, false]);

  await assert.rejects(reach({ inside: [RED] }, { robot: await rig.open(), yes: true }), /expected \[objects, targets/);
  assert.equal(rig.hasMoved(), false);
});

Deno.test("the arm goes home to look only once that is approved, and never for `plan`", async () => {
  await using rig = await benchWithHiddenRed();
  const goal = ["--goal", `stack: [${BLUE}, ${RED}]`];
  const { status, objects } = JSON.parse((await rig.command("run", ...goal, "--json")).stdout);
  assert.deepEqual([status, objects.map(({ id }) => id)], ["declined", [BLUE]]);
  assert.match((await rig.command("plan", ...goal, "--yes")).stderr, /away from its home pose.*unknown object/s);
  assert.equal(rig.hasMoved(), false);

  assert.equal((await rig.command("run", ...goal, "--yes")).code, 0);
});

Deno.test("a run whose way home is refused fails, and does not judge its goal on a hidden table", async () => {
  await using rig = await benchWithHiddenRed();
  const robot = await rig.open();
  robot.arm.planHome = () => ({ rule: "collision", reason: "a post is in the way" });
  const { status, reason } = await reach({ on: [{ label: "block" }, "table"] }, { robot, yes: true });
  assert.equal(status, "failed");
  assert.match(reason, /may hide objects.*cannot go home: a post is in the way/);
});
