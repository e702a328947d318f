import assert from "node:assert/strict";
import { seeded } from "../../intents/random.ts";
import { segment } from "./segment.ts";
import { BLUE, box, cube, frameOf, GREEN, openBox, RED } from "./test_frames.ts";

/** Each object has one segment that is nearly its own pixels, and there are no others. */
function assertFinds(objects, view = {}) {
  const { image, truth } = frameOf(objects, view), { labels, count } = segment(image), where = JSON.stringify(view);
  assert.equal(count, objects.length, where);
  const sizes = new Array(count + 1).fill(0), shared = objects.map(() => [...sizes]);
  labels.forEach((label, pixel) => (sizes[label]++, truth[pixel] && shared[truth[pixel] - 1][label]++));
  shared.forEach((row, object) => {
    const size = row.reduce((a, b) => a + b),
      f = Math.max(...row.map((n, label) => label && 2 * n / (size + sizes[label])));
    assert.ok(f > 0.8, `object ${object} has an F of ${f} from ${where}`);
  });
}

const VIEWS = [{ pitch: 35 }, { pitch: 60, range: 1.2 }, { pitch: 88 }];

Deno.test("cubes and a thing 12 mm high are found from low, far and above", () => {
  const things = [cube([-0.1, 0.03, 0], RED), cube([0.1, 0.03, 0], RED), box([0, -0.06, 0], [0.15, 0.02, 0.012], BLUE)];
  for (const view of VIEWS) assertFinds(things, view);
});

Deno.test("a bare table has no objects, however noisy", () => {
  for (const noise of [0, 0.002, 0.006]) assertFinds([], { noise, range: 1 });
});

Deno.test("a box on another of its colour is parted from it at the crease", () => {
  assertFinds([box([0, 0, 0], [0.16, 0.14, 0.04], RED), box([0, 0, 0.04], [0.06, 0.06, 0.05], RED)]);
});

Deno.test("flush blocks are parted by colour, in a row and in a tower", () => {
  const colours = [RED, GREEN, BLUE];
  for (const view of VIEWS) assertFinds(colours.map((colour, k) => cube([0.04 * (k - 1), 0, 0], colour)), view);
  assertFinds(colours.map((colour, k) => cube([0, -0.05, 0.04 * k], colour)), { pitch: 45 });
});

Deno.test("a label, a lid of another colour and print do not cut a box up", () => {
  const paints = [
    ([x, , z]) => Math.abs(x) < 0.03 && Math.abs(z - 0.04) < 0.02 ? BLUE : RED,
    ([, , z]) => z > 0.07 ? GREEN : RED,
    ([x, y, z]) => (x > 0 ? RED : BLUE).map((value) => Math.sin(600 * (x + y + z)) > 0 ? value : 0.6 * value),
  ];
  for (const paint of paints) assertFinds([box([0, 0, 0], [0.12, 0.08, 0.08], paint)]);
});

Deno.test("a tray and a bin are one segment each, with their floors, and their contents are others", () => {
  for (const height of [0.025, 0.08]) {
    const things = [openBox([0, -0.02, 0], [0.22, 0.18, height], GREEN), cube([0.03, 0.025, 0.005], RED)];
    for (const view of [{ pitch: 50, range: 0.8 }, { pitch: 88, range: 0.8 }]) assertFinds(things, view);
  }
});

Deno.test("a box is joined behind what hides its middle, but not to another box", () => {
  const post = box([0, -0.07, 0], [0.04, 0.03, 0.16], BLUE), view = { pitch: 40, range: 0.8 };
  assertFinds([post, box([0, 0.02, 0], [0.2, 0.05, 0.04], RED)], view);
  const half = (side, y, height, colour) => box([side * 0.052, y, 0], [0.096, 0.05, height], colour);
  assertFinds([post, half(-1, 0.02, 0.04, RED), half(1, 0.02, 0.04, GREEN)], view);
  assertFinds([post, half(-1, 0.02, 0.04, RED), half(1, 0.04, 0.06, RED)], view);
});

Deno.test("a warp of the table's own colour is no object, and a thing as low is", () => {
  const { image, truth } = frameOf([box([0.1, 0, 0], [0.03, 0.1, 0.013], BLUE)], { pitch: 88, range: 0.8 });
  const wave = (pixel) => 0.01 * Math.sin(pixel % 320 / 15) ** 3 * Math.sin(pixel / 320 / 15) ** 3;
  image.depth.forEach((z, pixel) => image.depth[pixel] = truth[pixel] ? z : z + wave(pixel));
  const { labels, count } = segment(image);
  assert.equal(count, 1);
  assert.equal(labels[120 * 320 + 236], 1);
});

Deno.test("ignored pixels and those without depth are background, at any size of image", () => {
  for (const view of [{}, { width: 961, height: 541, focal: 1200 }]) {
    const { image, truth } = frameOf([cube([-0.05, 0, 0], RED), cube([0.05, 0, 0], BLUE)], view);
    const holes = [...truth.keys()].filter((pixel) => truth[pixel] === 2 && pixel % 97 === 0);
    holes.forEach((pixel, k) => image.depth[pixel] = [0, NaN, Infinity][k % 3]);
    const { labels, count } = segment(image, { ignored: Uint8Array.from(truth, (label) => label === 1) });
    const found = truth.filter((_, pixel) => labels[pixel]);
    assert.equal(count, 1);
    assert.ok(holes.every((pixel) => labels[pixel] === 0));
    assert.ok(found.every((label) => label === 2) && found.length > 0.85 * truth.filter((label) => label === 2).length);
  }
});

Deno.test("without depth there is no table but the stated one, and random depth does no harm", () => {
  const { image, table } = frameOf([], { width: 160, height: 120 }), rng = seeded(3);
  const blind = { ...image, depth: image.depth.map(() => 0) };
  assert.deepEqual([segment(blind).table, segment(blind, { table }).table, segment(blind, { table }).count], [
    undefined,
    table,
    0,
  ]);
  const random = { ...image, depth: image.depth.map(() => 0.3 + 0.3 * rng()) }, result = segment(random, { table });
  assert.deepEqual(segment(random, { table }), result);
  assert.ok(result.labels.every((label) => label <= result.count));
});
