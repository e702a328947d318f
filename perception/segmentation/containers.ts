/** Lengths are in metres, in the table's frame. */
import { planarDistance } from "../../intents/geometry.ts";
import { areaWithin, diameterOf, hullOf, insetOf, pointsAround } from "../../intents/polygon.ts";
import { areAlike, type Paint, paintOf } from "./chroma.ts";
import { roundnessOf } from "./footprint.ts";
import { agglomerate, grow, labelsOf, maskOf, neighbourSteps, type Region } from "./regions.ts";
import { bandUnder, closureOf, isHollow, isWall, type Rim, rimOf, rimOfBoth, runsAlong, THICKNESS } from "./rims.ts";
import { median, shareOf, thinned } from "./statistics.ts";
import { placeOf, type Surface } from "./surface.ts";

interface Piece {
  readonly pixels: Region;
  /** Its hull takes in the floor, if there is one. */
  readonly rim: Rim;
  readonly paint: Paint;
  readonly hasFloor: boolean;
}

/** A rim that goes this far round is that of a container, and one that goes `WHOLE` lacks nothing. */
const CLOSED = 0.65, WHOLE = 0.95;
/** The widest gap between two pieces of a rim. */
const GAP = 0.04;
/** The widest and the lowest that a cup is. */
const CUP = { diameter: 0.125, height: 0.05 };

/**
 * An open container is concave, so it falls into parts. This joins walls that stand around one of the `sheets`, and
 * walls whose tops make one level, convex rim around a hollow. Each container then takes the rest of its inside.
 */
export function joinContainers(surface: Surface, parts: readonly Region[], sheets: readonly Region[]): Region[] {
  const all = parts.map((pixels) => ({
    pixels,
    rim: rimOf(surface, pixels),
    paint: paintOf(surface, pixels),
    hasFloor: false,
  }));
  const { walls = [], solids = [] } = Object.groupBy(all, ({ rim }) => isWall(surface, rim) ? "walls" : "solids");
  const floored = sheets.reduce<Piece[]>((pieces, sheet) => joinAround(surface, sheet, pieces), walls);
  const joined = agglomerate(floored, (a, b) => affinity(surface, a, b), union);
  const closed = joined.filter(({ rim, hasFloor }) => hasFloor || closureOf(rim) > CLOSED);
  const isOpen = (piece: Piece) => joined.includes(piece);
  const mended = agglomerate([...solids, ...joined], (a, b) => isOpen(a) || isOpen(b) ? cupAffinity(a, b) : 0, union);
  const containers = mended.filter((piece) => closed.includes(piece))
    .sort((a, b) => areaWithin(a.rim.hull) - areaWithin(b.rim.hull));

  const pieces = new Set(mended),
    taken = labelsOf([...pieces].map(({ pixels }) => pixels), surface.depth.length);
  for (const container of containers) {
    for (const piece of pieces) {
      if (containers.includes(piece) || !isLining(surface, piece, container)) continue;
      for (const pixel of piece.pixels) container.pixels.push(pixel);
      pieces.delete(piece);
    }
    addSunkenFloor(surface, container, taken);
  }
  return [...pieces].map(({ pixels }) => pixels);
}

function union(a: Piece, b: Piece): Piece {
  const { paint } = a.pixels.length > b.pixels.length ? a : b;
  return { pixels: a.pixels.concat(b.pixels), rim: rimOfBoth(a.rim, b.rim), paint, hasFloor: a.hasFloor || b.hasFloor };
}

/** A sheet is a floor if walls of its own colour stand along its edge. */
function joinAround(surface: Surface, sheet: Region, walls: Piece[]): Piece[] {
  const places = thinned(sheet, 600).map((pixel) => placeOf(surface, pixel));
  const hull = hullOf(places), paint = paintOf(surface, sheet);
  const around = walls.filter(({ rim, paint: own }) =>
    areAlike(paint, own) && shareOf(rim.points, (point) => Math.abs(insetOf(hull, point)) < THICKNESS) > 0.2 &&
    runsAlong(rim, hullOf([...hull, ...rim.hull])) &&
    (closureOf(rim) < WHOLE || shareOf(places, (place) => insetOf(rim.hull, place) > 0) > 0.5)
  );
  if (around.length === 0) return walls;
  const floor: Piece = { pixels: sheet, rim: { top: 0, points: [], hull }, paint, hasFloor: true };
  const container = around.reduce(union, floor);
  if (closureOf(container.rim) < 0.1) return walls;
  return [...walls.filter((wall) => !around.includes(wall)), container];
}

function affinity(surface: Surface, a: Piece, b: Piece): number {
  const top = Math.max(a.rim.top, b.rim.top);
  if (Math.abs(a.rim.top - b.rim.top) > 1.5 * bandUnder(top)) return 0;
  // The near wall of a deep container hides the floor that would lead to it.
  const isDeep = (a.hasFloor || b.hasFloor) && areAlike(a.paint, b.paint),
    gap = isDeep ? 2 * top : Math.min(GAP, top / 2);
  if (!a.rim.hull.some((p) => b.rim.hull.some((q) => planarDistance(p, q) < gap))) return 0;
  const both = rimOfBoth(a.rim, b.rim);
  const fits = ({ rim }: Piece) =>
    runsAlong(rim, both.hull) &&
    (areaWithin(both.hull) < 1.5 * areaWithin(rim.hull) || closureOf(rim) < WHOLE || !isWide(rim));
  return isHollow(surface, both) && fits(a) && fits(b) ? closureOf(both) - 0.5 : 0;
}

/** Stereo depth blurs a cup's rim, and a lid overhangs a tin's. Their parts are then known by sharing one small ring. */
function cupAffinity(a: Piece, b: Piece): number {
  const top = Math.max(a.rim.top, b.rim.top), [p] = a.rim.hull, [q] = b.rim.hull;
  if (!p || !q || planarDistance(p, q) > CUP.diameter || !areAlike(a.paint, b.paint)) return 0;
  if (top < CUP.height || Math.abs(a.rim.top - b.rim.top) > top / 4) return 0;
  const both = rimOfBoth(a.rim, b.rim), diameter = diameterOf(both.hull);
  if (diameter > CUP.diameter || !isWide(both)) return 0;
  return 1.35 - diameter / Math.max(diameterOf(a.rim.hull), diameterOf(b.rim.hull));
}

/** Half of a small ring also follows most of its own hull, but that hull is narrow. */
const isWide = ({ hull }: Rim) => roundnessOf(hull) > 0.55;

/** Whether a piece within a container is of its floor or walls. Contents stand out from what is around them. */
function isLining(surface: Surface, piece: Piece, { rim: { top, hull }, paint, pixels }: Piece): boolean {
  if (piece.rim.top > top + bandUnder(top) || !areAlike(piece.paint, paint)) return false;
  const places = thinned(piece.pixels, 60).map((pixel) => placeOf(surface, pixel));
  if (shareOf(places, (place) => insetOf(hull, place) > -THICKNESS / 2) < 0.9) return false;
  if (shareOf(places, (place) => insetOf(hull, place) < THICKNESS) > 0.8) return true;
  const bottom = Math.min(...thinned(pixels, 200).map((pixel) => surface.heights[pixel]!));
  return median(places.map((place) => place[2])) < (top + bottom) / 2 && prominenceOf(surface, piece.pixels) < 0.15;
}

/** The share of a region's outline at which it is clearly higher than what lies just outside. */
function prominenceOf({ heights, depth, intrinsics: { width } }: Surface, region: Region): number {
  const inside = maskOf(region, depth.length);
  let outline = 0, higher = 0;
  for (const pixel of thinned(region, 2000)) {
    for (const step of neighbourSteps(width)) {
      const outside = pixel + 4 * step, within = pixel - 2 * step;
      if (inside[pixel + step] || inside[outside] || !inside[within] || !(depth[outside]! > 0)) continue;
      outline++, higher += Number(heights[within]! - heights[outside]! > 0.006);
    }
  }
  return outline ? higher / outline : 1;
}

/** A thin floor cannot be told from the table by its height, but it is seen through the opening. */
function addSunkenFloor(surface: Surface, { pixels, rim: { top, hull } }: Piece, taken: Int32Array): void {
  const eye = surface.table.offset, outline = pointsAround(hull, 24);
  pixels.forEach((pixel) => taken[pixel] = 1);
  grow([pixels], taken, surface.intrinsics.width, (_, pixel) => {
    if (surface.depth[pixel] === 0) return false;
    const place = placeOf(surface, pixel), towardsRim = (eye - top) / (eye - place[2]);
    return insetOf(outline, place) > 0 && insetOf(outline, [place[0] * towardsRim, place[1] * towardsRim]) > 0;
  });
}
