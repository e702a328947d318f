/** Noise is drawn once, as tiles that wrap around. A frame only chooses where in them it begins. */
import { normal, type Rng, seeded } from "../../intents/random.ts";

export const TILE = 256;
/** A bit mask that wraps an index into a tile's side. */
export const WRAP = TILE - 1;

/** Gaussian noise of deviation 1, smoothed over about `radius` pixels to each side. */
export function noiseTile(radius: number): Float32Array {
  const rng = seeded(radius, "noise tile");
  let tile: Float32Array = new Float32Array(TILE * TILE).map(() => normal(rng));
  for (let pass = 0; radius > 0 && pass < 4; pass++) tile = blurredAndTransposed(tile, radius);
  const mean = tile.reduce((sum, value) => sum + value) / tile.length;
  const deviation = Math.sqrt(tile.reduce((sum, value) => sum + (value - mean) ** 2, 0) / tile.length);
  return tile.map((value) => (value - mean) / deviation);
}

function blurredAndTransposed(tile: Float32Array, radius: number): Float32Array {
  const result = new Float32Array(tile.length);
  for (let v = 0; v < TILE; v++) {
    for (let u = 0; u < TILE; u++) {
      for (let du = -radius; du <= radius; du++) result[u * TILE + v]! += tile[v * TILE + (u + du & WRAP)]!;
    }
  }
  return result;
}

/** Chooses a place in a tile. From it, gives the index that an image's row begins at. */
export function shiftedRows(rng: Rng): (v: number) => number {
  const start = Math.floor(rng() * TILE * TILE);
  return (v) => start + v * TILE & TILE * TILE - 1;
}

/** A tile with its first rows again at its end, so that a row of an image may run on from any index without a check. */
export function padded(tile: Float32Array, width: number): Float32Array {
  return new Float32Array(tile.length + width).map((_, i) => tile[i % tile.length]!);
}
