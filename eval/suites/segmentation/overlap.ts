import { munkres } from "munkres";
import { sum } from "../../../telemetry/statistics.ts";

/** The measures of the papers on unseen object instance segmentation (Xie et al., CoRL 2019), for one frame. */
export interface Overlap {
  readonly precision: number;
  readonly recall: number;
  readonly f: number;
  readonly objects: number;
  /** The objects whose own F is above 0.75. */
  readonly found: number;
}

const FOUND = 0.75;

/**
 * Pairs true objects with segments so that the sum of the pairs' F is highest, and counts the pixels that pairs share.
 * 0 is the background in both images. With neither objects nor segments, the frame is wholly right.
 */
export function overlapOf(truth: ArrayLike<number>, guess: ArrayLike<number>): Overlap {
  const objects = new Map<number, number>(), segments = new Map<number, number>(), shared = new Map<number, number>();
  const count = (sizes: Map<number, number>, key: number) => sizes.set(key, (sizes.get(key) ?? 0) + 1);
  const pair = (object: number, segment: number) => object * 2 ** 16 + segment;
  for (let pixel = 0; pixel < truth.length; pixel++) {
    const object = truth[pixel]!, segment = guess[pixel]!;
    if (object) count(objects, object);
    if (segment) count(segments, segment);
    if (object && segment) count(shared, pair(object, segment));
  }
  if (objects.size === 0 || segments.size === 0) {
    const score = Number(objects.size === segments.size);
    return { precision: score, recall: score, f: score, objects: objects.size, found: 0 };
  }

  const table = [...objects].map(([object, size]) =>
    [...segments].map(([segment, other]) => {
      const pixels = shared.get(pair(object, segment)) ?? 0;
      return { pixels, f: 2 * pixels / (size + other) };
    })
  );
  const pairs = munkres(table.map((row) => row.map(({ f }) => 1 - f))).map(([row, column]) => table[row]![column]!);
  const hits = sum(pairs.map(({ pixels }) => pixels));
  const inObjects = sum([...objects.values()]), inSegments = sum([...segments.values()]);
  return {
    precision: hits / inSegments,
    recall: hits / inObjects,
    f: 2 * hits / (inObjects + inSegments),
    objects: objects.size,
    found: pairs.filter(({ f }) => f > FOUND).length,
  };
}
