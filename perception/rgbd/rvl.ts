import { InputError } from "../../intents/errors.ts";
import { MAX_PIXELS, type Raster } from "../../system/images.ts";

/**
 * RVL (Wilson, "Fast Lossless Depth Image Compression", 2017), after a width and a height. Runs of zeros alternate with
 * runs of differences. Each number is in nibbles of three bits, with a fourth that tells whether more follow.
 */
export function decodeRvl(bytes: Uint8Array): Raster<Uint16Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const damaged = () => new InputError("the RVL image is damaged or cut short");
  if (bytes.length < 8) throw damaged();
  const width = view.getUint32(0, true), height = view.getUint32(4, true);
  if (width * height > MAX_PIXELS) throw damaged();

  let offset = 8, word = 0, nibbles = 0;
  const next = (): number => {
    for (let value = 0, shift = 0; shift < 30; shift += 3) {
      if (nibbles === 0) {
        if (offset + 4 > bytes.length) break;
        word = view.getUint32(offset, true), offset += 4, nibbles = 8;
      }
      const nibble = word >>> (4 * --nibbles);
      value |= (nibble & 7) << shift;
      if (!(nibble & 8)) return value;
    }
    throw damaged();
  };

  const data = new Uint16Array(width * height);
  for (let pixel = 0, depth = 0; pixel < data.length;) {
    pixel += next();
    const end = pixel + next();
    if (end > data.length) throw damaged();
    while (pixel < end) {
      const zigzag = next();
      data[pixel++] = depth += (zigzag >> 1) ^ -(zigzag & 1);
    }
  }
  return { width, height, channels: 1, data };
}
