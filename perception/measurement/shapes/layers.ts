/** Splits a flush tower into its blocks. Its sides may give no depth at all, so they are read in the colour image. */
import { bottomOf, type Box, distance, toBase, toLocal, topOf, type Vec3 } from "../../../intents/geometry.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { areAlike, asOnTop, medianColourOf } from "../colours.ts";

export interface Layer {
  readonly bottom: number;
  readonly top: number;
  /** As it would be on a top. */
  readonly colour: Vec3;
}

/** In metres. */
const STEP = 0.002;
/** A layer that is thinner than this share of its width is a lid or a band, and no block. */
const THINNEST = 0.45;
/** A side is read this far in from where the box has it, in metres, at these shares of its length. */
const INSET = 0.002, PLACES = [-0.25, -0.12, 0, 0.12, 0.25];
/** How many pixels across the thinnest layer must be. */
const LEAST_PIXELS = 2;
/** How alike the colours down the side of one block are. */
const ONE_LAYER = { chroma: 0.065, brightness: 1.9 };

/** From the top down. There are none unless all of the side that is in sight consists of thick layers of one colour each. */
export function layersOf(cloud: Cloud, box: Box, tolerance: number): Layer[] {
  const { pose, size } = box, toCamera = toLocal(pose, cloud.camera.position);
  const thinnest = THINNEST * Math.min(size[0], size[1]);
  if (size[2] < 3 * thinnest) return [];
  const axis = Math.abs(toCamera[0]) - size[0] / 2 > Math.abs(toCamera[1]) - size[1] / 2 ? 0 : 1;
  const out = Math.sign(toCamera[axis]) * (size[axis] / 2 - INSET);
  const places = PLACES.map((share) => toBase(pose, axis === 0 ? [out, share * size[1]] : [share * size[0], out]));

  // A side that is seen edge on blurs into whatever is next to it in the image.
  const [x0, y0] = places[PLACES.length >> 1]!, { position } = cloud.camera;
  const facing = (Math.abs(toCamera[axis]) - size[axis] / 2) / distance(position, [x0, y0, pose.position[2]]);
  if (facing * thinnest < LEAST_PIXELS * cloud.pixelSizeAt(pose.position)) return [];

  const runs: { top: number; bottom: number; colours: Vec3[] }[] = [];
  for (let z = topOf(box) - STEP / 2; z > bottomOf(box); z -= STEP) {
    const points = places.map(([x, y]): Vec3 => [x, y, z]).filter((it) =>
      !(Math.abs(cloud.leadOf(it)) > 4 * tolerance)
    );
    const samples = points.flatMap((point) => cloud.pixelAt(point) ?? []).map((pixel) => cloud.colourAt(pixel));
    if (samples.length < 3) break;
    const colour = medianColourOf(samples), run = runs.at(-1);
    if (run && areAlike(colour, run.colours[run.colours.length >> 1]!, ONE_LAYER)) {
      run.colours.push(colour), run.bottom = z - STEP / 2;
    } else runs.push({ top: z + STEP / 2, bottom: z - STEP / 2, colours: [colour] });
  }
  // A top seen beyond its edge is brighter than the side under it, and is of the same block.
  const layers: Layer[] = [];
  for (const { top, bottom, colours } of runs.filter((run) => run.top - run.bottom >= thinnest)) {
    const colour = medianColourOf(colours), last = layers.at(-1), border = last ? (last.bottom + top) / 2 : topOf(box);
    const isSame = last && areAlike(colour, last.colour, ONE_LAYER);
    if (last) layers[layers.length - 1] = { ...last, bottom: isSame ? bottom : border };
    if (!isSame) layers.push({ top: border, bottom, colour });
  }
  const plain = runs.reduce((sum, { top, bottom }) => top - bottom >= thinnest ? sum + top - bottom : sum, 0);
  if (layers.length < 2 || plain < 0.7 * (topOf(box) - runs.at(-1)!.bottom)) return [];
  layers[layers.length - 1] = { ...layers.at(-1)!, bottom: bottomOf(box) };
  return layers.map((it) => ({ ...it, colour: asOnTop(it.colour) }));
}
