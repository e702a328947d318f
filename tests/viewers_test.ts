import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { listenOnLoopback } from "../system/loopback.ts";
import { CHANNELS } from "../telemetry/foxglove/messages.ts";
import { watch } from "../telemetry/foxglove/test_client.ts";
import { McapEncoder } from "../telemetry/recording/mcap.ts";
import { RecordedRun } from "../telemetry/report/recorded_run.ts";
import { bench, BLUE, RED } from "./bridge/rig.ts";
import { isGoal } from "./bridge/wire.ts";
import { afford, temporaryFolder } from "./fixtures.ts";

const files = {
  "scene.yaml": "objects: [{id: a, label: red block}, {id: b, label: blue block}]\ngoal: {stack: [a, b]}",
};
const TASK = ["--scene", "scene.yaml", "--model", "none", "--yes"];

/** Runs a command whose files cannot grow past some blocks of 512 bytes. */
const withRoomFor = (blocks) => ["sh", "-c", `trap "" XFSZ; ulimit -f ${blocks}; exec "$@"`, "sh"];

const addressIn = (stderr) => /Foxglove: (\S+)\n/.exec(stderr)?.[1];

/** A run so slow that it is still in its first move when the test has done with it. */
async function runUntilMoving(flags) {
  const moving = Promise.withResolvers();
  const whileRunning = (stderr, child) =>
    stderr.includes("Move 1:") && moving.resolve({ child, url: addressIn(stderr) });
  const ended = afford(["run", ...TASK, "--speed", "0.05", ...flags], { files, whileRunning });
  return { ...await Promise.race([moving.promise, ended.then(({ stderr }) => assert.fail(stderr))]), ended };
}

Deno.test("a viewer that joins in mid-move sees everything, and stops the arm by the service", async () => {
  const { url, ended } = await runUntilMoving(["--foxglove", "0"]);
  await using viewer = await watch(url);
  const { model, outcome, image, annotations, outlines, ...present } = CHANNELS;
  await viewer.until(() => Object.values(present).every(({ topic }) => viewer.on(topic).length > 0));
  assert.deepEqual([model, outcome, image, annotations, outlines].flatMap(({ topic }) => viewer.on(topic)), []);
  const { robot, phase } = viewer.on("/afford/state")[0];
  assert.deepEqual([robot, phase], ["simulated afford_arm", "moving"]);

  const data = new TextEncoder().encode("{}");
  viewer.client.sendServiceCallRequest({ serviceId: viewer.services[0].id, callId: 1, encoding: "json", data });
  const { code, stdout } = await ended;
  assert.equal(code, 130);
  assert.match(stdout, /Stopped by a viewer; the arm is at rest/);
});

Deno.test("Ctrl-C leaves a whole recording, which `report` turns into a page", async () => {
  using scratch = temporaryFolder();
  const recording = join(scratch.path, "run.mcap"), page = join(scratch.path, "run.html");
  const { child, url, ended } = await runUntilMoving(["--record", recording]);
  child.kill("SIGINT");
  assert.deepEqual([(await ended).code, url], [130, undefined]);
  const { integrity, state } = await RecordedRun.read(recording);
  assert.deepEqual([integrity, state.status], ["whole", "stopped"]);

  assert.equal((await afford(["report", recording, "--out", recording, "--force"])).code, 2);
  assert.equal((await afford(["report", recording])).stdout, `${page}\n`);
  assert.match(Deno.readTextFileSync(page), /Stopped by Ctrl-C/);
});

Deno.test("demo serves viewers though the default port is busy, and ends with the path of its page", async () => {
  using home = temporaryFolder();
  // If this fails, the port is busy already.
  const rival = await listenOnLoopback(() => {}, { port: 8765 }).catch(() => undefined);
  const { code, stdout, stderr } = await afford(["demo", "tower", "--speed", "max"], {
    env: { AFFORD_HOME: home.path },
  });
  await rival?.close();
  assert.equal(code, 0, stderr);
  assert.match(addressIn(stderr), rival ? /^ws:\/\/127\.0\.0\.1:(?!8765$)/ : /^ws:/);
  assert.match(Deno.readTextFileSync(/Report: (.*)\n$/.exec(stdout)[1]), /5, of which 5 went as predicted/);
});

Deno.test("a port that was asked for and is busy is refused, and leaves no empty recording behind", async () => {
  using scratch = temporaryFolder();
  const rival = await listenOnLoopback(() => {}, {}), recording = join(scratch.path, "run.mcap");
  const flags = ["--foxglove", new URL(rival.url).port, "--record", recording];
  const { code, stderr } = await afford(["run", ...TASK, ...flags], { files });
  await rival.close();
  assert.deepEqual([code, existsSync(recording)], [2, false]);
  assert.match(stderr, /Choose another port/);
});

Deno.test("when a recording cannot be written, the move under way is finished and no other is begun", async () => {
  const objects = ["a", "b", "c", "d", "e", "f"].map((id) => ({ id, label: "block" }));
  const { code, stdout, stderr } = await afford(["run", ...TASK, "--speed", "3", "--record", "run.mcap", "--json"], {
    files: { "scene.yaml": stringify({ objects, goal: { stack: { label: "block" } } }) },
    under: withRoomFor(110),
  });
  const { status, reason, steps } = JSON.parse(stdout);
  assert.deepEqual([code, status], [1, "failed"], stderr);
  assert.match(reason, /Nothing moves unrecorded, and run.mcap could not be written/);
  assert.equal(steps.length, stderr.match(/^Move /gm)?.length ?? 0);
  assert.doesNotMatch(stderr, /ends here.*^Move /ms);
});

Deno.test("hardware is recorded unasked, and does not move if it cannot be", async () => {
  using home = temporaryFolder();
  await using rig = await bench({ simulator: { speed: 4 } });
  const { meshesFor: _, ...profile } = rig.profile, recordings = join(home.path, "recordings");
  const run = () =>
    afford(["run", "--robot", "arm.yaml", "--goal", `stack: [${BLUE}, ${RED}]`, "--model", "none", "--yes"], {
      files: { "arm.yaml": stringify(profile) },
      env: { AFFORD_HOME: home.path },
    });

  Deno.writeTextFileSync(recordings, "a file where the folder should be");
  const refused = await run();
  assert.match(refused.stderr, /Could not create .*recordings/);
  assert.deepEqual([refused.code, rig.wire.sent.filter(isGoal)], [2, []]);

  Deno.removeSync(recordings);
  const { code, stdout, stderr } = await run();
  assert.equal(code, 0, stdout + stderr);
  const { state, moves } = await RecordedRun.read(globSync(join(recordings, "*.mcap"))[0]);
  assert.deepEqual([state.hardware, state.status, moves.length], [true, "done", 1]);
});

Deno.test("when the recording of `point` cannot be written, its move is finished and no stop is stored", async () => {
  using home = temporaryFolder();
  await using rig = await bench({ simulator: { speed: 0.5 } });
  const { meshesFor: _, ...profile } = rig.profile;
  const header = new McapEncoder(Object.values(CHANNELS)).start();
  const { code, stdout, stderr } = await afford(["point", RED, "--robot", "arm.yaml", "--yes"], {
    files: { "arm.yaml": stringify(profile) },
    env: { AFFORD_HOME: home.path },
    under: withRoomFor(Math.ceil(header.length / 512)),
  });
  assert.match(stderr, /ends here/);
  assert.equal(existsSync(join(home.path, "stop")), false);
  // On a starved machine the recording may fail before the move begins.
  if (rig.wire.sent.some(isGoal)) assert.equal(code, 0, stdout + stderr);
  else assert.match(stdout + stderr, /Nothing moves unrecorded/);
});
