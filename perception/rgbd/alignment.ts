/** Whether depth is aligned to colour, judged by the images alone: an object's outline is an edge in both. */
import { thinned } from "../segmentation/statistics.ts";
import type { RgbdImage } from "./image.ts";

/** How the depth must be moved to lie on the colour: enlarged about the principal point, then shifted by pixels. */
export interface Misalignment {
  readonly scale: number;
  readonly right: number;
  readonly down: number;
}

/** A pixel on the near side of a step in depth, between columns (axis 0) or between rows (axis 1). */
interface Step {
  readonly u: number;
  readonly v: number;
  readonly axis: 0 | 1;
}

/** The least step, as a share of the depth. It may span a shadow of so many pixels, where there is no depth. */
const STEP = { share: 0.02, shadow: 24 };
const STEPS_USED = { least: 100, most: 800 };
/** A difference of colour, of 255, counts as no edge below the first and as a whole one above the second. */
const CONTRAST = [10, 40] as const;
/** In radians of view: how far aligned sensors are apart, how far others may be, and the stride of the search. */
const SHIFT = { allowed: 0.012, across: 0.1, down: 0.03, stride: 0.006 };
/** A depth lens often sees much more than the colour lens. */
const SCALES = Array.from({ length: 25 }, (_, i) => 1.03 ** (i - 6));
/** Another placing must put this much more of the outlines on edges of colour, and at least so much. */
const EVIDENCE = { gain: 0.2, least: 0.5 };

/** Gives nothing if they coincide, or if there is too little in view to tell. */
export function misalignmentOf(image: RgbdImage): Misalignment | undefined {
  const { width, height, fx, cx, cy } = image.intrinsics, steps = thinned(depthSteps(image), STEPS_USED.most);
  const edges = [colourEdges(image, 1), colourEdges(image, width)] as const;
  const shifts = (most: number) => {
    const count = Math.round(most / SHIFT.stride);
    return Array.from({ length: 2 * count + 1 }, (_, i) => Math.round((i - count) * SHIFT.stride * fx));
  };

  function bestOf(scale: number, across: number, downward: number, among: readonly Step[]) {
    const columns = Int32Array.from(among, ({ u }) => Math.round(cx + scale * (u - cx)));
    const rows = Int32Array.from(among, ({ v }) => Math.round(cy + scale * (v - cy)));
    const maps = among.map(({ axis }) => edges[axis]);
    let best = { scale, right: 0, down: 0, share: 0 };
    for (const down of shifts(downward)) {
      for (const right of shifts(across)) {
        let sum = 0;
        for (let i = 0; i < columns.length; i++) {
          const u = columns[i]! + right, v = rows[i]! + down;
          if (u >= 0 && u < width && v >= 0 && v < height) sum += maps[i]![v * width + u]!;
        }
        if (sum / columns.length > best.share) best = { scale, right, down, share: sum / columns.length };
      }
    }
    return best;
  }

  const candidates = SCALES.flatMap((scale) => {
    // Both placings are judged on the outlines that stay in the picture.
    const isKept = (at: number, centre: number, size: number) => Math.abs(scale * (at - centre)) < size / 2;
    const among = steps.filter(({ u, v }) => isKept(u, cx, width) && isKept(v, cy, height));
    if (among.length < STEPS_USED.least) return [];
    const asItIs = bestOf(1, SHIFT.allowed, SHIFT.allowed, among).share;
    if (asItIs > 1 - EVIDENCE.gain) return [];
    const moved = bestOf(scale, SHIFT.across, SHIFT.down, among);
    return moved.share > Math.max(asItIs + EVIDENCE.gain, EVIDENCE.least) ? [moved] : [];
  });
  const [best] = candidates.sort((a, b) => b.share - a.share);
  return best && { scale: best.scale, right: best.right, down: best.down };
}

function depthSteps({ intrinsics: { width, height, fx }, depth }: RgbdImage): Step[] {
  const steps: Step[] = [];
  for (const [axis, lines, length] of [[0, height, width], [1, width, height]] as const) {
    for (let line = 0; line < lines; line++) {
      for (let at = 0, last = -Infinity, before = 0; at < length; at++) {
        const z = depth[axis === 0 ? line * width + at : at * width + line]!;
        if (z === 0) continue;
        // A slanted surface goes on receding across a shadow.
        const gap = at - last, least = Math.min(z, before) * (STEP.share + 2 * gap / fx);
        if (gap <= STEP.shadow && Math.abs(z - before) > least) {
          const near = z < before ? at : last;
          steps.push(axis === 0 ? { u: near, v: line, axis } : { u: line, v: near, axis });
        }
        last = at, before = z;
      }
    }
  }
  return steps;
}

/** From 0 to 1 for each pixel: how much the colour differs on its two sides. `stride` leads to the next pixel. */
function colourEdges({ intrinsics: { fx }, colour }: RgbdImage, stride: number): Float32Array {
  const edges = new Float32Array(colour.length / 3), reach = Math.ceil(SHIFT.stride * fx / 1.5) * stride;
  for (let pixel = reach; pixel < edges.length - reach; pixel++) {
    const a = 3 * (pixel - reach), b = 3 * (pixel + reach);
    let contrast = 0;
    for (let c = 0; c < 3; c++) contrast = Math.max(contrast, Math.abs(colour[a + c]! - colour[b + c]!));
    edges[pixel] = Math.min(1, Math.max(0, (contrast - CONTRAST[0]) / (CONTRAST[1] - CONTRAST[0])));
  }
  return edges;
}
