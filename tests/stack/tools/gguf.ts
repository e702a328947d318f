/** Writes version 3 of the GGUF format, with matrices in q8_0 and vectors in float32. */
import { Buffer } from "node:buffer";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { StoredTensor } from "./safetensors.ts";

const VERSION = 3;
const ALIGNMENT = 32;
const VALUE_TYPE = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };
const TENSOR_TYPE = { float32: 0, q8_0: 8 };
/** A q8_0 block is one float16 scale, then a signed byte for each weight. */
const BLOCK = { weights: 32, bytes: 34 };

const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
const uint32 = (number: number): Uint8Array => bytesOf(Uint32Array.of(number));
const uint64 = (number: number): Uint8Array => bytesOf(BigUint64Array.of(BigInt(number)));
const string = (text: string): Uint8Array => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const tagged = (type: number, ...parts: Uint8Array[]): Uint8Array => Buffer.concat([uint32(type), ...parts]);
const array = (type: number, items: Uint8Array[]): Uint8Array =>
  tagged(VALUE_TYPE.array, uint32(type), uint64(items.length), Buffer.concat(items));

/** Encoders of metadata values. */
export const value = {
  uint32: (number: number): Uint8Array => tagged(VALUE_TYPE.uint32, uint32(number)),
  float32: (number: number): Uint8Array => tagged(VALUE_TYPE.float32, bytesOf(Float32Array.of(number))),
  boolean: (truth: boolean): Uint8Array => tagged(VALUE_TYPE.boolean, Uint8Array.of(Number(truth))),
  string: (text: string): Uint8Array => tagged(VALUE_TYPE.string, string(text)),
  strings: (texts: string[]): Uint8Array => array(VALUE_TYPE.string, texts.map(string)),
  int32s: (numbers: number[]): Uint8Array => array(VALUE_TYPE.int32, numbers.map(uint32)),
};

export async function writeGguf(
  path: string,
  metadata: Record<string, Uint8Array>,
  tensors: readonly StoredTensor[],
): Promise<void> {
  function* parts(): Iterable<Uint8Array> {
    yield* padded(header(metadata, tensors));
    for (const tensor of tensors) yield* padded(isMatrix(tensor) ? quantise(tensor.read()) : bytesOf(tensor.read()));
  }
  await pipeline(parts(), createWriteStream(path));
}

const isMatrix = ({ shape }: StoredTensor): boolean => shape.length > 1;
const aligned = (size: number): number => Math.ceil(size / ALIGNMENT) * ALIGNMENT;
const padded = (bytes: Uint8Array): Uint8Array[] => [bytes, new Uint8Array(aligned(bytes.length) - bytes.length)];

function header(metadata: Record<string, Uint8Array>, tensors: readonly StoredTensor[]): Uint8Array {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from("GGUF"), uint32(VERSION), uint64(tensors.length), uint64(entries.length)];
  parts.push(...entries.flatMap(([key, encoded]) => [string(key), encoded]));
  let offset = 0;
  for (const tensor of tensors) {
    const { name, shape } = tensor;
    const weights = shape.reduce((product, length) => product * length);
    const type = isMatrix(tensor) ? TENSOR_TYPE.q8_0 : TENSOR_TYPE.float32;
    parts.push(string(name), uint32(shape.length), ...shape.toReversed().map(uint64), uint32(type), uint64(offset));
    offset += aligned(isMatrix(tensor) ? weights / BLOCK.weights * BLOCK.bytes : weights * 4);
  }
  return Buffer.concat(parts);
}

export function quantise(weights: Float32Array): Uint8Array {
  const blocks = new DataView(new ArrayBuffer(weights.length / BLOCK.weights * BLOCK.bytes));
  for (let from = 0, to = 0; from < weights.length; from += BLOCK.weights, to += BLOCK.bytes) {
    let largest = 0;
    for (let i = 0; i < BLOCK.weights; i++) largest = Math.max(largest, Math.abs(weights[from + i]!));
    const scale = largest / 127;
    const steps = scale === 0 ? 0 : 1 / scale;
    blocks.setFloat16(to, scale, true);
    // Rounds half up. Truncating a positive number is several times faster than Math.round.
    for (let i = 0; i < BLOCK.weights; i++) {
      blocks.setInt8(to + 2 + i, Math.trunc(weights[from + i]! * steps + 128.5) - 128);
    }
  }
  return bytesOf(blocks);
}
