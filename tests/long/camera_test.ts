import assert from "node:assert/strict";
import { block, cameraBench } from "../camera/bench.ts";

Deno.test("a flush tower is read by its colours, from a ZED's compressed topics, and turned upside down", async () => {
  const perception = ({ depth, colour }) => ({ depth: `${depth}/compressedDepth`, colour: `${colour}/compressed` });
  const tower = [block("red", 0.45, -0.2), { id: "blue", label: "blue block", rests_on: "red" }];
  await using bench = await cameraBench(tower, { rgbd: { vendor: "zed" }, perception });
  const { status } = await bench.run({ stack: ["blue block", "red block"] });
  assert.deepEqual([status, bench.supportsOf("red"), bench.contacts(), bench.refusals], ["done", ["blue"], [], []]);
});

Deno.test("flush blocks of one colour are taken for one, and all of them still end in the bowl", async () => {
  const row = [-1, 0, 1].map((i) => ({ id: `red ${i}`, label: "red block", at: [0.5, -0.2 + 0.0401 * i], yaw: 0 }));
  await using bench = await cameraBench([...row, {
    id: "bowl",
    label: "blue bowl",
    at: [0.5, 0.18],
    size: [0.22, 0.22, 0.045],
  }]);
  const { status, reason } = await bench.run({ inside: [{ label: "red" }, "bowl"] });
  assert.deepEqual([status, reason, ...row.map(({ id }) => bench.supportsOf(id)[0])], [
    "done",
    undefined,
    "bowl",
    "bowl",
    "bowl",
  ]);
});

Deno.test("a camera on the wrist fills a bowl, which it knows by its hollow", async () => {
  const entries = [block("red", 0.45, -0.08), {
    id: "bowl",
    label: "green bowl",
    at: [0.47, 0.08],
    size: [0.14, 0.14, 0.045],
  }];
  await using bench = await cameraBench(entries, { rgbd: { wrist: true, resolution: [848, 480] } });
  const { status, reason } = await bench.run({ inside: ["red block", "green bowl"] });
  assert.deepEqual([status, reason, bench.supportsOf("red"), bench.contacts()], ["done", undefined, ["bowl"], []]);
});
