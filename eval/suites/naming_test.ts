import assert from "node:assert/strict";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { seeingModel } from "../../agent/naming/test_camera.ts";
import { encodeJpeg } from "../../system/images.ts";
import suite from "./naming.ts";

Deno.test("a name is right only if a goal that asks for the kind would find it", async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "afford-"));
  const { path } = folder, setup = { path, settings: {}, source: { kind: "live" } };
  const writeBoxes = (scene) =>
    writeFileSync(join(path, "boxes.json"), JSON.stringify([{ scene, kind: "mug", box: [10, 10, 50, 50] }]));
  mkdirSync(join(path, "desk"));
  const grey = { width: 80, height: 80, channels: 1, data: new Uint8Array(6400).fill(99) };
  writeFileSync(join(path, "desk", "color.jpg"), encodeJpeg(grey));
  writeBoxes("desk");

  const [one] = await suite.cases(setup), statuses = [];
  for (const reply of ["Coffee mugs.", "A cup", "Container", "It may be a mug, or not"]) {
    statuses.push((await suite.run(one, { model: seeingModel(reply) })).status);
  }
  assert.deepEqual(statuses, ["done", "done", "failed", "failed"]);
  writeBoxes("bench");
  await assert.rejects(suite.cases(setup), { name: "InputError", message: /there is no .*color\.jpg/ });
});
