import { planarDistance, type Point, type Vec3 } from "../../intents/geometry.ts";
import { areaWithin, hullOf, insetOf, widthOf } from "../../intents/polygon.ts";
import { adjacencyOf, mergeNeighbours } from "./adjacency.ts";
import { brightnessAt, type Chroma, chromaAt, SPREAD } from "./chroma.ts";
import { isSmooth } from "./edges.ts";
import { componentsOf, grow, labelsOf, maskOf, neighbourSteps, perimeterOf, type Region } from "./regions.ts";
import { largestGroupOf, meanOf, median, percentile, shareOf, thinned } from "./statistics.ts";
import { areaOf, placeOf, type Surface } from "./surface.ts";

const MOST_COLOURS = 8;
/** The least distance between two of them, in chroma. */
const APART = 0.09;
/** Plain patches must make up this much of a part. Print and pictures leave more unexplained. */
const PLAIN_SHARE = 0.85;
/** A part is printed if more than this share of it is at an edge in brightness. */
const PRINTED = 0.2;
/** In square metres. */
const LEAST_PATCH = 1.5e-4;
/** Paint makes no crease, so at least this share of its border is smooth. */
const FLUSH = 0.6;
/** A patch that has another along more than this share of its outline is a label. */
const SURROUNDED = 0.65;
/** A layer that is thinner than this share of its width is a lid or a label's band, and no block. */
const THINNEST = 0.4;

/** Flush objects have no edge in depth. This cuts a part that consists of a few plain patches of distinct chroma. */
export function splitByColour(surface: Surface, part: Region): Region[] {
  const area = areaOf(surface, part), { width } = surface.intrinsics;
  const samples = thinned(part, 200).map((pixel) => chromaAt(surface, pixel));
  const palette = paletteOf(samples, Math.max(3, samples.length * LEAST_PATCH / area));
  if (palette.length < 2 || shareOf(samples, (sample) => colourOf(palette, sample) > 0) < PLAIN_SHARE) return [part];

  const inside = maskOf(part, surface.depth.length);
  if (isPrinted(surface, part, inside, palette)) return [part];

  const colours = new Uint8Array(surface.depth.length);
  part.forEach((pixel) => colours[pixel] = colourOf(palette, chromaAt(surface, pixel)));
  const patches = componentsOf(colours, part, width).filter((patch) => areaOf(surface, patch) > LEAST_PATCH);
  if (patches.reduce((sum, patch) => sum + patch.length, 0) < PLAIN_SHARE * part.length) return [part];

  const labels = labelsOf(patches, colours.length);
  grow(patches, labels, width, (_, to) => inside[to] === 1);
  const base = percentile(thinned(part, 200).map((pixel) => surface.heights[pixel]!), 0);

  const graph = adjacencyOf(patches, surface.intrinsics, (pixel) => Number(isSmooth(surface, pixel)));
  return mergeNeighbours(graph, ({ length, sum }, a, b) => {
    if (sum / length < FLUSH) return 0;
    if (length > SURROUNDED * perimeterOf(a.pixels, colours.length, width)) return 1;
    return Number(isPaintedOn(solidOf(surface, a.pixels), solidOf(surface, b.pixels), base));
  });
}

/** The modes of the samples that are well apart, each with at least `least` samples. */
function paletteOf(samples: readonly Chroma[], least: number): Chroma[] {
  const palette: Chroma[] = [];
  for (let left = samples; left.length >= least && palette.length < MOST_COLOURS;) {
    const isAround = (centre: Chroma) => (sample: Chroma) => planarDistance(sample, centre) < APART / 2;
    const densest = largestGroupOf(left, thinned(left, 20).map(isAround));
    if (densest.length < least) break;
    const mode: Chroma = [meanOf(densest, (sample) => sample[0]), meanOf(densest, (sample) => sample[1])];
    palette.push(mode);
    left = left.filter((sample) => planarDistance(sample, mode) > APART);
  }
  return palette;
}

/** Counted from 1. It is 0 if the chroma is none of the palette's. */
function colourOf(palette: readonly Chroma[], chroma: Chroma): number {
  let colour = 0, nearest = SPREAD;
  for (let k = 0; k < palette.length; k++) {
    const distance = planarDistance(palette[k]!, chroma);
    if (distance < nearest) colour = k + 1, nearest = distance;
  }
  return colour;
}

/** Print is often of its ground's own hue, so it shows only as many small changes of brightness. */
function isPrinted(surface: Surface, part: Region, inside: Uint8Array, palette: readonly Chroma[]): boolean {
  const { width } = surface.intrinsics, brightness = (pixel: number) => brightnessAt(surface, pixel);
  const colourAt = (pixel: number) => inside[pixel] ? colourOf(palette, chromaAt(surface, pixel)) : 0;
  const inner = thinned(part, 200).filter((pixel) => {
    const colour = colourAt(pixel);
    return colour > 0 && neighbourSteps(width).every((step) => colourAt(pixel + 2 * step) === colour);
  });
  const contrast = (pixel: number, step: number) => Math.abs(brightness(pixel + step) - brightness(pixel - step));
  const isEdge = (pixel: number) =>
    Math.max(contrast(pixel, 1), contrast(pixel, width)) > 20 + 0.04 * brightness(pixel);
  return shareOf(inner, isEdge) > PRINTED;
}

interface Solid {
  readonly places: readonly Vec3[];
  readonly footprint: readonly Point[];
  readonly bottom: number;
  readonly top: number;
}

function solidOf(surface: Surface, pixels: Region): Solid {
  const all = thinned(pixels, 120).map((pixel) => placeOf(surface, pixel)), heights = all.map((place) => place[2]);
  // Blended pixels along another patch's edge may have this one's chroma, and would stretch its footprint.
  const centre: Point = [median(all.map((place) => place[0])), median(all.map((place) => place[1]))];
  const furthest = 1.6 * percentile(all.map((place) => planarDistance(place, centre)), 0.85);
  const places = all.filter((place) => planarDistance(place, centre) <= furthest);
  return { places, footprint: hullOf(places), bottom: percentile(heights, 0.05), top: percentile(heights, 0.95) };
}

/** Whether one patch is a label, a band or a face of the solid that the other shows. `base` is the height under both. */
function isPaintedOn(patch: Solid, solid: Solid, base: number): boolean {
  if (areaWithin(patch.footprint) > areaWithin(solid.footprint)) return false;
  const isWithin = (inset: number, share: number) =>
    shareOf(patch.places, (place) => insetOf(solid.footprint, place) > inset) > share;
  // Colour and depth seldom agree on where an edge is, so a side face may take a strip of the top.
  const isSide = widthOf(patch.footprint) < 0.02 && patch.top - patch.bottom > 0.015;
  if (!isWithin(isSide ? -0.018 : -0.007, 0.8)) return false;
  const isHeld = isWithin(0.015, 0.5) && patch.top < solid.top - 0.015;
  const thinnest = THINNEST * widthOf(solid.footprint);
  return !isHeld && (Math.abs(patch.top - solid.top) < thinnest || Math.min(patch.top, solid.top) - base < thinnest);
}
