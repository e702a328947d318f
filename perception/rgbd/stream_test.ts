import assert from "node:assert/strict";
import { mock } from "node:test";
import { base64, cameraInfo, handFed, headerAt, rawImage } from "./test_camera.ts";

const depthAt = (time, millimetres = 800) => rawImage("16UC1", 4, 3, new Uint16Array(12).fill(millimetres), time);
/** Its brightness tells its time. */
const colourAt = (time) => rawImage("mono8", 4, 3, new Uint8Array(12).fill(Math.round(time * 100) % 256), time);

/** On a clock that only the test moves. */
function camera(onImage = () => {}) {
  const clock = { now: 0 }, now = mock.method(performance, "now", () => clock.now);
  const fed = handFed({}, (image) => onImage(image, clock));
  fed.send("/colour/camera_info", cameraInfo(4, 3));
  return {
    ...fed,
    clock,
    depth: (time) => fed.send("/depth/image", depthAt(time)),
    colour: (time) => fed.send("/colour/image", colourAt(time)),
    pairs: () => fed.images.map(({ time, colour }) => [Math.round(time * 100), colour[0]]),
    [Symbol.dispose]: () => now.mock.restore(),
  };
}

Deno.test("equal stamps pair at once, whichever comes first", () => {
  using c = camera();
  c.colour(1), c.depth(1), c.depth(1.1), c.colour(1.1), c.colour(1.2), c.depth(1.2);
  assert.deepEqual(c.pairs(), [[100, 100], [110, 110], [120, 120]]);
});

Deno.test("topics that are thinned differently pair with the nearest stamp", () => {
  using c = camera();
  c.colour(1), c.depth(1.07), c.colour(1.1), c.depth(1.13), c.colour(1.2), c.depth(1.27), c.colour(1.4);
  assert.deepEqual(c.pairs(), [[107, 110], [113, 110], [127, 120]]);
});

Deno.test("a repeat is told and not given again, and a clock that starts anew is followed", () => {
  using c = camera();
  c.colour(2), c.depth(2), c.colour(2), c.depth(2), c.colour(1), c.depth(1);
  assert.deepEqual([c.pairs(), c.repeats], [[[200, 200], [100, 100]], [2]]);
});

Deno.test("colour that has stopped is a problem, and is not paired with later depth", () => {
  using c = camera();
  c.colour(1), c.depth(1);
  for (let i = 2; i < 12; i++) c.depth(1 + i / 10);
  assert.equal(c.images.length, 1);
  assert.match(c.problems.at(-1), /\/colour\/image are 1.10 s behind.*enable_sync/);
});

Deno.test("a handler that is slower than the camera gets fresh images, however long it runs", () => {
  const ages = [];
  using c = camera(({ time }, clock) => (ages.push(clock.now - time * 1000), clock.now += 350));
  for (let tick = 1; tick <= 300; tick++) {
    c.clock.now = Math.max(c.clock.now, tick * 100) + 20;
    c.colour(tick / 10), c.depth(tick / 10);
  }
  assert.ok(ages.length > 40 && Math.max(...ages) < 200, String(ages));
});

Deno.test("a silent depth topic is told with the way to align it", () => {
  using c = camera();
  assert.match(c.silence(), /Nothing has come on \/depth\/image or \/colour\/image/);
  for (let i = 1; i < 30; i++) c.colour(i / 10);
  assert.match(c.problems.at(-1), /Nothing has come on \/depth\/image\. .*align_depth.enable:=true/);
});

function once({ depth = depthAt(1), colour = colourAt(1), info = cameraInfo(4, 3), depthInfo, settings = {} }) {
  const fed = handFed(settings), folder = settings.colour ? "/rect" : "/colour";
  if (depthInfo) fed.send("/depth/camera_info", depthInfo);
  fed.send(`${folder}/camera_info`, info), fed.send(`${folder}/image`, colour), fed.send("/depth/image", depth);
  return { image: fed.images[0], problem: fed.problems[0] };
}

Deno.test("what cannot be trusted gives no image, and a sentence with the cure", () => {
  const cases = [
    [{ depth: { ...depthAt(1), header: headerAt(1, "ir") } }, /not aligned.*"ir".*RealSense.*Orbbec.*ZED/],
    [{ depthInfo: cameraInfo(4, 3, 3) }, /not aligned.*fx, fy, cx and cy are 3, 3/],
    [{ depth: rawImage("16UC1", 6, 2, new Uint16Array(12).fill(800)) }, /not aligned.*6 x 2/],
    [{ info: cameraInfo(4, 3, 0) }, /camera_info: .*not calibrated/],
    [{ info: cameraInfo(16, 9) }, /16 x 9.*perception.camera_info/],
    [{ info: { ...cameraInfo(4, 3), distortion_model: "odd", d: [1] } }, /"odd" is unknown/],
    [{ depth: rawImage("32FC1", 4, 3, new Float32Array(12).fill(800)) }, /800 m.*depth_scale/],
    [{ depth: depthAt(1, 1) }, /0.001 m.*depth_scale/],
    [{ depth: { ...depthAt(1), data: base64(new Uint8Array(20)) } }, /\/depth\/image: .*cut short/],
    [{ depth: colourAt(1) }, /"mono8" is not one of depth/],
    [{ colour: depthAt(1) }, /"16UC1" is not one of colour/],
  ];
  for (const [given, expected] of cases) {
    const { image, problem } = once(given);
    assert.match(problem, expected);
    assert.equal(image, undefined);
  }
  assert.equal(once({ depth: depthAt(1, 8000), settings: { depth_scale: 1e-4 } }).image.depth[0], Math.fround(0.8));
});

/** A slanted wall whose left half is dark, as a camera sees it that sends a pixel along `rayOf`. */
function wall(width, height, rayOf) {
  const rays = Array.from({ length: width * height }, (_, i) => rayOf(i % width, Math.floor(i / width)));
  return {
    depth: rawImage("32FC1", width, height, Float32Array.from(rays, ([x, y]) => 1 + 0.5 * x + 0.3 * y)),
    colour: rawImage("mono8", width, height, Uint8Array.from(rays, ([x]) => x < 0.2 ? 10 : 200)),
  };
}
const pinhole = (focal, cx, cy) => (u, v) => [(u - cx) / focal, (v - cy) / focal];

function assertIsWall({ intrinsics: { width, fx, fy, cx, cy }, depth, colour }, tolerance) {
  let seen = 0;
  depth.forEach((z, i) => {
    const x = (i % width - cx) / fx, y = (Math.floor(i / width) - cy) / fy;
    if (!z) return;
    seen++;
    assert.ok(Math.abs(z - (1 + 0.5 * x + 0.3 * y)) < tolerance);
    if (Math.abs(x - 0.2) > 1 / fx) assert.equal(colour[3 * i], x < 0.2 ? 10 : 200);
  });
  assert.ok(seen > 0.9 * depth.length);
}

Deno.test("a wide image is reduced, and its intrinsics still fit its pixels", () => {
  const { image } = once({ ...wall(1280, 60, pinhole(1280, 639.5, 29.5)), info: cameraInfo(1280, 60) });
  assert.deepEqual([image.intrinsics.width, image.intrinsics.height], [640, 30]);
  assertIsWall(image, 1e-6);
});

Deno.test("depth may be smaller than colour, and both may be binned from a region of interest", () => {
  const { colour } = wall(160, 120, pinhole(160, 79.5, 59.5)), { depth } = wall(80, 60, pinhole(80, 39.5, 29.5));
  assertIsWall(once({ colour, depth, info: cameraInfo(160, 120), depthInfo: cameraInfo(80, 60) }).image, 1e-6);

  const roi = { x_offset: 100, y_offset: 20, width: 200, height: 100 };
  const binned = wall(100, 50, (u, v) => pinhole(320, 159.5, 119.5)(100.5 + 2 * u, 20.5 + 2 * v));
  assertIsWall(once({ ...binned, info: { ...cameraInfo(320, 240), binning_x: 2, binning_y: 2, roi } }).image, 1e-6);
});

Deno.test("lens distortion is undone, unless the topic is rectified already", () => {
  const straight = pinhole(200, 159.5, 119.5);
  // A lens with only k4 has r' = r / (1 + k4 r²), which can be solved for r.
  const bent = wall(320, 240, (u, v) => {
    const [x, y] = straight(u, v), r2 = x * x + y * y, scale = (1 - Math.sqrt(1 - 0.4 * r2)) / (0.2 * r2);
    return [x * scale, y * scale];
  });
  const lens = { distortion_model: "rational_polynomial", d: [0, 0, 0, 0, 0, 0.1, 0, 0] };
  const info = { ...cameraInfo(320, 240, 200), ...lens };
  assertIsWall(once({ ...bent, info }).image, 0.003);
  assert.throws(() => assertIsWall(once({ ...bent, info: cameraInfo(320, 240, 200) }).image, 0.003));

  const rectified = { ...cameraInfo(320, 240, 230), ...lens, p: [200, 0, 159.5, 0, 0, 200, 119.5, 0, 0, 0, 1, 0] };
  assertIsWall(once({ ...wall(320, 240, straight), info: rectified, settings: { colour: "/rect/image" } }).image, 1e-6);
});
