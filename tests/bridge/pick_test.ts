import assert from "node:assert/strict";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { InputError } from "../../intents/errors.ts";
import { heldObject, objectOf } from "../../intents/scene.ts";
import { objectAt } from "../../sim/test_client.ts";
import { assertStacked, BLUE, connect, never, onto, RED, simulate, stackRedOnBlue, strayTouches } from "./rig.ts";

Deno.test("a block is stacked within 3 mm, nothing else is touched, and a second run is the same", async () => {
  const endings = [];
  for (const _ of [1, 2]) {
    await using sim = await simulate();
    await using robot = await connect(simulatorProfile(sim));
    assert.deepEqual(await stackRedOnBlue(robot), { result: "released" });
    assertStacked(sim);
    assert.deepEqual(strayTouches(sim), []);
    assert.deepEqual(objectOf(await robot.observe(never), RED).supports, [BLUE]);
    endings.push(sim.truth());
  }
  assert.deepEqual(endings[0], endings[1]);
});

Deno.test("a server that does not show the simulator's identity is refused", async () => {
  await using sim = await simulate();
  await assert.rejects(connect(simulatorProfile({ url: sim.url, arm: sim.arm, identity: "another" })), InputError);
});

Deno.test("an option whose object has moved since it was planned moves nothing", async () => {
  await using sim = await simulate();
  await using robot = await connect(simulatorProfile(sim));
  const scene = await robot.observe(never);
  sim.move(RED, { position: [0.35, 0.2, 0.02], yaw: 0 });
  const attempt = await robot.execute(onto(scene, RED, BLUE), scene, never);
  assert.deepEqual(attempt, { result: "refused", refusal: { rule: "stale", reason: "the red block has moved" } });
  assert.deepEqual(sim.touches(), []);
});

Deno.test("a block that is moved during the approach is picked from where it went", async () => {
  await using sim = await simulate();
  await using robot = await connect(simulatorProfile(sim));
  const start = sim.time;
  sim.when(() => sim.time > start + 0.8, () => sim.move(RED, { position: [0.35, 0.25, 0.02], yaw: 0 }));
  assert.equal((await stackRedOnBlue(robot)).result, "refused");
  assert.equal((await stackRedOnBlue(robot)).result, "released");
  assertStacked(sim);
  assert.deepEqual(strayTouches(sim), []);
});

Deno.test("a dropped block is a slip, and the next attempt succeeds", async () => {
  await using sim = await simulate();
  await using robot = await connect(simulatorProfile(sim));
  sim.when(() => objectOf(sim.truth(), RED).pose.position[2] > 0.045, () => sim.drop());
  assert.deepEqual(await stackRedOnBlue(robot), { result: "slipped" });
  assert.equal(heldObject(await robot.observe(never)), undefined);
  assert.equal((await stackRedOnBlue(robot)).result, "released");
  assertStacked(sim);
});

Deno.test("an object whose target is taken away stays in the hand, and is put down next", async () => {
  await using sim = await simulate();
  await using robot = await connect(simulatorProfile(sim));
  sim.when(() => objectOf(sim.truth(), RED).pose.position[2] > 0.03, () => {
    sim.move(BLUE, { position: [0.35, -0.25, 0.02], yaw: 0 });
  });
  assert.equal((await stackRedOnBlue(robot)).result, "refused");
  assert.equal(heldObject(await robot.observe(never))?.id, RED);
  assert.equal((await stackRedOnBlue(robot)).result, "released");
  assertStacked(sim);
});

Deno.test("the fingers do not open beside something that came during the carry, until that is planned for", async () => {
  await using sim = await simulate();
  await using robot = await connect(simulatorProfile(sim));
  sim.when(() => objectOf(sim.truth(), RED).pose.position[2] > 0.03, () => sim.add(objectAt("cube", [0.5, -0.23])));
  assert.equal((await stackRedOnBlue(robot)).refusal?.reason, "the cube has come near the target");
  assert.equal(sim.held, RED);
  assert.equal((await stackRedOnBlue(robot)).result, "released");
  assert.deepEqual(strayTouches(sim), []);
});

Deno.test("the carry is planned anew around something that was put in its way", async () => {
  await using sim = await simulate();
  await using robot = await connect(simulatorProfile(sim));
  const post = objectAt("post", [0, 0]);
  sim.when(
    () => sim.held === RED,
    () => sim.add({ ...post, size: [0.1, 0.03, 0.2], pose: { position: [0.48, 0, 0.1], yaw: 0 } }),
  );
  assert.equal((await stackRedOnBlue(robot)).result, "released");
  assert.deepEqual(strayTouches(sim), []);
});
