import assert from "node:assert/strict";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { RobotIO } from "../../bridge/robot_io.ts";
import { distance } from "../../intents/geometry.ts";
import { seeded } from "../../intents/random.ts";
import { Guide, measureCamera } from "../../launch/lab/calibration/procedures.ts";
import { objectAt, sceneOf } from "../../sim/test_client.ts";
import { never, simulate } from "../bridge/rig.ts";
import { handOn } from "./engineer.ts";

async function guided(sim, respond) {
  const io = await RobotIO.open(simulatorProfile(sim), { signal: never }), told = [];
  const person = { ask: (request) => Promise.resolve(respond(request)), tell: (line) => told.push(line) };
  return { guide: new Guide(io, person, never), told, [Symbol.asyncDispose]: () => io.ros.close() };
}

Deno.test("open fingers and a second Enter are not taken for touches", async () => {
  await using sim = await simulate();
  const moves = [undefined, [0.4, 0, 0], undefined, [0.6, 0, 0]];
  await using lab = await guided(sim, () => {
    const point = moves.shift();
    if (point) sim.guide(point);
  });
  assert.ok(distance(await lab.guide.touch("a"), [0.4, 0, 0]) < 0.001);
  assert.ok(distance(await lab.guide.touch("b"), [0.6, 0, 0]) < 0.001);
  assert.match(lab.told.join("\n"), /80 mm apart[^]*has not moved/);
});

Deno.test("one object will do to calibrate a camera, and is moved until the touches are off a line", async () => {
  await using sim = await simulate({
    scene: sceneOf(objectAt("block", [0.35, 0])),
    camera: { ownFrame: true, bias: 0.02 },
  });
  const places = [[0.42, 0], [0.49, 0], [0.56, 0], [0.63, 0], [0.5, 0.3]], hand = handOn(sim, seeded(0));
  await using lab = await guided(sim, (request) => {
    hand(request);
    if (request.startsWith("Move")) sim.move("block", { position: [...places.shift(), 0.02], yaw: 0 });
  });
  await measureCamera(lab.guide);
  const [, before, after] = /off by (\S+) mm. Residual (\S+) mm, over 6 touches/.exec(lab.told.at(-1));
  assert.ok(Math.abs(before - 20) < 2 && after < 2.5, lab.told.at(-1));
});
