import { neighbourSteps, type Region } from "./regions.ts";

/** A passage narrower than this share of the smaller of the two basins that it links is a neck. */
const NECK = 0.7;
/** Distances are counted up to this many pixels. */
const FARTHEST = 40;

/** Cuts a mask at its necks: the watershed of its distance transform. `pixels` are those of the mask, in order. */
export function basinsOf(pixels: Region, length: number, width: number): Region[] {
  const distances = chessboardDistances(pixels, length, width), flooding = new Flooding(distances, width);
  const levels = Array.from({ length: FARTHEST + 1 }, (): Region => []);
  pixels.forEach((pixel) => levels[distances[pixel]!]!.push(pixel));
  for (let level = FARTHEST; level > 0; level--) flooding.lowerTo(level, levels[level]!);
  const basins = Array.from({ length: flooding.count + 1 }, (): Region => []);
  pixels.forEach((pixel) => basins[flooding.basinAt(pixel)]!.push(pixel));
  return basins.filter((basin) => basin.length > 0);
}

/** Basins grow from the peaks of the distance downwards. Those that are found to be one are kept in a union-find. */
class Flooding {
  readonly #labels: Int32Array;
  readonly #steps: readonly number[];
  readonly #parents = [0];
  readonly #peaks = [0];

  constructor(private readonly distances: Uint8Array, width: number) {
    this.#labels = new Int32Array(distances.length);
    this.#steps = neighbourSteps(width);
  }

  get count(): number {
    return this.#parents.length - 1;
  }

  basinAt(pixel: number): number {
    const parents = this.#parents;
    let basin = this.#labels[pixel]!;
    while (parents[basin] !== basin) basin = parents[basin] = parents[parents[basin]!]!;
    return basin;
  }

  /** `pixels` are all that lie at this level. */
  lowerTo(level: number, pixels: Region): void {
    this.#spread(pixels.filter((pixel) => this.#joinHigher(pixel, level)), level);
    pixels.forEach((pixel) => {
      if (this.#labels[pixel] !== 0) return;
      this.#labels[pixel] = this.#parents.length;
      this.#parents.push(this.#parents.length), this.#peaks.push(level);
      this.#spread([pixel], level);
    });
  }

  #joinHigher(pixel: number, level: number): boolean {
    for (let side = 0; side < 4; side++) {
      const next = pixel + this.#steps[side]!;
      if (this.distances[next]! <= level) continue;
      this.#labels[pixel] = this.#labels[next]!;
      return true;
    }
    return false;
  }

  #spread(queue: number[], level: number): void {
    const labels = this.#labels;
    for (let k = 0; k < queue.length; k++) {
      const pixel = queue[k]!;
      for (let side = 0; side < 4; side++) {
        const next = pixel + this.#steps[side]!;
        if (labels[next] === 0) {
          if (this.distances[next] === level) labels[next] = labels[pixel]!, queue.push(next);
        } else if (labels[next] !== labels[pixel]) this.#meet(this.basinAt(pixel), this.basinAt(next), level);
      }
    }
  }

  /** An earlier basin has the higher peak. */
  #meet(a: number, b: number, level: number): void {
    if (level >= NECK * this.#peaks[Math.max(a, b)]!) this.#parents[Math.max(a, b)] = Math.min(a, b);
  }
}

function chessboardDistances(pixels: Region, length: number, width: number): Uint8Array {
  const distances = new Uint8Array(length);
  const pass = (order: Region, side: number) =>
    order.forEach((pixel) => {
      const row = pixel + side * width;
      const nearest = Math.min(distances[pixel + side]!, distances[row - 1]!, distances[row]!, distances[row + 1]!);
      distances[pixel] = Math.min(distances[pixel] || FARTHEST, nearest + 1);
    });
  pass(pixels, -1);
  pass(pixels.toReversed(), 1);
  return distances;
}
