import { planarDistance, type Point } from "../../intents/geometry.ts";
import { clash, type Paint, paintOf } from "./chroma.ts";
import { agglomerate, labelsOf, type Region } from "./regions.ts";
import { meanOf, shareOf, thinned } from "./statistics.ts";
import { areaOf, type Surface } from "./surface.ts";

interface Piece {
  readonly label: number;
  readonly pixels: Region;
  /** In the image. */
  readonly centre: Point;
  readonly paint: Paint;
}

/** A straight line through the image, from a pixel, in steps of one pixel's length. */
interface Line {
  readonly u: number;
  readonly v: number;
  readonly du: number;
  readonly dv: number;
}

/** An occluder is at least this far in front of what it hides, in metres. */
const CLEARANCE = 0.008;
/** The most that may be hidden, and the length that must be in line on each side of it, in metres. */
const LONGEST_GAP = 0.15, OVERLAP = 0.02;
/** The share of the lines from a piece that must go on in the other. */
const CONTINUED = 0.4;
/** Directions to try, in radians from the line between the pieces' centres. */
const TURNS = [0, -0.2, 0.2, -0.45, 0.45];
/** Depth is poor for this many pixels beside an edge. */
const FRINGE = 3;
/** A smaller piece shows no direction. In square metres. */
const LEAST_PIECE = 2e-4;

/** Joins regions whose surface passes behind something nearer, and comes out in a straight line on its other side. */
export function joinOccluded(surface: Surface, regions: readonly Region[]): Region[] {
  const labels = labelsOf(regions, surface.depth.length), { width } = surface.intrinsics;
  const pieceOf = (label: number, pixels: Region): Piece => {
    const some = thinned(pixels, 100), centre: Point = [meanOf(some, (p) => p % width), meanOf(some, (p) => p / width)];
    return { label, pixels, centre, paint: paintOf(surface, pixels) };
  };
  const merge = (a: Piece, b: Piece) => {
    b.pixels.forEach((pixel) => labels[pixel] = a.label);
    return pieceOf(a.label, a.pixels.concat(b.pixels));
  };
  const { pieces = [], specks = [] } = Object.groupBy(
    regions.map((pixels, index) => pieceOf(index + 1, pixels)),
    ({ pixels }) => areaOf(surface, pixels) > LEAST_PIECE ? "pieces" : "specks",
  );
  const joined = agglomerate(pieces, (a, b) => continuityOf(surface, labels, a, b) - CONTINUED, merge);
  return [...joined, ...specks].map(({ pixels }) => pixels);
}

/** The share of parallel lines from the smaller piece that go on in the larger, in the best direction. */
function continuityOf(surface: Surface, labels: Int32Array, a: Piece, b: Piece): number {
  const { depth, intrinsics: { width, fx } } = surface;
  const [from, to] = a.pixels.length < b.pixels.length ? [a, b] : [b, a];
  const reach = LONGEST_GAP * fx / depth[from.pixels[0]!]! + Math.sqrt(a.pixels.length) + Math.sqrt(b.pixels.length);
  if (clash(a.paint, b.paint) || planarDistance(a.centre, b.centre) > reach) return 0;
  const heading = Math.atan2(to.centre[1] - from.centre[1], to.centre[0] - from.centre[0]);
  const share = (turn: number, lines: number) => {
    const du = Math.cos(heading + turn), dv = Math.sin(heading + turn);
    return shareOf(thinned(from.pixels, lines), (start) => {
      const line = { u: start % width, v: Math.floor(start / width), du, dv };
      return continues(surface, labels, from.label, to.label, line);
    });
  };
  return Math.max(...TURNS.map((turn) => share(turn, 6) && share(turn, 24)));
}

/** Off the image it is pixel 0, which has no depth. */
function pixelAlong({ intrinsics: { width, height } }: Surface, { u, v, du, dv }: Line, k: number): number {
  const column = u + k * du + 0.5 | 0, row = v + k * dv + 0.5 | 0;
  return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : 0;
}

/** Follows one line out of a piece, across an occluder and into the other piece. */
function continues(surface: Surface, labels: Int32Array, from: number, to: number, line: Line): boolean {
  const { depth, noise, intrinsics: { fx } } = surface, z = depth[pixelAlong(surface, line, 0)]!;
  let exit = 0, entry = 1;
  for (let table = 0;; entry++) {
    const pixel = pixelAlong(surface, line, entry);
    if (labels[pixel] === to) break;
    if (labels[pixel] === from) exit = entry;
    else if (labels[pixel] === 0 && depth[pixel]! > 0) table++;
    if (table > 2 * FRINGE || entry - exit > LONGEST_GAP * fx / z) return false;
  }
  const depthAt = (k: number) => depth[pixelAlong(surface, line, k)]!;
  const labelAt = (k: number) => labels[pixelAlong(surface, line, k)];
  const first = exit - FRINGE, last = entry + FRINGE;
  if (labelAt(first) !== from || labelAt(last) !== to) return false;

  // Along a straight line in space, inverse depth is linear in the image.
  const near = 1 / depthAt(first), slope = (1 / depthAt(last) - near) / (last - first);
  const behind = (k: number) => depthAt(k) - 1 / (near + slope * (k - first));
  let hidden = 0, open = 0;
  for (let k = exit + 1; k < entry; k++) {
    if (depthAt(k) > 0) hidden += Number(behind(k) < -CLEARANCE), open += Number(behind(k) > CLEARANCE);
  }
  if (hidden < 0.4 * (entry - exit) || open > FRINGE) return false;

  const overlap = Math.round(OVERLAP * fx / z), tolerance = 0.003 + 3 * noise * z * z;
  const isInLine = (label: number, end: number, side: number) => {
    let length = 0;
    while (length < overlap && labelAt(end + side * (length + 1 + FRINGE)) === label) length++;
    return length > overlap / 3 && Math.abs(behind(end + side * length)) < tolerance;
  };
  return isInLine(from, first, -1) && isInLine(to, last, 1);
}
