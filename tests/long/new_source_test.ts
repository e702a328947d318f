import assert from "node:assert/strict";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { distance } from "../../intents/geometry.ts";
import { objectOf } from "../../intents/scene.ts";
import manifest from "../../package.json" with { type: "json" };
import { toSeconds } from "../../system/ros.ts";
import { assertStacked, BLUE, RED, simulate } from "../bridge/rig.ts";
import { Wire } from "../bridge/wire.ts";
import { afford, temporaryFolder } from "../fixtures.ts";

const ROOT = join(import.meta.dirname, "../..");

/** The project with one more file and one more line. */
function addJsonSource(root) {
  for (const name of manifest.files.filter((name) => !name.startsWith("!"))) {
    cpSync(join(ROOT, name), join(root, name), { recursive: true });
  }
  cpSync(join(ROOT, "tests/long/json_source.ts"), join(root, "perception/sources/json.ts"));
  appendFileSync(join(root, "perception/sources/mod.ts"), 'export { json } from "./json.ts";\n');
}

/** The simulator's objects come only as JSON on /objects. */
function translate(wire) {
  wire.up = (frame, socket) => {
    if (frame.topic === "/detections") return;
    socket.toBridge(frame.topic === "/objects" ? { op: frame.op, topic: "/detections" } : frame);
  };
  wire.down = (frame, socket) => {
    if (frame.topic !== "/detections") return socket.toClient(frame);
    const objects = frame.msg.detections.map(({ id, results, bbox: { center: { position, orientation }, size } }) => ({
      id,
      label: results[0].hypothesis.class_id,
      centre: [position.x, position.y, position.z],
      yaw: 2 * Math.atan2(orientation.z, orientation.w),
      size: [size.x, size.y, size.z],
    }));
    const data = JSON.stringify({ time: toSeconds(frame.msg.header.stamp), objects });
    for (const msg of [{ data: "{" }, { data }]) socket.toClient({ op: "publish", topic: "/objects", msg });
  };
}

Deno.test("a source that is added in one file and one line serves look, doctor and run", async () => {
  using copy = temporaryFolder();
  addJsonSource(copy.path);
  await using sim = await simulate();
  await using wire = await Wire.to(sim.url);
  translate(wire);
  const command = (args, perception) => {
    const profile = { ...simulatorProfile({ url: wire.url, arm: sim.arm }), perception };
    return afford([...args, "--robot", "arm.yaml"], {
      root: copy.path,
      files: { "arm.yaml": JSON.stringify(profile) },
    });
  };
  const must = async (...args) => {
    const { code, stdout, stderr } = await command(args, { json: "/objects", labels: { [RED]: "brick" } });
    assert.equal(code, 0, stdout + stderr);
    return stdout;
  };

  const { objects } = JSON.parse(await must("look", "--json"));
  assert.deepEqual(objects.map(({ label }) => label), ["brick", BLUE]);
  for (const { id, position } of objects) {
    assert.ok(distance(position, objectOf(sim.truth(), id).pose.position) < 0.001);
  }
  assert.match(await must("doctor", "--model", "none"), /ok +camera +It shows 2 objects/);
  await must("run", "--goal", `on: [brick, ${BLUE}]`, "--model", "none", "--yes");
  assertStacked(sim);

  const both = await command(["look"], { json: "/objects", detections: "/detections" });
  assert.match(both.stderr, /give either detections or json, not both/);
});
