/** Asks a vision model what the thing in a part of a photograph is. */
import { COLOURS, wordsOf } from "../../intents/catalogue.ts";
import type { Area } from "../../intents/geometry.ts";
import type { Photograph } from "../../intents/photograph.ts";
import type { ModelReply } from "../../intents/ports.ts";
import { encodeJpeg, type Raster } from "../../system/images.ts";
import { ignoreUnusable, type ModelClient } from "../models/client.ts";

const QUESTION =
  "What kind of object is in the middle of this picture? Answer with its name only, in one to three words.";

const LONGEST = { tokens: 16, words: 4, characters: 40 };

/** Around a thing's bounds, as a share of their longer side. */
const MARGIN = 0.1;

/** In pixels. Less of a thing than this shows nothing, and some models refuse an image under two patches of 32. */
const SMALLEST = { thing: 8, crop: 64 };

type Pixels = Pick<Photograph, "width" | "height" | "colour">;

/** The model's name for what is within some bounds. Undefined if too little is in the picture, or the reply is no name. */
export async function guessName(
  client: ModelClient,
  photograph: Pixels,
  bounds: Area,
  signal: AbortSignal,
): Promise<string | undefined> {
  const crop = cropOf(photograph, bounds);
  if (!crop) return undefined;
  const messages = [{ role: "user", content: QUESTION, images: [encodeJpeg(crop).toBase64()] }] as const;
  const request = { kind: "name", messages, maxTokens: LONGEST.tokens };
  return await client.askOnce({ request, read: readName, describe: (name) => name }, signal).catch(ignoreUnusable);
}

/** A few plain words in lower case. Colours are left out, since they are measured, unless one is the noun: an orange. */
export function readName({ text, complete }: Pick<ModelReply, "text" | "complete">): string {
  if (!complete) throw new Error("it goes on for too long to be a name");
  const name = text.replace(/^[\s"'*]+|[\s"'*.!]+$/g, "");
  if (!/^[\p{L}\p{M}\p{N} '’-]+$/u.test(name) || !/\p{L}/u.test(name)) throw new Error("it is not plain words");
  const words = wordsOf(name.replace(/^(an?|the) /i, "").replaceAll(/['’]/g, ""));
  if (words.length > LONGEST.words || words.join(" ").length > LONGEST.characters) {
    throw new Error("it is too long to be a name");
  }
  const kept = words.filter((word, i) => !COLOURS.has(word) || (word === "orange" && i === words.length - 1));
  if (kept.length === 0) throw new Error("it names only a colour");
  return kept.join(" ");
}

export function cropOf({ width, height, colour }: Pixels, { min, max }: Area): Raster<Uint8Array> | undefined {
  const limits = [width, height], margin = MARGIN * Math.max(max[0] - min[0], max[1] - min[1]);
  const spanOf = (axis: 0 | 1) => {
    const limit = limits[axis]!, low = Math.max(0, min[axis]), high = Math.min(limit, max[axis]);
    const length = Math.min(limit, Math.round(Math.max(SMALLEST.crop, high - low + 2 * margin)));
    const start = Math.min(limit - length, Math.max(0, Math.round((low + high - length) / 2)));
    return high - low >= SMALLEST.thing ? { start, length } : undefined;
  };
  const columns = spanOf(0), rows = spanOf(1);
  if (!columns || !rows) return undefined;
  const stride = 3 * columns.length, data = new Uint8Array(stride * rows.length);
  for (let row = 0; row < rows.length; row++) {
    const from = 3 * ((rows.start + row) * width + columns.start);
    data.set(colour.subarray(from, from + stride), row * stride);
  }
  return { width: columns.length, height: rows.length, channels: 3, data };
}
