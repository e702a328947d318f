import { Buffer } from "node:buffer";
import { z } from "zod";

const entrySchema = z.object({
  dtype: z.literal("BF16"),
  shape: z.array(z.int().positive()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface StoredTensor {
  readonly name: string;
  /** Rows first. */
  readonly shape: readonly number[];
  read(): Float32Array;
}

/** The tensors of a safetensors file of bfloat16 weights. Their values are read only when asked for. */
export function readSafetensors(path: string): StoredTensor[] {
  const headerSize = Number(readBytes(path, 0, 8).readBigUInt64LE());
  const { __metadata__: _, ...entries } = JSON.parse(readBytes(path, 8, headerSize).toString());
  return Object.entries(z.record(z.string(), entrySchema).parse(entries)).map(([name, entry]) => {
    const [start, end] = entry.data_offsets;
    return { name, shape: entry.shape, read: () => widen(readBytes(path, 8 + headerSize + start, end - start)) };
  });
}

/** A bfloat16 is the upper half of a float32. */
function widen(bytes: Buffer): Float32Array {
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = halves[i]! << 16;
  return new Float32Array(words.buffer);
}

function readBytes(path: string, start: number, size: number): Buffer {
  using file = Deno.openSync(path);
  file.seekSync(start, Deno.SeekMode.Start);
  const bytes = Buffer.alloc(size);
  for (let filled = 0; filled < size;) {
    const count = file.readSync(bytes.subarray(filled));
    if (count === null) throw new Error(`${path} ends inside a tensor`);
    filled += count;
  }
  return bytes;
}
