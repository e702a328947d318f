import type { Vec3 } from "../../../intents/geometry.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { areAlike, ONE_PAINT } from "../colours.ts";

/** Connected pixels of one colour. */
export interface Patch {
  readonly pixels: number[];
  readonly colour: Vec3;
  /** The pixels beside it, once for each side that they share with it. */
  readonly around: number[];
  /** In square metres. */
  readonly area: number;
  /** That of a strip with its area and its perimeter, in metres. */
  readonly breadth: number;
}

/** The patches among some marked pixels. It takes their marks off. */
export function patchesOfColour(cloud: Cloud, marked: Uint8Array): Patch[] {
  const { width, image: { depth } } = cloud, steps = [1, -1, width, -width], patches: Patch[] = [];
  const owners = new Int32Array(marked.length);
  for (let seed = marked.indexOf(1); seed >= 0; seed = marked.indexOf(1, seed + 1)) {
    // An edge has a blend of two colours.
    if (depth[seed] === 0 || !(marked[seed + 1] && marked[seed + width] && marked[seed + width + 1])) continue;
    const first = seed + width + 1, colour = cloud.colourAt(first), pixels = [first], around: number[] = [];
    marked[first] = 0, owners[first] = first;
    for (let k = 0; k < pixels.length; k++) {
      for (let side = 0; side < 4; side++) {
        const next = pixels[k]! + steps[side]!;
        if (owners[next] === first) continue;
        if (marked[next] && areAlike(colour, cloud.colourAt(next), ONE_PAINT)) {
          marked[next] = 0, owners[next] = first, pixels.push(next);
        } else around.push(next);
      }
    }
    const side = cloud.pixelSizeAt(cloud.pointOf(seed));
    patches.push({
      pixels,
      colour,
      around,
      area: pixels.length * side ** 2,
      breadth: 2 * pixels.length * side / around.length,
    });
  }
  return patches;
}
