import assert from "node:assert/strict";
import { decodeJpeg, decodePng, encodeJpeg, encodePng } from "./images.ts";

const [width, height] = [64, 48];
const ramp = Uint8Array.from({ length: width * height * 3 }, (_, i) => [200, (i / 3 % width) * 3, 30][i % 3]);
const colour = { width, height, channels: 3, data: ramp };

Deno.test("PNG keeps 8-bit colour and 16-bit depth exactly", () => {
  const depth = { width, height, channels: 1, data: Uint16Array.from({ length: width * height }, (_, i) => i * 21) };
  for (const image of [colour, depth]) assert.deepEqual(decodePng(encodePng(image)), image);
});

Deno.test("JPEG keeps the size and, nearly, the colours", () => {
  const image = decodeJpeg(encodeJpeg(colour, 95));
  assert.deepEqual({ ...image, data: ramp }, colour);
  assert.ok(image.data.every((value, i) => Math.abs(value - ramp[i]) < 8));
});

Deno.test("small, flat and noisy JPEG images can all be read back", () => {
  for (const side of [1, 8, 17, 100]) {
    for (const step of [0, 1, 97]) {
      const data = Uint8Array.from({ length: side * side * 3 }, (_, i) => i % 3 ? i * i * step : 250);
      assert.equal(decodeJpeg(encodeJpeg({ width: side, height: side, channels: 3, data })).data.length, data.length);
    }
  }
});

Deno.test("data that is cut short or of another format is refused, and the next image is read", () => {
  const jpeg = encodeJpeg(colour), png = encodePng(colour);
  assert.throws(() => decodeJpeg(jpeg.subarray(0, jpeg.length - 60)), /damaged/);
  assert.throws(() => decodeJpeg(jpeg.subarray(0, 200)), /damaged|no JPEG/);
  assert.throws(() => decodePng(png.subarray(0, png.length - 60)), /cannot be read/);
  assert.throws(() => decodeJpeg(png), /no JPEG/);
  assert.throws(() => decodePng(new Uint8Array()), /no PNG/);
  assert.equal(decodeJpeg(jpeg).width, width);
});

Deno.test("an image past the limit is refused by its header", () => {
  const png = encodePng(colour).slice(), view = new DataView(png.buffer);
  view.setUint32(16, 60000), view.setUint32(20, 60000);
  assert.throws(() => decodePng(png), /60000 x 60000 pixels, and the limit/);
});
