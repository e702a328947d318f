import { neighbourSteps, type Region } from "./regions.ts";

/** A passage narrower than this share of the smaller of the two basins that it links is a neck. */
const NECK = 0.7;
/** Distances are counted up to this many pixels. */
const FARTHEST = 40;

/** Cuts a mask at its necks: the watershed of its distance transform. `pixels` are those of the mask, in order. */
export function basinsOf(mask: Uint8Array, pixels: readonly number[], width: number): Region[] {
  const distances = chessboardDistances(mask, pixels, width), steps = neighbourSteps(width);
  const levels = Array.from({ length: FARTHEST + 1 }, (): number[] => []);
  for (const pixel of pixels) levels[distances[pixel]!]!.push(pixel);

  const labels = new Int32Array(mask.length), parents = [0], peaks = [0];
  const rootOf = (basin: number) => {
    while (parents[basin] !== basin) basin = parents[basin] = parents[parents[basin]!]!;
    return basin;
  };
  for (let level = FARTHEST; level > 0; level--) {
    const flood = (queue: number[]) => {
      for (let k = 0; k < queue.length; k++) {
        const pixel = queue[k]!;
        for (let side = 0; side < 4; side++) {
          const next = pixel + steps[side]!;
          if (labels[next] === 0) {
            if (distances[next] === level) labels[next] = labels[pixel]!, queue.push(next);
          } else if (labels[next] !== labels[pixel]) {
            const a = rootOf(labels[pixel]!), b = rootOf(labels[next]!);
            if (level >= NECK * Math.min(peaks[a]!, peaks[b]!)) parents[Math.max(a, b)] = Math.min(a, b);
          }
        }
      }
    };
    const shore: number[] = [];
    for (const pixel of levels[level]!) {
      for (let side = 0; side < 4 && labels[pixel] === 0; side++) {
        const next = pixel + steps[side]!;
        if (distances[next]! > level) labels[pixel] = labels[next]!, shore.push(pixel);
      }
    }
    flood(shore);
    for (const pixel of levels[level]!) {
      if (labels[pixel]) continue;
      labels[pixel] = parents.length, parents.push(parents.length), peaks.push(level);
      flood([pixel]);
    }
  }
  const basins = parents.map((): Region => []);
  for (const pixel of pixels) basins[rootOf(labels[pixel]!)]!.push(pixel);
  return basins.filter((basin) => basin.length > 0);
}

function chessboardDistances(mask: Uint8Array, pixels: readonly number[], width: number): Uint8Array {
  const distances = new Uint8Array(mask.length);
  const from = (pixel: number, side: number) => {
    const row = pixel + side * width;
    return 1 + Math.min(distances[pixel + side]!, distances[row - 1]!, distances[row]!, distances[row + 1]!);
  };
  for (const pixel of pixels) distances[pixel] = Math.min(FARTHEST, from(pixel, -1));
  for (let k = pixels.length - 1; k >= 0; k--) {
    const pixel = pixels[k]!;
    distances[pixel] = Math.min(distances[pixel]!, from(pixel, 1));
  }
  return distances;
}
