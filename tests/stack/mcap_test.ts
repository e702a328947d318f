import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { CHANNELS } from "../../telemetry/foxglove/messages.ts";
import { playBack } from "../../telemetry/recording/playback.ts";
import { affordCommand, temporaryFolder } from "../fixtures.ts";
import { afford, pythonWith, run, serve } from "./programs.ts";

const RUN = ["run", "--scene", join(import.meta.dirname, "viewer_scene.yaml"), "--model", "none", "--yes"];
const CAMERA = [CHANNELS.image, CHANNELS.annotations, CHANNELS.outlines].map(({ topic }) => topic);

async function readInPython(recording, how) {
  const python = await pythonWith("mcap", ["mcap==1.6.0", "jsonschema==4.26.0"]);
  const { code, stdout, stderr } = await run([python, join(import.meta.dirname, "read_mcap.py"), recording, how]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

Deno.test("Python's mcap reads a whole recording by its index, and each message fits its schema", async () => {
  using home = temporaryFolder();
  const recording = join(home.path, "run.mcap");
  assert.equal((await afford([...RUN, "--record", recording], { AFFORD_HOME: home.path })).code, 0);

  const { counts, stated, cut } = await readInPython(recording, "indexed");
  const topics = Object.values(CHANNELS).map(({ topic }) => topic)
    .filter((topic) => topic !== CHANNELS.model.topic && !CAMERA.includes(topic));
  assert.deepEqual(Object.keys(counts).toSorted(), topics.toSorted());
  assert.deepEqual([stated, cut], [Object.values(counts).reduce((sum, count) => sum + count), false]);
});

Deno.test("Python's mcap reads the recording of a run that was killed", async () => {
  using home = temporaryFolder();
  const recording = join(home.path, "run.mcap"),
    command = affordCommand([...RUN, "--speed", "1", "--record", recording]);
  await using running = await serve(command, /Move 2:/, { AFFORD_HOME: home.path });
  for (let moved = false; !moved; await delay(200)) {
    await playBack(recording, ({ topic }) => moved ||= topic === CHANNELS.outcome.topic);
  }
  Deno.kill(running.pid, "SIGKILL");

  const { counts, cut } = await readInPython(recording, "stream");
  assert.ok(cut);
  assert.ok(counts[CHANNELS.outcome.topic] >= 1 && counts[CHANNELS.transforms.topic] > 1);
});

Deno.test("the messages of a depth camera fit their schemas", async () => {
  using home = temporaryFolder();
  const recording = join(home.path, "run.mcap");
  const flags = ["--camera", "rgbd", "--goal", "on: [yellow block, purple block]", "--record", recording];
  assert.equal((await afford(["plan", ...RUN.slice(1), ...flags], { AFFORD_HOME: home.path })).code, 0);
  const { counts } = await readInPython(recording, "indexed");
  assert.deepEqual(CAMERA.map((topic) => counts[topic]), [1, 1, 1]);
});
