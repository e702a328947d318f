/** A camera's messages for tests, and a stream that is fed by hand. */
import { Buffer } from "node:buffer";
import { z } from "zod";
import type { RosListener } from "../../system/ros.ts";
import type { StampedImage } from "./image.ts";
import { rgbdSettings } from "./settings.ts";
import { openImageStream } from "./stream.ts";

export const base64 = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  Buffer.from(buffer, byteOffset, byteLength).toString("base64");

export const headerAt = (time: number, frame_id = "optical") => ({
  stamp: { sec: Math.floor(time), nanosec: Math.round(time % 1 * 1e9) },
  frame_id,
});

export function rawImage(encoding: string, width: number, height: number, data: ArrayBufferView, time = 1) {
  const step = data.byteLength / height;
  return { header: headerAt(time), width, height, encoding, is_bigendian: 0, step, data: base64(data) };
}

export function cameraInfo(width: number, height: number, focal = width) {
  return { header: headerAt(1), width, height, k: [focal, 0, (width - 1) / 2, 0, focal, (height - 1) / 2, 0, 0, 1] };
}

export function handFed(given: object = {}, onImage = (_: StampedImage) => {}) {
  const settings = z.object(rgbdSettings).parse({ depth: "/depth/image", colour: "/colour/image", ...given });
  const listeners = new Map<string, (message: unknown) => void>();
  const subscribe: RosListener["subscribe"] = ({ name }, schema, listener) =>
    listeners.set(name, (message) => listener(schema.parse(message)));
  const images: StampedImage[] = [], problems: string[] = [], repeats: number[] = [];
  const stream = openImageStream({ subscribe } as RosListener, settings, {
    onImage: (image) => (images.push(image), onImage(image)),
    onProblem: (text) => problems.push(text),
    onRepeat: (time) => repeats.push(time),
  });
  return { ...stream, images, problems, repeats, send: (topic: string, it: unknown) => listeners.get(topic)!(it) };
}
