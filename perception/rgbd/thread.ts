/** Receives, decodes and analyses a depth camera's images. It runs on a thread of its own, and no pixel leaves it unasked. */
import type { Table } from "../../intents/scene.ts";
import type { ListenerModule } from "../../system/ros.ts";
import { Analyser, type Analysis, type Situation } from "../measurement/analyser.ts";
import { IMAGES_KEPT, type StampedImage } from "./image.ts";
import type { RgbdSettings } from "./settings.ts";
import { openImageStream } from "./stream.ts";

export type Stamp = Pick<StampedImage, "time" | "frameId">;

export type ImageRequest =
  /** Without `look` it is a glimpse. */
  | {
    readonly type: "analyse";
    readonly time: number;
    readonly situation: Situation;
    readonly look: { isClear: boolean } | undefined;
  }
  | { readonly type: "photograph" };

export type ImageNews =
  | ({ readonly type: "image" } & Stamp)
  | { readonly type: "repeat" }
  | { readonly type: "problem"; readonly text: string }
  /** There is none if newer images have taken that one's place. */
  | { readonly type: "analysis"; readonly analysis: Analysis | undefined }
  | { readonly type: "photograph"; readonly image: Omit<StampedImage, "depth"> | undefined };

/** How often a topic that has sent nothing is reported. */
const SILENCE_MS = 500;

const withoutDepth = ({ depth: _, ...rest }: StampedImage) => rest;

const start: ListenerModule<{ settings: RgbdSettings; table: Table }, ImageRequest, ImageNews> = (
  { settings, table },
  send,
) => {
  const analyser = new Analyser(table);
  let images: StampedImage[] = [];
  return {
    onConnected(ros) {
      const onProblem = (text: string | undefined) => void (text && send({ type: "problem", text }));
      const stream = openImageStream(ros, settings, {
        onImage(image) {
          images = [...images, image].slice(-IMAGES_KEPT);
          send({ type: "image", time: image.time, frameId: image.frameId });
        },
        onRepeat: () => send({ type: "repeat" }),
        onProblem,
      });
      const timer = setInterval(() => onProblem(stream.silence()), SILENCE_MS);
      ros.lost.addEventListener("abort", () => clearInterval(timer));
    },
    onMessage(request) {
      if (request.type === "photograph") {
        const last = images.at(-1);
        return send({ type: "photograph", image: last && withoutDepth(last) });
      }
      const { time, situation, look } = request, image = images.findLast((it) => it.time === time);
      const analysis = image && (look ? analyser.look(image, situation, look) : analyser.glimpse(image, situation));
      send({ type: "analysis", analysis });
    },
  };
};
export default start;
