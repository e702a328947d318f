/** JPEG and PNG. Every function is synchronous. */
import { readFileSync } from "node:fs";
import jpegDecoder from "@jsquash/jpeg/codec/dec/mozjpeg_dec.js";
import jpegEncoder from "@jsquash/jpeg/codec/enc/mozjpeg_enc.js";
import { defaultOptions } from "@jsquash/jpeg/meta.js";
import { convertIndexedToRgb, decode, encode } from "fast-png";
import { imageDimensionsFromData } from "image-dimensions";
import { InputError, messageOf } from "../intents/errors.ts";

/** No larger image is decoded. 4096 x 3072 fits. */
export const MAX_PIXELS = 13_000_000;

/** Row by row, with `channels` samples for each pixel: grey, grey and alpha, RGB or RGBA. */
export interface Raster<Samples = Uint8Array | Uint16Array> {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: Samples;
}

interface Mozjpeg {
  decode(bytes: Uint8Array, turn: boolean): { width: number; height: number; data: Uint8ClampedArray };
  encode(rgba: Uint8Array, width: number, height: number, options: object): Uint8Array;
}

/** The package's own entry points are asynchronous, and fetch their WebAssembly. */
function instantiate(factory: unknown, wasm: string, printErr: (text: string) => void): Mozjpeg {
  const code = new WebAssembly.Module(readFileSync(new URL(wasm)));
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
    const instance = new WebAssembly.Instance(code, imports);
    receive(instance);
    return instance.exports;
  };
  const module = { instantiateWasm, printErr };
  (factory as (module: object) => void)(module);
  return module as unknown as Mozjpeg;
}

function checkSize(bytes: Uint8Array, type: "jpeg" | "png"): void {
  const found = imageDimensionsFromData(bytes);
  if (found?.type !== type) throw new InputError(`the data is no ${type.toUpperCase()} image`);
  if (found.width * found.height > MAX_PIXELS) {
    throw new InputError(`the image has ${found.width} x ${found.height} pixels, and the limit is ${MAX_PIXELS}`);
  }
}

let decoder: Mozjpeg | undefined, encoder: Mozjpeg | undefined, complaint: string | undefined;

/** Gives RGB. Damaged data is an error, although libjpeg would paint the rest grey. */
export function decodeJpeg(bytes: Uint8Array): Raster<Uint8Array> {
  checkSize(bytes, "jpeg");
  const wasm = import.meta.resolve("@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm");
  decoder ??= instantiate(jpegDecoder, wasm, (text) => complaint = text);
  complaint = undefined;
  try {
    const { width, height, data: rgba } = decoder.decode(bytes, false), data = new Uint8Array(width * height * 3);
    // Some USB cameras pad their frames, which does no harm.
    if (complaint && !/extraneous bytes/.test(complaint)) throw new Error(complaint);
    for (let from = 0, to = 0; to < data.length; from += 4, to += 3) {
      data[to] = rgba[from]!, data[to + 1] = rgba[from + 1]!, data[to + 2] = rgba[from + 2]!;
    }
    return { width, height, channels: 3, data };
  } catch (cause) {
    decoder = undefined; // libjpeg exits on an error, and frees nothing.
    throw new InputError(`the JPEG image is damaged: ${complaint ?? messageOf(cause)}`, { cause });
  }
}

/** Baseline JPEG with halved chroma, as OpenCV writes it. `quality` is from 0 to 100. */
export function encodeJpeg({ width, height, channels, data }: Raster<Uint8Array>, quality = 90): Uint8Array {
  const wasm = import.meta.resolve("@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm");
  encoder ??= instantiate(jpegEncoder, wasm, () => {});
  const rgba = new Uint8Array(width * height * 4), next = channels < 3 ? 0 : 1;
  for (let from = 0, to = 0; to < rgba.length; from += channels, to += 4) {
    rgba[to] = data[from]!, rgba[to + 1] = data[from + next]!, rgba[to + 2] = data[from + 2 * next]!;
  }
  const quick = { baseline: true, progressive: false, quant_table: 0, auto_subsample: false };
  return encoder.encode(rgba, width, height, { ...defaultOptions, ...quick, quality });
}

/** Gives 8 or 16 bits for each sample, and a palette's colours in place of its indices. */
export function decodePng(bytes: Uint8Array): Raster {
  checkSize(bytes, "png");
  try {
    const png = decode(bytes, { checkCrc: true }), { width, height, palette } = png;
    if (palette && png.channels === 1) {
      return { width, height, channels: palette[0]!.length, data: convertIndexedToRgb(png) };
    }
    if (png.depth < 8) throw new Error(`it has ${png.depth} bits for each sample, and 8 or 16 are needed`);
    return { width, height, channels: png.channels, data: png.data as Uint8Array | Uint16Array };
  } catch (cause) {
    throw new InputError(`the PNG image cannot be read: ${messageOf(cause)}`, { cause });
  }
}

export function encodePng({ width, height, channels, data }: Raster): Uint8Array {
  return encode({ width, height, channels, data, depth: data instanceof Uint16Array ? 16 : 8 });
}
