import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { InputError } from "../../intents/errors.ts";
import { encodeJpeg, encodePng } from "../../system/images.ts";
import { decodeColour, decodeDepth } from "./decoding.ts";
import { base64, rawImage } from "./test_camera.ts";

const millimetresOf = ({ data }) => [...data].map((metres) => Math.round(1000 * metres));
const compressed = (format, ...parts) => ({ format, data: Buffer.concat(parts).toString("base64") });
const png16 = (...values) =>
  encodePng({ width: values.length, height: 1, channels: 1, data: Uint16Array.from(values) });

Deno.test("every raw encoding gives red, green and blue, and padding is dropped", () => {
  const pixels = { rgb8: [1, 2, 3], bgr8: [3, 2, 1], rgba8: [1, 2, 3, 9], bgra8: [3, 2, 1, 9] };
  for (const [encoding, pixel] of Object.entries(pixels)) {
    const { data } = decodeColour(rawImage(encoding, 1, 2, Uint8Array.from([...pixel, 77, ...pixel, 77])));
    assert.deepEqual([...data], [1, 2, 3, 1, 2, 3]);
  }
  assert.deepEqual([...decodeColour(rawImage("mono8", 1, 1, Uint8Array.of(7))).data], [7, 7, 7]);
  for (const [encoding, red] of [["yuv422_yuy2", [81, 90, 81, 240]], ["yuv422", [90, 81, 240, 81]]]) {
    assert.deepEqual([...decodeColour(rawImage(encoding, 2, 1, Uint8Array.from(red))).data], [254, 0, 0, 254, 0, 0]);
  }
});

Deno.test("raw depth is metres in either byte order, and what is no distance is 0", () => {
  for (const encoding of ["16UC1", "mono16"]) {
    assert.deepEqual(millimetresOf(decodeDepth(rawImage(encoding, 2, 1, Uint16Array.of(800, 0)))), [800, 0]);
  }
  const floats = Float32Array.of(0.8, NaN, Infinity, -Infinity, -1);
  assert.deepEqual(millimetresOf(decodeDepth(rawImage("32FC1", 5, 1, floats))), [800, 0, 0, 0, 0]);
  const bigEndian = (encoding, bytes) => ({ ...rawImage(encoding, 1, 2, Uint8Array.from(bytes)), is_bigendian: 1 });
  assert.deepEqual(millimetresOf(decodeDepth(bigEndian("16UC1", [3, 32, 9, 1, 0, 9]))), [800, 256]);
  assert.deepEqual(millimetresOf(decodeDepth(bigEndian("32FC1", [63, 128, 0, 0, 64, 0, 0, 0]))), [1000, 2000]);
});

Deno.test("compressed colour follows the channel order in its format", () => {
  const red = { width: 8, height: 8, channels: 3, data: Uint8Array.from({ length: 192 }, (_, i) => i % 3 ? 0 : 250) };
  const brightest = (format, bytes) => decodeColour(compressed(format, bytes)).data.findIndex((value) => value > 200);
  assert.equal(brightest("rgb8; jpeg compressed bgr8", encodeJpeg(red)), 0);
  assert.equal(brightest("jpeg", encodeJpeg(red)), 0);
  assert.equal(brightest("bgra8; png compressed bgr8", encodePng(red)), 0);
  assert.equal(brightest("rgb8; jpeg compressed rgb8", encodeJpeg(red)), 2);
});

Deno.test("compressedDepth is read as Humble and Jazzy write it", () => {
  // The plugin's defaults: a quantisation of 100, and at most 10 m.
  const header = Buffer.alloc(12), a = 100 * 101, b = 1 - a / 10;
  header.writeFloatLE(a, 4), header.writeFloatLE(b, 8);
  for (const ending of ["compressedDepth", "compressedDepth png"]) {
    assert.deepEqual(millimetresOf(decodeDepth(compressed(`16UC1; ${ending}`, header, png16(800, 0)))), [800, 0]);
    const floats = compressed(`32FC1; ${ending}`, header, png16(a / 0.8 + b, 0));
    assert.deepEqual(millimetresOf(decodeDepth(floats)), [800, 0]);
  }
  // These bytes are from the plugin's own RvlCodec.
  const rvl = [header, Buffer.from("0400000002000000", "hex"), Buffer.from("699388238dcd11e400000011", "hex")];
  const format = "16UC1; compressedDepth rvl";
  assert.deepEqual(millimetresOf(decodeDepth(compressed(format, ...rvl))), [0, 0, 800, 803, 650, 0, 4000, 0]);
  assert.throws(() => decodeDepth(compressed(format, rvl[0], rvl[1], rvl[2].subarray(0, 4))), /cut short/);
  assert.throws(() => decodeDepth(compressed("16UC1; jpeg compressed mono8", header)), /ends in \/compressedDepth/);
});

Deno.test("damaged data gives an image or an InputError, and nothing else", async () => {
  const picture = { width: 16, height: 16, channels: 3, data: Uint8Array.from({ length: 768 }, (_, i) => i * 7) };
  const sound = [
    [decodeColour, "jpeg", encodeJpeg(picture)],
    [decodeColour, "png", encodePng(picture)],
    [decodeDepth, "32FC1; compressedDepth png", Buffer.concat([Buffer.alloc(12), png16(1, 2, 3)])],
    [
      decodeDepth,
      "16UC1; compressedDepth rvl",
      Buffer.from(`${"00".repeat(12)}0400000002000000699388238dcd11e4`, "hex"),
    ],
  ];
  const damage = fc.tuple(fc.constantFrom(...sound), fc.nat(), fc.nat(255), fc.boolean());
  await fc.assert(
    fc.property(damage, ([[decode, format, bytes], place, value, isCut]) => {
      const at = place % bytes.length, data = base64(isCut ? bytes.subarray(0, at) : bytes.with(at, value));
      try {
        const image = decode({ format, data });
        assert.equal(image.data.length, image.width * image.height * image.channels);
      } catch (error) {
        assert.ok(error instanceof InputError, error);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
