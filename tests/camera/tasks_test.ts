import assert from "node:assert/strict";
import { objectOf } from "../../intents/scene.ts";
import { never } from "../bridge/rig.ts";
import { block, cameraBench } from "./bench.ts";

const RED = block("red", 0.45, -0.2), BLUE = block("blue", 0.55, 0.15);

Deno.test("blocks of one colour that the arm has set flush stay two", async () => {
  await using bench = await cameraBench([RED, { ...BLUE, label: "red block" }]);
  const { status, scene } = await bench.run({ stack: ["red_block", "red_block_2"] });
  const heights = scene.objects.map(({ sighting, size }) => `${sighting} ${Math.round(100 * size[2])}`);
  assert.deepEqual([status, heights], ["done", ["seen 4", "seen 4"]]);
});

Deno.test("a carry is cancelled when depth that nothing explains comes into it", async () => {
  await using bench = await cameraBench([RED]);
  const { sim } = bench;
  sim.when(
    () => sim.held && objectOf(sim.truth(), "red").pose.position[2] > 0.03,
    () => bench.setOut({ id: "bottle", label: "bottle", at: [0.5, 0.25] }),
  );
  const { status } = await bench.run({ place: ["red block", [0.5, 0.25]] });
  assert.deepEqual([status, bench.refusals[0], bench.contacts()], [
    "done",
    "the unknown obstacle came into the arm's way",
    [],
  ]);
});

Deno.test("a camera that dies in mid-motion cancels it", async () => {
  const timeouts = { startup: 30, link: 30, perception: 1, progress: 30, claim: 1 };
  await using bench = await cameraBench([RED, BLUE], { profile: { timeouts } });
  bench.sim.inject({ kind: "perception_gone", phase: "approach", delay: 0.2 });
  const { status } = await bench.run({ on: ["red block", "blue block"] });
  assert.deepEqual([status, bench.sim.touches()], ["failed", []]);
});

Deno.test("the fill of a fixture is measured, and what is put in goes beside it", async () => {
  const bin = { id: "bin", label: "bin", at: [0.52, 0.15], size: [0.2, 0.2, 0.05], yaw: 0 };
  const entries = [RED, bin, { id: "left", label: "yellow block", rests_on: "bin", at: [0.52, 0.15] }];
  await using bench = await cameraBench(entries, {
    profile: { fixtures: [{ ...bin, form: "container", round: false }] },
  });
  assert.equal(objectOf(await bench.robot.observe(never), "bin").unknownFill, undefined);
  const { status } = await bench.run({ inside: ["red block", "bin"] });
  assert.deepEqual([status, bench.supportsOf("red"), bench.contacts()], ["done", ["bin"], []]);
});

const CARTON = { id: "carton", label: "purple block", at: [0.5, -0.2], size: [0.05, 0.12, 0.2], yaw: 0 };

Deno.test("nothing is set down where the camera cannot see the table", async () => {
  const hidden = { id: "die", label: "white die", at: [0.44, -0.22], size: [0.02, 0.02, 0.02] };
  await using bench = await cameraBench([{ ...CARTON, size: [0.1, 0.16, 0.2], at: [0.54, -0.2] }, BLUE, hidden]);
  const { status, reason } = await bench.run({ place: ["blue block", [0.44, -0.22]] });
  assert.match(`${status}: ${reason}`, /^(failed|impossible): .*hides that place from the camera/);
  assert.deepEqual([bench.contacts(), bench.supportsOf("blue")], [[], []]);
});

Deno.test("everything includes what comes into view meanwhile, and is partial while a zone may be paper", async () => {
  const bin = { id: "bin", label: "green bin", at: [0.5, 0.2], size: [0.22, 0.22, 0.05] };
  const die = { id: "die", label: "red die", at: [0.45, -0.21], size: [0.02, 0.02, 0.02] };
  const zone = { id: "zone", label: "cyan zone", at: [0.62, -0.02], size: [0.08, 0.08, 0.001] };
  await using bench = await cameraBench([CARTON, bin, die, zone]);
  const { status, left } = await bench.run({ inside: [{}, "bin"] });
  assert.deepEqual([status, left.map(({ id }) => id)], ["partial", ["cyan_zone"]]);
  assert.deepEqual([bench.supportsOf("carton"), bench.supportsOf("die")], [["bin"], ["bin"]]);
});
