import type { Rng } from "../../intents/random.ts";
import { noiseTile, padded, shiftedRows } from "./noise.ts";
import type { Rasteriser } from "./rasteriser.ts";

/** A RealSense D435 at 848x480. Its imagers are `baseline` metres apart, and it resolves 1/32 of a pixel of disparity. */
const STEREO = { baseline: 0.05, focalLength: 425, subpixels: 32, nearest: 0.2, furthest: 10 };
/** The step in inverse depth, in 1/m, and so in metres at 1 m. */
const QUANTUM = 1 / (STEREO.baseline * STEREO.focalLength * STEREO.subpixels);
/** Deviations in inverse depth. The projector's dots leave bumps that no averaging of frames removes. */
const AXIAL = { changing: 0.0016, lasting: 0.0014 };
/** The deviation of where an edge seems to be, in radians: one pixel at 640x480. */
const LATERAL = 1 / 610;
/** A surface gives no depth when the cosine of its angle to the ray is below about this, which is 78 degrees. */
const GRAZING = { mean: 0.2, deviation: 0.06 };
/** A step in inverse depth that is an edge, in 1/m: 13 mm at 0.8 m. */
const EDGE = 0.02;
/** A pixel that reads across an edge flies between its two sides, unless its noise is this far below 0: one in three. */
const FLYING = 0.45;
const USUAL_HOLES = 0.005;

let tiles: { readonly fine: Float32Array; readonly coarse: Float32Array } | undefined;

/** Turns exact depth into what an active stereo camera would give. */
export class DepthSensor {
  readonly #fine: Float32Array;
  readonly #coarse: Float32Array;
  readonly #holeLevel: number;
  /** The inverse depth of what both imagers see, and 0 elsewhere. */
  readonly #matched: Float32Array;
  /** For each column, the square of its ray's x. */
  readonly #squares: Float32Array;

  /** `holes` is the share of pixels that are lost in patches, for no reason that geometry gives. */
  constructor(private readonly view: Rasteriser, holes = USUAL_HOLES) {
    const { width, height, fx, cx } = view.intrinsics;
    tiles ??= { fine: noiseTile(2), coarse: noiseTile(3) };
    this.#fine = padded(tiles.fine, width);
    this.#coarse = padded(tiles.coarse, width);
    this.#holeLevel = tiles.coarse.toSorted()[Math.floor(holes * tiles.coarse.length)] ?? Infinity;
    this.#matched = new Float32Array(width * height);
    this.#squares = new Float32Array(width).map((_, u) => ((u - cx) / fx) ** 2);
  }

  /** In metres, rounded to millimetres. `lasting` must give the same numbers for every frame of an episode. */
  measure(changing: Rng, lasting: Rng): Float32Array {
    const { width, height } = this.view.intrinsics, depth = new Float32Array(width * height);
    const distances = Float32Array.from(this.view.facets, (facet) => facet?.distance ?? 0);
    const [grazing, ...others] = Array.from({ length: 5 }, () => shiftedRows(changing));
    const rows = [...others, shiftedRows(lasting)];
    for (let v = 0; v < height; v++) this.#match(v, distances, grazing!(v));
    for (let v = 0; v < height; v++) this.#read(v, depth, rows.map((row) => row(v)));
    return depth;
  }

  /** Loses what is seen at a grazing angle, and what is hidden from the right imager, which is to the left of things. */
  #match(v: number, distances: Float32Array, noiseRow: number): void {
    const { inverseDepth, facetAt, intrinsics: { width, fx, fy, cy } } = this.view;
    const matched = this.#matched, fine = this.#fine, squares = this.#squares;
    const rest = 1 + ((v - cy) / fy) ** 2, disparity = fx * STEREO.baseline, { mean, deviation } = GRAZING;
    let leftmost = Infinity;
    for (let u = width - 1, i = v * width + u; u >= 0; u--, i--) {
      const value = inverseDepth[i]!, inRight = u - disparity * value;
      const facing = distances[facetAt[i]!]! * value, least = mean + deviation * fine[noiseRow + u]!;
      const isSeen = inRight < leftmost && facing * facing > least * least * (rest + squares[u]!);
      matched[i] = isSeen ? value : 0;
      if (inRight < leftmost) leftmost = inRight;
    }
  }

  /** Each pixel reads from a little to one side, which makes edges ragged. `rows` are where its noises begin. */
  #read(v: number, depth: Float32Array, rows: readonly number[]): void {
    const { inverseDepth, intrinsics: { width, height, fx } } = this.view;
    const matched = this.#matched, fine = this.#fine, coarse = this.#coarse, holeLevel = this.#holeLevel;
    const across = rows[0]!, down = rows[1]!, holes = rows[2]!, axial = rows[3]!, bumps = rows[4]!;
    const lateral = LATERAL * fx, { changing, lasting } = AXIAL, most = 1 / STEREO.nearest, least = 1 / STEREO.furthest;
    for (let u = 0, i = v * width; u < width; u++, i++) {
      if (coarse[holes + u]! < holeLevel) continue;
      const x = u + 0.5 + lateral * fine[across + u]! | 0, y = v + 0.5 + lateral * fine[down + u]! | 0;
      let value = matched[x >= 0 && x < width && y >= 0 && y < height ? y * width + x : i]!;
      if (value < least || value > most) continue;
      const noise = fine[axial + u]!, step = inverseDepth[i]! - value;
      if (Math.abs(step) > EDGE && noise > -FLYING) value += step * Math.min((noise + FLYING) / 2, 1);
      value += changing * noise + lasting * coarse[bumps + u]!;
      const disparitySteps = value * (1 / QUANTUM) + 0.5 | 0, millimetres = 1000 / QUANTUM / disparitySteps + 0.5 | 0;
      depth[i] = millimetres * 0.001;
    }
  }
}
