import { argumentsOf, type Option } from "../../intents/option.ts";
import type { Outline, Photograph, Picture } from "../../intents/photograph.ts";
import { pushedBy } from "../../intents/pushing.ts";
import { isNameless, type Scene } from "../../intents/scene.ts";
import { encodeJpeg } from "../../system/images.ts";
import { outlineOf } from "./outline.ts";

const QUALITY = 80;

/** Two photographs differ if a channel's mean over some square of this many pixels does, by this much. Noise does not. */
const CHANGE = { side: 16, mean: 8 };

/** Makes pictures of photographs. One that shows nothing new is not encoded again. */
export class Album {
  #last: { readonly means: Float32Array; readonly jpeg: string } | undefined;

  /** With `options`, it marks what they move, and where to. */
  pictureOf(photograph: Photograph, scene: Scene, options: readonly Option[] = []): Picture {
    const moved = options.flatMap((option) => [...argumentsOf(option), ...pushedBy(option)]);
    const outlines = scene.objects.flatMap((object): Outline | [] => {
      const { id, label, sighting } = object, points = outlineOf(photograph, object);
      if (points.length === 0) return [];
      const last = options.findLast((option) => option.object === id && !option.call);
      const kind = isNameless(object) ? "obstacle" : sighting === "inferred" ? "hidden" : "seen";
      const target = last && outlineOf(photograph, { ...object, pose: last.pose });
      return { id, label, kind, points, ...moved.includes(id) && { moves: true }, ...target?.length && { target } };
    });
    return { width: photograph.width, height: photograph.height, jpeg: this.#encode(photograph), outlines };
  }

  #encode(photograph: Photograph): string {
    const { width, height, colour: data } = photograph, means = meansOf(photograph), last = this.#last;
    const isSame = last?.means.length === means.length &&
      means.every((mean, i) => Math.abs(mean - last.means[i]!) < CHANGE.mean);
    if (!isSame) this.#last = { means, jpeg: encodeJpeg({ width, height, channels: 3, data }, QUALITY).toBase64() };
    return this.#last!.jpeg;
  }
}

function meansOf({ width, height, colour }: Photograph): Float32Array {
  const { side } = CHANGE, columns = Math.ceil(width / side);
  const means = new Float32Array(3 * columns * Math.ceil(height / side));
  for (let row = 0, from = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const to = 3 * (Math.floor(row / side) * columns + Math.floor(column / side));
      for (let channel = 0; channel < 3; channel++) means[to + channel]! += colour[from++]! / side ** 2;
    }
  }
  return means;
}
