import assert from "node:assert/strict";
import { dot, rotate, turnAbout } from "../../arm/kinematics/transform.ts";
import { fitTable, heightAbove } from "./plane.ts";
import { pixelOf, pointAt } from "./points.ts";
import { box, cube, frameOf, GREEN, RED } from "./test_frames.ts";

const DEGREE = Math.PI / 180;
const askew = ({ normal, offset }, by) => ({
  normal: rotate(turnAbout([0, 1, 0], DEGREE).rotation, normal),
  offset: offset + by,
});

function assertNear(plane, truth) {
  assert.ok(dot(plane.normal, truth.normal) > Math.cos(0.3 * DEGREE));
  assert.ok(Math.abs(heightAbove(plane, [0, 0, 0.7])) < 0.001, `${heightAbove(plane, [0, 0, 0.7])}`);
}

Deno.test("the table is found, with its noise and the share of the picture that it fills", () => {
  const { image, table, truth } = frameOf([box([0, 0, 0], [0.15, 0.15, 0.05], RED)], { pitch: 90, noise: 0.002 });
  const { plane, inliers, rms } = fitTable(image);
  assertNear(plane, table);
  assert.ok(Math.abs(inliers - truth.filter((label) => !label).length / truth.length) < 0.03);
  assert.ok(Math.abs(rms - 0.002 * 0.7 ** 2) < 0.0002);
});

Deno.test("a stated table is refined, and never given up for a larger surface above it", () => {
  for (const height of [0.006, 0.015, 0.1]) {
    const { image, table } = frameOf([box([0, 0, 0], [0.26, 0.26, height], GREEN)], { pitch: 80 });
    assert.ok(heightAbove(fitTable(image).plane, [0, 0, 0.7]) < -height / 2, "the larger surface is the top");
    for (const by of [-0.01, 0.01]) assertNear(fitTable(image, { table: askew(table, by) }).plane, table);
  }
});

Deno.test("there is no fit where the stated table is not seen, or all is ignored", () => {
  const { image, table } = frameOf([]);
  assert.equal(fitTable(image, { table: askew(table, 0.06) }), undefined);
  assert.equal(fitTable(image, { ignored: new Uint8Array(image.depth.length).fill(1) }), undefined);
});

Deno.test("a pixel's point lies on what it shows, and projects back to it", () => {
  const { image, table, truth } = frameOf([cube([0.05, 0, 0], RED)], { noise: 0 });
  for (const [pixel, height] of [[1000, 0], [truth.indexOf(1), 0.04]]) {
    assert.ok(Math.abs(heightAbove(table, pointAt(image, pixel)) - height) < 1e-5);
    assert.equal(pixelOf(image.intrinsics, pointAt(image, pixel)), pixel);
  }
  assert.equal(pixelOf(image.intrinsics, [0, 0, -1]), undefined);
});
