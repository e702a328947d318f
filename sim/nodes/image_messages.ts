/** Images as the drivers and image_transport write them, and as rosbridge puts them into JSON. */
import { Buffer } from "node:buffer";
import type { CameraInfo, CompressedImage, Image } from "../../perception/messages.ts";
import type { Intrinsics } from "../../perception/rgbd/image.ts";
import { encodeJpeg, encodePng } from "../../system/images.ts";
import type { Header } from "../../system/ros.ts";
import type { CameraDriver } from "../drivers/cameras.ts";

type ColourEncoding = CameraDriver["colour"]["encoding"];
type DepthEncoding = CameraDriver["depth"]["encoding"];

/** What all the messages of one lens and one moment share. */
export interface Exposure {
  readonly header: Header;
  readonly intrinsics: Intrinsics;
}

/** image_transport's defaults. It stores a float as `scale / metres + offset`, which is 1 at 10 m. */
const JPEG_QUALITY = 95;
const INVERSE_DEPTH = { scale: 100 * 101, offset: 1 - 100 * 101 / 10 };

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

function imageMessage({ header, intrinsics: { width, height } }: Exposure, encoding: string, pixels: ArrayBufferView) {
  const step = pixels.byteLength / height;
  return { header, height, width, encoding, is_bigendian: 0, step, data: bytesOf(pixels).toString("base64") };
}

function millimetresOf(depth: Float32Array): Uint16Array {
  const millimetres = new Uint16Array(depth.length);
  for (let i = 0; i < depth.length; i++) millimetres[i] = 1000 * depth[i]! + 0.5;
  return millimetres;
}

export function colourMessage(exposure: Exposure, encoding: ColourEncoding, rgb: Uint8Array): Image {
  if (encoding === "rgb8") return imageMessage(exposure, encoding, rgb);
  const bgra = new Uint8Array(rgb.length / 3 * 4).fill(255);
  for (let from = 0, to = 0; from < rgb.length; from += 3, to += 4) {
    for (let channel = 0; channel < 3; channel++) bgra[to + channel] = rgb[from + 2 - channel]!;
  }
  return imageMessage(exposure, encoding, bgra);
}

export function depthMessage(exposure: Exposure, encoding: DepthEncoding, depth: Float32Array): Image {
  return imageMessage(exposure, encoding, encoding === "16UC1" ? millimetresOf(depth) : depth.map((it) => it || NaN));
}

export function jpegMessage({ header, intrinsics }: Exposure, encoding: ColourEncoding, rgb: Uint8Array) {
  const data = bytesOf(encodeJpeg({ ...intrinsics, channels: 3, data: rgb }, JPEG_QUALITY)).toString("base64");
  return { header, format: `${encoding}; jpeg compressed bgr8`, data } satisfies CompressedImage;
}

export function compressedDepthMessage({ header, intrinsics }: Exposure, encoding: DepthEncoding, depth: Float32Array) {
  const { scale, offset } = INVERSE_DEPTH, isFloat = encoding === "32FC1";
  const samples = isFloat ? new Uint16Array(depth.map((it) => it && scale / it + offset)) : millimetresOf(depth);
  const preamble = bytesOf(new Float32Array(isFloat ? [0, scale, offset] : [0, 0, 0]));
  const data = Buffer.concat([preamble, encodePng({ ...intrinsics, channels: 1, data: samples })]).toString("base64");
  return { header, format: `${encoding}; compressedDepth png`, data } satisfies CompressedImage;
}

export function cameraInfoMessage({ header, intrinsics: { width, height, fx, fy, cx, cy } }: Exposure): CameraInfo {
  return {
    header,
    height,
    width,
    distortion_model: "plumb_bob",
    d: [0, 0, 0, 0, 0],
    k: [fx, 0, cx, 0, fy, cy, 0, 0, 1],
    r: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    p: [fx, 0, cx, 0, 0, fy, cy, 0, 0, 0, 1, 0],
    binning_x: 0,
    binning_y: 0,
    roi: { x_offset: 0, y_offset: 0, height: 0, width: 0, do_rectify: false },
  };
}
