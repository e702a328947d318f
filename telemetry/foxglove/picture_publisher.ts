import type * as foxglove from "@foxglove/schemas";
import { boundsOf } from "../../intents/geometry.ts";
import type { Outline, Picture } from "../../intents/photograph.ts";
import { colour } from "../markers/shapes.ts";
import { captionOfOutline, colourOfOutline } from "../picture.ts";
import type { Publish } from "./channel.ts";
import { CHANNELS } from "./messages.ts";

const LINE_LOOP: foxglove.PointsAnnotationType = 2;

/** Publishes the camera's image when the view has changed, and its outlines at every look. */
export class PicturePublisher {
  #jpeg: string | undefined;

  constructor(private readonly publish: Publish) {}

  show({ width, height, jpeg: data, outlines }: Picture): void {
    if (data !== this.#jpeg) {
      this.publish(CHANNELS.image, (timestamp) => ({ timestamp, frame_id: "afford/camera", format: "jpeg", data }));
    }
    this.#jpeg = data;
    this.publish(CHANNELS.annotations, (timestamp) => ({
      circles: [],
      points: outlines.map((outline) => loopOf(outline, timestamp)),
      texts: outlines.map((outline) => textOf(outline, width / 36, timestamp)),
    }));
    const objects = outlines.map(({ id, label, kind, points }) => ({ id, label, kind, points: points.flat() }));
    this.publish(CHANNELS.outlines, () => ({ width, height, objects }));
  }
}

function loopOf(outline: Outline, timestamp: foxglove.Time): foxglove.PointsAnnotation {
  const points = outline.points.map(([x, y]) => ({ x, y })), hex = colourOfOutline(outline);
  const colours = { outline_color: colour(hex), outline_colors: [], fill_color: colour(hex, 0) };
  return { timestamp, type: LINE_LOOP, points, thickness: 2, ...colours };
}

function textOf(outline: Outline, font_size: number, timestamp: foxglove.Time): foxglove.TextAnnotation {
  const [x, y] = boundsOf(outline.points).min, position = { x: Math.max(0, x), y: Math.max(font_size, y - 2) };
  const colours = { text_color: colour(colourOfOutline(outline)), background_color: colour("#14171c", 0.8) };
  return { timestamp, position, text: captionOfOutline(outline), font_size, ...colours };
}
