import { planarDistance, type Point, type Vec3 } from "../../intents/geometry.ts";
import { areaWithin, hullOf, insetOf, widthOf } from "../../intents/polygon.ts";
import { brightnessAt, type Chroma, chromaAt, SPREAD } from "./chroma.ts";
import { agglomerate, componentsOf, grow, labelsOf, maskOf, neighbourSteps, type Region } from "./regions.ts";
import { percentile, shareOf, thinned } from "./statistics.ts";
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
/** A layer that is thinner than this share of its width is a lid or a label's band, and no block. */
const THINNEST = 0.4;

/** Flush objects have no edge in depth. This cuts a part that consists of a few plain patches of distinct chroma. */
export function splitByColour(surface: Surface, part: Region): Region[] {
  const area = areaOf(surface, part), { width } = surface.intrinsics;
  const samples = thinned(part, 200).map((pixel) => chromaAt(surface, pixel));
  const palette = paletteOf(samples, Math.max(3, samples.length * LEAST_PATCH / area));
  if (palette.length < 2 || shareOf(samples, (sample) => colourOf(palette, sample) > 0) < PLAIN_SHARE) return [part];

  if (isPrinted(surface, part, palette)) return [part];

  const colours = new Uint8Array(surface.depth.length);
  part.forEach((pixel) => colours[pixel] = colourOf(palette, chromaAt(surface, pixel)));
  const patches = componentsOf(colours, part, width).filter((patch) => areaOf(surface, patch) > LEAST_PATCH);
  if (patches.reduce((sum, patch) => sum + patch.length, 0) < PLAIN_SHARE * part.length) return [part];

  const labels = labelsOf(patches, colours.length), inside = maskOf(part, colours.length);
  grow(patches, labels, width, (_, to) => inside[to] === 1);
  const base = percentile(thinned(part, 200).map((pixel) => surface.heights[pixel]!), 0);
  const solids = patches.map((patch) => solidOf(surface, patch));
  const merge = (a: Solid, b: Solid) => solidOf(surface, a.pixels.concat(b.pixels));
  return agglomerate(solids, (a, b) => Number(isPaintedOn(a, b, base) || isPaintedOn(b, a, base)), merge)
    .map(({ pixels }) => pixels);
}

/** The modes of the samples that are well apart, each with at least `least` samples. */
function paletteOf(samples: readonly Chroma[], least: number): Chroma[] {
  const palette: Chroma[] = [];
  for (let left = samples; left.length >= least && palette.length < MOST_COLOURS;) {
    const around = (centre: Chroma) => left.filter((sample) => planarDistance(sample, centre) < APART / 2);
    const densest = thinned(left, 20).map(around).reduce((a, b) => b.length > a.length ? b : a);
    if (densest.length < least) break;
    const mean = (axis: 0 | 1) => densest.reduce((sum, sample) => sum + sample[axis], 0) / densest.length;
    const mode: Chroma = [mean(0), mean(1)];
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
function isPrinted(surface: Surface, part: Region, palette: readonly Chroma[]): boolean {
  const { width } = surface.intrinsics, brightness = (pixel: number) => brightnessAt(surface, pixel);
  const colourAt = (pixel: number) => colourOf(palette, chromaAt(surface, pixel));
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
  readonly pixels: Region;
  readonly places: readonly Vec3[];
  readonly footprint: readonly Point[];
  readonly top: number;
}

function solidOf(surface: Surface, pixels: Region): Solid {
  const some = thinned(pixels, 150), places = some.map((pixel) => placeOf(surface, pixel));
  const top = percentile(places.map((place) => place[2]), 0.95);
  return { pixels, places, footprint: hullOf(places), top };
}

/** Whether one patch is a label, a band or a face of the solid that the other shows. */
function isPaintedOn(patch: Solid, solid: Solid, base: number): boolean {
  if (areaWithin(patch.footprint) > areaWithin(solid.footprint)) return false;
  // Colour and depth seldom agree on where an edge is, so a side face may take a strip of the top.
  const margin = widthOf(patch.footprint) < 0.02 ? 0.018 : 0.007;
  if (shareOf(patch.places, (place) => insetOf(solid.footprint, place) > -margin) < 0.8) return false;
  const isWithin = shareOf(patch.places, (place) => insetOf(solid.footprint, place) > 0.015) > 0.5;
  if (isWithin && patch.top < solid.top - 0.015) return false;
  const thinnest = THINNEST * widthOf(solid.footprint);
  return Math.abs(patch.top - solid.top) < thinnest || Math.min(patch.top, solid.top) - base < thinnest;
}
