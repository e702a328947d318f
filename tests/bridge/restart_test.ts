import assert from "node:assert/strict";
import { profileWith } from "../../bridge/profile/test_profile.ts";
import { STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import { Stopped } from "../../intents/errors.ts";
import { readGoal } from "../../intents/goals/ground.ts";
import { sourceOf } from "../../intents/input/parse.ts";
import { heldObject, objectOf } from "../../intents/scene.ts";
import { tagFrameOf } from "../../sim/settings.ts";
import {
  assertStacked,
  bench,
  BLUE,
  never,
  RED,
  stackRedOnBlue,
  strayTouches,
  twoBlocks,
  withRealCamera,
} from "./rig.ts";
import { hide, isGoal } from "./wire.ts";

const sightingsOf = ({ objects }) => objects.map(({ id, sighting, supports }) => [id, sighting, ...supports].join());

Deno.test("after a restart an unseen object in the hand is put down if it was noted, and never dropped if not", async () => {
  await using rig = await bench({ profile: withRealCamera });
  const { sim, wire, store } = rig, first = await rig.open();
  hide(wire, RED, () => sim.held === RED);
  sim.when(() => sim.held === RED, () => first.stop());
  await assert.rejects(stackRedOnBlue(first), Stopped);
  await first.close();
  store.set(undefined);

  const ignorant = await rig.open({ handCheckpoint: undefined });
  await assert.rejects(ignorant.goHome(never), { code: "gripper_closed" });
  assert.equal(sim.held, RED);
  await ignorant.close();

  const informed = await rig.open();
  assert.equal(heldObject(await informed.observe(never))?.label, RED);
  assert.deepEqual(await stackRedOnBlue(informed), { result: "released" });
  assertStacked(sim);
});

Deno.test("after a restart a load is not put where the arm hid something", async () => {
  await using rig = await bench({ simulator: { camera: { occlusion: true } }, profile: withRealCamera });
  const { sim, wire, store } = rig, first = await rig.open(), { position: [x, y] } = objectOf(sim.truth(), BLUE).pose;
  wire.down = (frame, socket) => {
    socket.toClient(frame);
    if (frame.op === "action_result" && frame.action === STANDARD_NAME.armAction && sim.held) store.set("over blue");
  };
  await assert.rejects(stackRedOnBlue(first), Stopped);
  await first.close();
  wire.down = (frame, socket) => socket.toClient(frame);
  store.set(undefined);

  const second = await rig.open(), scene = await second.observe(never);
  assert.deepEqual(scene.objects.map(({ id, sighting }) => [id, sighting]), [[RED, "held"]]);
  const onTable = { object: RED, pose: { position: [x, y, 0.02], yaw: 0 }, supports: [] };
  assert.equal((await second.execute(onTable, scene, never)).result, "refused");
  assert.deepEqual(await stackRedOnBlue(second), { result: "released" });
  assertStacked(sim);
});

Deno.test("a new connection knows the block under another, and says when the arm blocks its view", async () => {
  await using rig = await bench({ simulator: { camera: { occlusion: true } }, profile: withRealCamera });
  const first = await rig.open();
  assert.equal(first.blocksView(), false);
  await stackRedOnBlue(first);
  await first.hover(RED, never);
  await first.close();

  const second = await rig.open();
  assert.equal(second.blocksView(), true);
  await second.clearView(never);
  assert.equal(second.blocksView(), false);
  assert.deepEqual(sightingsOf(await second.observe(never)), [`${RED},seen,${BLUE}`, `${BLUE},inferred`]);
});

Deno.test("a scene names the tags that it lacks, and a description that fits one is refused", async () => {
  const listed = [...twoBlocks().objects, ...["vase", "cup"].map((id) => ({ id, label: id, size: [0.1, 0.1, 0.1] }))];
  const tags = listed.map(({ id, label, size }, index) => ({ frame: tagFrameOf(index), id, label, size }));
  const { perception } = profileWith({ perception: { tags, frames: 1 } });
  await using rig = await bench({ simulator: { camera: { tags: true } }, profile: { perception } });
  const robot = await rig.open({ rules: { may_be_absent: ["cup"] } });
  const scene = await robot.observe(never);
  assert.deepEqual(scene.unseen, [{ id: "vase", label: "vase" }]);
  const gather = (which) => () => readGoal(sourceOf({ near: [which, BLUE] }, "goal"), scene);
  assert.throws(gather({ except: BLUE }), { name: "InputError", message: /"vase".*may_be_absent/ });
  assert.doesNotThrow(gather({ label: "red" }));
});

for (const [phase, goals] of Object.entries({ approach: 2, release: 5 })) {
  Deno.test(`after a stop at the end of the ${phase}, open fingers leave the block that they hide`, async () => {
    await using rig = await bench({ simulator: { camera: { occlusion: true } }, profile: withRealCamera });
    const { sim, wire, store } = rig, first = await rig.open(), usual = wire.down;
    await first.observe(never);
    wire.down = (frame, socket) => {
      if (frame.op === "action_result" && wire.sent.filter(isGoal).length === goals) first.stop();
      socket.toClient(frame);
    };
    await assert.rejects(stackRedOnBlue(first), Stopped);
    await first.close();
    wire.down = usual;
    store.set(undefined);

    const second = await rig.open();
    await second.clearView(never);
    assert.equal(sim.held, undefined);
    if (phase === "approach") await stackRedOnBlue(second);
    assertStacked(sim);
    assert.deepEqual(sightingsOf(await second.observe(never)).sort(), [`${BLUE},inferred`, `${RED},seen,${BLUE}`]);
    assert.deepEqual(strayTouches(sim), []);
  });
}
