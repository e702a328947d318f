/** Lengths are in metres, in the table's frame. */
import { planarDistance, type Point, type Vec3 } from "../../intents/geometry.ts";
import { areaWithin, diameterOf, hullOf, insetOf, pointsAround } from "../../intents/polygon.ts";
import { areAlike, clash, type Paint, paintOf } from "./chroma.ts";
import { footprintOf, roundnessOf } from "./footprint.ts";
import { agglomerate, grow, labelsOf, maskOf, neighbourSteps, type Region } from "./regions.ts";
import { bandUnder, closureOf, isHollow, isWall, type Rim, rimOf, rimOfBoth, runsAlong, THICKNESS } from "./rims.ts";
import { median, shareOf, thinned } from "./statistics.ts";
import { placeOf, type Surface } from "./surface.ts";

interface Piece {
  readonly pixels: Region;
  /** Its hull takes in the floor, if there is one. */
  readonly rim: Rim;
  readonly footprint: readonly Point[];
  readonly paint: Paint;
  /** It is all walls, with no lid. */
  readonly isOpen: boolean;
  readonly hasFloor: boolean;
}

/** A rim that goes this far round is that of a container, and one that goes `WHOLE` lacks nothing. */
const CLOSED = 0.65, WHOLE = 0.95;
/** The widest gap between two pieces of a rim. */
const GAP = 0.04;
/** Of a vessel whose rim is too blurred to follow: its least height, and its greatest width with a lid and without. */
const VESSEL = { height: 0.04, lidded: 0.15, open: 0.3 };

/**
 * An open container is concave, so it falls into parts. This joins walls that stand around one of the `sheets`, and
 * walls whose tops make one level, convex rim around a hollow. Each container then takes the rest of its inside.
 */
export function joinContainers(surface: Surface, parts: readonly Region[], sheets: readonly Region[]): Region[] {
  const all = parts.map((pixels): Piece => {
    const rim = rimOf(surface, pixels), footprint = footprintOf(surface, pixels);
    return { pixels, rim, footprint, paint: paintOf(surface, pixels), isOpen: isWall(surface, rim), hasFloor: false };
  });
  const floored = sheets.reduce((pieces, sheet) => joinAround(surface, sheet, pieces), all);
  const ringed = agglomerate(floored, (a, b) => a.isOpen && b.isOpen ? rimAffinity(surface, a, b) : 0, union);
  const pieces = new Set(agglomerate(ringed, vesselAffinity, union));

  const containers = [...pieces].filter(({ rim, isOpen, hasFloor }) => isOpen && (hasFloor || closureOf(rim) > CLOSED))
    .sort((a, b) => areaWithin(a.rim.hull) - areaWithin(b.rim.hull));
  const taken = labelsOf([...pieces].map(({ pixels }) => pixels), surface.depth.length);
  for (const container of containers) {
    for (const piece of pieces) {
      if (containers.includes(piece) || !isLining(surface, piece, container)) continue;
      piece.pixels.forEach((pixel) => container.pixels.push(pixel));
      pieces.delete(piece);
    }
    addSunkenFloor(surface, container, taken);
  }
  return [...pieces].map(({ pixels }) => pixels);
}

function union(a: Piece, b: Piece): Piece {
  return {
    pixels: a.pixels.concat(b.pixels),
    rim: rimOfBoth(a.rim, b.rim),
    footprint: hullOf([...a.footprint, ...b.footprint]),
    paint: (a.pixels.length > b.pixels.length ? a : b).paint,
    isOpen: a.isOpen && b.isOpen,
    hasFloor: a.hasFloor || b.hasFloor,
  };
}

/** A sheet is a floor if walls of its own colour stand along its edge. */
function joinAround(surface: Surface, sheet: Region, pieces: Piece[]): Piece[] {
  const places = thinned(sheet, 600).map((pixel) => placeOf(surface, pixel));
  const hull = hullOf(places), paint = paintOf(surface, sheet);
  // A near wall hides a strip of the floor, which is the wider the flatter the camera looks over it.
  const isAtEdge = (point: Vec3) => {
    const inset = insetOf(hull, point), beyond = surface.table.offset / (surface.table.offset - point[2]);
    return inset < THICKNESS && Math.max(inset, insetOf(hull, [point[0] * beyond, point[1] * beyond])) > -THICKNESS;
  };
  const along = pieces.filter(({ rim, isOpen, paint: own }) =>
    isOpen && areAlike(paint, own) && shareOf(rim.points, isAtEdge) > 0.2 &&
    runsAlong(rim, hullOf([...hull, ...rim.hull])) &&
    (closureOf(rim) < WHOLE || shareOf(places, (place) => insetOf(rim.hull, place) > 0) > 0.5)
  );
  if (along.length === 0) return pieces;
  // A mug at the edge of a plate is much taller than the plate's own wall.
  const longest = along.reduce((a, b) => diameterOf(b.rim.hull) > diameterOf(a.rim.hull) ? b : a);
  const walls = along.filter(({ rim }) => rim.top < 2 * longest.rim.top);
  const rim = { top: 0, points: [], hull };
  const floor = { pixels: sheet, rim, footprint: hull, paint, isOpen: true, hasFloor: true };
  const container = walls.reduce(union, floor);
  return closureOf(container.rim) < 0.1 ? pieces : [...pieces.filter((piece) => !walls.includes(piece)), container];
}

function rimAffinity(surface: Surface, a: Piece, b: Piece): number {
  const top = Math.max(a.rim.top, b.rim.top);
  if (Math.abs(a.rim.top - b.rim.top) > 1.5 * bandUnder(top)) return 0;
  // A mug or a bowl may be of another colour inside, and then shows much of both.
  const isBalanced = 5 * Math.min(a.pixels.length, b.pixels.length) > Math.max(a.pixels.length, b.pixels.length);
  if (!areAlike(a.paint, b.paint) && (top < VESSEL.height || !isBalanced)) return 0;
  // The near wall of a deep container hides the floor that would lead to it.
  const isDeep = (a.hasFloor || b.hasFloor) && areAlike(a.paint, b.paint);
  const gap = isDeep ? 2 * top : Math.min(GAP, top / 2);
  if (!a.rim.hull.some((p) => b.rim.hull.some((q) => planarDistance(p, q) < gap))) return 0;
  const both = rimOfBoth(a.rim, b.rim);
  const fits = ({ rim }: Piece) =>
    runsAlong(rim, both.hull) &&
    (areaWithin(both.hull) < 1.5 * areaWithin(rim.hull) || closureOf(rim) < WHOLE || !isWide(rim));
  return isHollow(surface, both) && fits(a) && fits(b) ? closureOf(both) - 0.5 : 0;
}

/** Stereo depth blurs a cup's rim, and a lid overhangs a tin's. Their parts are then known by one round footprint. */
function vesselAffinity(a: Piece, b: Piece): number {
  const top = Math.max(a.rim.top, b.rim.top), widest = a.isOpen && b.isOpen ? VESSEL.open : VESSEL.lidded;
  if (!a.isOpen && !b.isOpen || top < VESSEL.height || Math.abs(a.rim.top - b.rim.top) > top / 4) return 0;
  if (planarDistance(a.footprint[0]!, b.footprint[0]!) > widest / 2 || clash(a.paint, b.paint)) return 0;
  const both = hullOf([...a.footprint, ...b.footprint]), diameter = diameterOf(both);
  const sizes = [diameterOf(a.footprint), diameterOf(b.footprint)], larger = Math.max(...sizes);
  // What a vessel holds is narrower than it.
  if (Math.min(...sizes) < (areAlike(a.paint, b.paint) ? 0.65 : 0.8) * larger) return 0;
  return diameter < widest && roundnessOf(both) > 0.52 ? 1.25 - diameter / larger : 0;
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
