import assert from "node:assert/strict";
import { Agent } from "../agent/agent.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { objectOf } from "../intents/scene.ts";
import { connect, simulate } from "./bridge/rig.ts";
import { sceneOf } from "./fixtures.ts";

const WIDE = { id: "wide", label: "shoe box", at: [0.5, -0.1], size: [0.14, 0.12, 0.06], yaw: 0 };

/** Pushes a box along y. As the push ends, a thin post is set down some way behind the fingers. */
async function pushWithPostBehind(gap) {
  await using sim = await simulate({ scene: sceneOf([WIDE]) });
  await using robot = await connect(simulatorProfile(sim));
  const { world, arm } = sim.cell, boxAt = () => objectOf(sim.truth(), "wide").pose.position[1];
  sim.when(() => !arm.busy && boxAt() > -0.06, () => {
    const [x, y, z] = world.tool.position, at = [x, y - 0.01 - gap - 0.005];
    sim.add(sceneOf([{ id: "post", label: "post", at, size: [0.02, 0.01, z + 0.01], yaw: 0 }]).objects[0]);
    sim.when(() => world.tool.position[2] > z + 0.002, () => backedOff = y - world.tool.position[1]);
  });
  let backedOff;
  const { status, reason } = await new Agent({ robot, yes: true }).run({ goal: { place: ["wide", [0.5, -0.04]] } });
  return { status, reason, backedOff };
}

Deno.test("fingers that have no room to back all the way off a pushed object go part of the way before they rise", async () => {
  const { status, reason, backedOff } = await pushWithPostBehind(0.008);
  assert.equal(status, "done", reason);
  assert.ok(backedOff > 0.003, `${backedOff}`);
});

Deno.test("fingers that cannot back off a pushed object do not rise along it", async () => {
  const { status, reason, backedOff } = await pushWithPostBehind(0.003);
  assert.deepEqual([status, backedOff], ["failed", undefined]);
  assert.match(reason, /cannot back away from the shoe box.*the post/);
});
