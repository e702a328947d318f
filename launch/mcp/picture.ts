/** The table in pixels, since models take no SVG. */
import { readFileSync } from "node:fs";
// After `deno install`, a file of a package is found only if something of that package is imported.
import "@fontsource/arimo/package.json" with { type: "json" };
import type { ImageContent } from "@modelcontextprotocol/server";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import type { Picture } from "../../intents/photograph.ts";
import type { Scene } from "../../intents/scene.ts";
import { encodeJpeg } from "../../system/images.ts";
import { printableLines } from "../../system/terminal.ts";
import { sceneMessageOf } from "../../telemetry/foxglove/messages.ts";
import { drawPicture } from "../../telemetry/picture.ts";
import { drawScene } from "../../telemetry/report/table_picture.ts";

/** In pixels. A camera's picture is enlarged only if it is too small for its captions. */
const WIDTH = { drawing: 800, leastPicture: 640 };

/** Smoothing a picture would take four times as long as all else. */
const NEAREST_PIXEL = 1;

/** The pages' style, in as much of CSS as the renderer knows. */
const STYLE = `
  polygon { fill: currentColor; stroke: #1d2430; stroke-opacity: 0.5; stroke-linejoin: round }
  .table, .area { fill: #e8ecf2; stroke-opacity: 0.15 }
  .zone polygon, .wall, .rim { fill-opacity: 0.3 }
  polyline { stroke: #1d2430 }
  text { text-anchor: middle; dominant-baseline: central }`;

const fileOf = (specifier: string) => readFileSync(new URL(specifier));

await initWasm(fileOf(import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm")));
const font = { fontBuffers: [fileOf(import.meta.resolve("@fontsource/arimo/files/arimo-latin-400-normal.woff2"))] };

/** The camera's picture with outlines and names, or else a drawing. */
export function imageOf(scene: Scene, picture: Picture | undefined): ImageContent {
  const svg = picture ? String(drawPicture(picture)).trim() : drawingOf(scene);
  const fitTo = {
    mode: "width",
    value: picture ? Math.max(picture.width, WIDTH.leastPicture) : WIDTH.drawing,
  } as const;
  const renderer = new Resvg(svg, { font, background: "white", fitTo, imageRendering: NEAREST_PIXEL });
  const image = renderer.render(), { width, height, pixels: data } = image;
  const bytes = picture ? encodeJpeg({ width, height, channels: 4, data }) : image.asPng();
  image.free();
  renderer.free();
  return { type: "image", mimeType: picture ? "image/jpeg" : "image/png", data: bytes.toBase64() };
}

function drawingOf(scene: Scene): string {
  const message = sceneMessageOf(scene), drawing = String(drawScene(message, [message]));
  // XML has no way to write these, which a label may hold.
  const legal = printableLines(drawing).replaceAll(/[\uFFFE\uFFFF]/g, "?");
  return legal.replace(/^<svg (.*?)>/, `<svg xmlns="http://www.w3.org/2000/svg" $1><style>${STYLE}</style>`);
}
