import assert from "node:assert/strict";
import { distance, planarDistance } from "../../intents/geometry.ts";
import { seeded } from "../../intents/random.ts";
import { objectOf } from "../../intents/scene.ts";
import { simulate } from "../bridge/rig.ts";
import { sceneOf } from "../fixtures.ts";
import { Engineer } from "../lab/engineer.ts";

const OBJECTS = [
  ...Object.entries({ red: [0.35, -0.25], blue: [0.6, -0.25], green: [0.6, 0.1], pink: [0.35, 0], grey: [0.5, -0.1] })
    .map(([id, at]) => ({ id, label: `${id} block`, at })),
  { id: "bin", label: "bin", at: [0.45, 0.23], yaw: 0.2 },
];

Deno.test("from a URL to a first pick into a bin that the camera does not see", async () => {
  const camera = { tags: true, noise: 0.003, bias: 0.015, missed: 0.1, unseen: ["bin"] };
  await using sim = await simulate({ scene: sceneOf(OBJECTS), camera, ur: true, blocking: true });
  using engineer = new Engineer(sim, seeded(0));
  const robot = ["--robot", engineer.profile], run = ["--goal", "inside: [red, bin]", "--model", "none", "--yes"];

  await engineer.must("init", sim.url);
  engineer.fillIn();
  assert.match((await engineer.afford("calibrate", ...robot)).stderr, /rests on "gripper"/);
  engineer.edit((profile) => profile.set("unmeasured", ["table", "perception.correction"]));
  await engineer.must("calibrate");
  await engineer.must("calibrate", "--fixture", "bin");
  engineer.setOut();
  assert.equal(JSON.parse(await engineer.must("doctor", "--model", "none", "--json")).fit, true);

  const { objects } = JSON.parse(await engineer.must("look", "--json"));
  assert.equal(objects.length, OBJECTS.length);
  for (const { id, position } of objects) {
    assert.ok(distance(position, objectOf(sim.truth(), id).pose.position) < 0.006, id);
  }

  const time = sim.time;
  assert.equal((await engineer.afford("point", "green", ...robot)).code, 1);
  assert.equal(sim.time, time, "nothing moves without approval");
  await engineer.must("point", "Green Block", "--yes");
  assert.ok(planarDistance(JSON.parse(await engineer.must("look", "--json")).fingertips, [0.6, 0.1]) < 0.006);
  await engineer.must("point", "red", "--yes");
  await engineer.must("run", ...run);
  assert.deepEqual(objectOf(sim.truth(), "red").supports, ["bin"]);
  assert.match(await engineer.must("look"), /leftover_1 .* may have been taken out/);

  sim.inject({ kind: "protective_stop" });
  const refused = await engineer.afford("run", ...run, ...robot);
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /protective stop/);
});
