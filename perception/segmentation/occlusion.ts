import { planarDistance, type Point } from "../../intents/geometry.ts";
import { clash, type Paint, paintOf } from "./chroma.ts";
import { agglomerate, labelsOf, type Region } from "./regions.ts";
import { shareOf, thinned } from "./statistics.ts";
import type { Surface } from "./surface.ts";

interface Piece {
  readonly labels: readonly number[];
  readonly pixels: Region;
  /** In the image. */
  readonly centre: Point;
  readonly paint: Paint;
}

/** An occluder is at least this far in front of what it hides, in metres. */
const CLEARANCE = 0.008;
/** The most that may be hidden, and the length that must be in line on each side of it, in metres. */
const LONGEST_GAP = 0.15, OVERLAP = 0.02;
/** The share of the lines from a piece that must go on in the other. */
const CONTINUED = 0.5;
/** Directions to try, in radians from the line between the pieces' centres. */
const TURNS = [0, -0.2, 0.2, -0.45, 0.45];
/** Depth is poor for this many pixels beside an edge. */
const FRINGE = 2;

/** Joins regions whose surface passes behind something nearer, and comes out in a straight line on its other side. */
export function joinOccluded(surface: Surface, regions: readonly Region[]): Region[] {
  const labels = labelsOf(regions, surface.depth.length), { width } = surface.intrinsics;
  const pieceOf = (labels: readonly number[], pixels: Region): Piece => {
    const some = thinned(pixels, 100),
      mean = (of: (pixel: number) => number) => some.reduce((sum, pixel) => sum + of(pixel), 0) / some.length;
    return {
      labels,
      pixels,
      centre: [mean((p) => p % width), mean((p) => p / width)],
      paint: paintOf(surface, pixels),
    };
  };
  const affinity = (a: Piece, b: Piece) => {
    if (clash(a.paint, b.paint) || planarDistance(a.centre, b.centre) > width / 2) return 0;
    const [from, to] = a.pixels.length < b.pixels.length ? [a, b] : [b, a], starts = thinned(from.pixels, 16);
    const heading = Math.atan2(to.centre[1] - from.centre[1], to.centre[0] - from.centre[0]);
    const shares = TURNS.map((turn) =>
      shareOf(starts, (start) => continues(surface, labels, from, to, start, heading + turn))
    );
    return Math.max(...shares) - CONTINUED;
  };
  const pieces = regions.map((pixels, index) => pieceOf([index + 1], pixels));
  return agglomerate(pieces, affinity, (a, b) => pieceOf([...a.labels, ...b.labels], a.pixels.concat(b.pixels)))
    .map(({ pixels }) => pixels);
}

/** Follows one line of the image out of a piece, across an occluder and into the other piece. */
function continues(
  surface: Surface,
  labels: Int32Array,
  from: Piece,
  to: Piece,
  start: number,
  heading: number,
): boolean {
  const { depth, noise, intrinsics: { width, height, fx } } = surface, z = depth[start]!;
  const u = start % width, v = Math.floor(start / width), du = Math.cos(heading), dv = Math.sin(heading);
  /** Off the image it is pixel 0, which has no depth. */
  const at = (k: number) => {
    const column = Math.round(u + k * du), row = Math.round(v + k * dv);
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : 0;
  };
  const isIn = (piece: Piece, k: number) => piece.labels.includes(labels[at(k)]!);

  let exit = 0, entry = 1;
  for (let table = 0; !isIn(to, entry); entry++) {
    if (isIn(from, entry)) exit = entry;
    else if (labels[at(entry)] === 0 && depth[at(entry)]! > 0) table++;
    if (table > 2 * FRINGE || entry - exit > LONGEST_GAP * fx / z) return false;
  }
  const first = exit - FRINGE, last = entry + FRINGE;
  if (!isIn(from, first) || !isIn(to, last)) return false;

  // Along a straight line in space, inverse depth is linear in the image.
  const near = 1 / depth[at(first)]!, slope = (1 / depth[at(last)]! - near) / (last - first);
  const behind = (k: number) => depth[at(k)]! - 1 / (near + slope * (k - first));
  let hidden = 0, open = 0;
  for (let k = exit + 1; k < entry; k++) {
    if (depth[at(k)]! > 0) hidden += Number(behind(k) < -CLEARANCE), open += Number(behind(k) > CLEARANCE);
  }
  if (hidden < 0.4 * (entry - exit) || open > FRINGE) return false;

  const overlap = Math.round(OVERLAP * fx / z), tolerance = 0.002 + 3 * noise * z * z;
  const isInLine = (piece: Piece, end: number, side: number) => {
    let length = 0;
    while (length < overlap && isIn(piece, end + side * (length + 1 + FRINGE))) length++;
    return length > overlap / 3 && Math.abs(behind(end + side * length)) < tolerance;
  };
  return isInLine(from, first, -1) && isInLine(to, last, 1);
}
