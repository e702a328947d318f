import { dot, unit } from "../../arm/kinematics/transform.ts";
import type { Rng } from "../../intents/random.ts";
import { noiseTile, padded, shiftedRows, TILE, WRAP } from "./noise.ts";
import { channelsOf, PAINTS } from "./paint.ts";
import type { Facet, Rasteriser } from "./rasteriser.ts";

/** Towards the lamp, in the base frame. */
const LIGHT = unit([0.35, 0.25, 0.9]);
/** The share of light that comes from all sides. */
const AMBIENT = 0.55;
/** The deviation of each channel, of 255. */
const PIXEL_NOISE = 2.5;
/** The table's grain: the deviation of its brightness, and the cells of noise in a metre along and across it. */
const GRAIN = { contrast: 0.04, along: 60, across: 700 };

let tiles: { readonly white: Float32Array; readonly grain: Float32Array } | undefined;

/** Shades what was drawn, by Lambert's law. Nothing casts a shadow or shines. */
export class ColourSensor {
  readonly #noise: Float32Array;
  /** For each pixel of the background, a factor on the table's brightness. */
  readonly #grain: Float32Array;

  constructor(private readonly view: Rasteriser) {
    const { width, height } = view.intrinsics;
    tiles ??= { white: noiseTile(0), grain: noiseTile(4) };
    this.#noise = padded(tiles.white, 3 * width).map((value) => value * PIXEL_NOISE);
    this.#grain = new Float32Array(width * height);
  }

  /** Lays the grain on the table, as a view of the background alone has it. */
  texture({ inverseDepth, pose: { position, rotation: [x, y, z] }, intrinsics }: Rasteriser): void {
    const { width, height, fx, fy, cx, cy } = intrinsics, { contrast, along, across } = GRAIN, { grain } = tiles!;
    for (let v = 0, i = 0; v < height; v++) {
      const down = (v - cy) / fy, rowX = y[0] * down + z[0], rowY = y[1] * down + z[1];
      for (let u = 0; u < width; u++, i++) {
        const right = (u - cx) / fx, depth = 1 / inverseDepth[i]!;
        const a = (position[0] + depth * (x[0] * right + rowX)) * across + TILE * TILE & WRAP;
        const b = (position[1] + depth * (x[1] * right + rowY)) * along + TILE * TILE & WRAP;
        this.#grain[i] = 1 + contrast * grain[a * TILE + b]!;
      }
    }
  }

  /** Red, green and blue for each pixel. */
  expose(rng: Rng): Uint8Array {
    const { facets, intrinsics: { width, height } } = this.view, rows = shiftedRows(rng);
    const palette = new Float32Array(4 * facets.length), colour = new Uint8Array(3 * width * height);
    facets.forEach((facet, index) => facet && palette.set(shadeOf(facet), 4 * index));
    for (let v = 0; v < height; v++) this.#shade(v, colour, palette, rows(v));
    for (let v = 1; v < height - 1; v++) this.#blend(v, colour, palette);
    return colour;
  }

  #shade(v: number, colour: Uint8Array, palette: Float32Array, noiseRow: number): void {
    const { facetAt, intrinsics: { width } } = this.view, noise = this.#noise, grain = this.#grain;
    for (let i = v * width, end = i + width, n = noiseRow; i < end; i++, n += 3) {
      const entry = 4 * facetAt[i]!, gain = palette[entry + 3]! > 0 ? grain[i]! : 1;
      colour[3 * i] = toByte(palette[entry]! * gain + noise[n]!);
      colour[3 * i + 1] = toByte(palette[entry + 1]! * gain + noise[n + 1]!);
      colour[3 * i + 2] = toByte(palette[entry + 2]! * gain + noise[n + 2]!);
    }
  }

  /** No lens is sharp: a pixel at an edge has some of its neighbours' colours. */
  #blend(v: number, colour: Uint8Array, palette: Float32Array): void {
    const { facetAt, intrinsics: { width } } = this.view;
    for (let i = v * width + 1, end = i + width - 2; i < end; i++) {
      const left = facetAt[i - 1]!, right = facetAt[i + 1]!, above = facetAt[i - width]!, below = facetAt[i + width]!;
      if (left === right && above === below) continue;
      for (let c = 0; c < 3; c++) {
        const around = palette[4 * left + c]! + palette[4 * right + c]! + palette[4 * above + c]! +
          palette[4 * below + c]!;
        colour[3 * i + c] = toByte(0.4 * colour[3 * i + c]! + 0.15 * around);
      }
    }
  }
}

const toByte = (value: number): number => value < 0 ? 0 : value > 255 ? 255 : value + 0.5 | 0;

/** Its three channels, and 1 if it has the table's grain. */
function shadeOf({ model: { paint }, normal }: Facet): number[] {
  const light = AMBIENT + (1 - AMBIENT) * Math.max(dot(normal, LIGHT), 0), [red, green, blue] = channelsOf(paint);
  return [red * light, green * light, blue * light, Number(paint === PAINTS.table)];
}
