import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Broadcast } from "./broadcast.ts";
import { EVENTS, PLAN, SCENE } from "./test_run.ts";

const MOVING = EVENTS.at(-1), REFUSED = { type: "refused", words: "", refusal: { rule: "stale", reason: "" } };
const observed = (sighting) => ({
  type: "observed",
  scene: { ...SCENE, objects: SCENE.objects.with(0, { ...SCENE.objects[0], sighting }) },
});

/** Whether the run has been told of a recording that fails after these events. */
async function isToldAfter(...events) {
  using folder = mkdtempDisposableSync(join(tmpdir(), "afford-"));
  let isTold = false;
  const broadcast = new Broadcast(() => isTold = true);
  broadcast.record(join(folder.path, "run.mcap"));
  events.forEach((event) => broadcast.emit(event));
  // The end of the recording cannot be written.
  const { prototype } = Deno.FsFile, { write } = prototype;
  prototype.write = () => Promise.reject(new Error("no space"));
  await broadcast.close().finally(() => prototype.write = write);
  return isTold;
}

Deno.test("a lost recording waits for a move to end, which a refused one does unless its load is held", async () => {
  assert.equal(await isToldAfter(MOVING), false);
  assert.equal(await isToldAfter(MOVING, REFUSED, observed("held")), false);
  assert.equal(await isToldAfter(MOVING, REFUSED, observed("seen")), true);
});

Deno.test("the way home is not under way while it awaits approval", async () => {
  assert.equal(await isToldAfter({ type: "homing" }), false);
  assert.equal(await isToldAfter({ type: "homing" }, { type: "awaiting approval", plan: PLAN }), true);
});
