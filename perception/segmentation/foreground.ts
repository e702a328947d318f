/** What stands above the table. Heights are in metres. */
import { planarDistance } from "../../intents/geometry.ts";
import { brightnessAt, chromaAt, paintOf, SPREAD } from "./chroma.ts";
import { componentsOf, grow, labelsOf, maskOf, pixelsOf, type Region } from "./regions.ts";
import { median, percentile, shareOf, thinned } from "./statistics.ts";
import { areaOf, type Surface } from "./surface.ts";

/** No pixel that is lower is told from the table. */
const LEAST_HEIGHT = 0.004;
/** A part whose top is lower than this is no object. */
const LEAST_TOP = 0.0085;
/** The least height and area of a sheet. */
const SHEET = { height: 0.0025, area: 6e-4 };
/** A table's depth may be warped by up to this much. */
const MOST_WARP = 0.025;
/** What has the table's colour must be so many times higher than the table's dents are deep. */
const OVER_WARP = 2;

/**
 * Tells things from the table. A stereo camera warps a table by more than its noise, in places by more than a pen is
 * thick. Dents show by how much, since nothing lies below a table, and a bump of the table's own colour is left out.
 */
export class Foreground {
  /** How high a bump may be at a range of 1 m. */
  readonly #warp: number;
  readonly #looksLikeTable: (pixel: number) => boolean;

  constructor(private readonly surface: Surface) {
    const { depth, heights } = surface, dents: number[] = [];
    for (let pixel = 0; pixel < depth.length; pixel += 53) {
      if (heights[pixel]! < 0 && heights[pixel]! > -MOST_WARP) dents.push(pixel);
    }
    this.#warp = OVER_WARP * percentile(dents.map((pixel) => -heights[pixel]! / depth[pixel]! ** 2), 0.9) || 0;
    const { chroma } = paintOf(surface, dents);
    const brightness = median(thinned(dents, 200).map((pixel) => brightnessAt(surface, pixel)));
    this.#looksLikeTable = (pixel) => {
      const ratio = brightnessAt(surface, pixel) / brightness;
      return ratio > 0.5 && ratio < 1.5 && planarDistance(chromaAt(surface, pixel), chroma) < SPREAD;
    };
  }

  /** 1 for each pixel that is above the table. */
  mask(): Uint8Array {
    const { heights } = this.surface, mask = new Uint8Array(heights.length);
    for (let pixel = 0; pixel < heights.length; pixel++) {
      if (heights[pixel]! > LEAST_HEIGHT && this.#isRaised(pixel)) mask[pixel] = 1;
    }
    return mask;
  }

  #isRaised(pixel: number): boolean {
    const { depth, heights, noise, table } = this.surface;
    return heights[pixel]! > LEAST_HEIGHT + 3 * noise * depth[pixel]! * table.offset && !this.#isBump(pixel, 1);
  }

  #isBump(pixel: number, margin: number): boolean {
    const z = this.surface.depth[pixel]!, highest = Math.min(MOST_WARP, margin * this.#warp * z * z);
    return this.surface.heights[pixel]! < highest && this.#looksLikeTable(pixel);
  }

  /** Whether a region rises clear of the table's flaws, and does not merely cross the threshold. */
  standsOut(region: Region): boolean {
    const isClear = (pixel: number) => this.surface.heights[pixel]! > LEAST_TOP && !this.#isBump(pixel, 1.6);
    return shareOf(thinned(region, 100), isClear) > 0.15;
  }

  /** Wide regions outside the parts that are only just above the table: containers' floors, mats, or bumps. */
  sheets(parts: readonly Region[]): Region[] {
    const { heights, intrinsics: { width } } = this.surface, low = between(heights, SHEET.height, LEAST_TOP);
    for (const part of parts) part.forEach((pixel) => low[pixel] = 0);
    const row = 2 * width;
    const pixels = pixelsOf(low).filter((p) => low[p - 2] && low[p + 2] && low[p - row] && low[p + row]);
    const core = maskOf(pixels, heights.length);
    const sheets = componentsOf(core, pixels, width).filter((sheet) =>
      areaOf(this.surface, sheet) > SHEET.area && shareOf(thinned(sheet, 50), (pixel) => this.#isBump(pixel, 0.7)) < 0.5
    );
    const isByCore = (p: number) => core[p - 2] || core[p + 2] || core[p - row] || core[p + row];
    grow(sheets, labelsOf(sheets, heights.length), width, (_, to) => low[to] === 1 && isByCore(to) === 1);
    return sheets;
  }
}

function between(values: Float32Array, low: number, high: number): Uint8Array {
  const mask = new Uint8Array(values.length);
  for (let k = 0; k < values.length; k++) if (values[k]! > low && values[k]! < high) mask[k] = 1;
  return mask;
}
