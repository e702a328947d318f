import assert from "node:assert/strict";
import { join } from "node:path";
import { InputError } from "../../../intents/errors.ts";
import { BLUE, cube, frameOf, RED } from "../../../perception/segmentation/test_frames.ts";
import { decodePng, encodeJpeg, encodePng } from "../../../system/images.ts";
import { evaluate } from "../../runner/evaluate.ts";
import { findFrames, readFrame } from "./frames.ts";
import { overlapOf } from "./overlap.ts";

const SIZE = { width: 160, height: 120 };
const { image, truth } = frameOf([cube([-0.04, 0, 0], RED), cube([0.04, 0, 0], BLUE)], SIZE);
const png = (data, more) => encodePng({ ...SIZE, channels: 1, data, ...more });
const text = (value) => new TextEncoder().encode(JSON.stringify(value));
const FILES = {
  "color.jpg": encodeJpeg({ ...SIZE, channels: 3, data: image.colour }),
  "depth.png": png(Uint16Array.from(image.depth, (z) => Math.round(1000 * z))),
  "camera.json": text(image.intrinsics),
  "labels.png": png(new Uint8Array(truth)),
};

function scratch() {
  const root = Deno.makeTempDirSync();
  function write(name, changes) {
    Deno.mkdirSync(join(root, name), { recursive: true });
    for (const [file, bytes] of Object.entries({ ...FILES, ...changes })) {
      if (bytes) Deno.writeFileSync(join(root, name, file), bytes);
    }
    return join(root, name);
  }
  return { root, write, [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }) };
}

Deno.test("overlap pairs each object with one segment, for the best sum and not greedily", () => {
  assert.deepEqual(overlapOf([1, 1, 2, 2, 0], [7, 7, 3, 3, 0]), {
    precision: 1,
    recall: 1,
    f: 1,
    objects: 2,
    found: 2,
  });
  assert.deepEqual(overlapOf([1, 1, 1, 1, 0], [1, 1, 1, 2, 2]), {
    precision: 0.6,
    recall: 0.75,
    f: 2 / 3,
    objects: 1,
    found: 1,
  });
  assert.equal(overlapOf([1, 1, 1, 1, 1, 2, 2], [1, 1, 1, 2, 2, 1, 1]).f, 4 / 7);
  assert.deepEqual([overlapOf([1], [0]).f, overlapOf([0], [1]).f, overlapOf([0], [0]).f], [0, 0, 1]);
});

Deno.test("every frame of several sets gets a mask, and those with labels a score", async () => {
  using folder = scratch();
  const one = folder.write("sets/a/only"), out = join(folder.root, "out");
  folder.write("sets/a/same", { "labels.png": png(Uint8Array.from(truth, (label) => Math.min(label, 1))) });
  folder.write("sets/b/same", { "labels.png": undefined });
  const { signal } = new AbortController(), path = join(folder.root, "sets");
  const { episodes } = await evaluate({ suite: "segmentation", path, out, workers: 1, signal });
  const rows = episodes.map(({ name, status, metrics }) => [name, status, metrics.above75, metrics.segments]);
  assert.deepEqual(rows, [["only", "done", 100, 2], ["a-same", "failed", 0, 2], ["b-same", "done", undefined, 2]]);
  for (const { name } of episodes) {
    assert.equal(overlapOf(truth, decodePng(Deno.readFileSync(join(out, "masks", `${name}.png`))).data).found, 2);
  }
  assert.deepEqual([one, join(path, "a")].map((root) => findFrames(root).map(({ name }) => name)), [["only"], [
    "only",
    "same",
  ]]);
});

Deno.test("a missing or bad file is refused by name", async () => {
  using folder = scratch();
  const saying = (pattern) => (error) => error instanceof InputError && pattern.test(error.message);
  assert.throws(() => findFrames(folder.root), saying(/holds no frame/));
  assert.throws(() => findFrames(join(folder.root, "absent")), saying(/no such file/));
  assert.throws(() => findFrames(folder.write("part", { "depth.png": undefined })), saying(/has no depth.png/));
  for (
    const [changes, pattern] of [
      [{ "depth.png": FILES["labels.png"] }, /depth.png: is no depth image/],
      [{ "depth.png": FILES["depth.png"].slice(0, 500) }, /depth.png: cannot be read/],
      [{ "color.jpg": FILES["depth.png"] }, /color.jpg: .*no JPEG/],
      [{ "labels.png": png(image.colour, { channels: 3 }) }, /labels.png: has colours/],
      [
        { "camera.json": text({ ...image.intrinsics, width: 320 }) },
        /160 x 120 pixels, but camera.json says 320 x 120/,
      ],
      [{ "camera.json": text({ ...image.intrinsics, fx: 0 }) }, /camera.json.*fx/s],
    ]
  ) await assert.rejects(readFrame(folder.write("bad", changes)), saying(pattern));
});
