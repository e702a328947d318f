/** From image messages to colours and metres. What cannot be read is an `InputError` that names the cure. */
import { Buffer } from "node:buffer";
import { InputError, quoteAll } from "../../intents/errors.ts";
import { decodeJpeg, decodePng, MAX_PIXELS, type Raster } from "../../system/images.ts";
import type { CompressedImage, Image } from "../messages.ts";
import { decodeRvl } from "./rvl.ts";

export type ImageMessage = Image | CompressedImage;

/** The bytes of a pixel, and the places of red, green and blue among them. */
type Layout = readonly [size: number, red: number, green: number, blue: number];

const LAYOUTS = new Map<string, Layout>([
  ["rgb8", [3, 0, 1, 2]],
  ["bgr8", [3, 2, 1, 0]],
  ["rgba8", [4, 0, 1, 2]],
  ["bgra8", [4, 2, 1, 0]],
  ["mono8", [1, 0, 0, 0]],
]);

/** The place of the first luma in the four bytes of two pixels. */
const YUV = new Map([["yuyv", 0], ["yuv422_yuy2", 0], ["uyvy", 1], ["yuv422", 1]]);

const DEPTH_BYTES = new Map([["16UC1", 2], ["mono16", 2], ["32FC1", 4]]);

/** compressedDepth starts with an int32, and the two float32 with which it quantised floats. */
const DEPTH_HEADER = 12;

/** Gives RGB. */
export function decodeColour(message: ImageMessage): Raster<Uint8Array> {
  if ("format" in message) return decompressColour(message);
  const { width, height, encoding } = message, layout = LAYOUTS.get(encoding), luma = YUV.get(encoding);
  if (layout) return toRgb({ width, height, channels: layout[0], data: bytesOf(message, layout[0]) }, layout);
  if (luma !== undefined) return { width, height, channels: 3, data: yuvToRgb(bytesOf(message, 2), luma) };
  throw new InputError(
    `the encoding "${encoding}" is not one of colour. Name the colour topic, and have the driver send one of ` +
      quoteAll([...LAYOUTS.keys(), ...YUV.keys()]),
  );
}

/** Gives metres, and 0 where there is no depth. `scale` is the metres in one unit, if they are not ROS's usual. */
export function decodeDepth(message: ImageMessage, scale?: number): Raster<Float32Array> {
  const { width, height, data: units } = "format" in message ? decompressDepth(message) : rawDepth(message);
  const metres = scale ?? (units instanceof Float32Array ? 1 : 0.001), data = new Float32Array(units.length);
  for (let i = 0; i < data.length; i++) {
    const value = units[i]!;
    if (value > 0 && value < Infinity) data[i] = value * metres;
  }
  return { width, height, channels: 1, data };
}

/** The rows without their padding. */
function bytesOf({ width, height, step, encoding, data }: Image, pixelBytes: number): Buffer {
  if (width * height === 0 || width * height > MAX_PIXELS) {
    throw new InputError(
      `the image has ${width} x ${height} pixels, and from 1 to ${MAX_PIXELS} are read. Set the driver's resolution`,
    );
  }
  const bytes = Buffer.from(data, "base64"), row = width * pixelBytes;
  if (step < row || bytes.length < step * (height - 1) + row) {
    throw new InputError(
      `the image is cut short: ${bytes.length} bytes in rows of ${step} do not hold ${width} x ${height} pixels of ` +
        `${encoding}. Check the camera's cable and any node that republishes it, or lower its resolution`,
    );
  }
  if (step > row) { for (let y = 1; y < height; y++) bytes.copyWithin(y * row, y * step, y * step + row); }
  return bytes.subarray(0, row * height);
}

function toRgb({ width, height, channels, data }: Raster, [, red, green, blue]: Layout): Raster<Uint8Array> {
  const rgb = new Uint8Array(width * height * 3), shift = data instanceof Uint16Array ? 8 : 0;
  for (let from = 0, to = 0; to < rgb.length; from += channels, to += 3) {
    rgb[to] = data[from + red]! >> shift;
    rgb[to + 1] = data[from + green]! >> shift;
    rgb[to + 2] = data[from + blue]! >> shift;
  }
  return { width, height, channels: 3, data: rgb };
}

/** By BT.601, with luma from 16 to 235. */
function yuvToRgb(bytes: Uint8Array, luma: number): Uint8Array {
  const rgb = new Uint8ClampedArray(bytes.length / 2 * 3);
  for (let from = 0, to = 0; to < rgb.length; from += 2, to += 3) {
    const chroma = (from & ~3) + 1 - luma;
    const y = 1.164 * (bytes[from + luma]! - 16), u = bytes[chroma]! - 128, v = bytes[chroma + 2]! - 128;
    rgb[to] = y + 1.596 * v, rgb[to + 1] = y - 0.392 * u - 0.813 * v, rgb[to + 2] = y + 2.017 * u;
  }
  return new Uint8Array(rgb.buffer);
}

function decompressColour({ format, data }: CompressedImage): Raster<Uint8Array> {
  if (!/jpe?g|png/i.test(format) || format.includes("compressedDepth")) {
    throw new InputError(`the format "${format}" is not JPEG or PNG colour. Name the raw colour topic instead`);
  }
  const raster = (/png/i.test(format) ? decodePng : decodeJpeg)(Buffer.from(data, "base64"));
  // The last word is the order in which OpenCV was handed the channels. It takes them for BGR, whatever they are.
  const order = raster.channels < 3 ? "mono8" : format.includes("compressed rgb") ? "bgr8" : "rgb8";
  return toRgb(raster, LAYOUTS.get(order)!);
}

function rawDepth(message: Image): Raster<Uint16Array | Float32Array> {
  const { width, height, encoding, is_bigendian } = message, size = DEPTH_BYTES.get(encoding);
  if (!size) {
    throw new InputError(
      `the encoding "${encoding}" is not one of depth (${quoteAll(DEPTH_BYTES.keys())}). ` +
        "Name the depth topic, and switch off any filter that colours it (RealSense: colorizer.enable:=false)",
    );
  }
  const bytes = bytesOf(message, size);
  if (is_bigendian) size === 2 ? bytes.swap16() : bytes.swap32();
  const { buffer } = new Uint8Array(bytes);
  return { width, height, channels: 1, data: size === 2 ? new Uint16Array(buffer) : new Float32Array(buffer) };
}

function decompressDepth({ format, data }: CompressedImage): Raster<Uint16Array | Float32Array> {
  const bytes = Buffer.from(data, "base64"), hasHeader = format.includes("compressedDepth");
  const notDepth = () =>
    new InputError(`the format "${format}" does not keep depth. Name the topic that ends in /compressedDepth`);
  if (!hasHeader && !format.includes("png")) throw notDepth();
  const raster = (format.endsWith(" rvl") ? decodeRvl : decodePng)(bytes.subarray(hasHeader ? DEPTH_HEADER : 0));
  const { data: values } = raster;
  if (raster.channels !== 1 || !(values instanceof Uint16Array)) throw notDepth();
  if (!hasHeader || !format.startsWith("32FC1")) return { ...raster, data: values };

  const a = bytes.readFloatLE(4), b = bytes.readFloatLE(8), floats = new Float32Array(values.length);
  for (let i = 0; i < floats.length; i++) if (values[i]) floats[i] = a / (values[i]! - b);
  return { ...raster, data: floats };
}
