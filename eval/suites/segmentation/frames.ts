/** A frame is a folder with color.jpg, depth.png, camera.json and, if it is labelled, labels.png. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../intents/errors.ts";
import { parse } from "../../../intents/input/parse.ts";
import type { Intrinsics, RgbdImage } from "../../../perception/rgbd/image.ts";
import { onFile } from "../../../system/file_errors.ts";
import { readYamlFile } from "../../../system/files.ts";
import { decodeJpeg, decodePng, type Raster } from "../../../system/images.ts";

const FILES = { colour: "color.jpg", depth: "depth.png", camera: "camera.json", labels: "labels.png" } as const;
const NEEDED = [FILES.colour, FILES.depth, FILES.camera];
const LAYOUT = `A frame is a folder with ${NEEDED.join(", ")} and, to be scored, ${FILES.labels}.`;
const LARGEST_FILE = 64 * 2 ** 20;
/** More labels than this are no picture of objects, and would take long to match. */
const MOST_OBJECTS = 1000;

const side = z.int().positive(), focalLength = z.number().positive();
const camera = z.object({
  width: side,
  height: side,
  fx: focalLength,
  fy: focalLength,
  cx: z.number(),
  cy: z.number(),
});

export interface FrameFolder {
  /** The folder's own, with its set's before it if another frame has the same. */
  readonly name: string;
  /** The name of the folder that holds it. */
  readonly set: string;
  readonly folder: string;
}

/** The frames of a folder that is one frame, a set of them, or the root of several sets. */
export function findFrames(root: string): FrameFolder[] {
  if (!onFile(root, "read", () => statSync(root)).isDirectory()) {
    throw new InputError(`${root}: is no folder. ${LAYOUT}`);
  }
  const folders = framesIn(root, 2), namesakes = Map.groupBy(folders, (folder) => basename(folder));
  if (folders.length === 0) throw new InputError(`${root}: holds no frame. ${LAYOUT}`);
  return folders.map((folder) => {
    const missing = NEEDED.find((file) => !existsSync(join(folder, file)));
    if (missing) throw new InputError(`${folder}: has no ${missing}. ${LAYOUT}`);
    const name = basename(folder), set = basename(dirname(folder));
    return { name: namesakes.get(name)!.length > 1 ? `${set}-${name}` : name, set, folder };
  });
}

function framesIn(folder: string, levels: number): string[] {
  if (Object.values(FILES).some((file) => existsSync(join(folder, file)))) return [folder];
  if (levels === 0) return [];
  return onFile(folder, "read", () => readdirSync(folder)).filter((name) => !name.startsWith(".")).sort()
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path) && statSync(path).isDirectory())
    .flatMap((path) => framesIn(path, levels - 1));
}

export async function readFrame(folder: string): Promise<{ image: RgbdImage; labels: Raster["data"] | undefined }> {
  const intrinsics = parse(camera, await readYamlFile(join(folder, FILES.camera)));
  const colour = readRaster(join(folder, FILES.colour), decodeJpeg, intrinsics).data;
  const depthPath = join(folder, FILES.depth), millimetres = readRaster(depthPath, decodePng, intrinsics);
  if (millimetres.channels !== 1 || !(millimetres.data instanceof Uint16Array)) {
    throw new InputError(`${depthPath}: is no depth image. Save millimetres in one channel of 16 bits.`);
  }
  const depth = new Float32Array(millimetres.data).map((value) => value / 1000);
  const labelsPath = join(folder, FILES.labels);
  return {
    image: { intrinsics, colour, depth },
    labels: existsSync(labelsPath) ? readLabels(labelsPath, intrinsics) : undefined,
  };
}

function readLabels(path: string, intrinsics: Intrinsics): Raster["data"] {
  const { channels, data } = readRaster(path, decodePng, intrinsics);
  const cure = "Save one grey channel, with 0 for the background and a number for each object.";
  if (channels !== 1) throw new InputError(`${path}: has colours, a palette or transparency. ${cure}`);
  if (new Set(data).size > MOST_OBJECTS) throw new InputError(`${path}: has more than ${MOST_OBJECTS} labels. ${cure}`);
  return data;
}

function readRaster<T extends Raster>(
  path: string,
  decode: (bytes: Uint8Array) => T,
  { width, height }: Intrinsics,
): T {
  const raster = onFile(path, "read", () => {
    const file = statSync(path);
    if (!file.isFile() || file.size > LARGEST_FILE) {
      throw new Error(`it is no ordinary file of at most ${LARGEST_FILE} bytes`);
    }
    return decode(Deno.readFileSync(path));
  });
  if (raster.width === width && raster.height === height) return raster;
  throw new InputError(
    `${path}: has ${raster.width} x ${raster.height} pixels, but ${FILES.camera} says ${width} x ${height}. ` +
      "Align the depth to the colour, and give the colour camera's intrinsics.",
  );
}
