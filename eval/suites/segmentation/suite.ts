import { dirname, join } from "node:path";
import process from "node:process";
import type { RgbdImage } from "../../../perception/rgbd/image.ts";
import { segment, type Segmentation } from "../../../perception/segmentation/segment.ts";
import { onFile } from "../../../system/file_errors.ts";
import { encodePng } from "../../../system/images.ts";
import { type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, quantile, sum } from "../../../telemetry/statistics.ts";
import { type EpisodeGroup, factorOf, meanOf, valuesOf } from "../../results/measures.ts";
import { defineSuite, type Episode } from "../../suite.ts";
import { findFrames, readFrame } from "./frames.ts";
import { overlapOf } from "./overlap.ts";

const percentOf = (measure: string) => meanOf(measure, { least: 0, most: 100 });
const totalOf = (measure: string, group: EpisodeGroup) => sum(valuesOf(group, measure));

function report(episodes: readonly Episode[]): Section[] {
  return [{
    title: "Segmentation",
    note: "Overlap precision, recall and F, and the share of objects whose own F is above 0.75, are per cent, and " +
      "means over the frames that have labels. Times are of the thread that segments. The masks are in masks/.",
    table: tabulate(groupsBy(episodes, ({ factors }) => factors.frames), {
      "set": factorOf("frames"),
      "frames": (group) => group.length,
      "P": percentOf("precision"),
      "R": percentOf("recall"),
      "F": percentOf("f"),
      "above 0.75": percentOf("above75"),
      "objects found": (group) =>
        totalOf("objects", group) ? `${totalOf("found", group)} of ${totalOf("objects", group)}` : undefined,
      "segments": (group) => totalOf("segments", group),
      "median CPU (ms)": (group) => quantile(valuesOf(group, "cpuMs"), 0.5),
      "worst": (group) => Math.max(...valuesOf(group, "cpuMs")),
    }),
  }];
}

/** A thread first segments its frame so many times untimed, so that no time is that of code not yet compiled. */
let warmUps = 2;

function timed(image: RgbdImage): Segmentation & { cpuMs: number } {
  for (; warmUps > 0; warmUps--) segment(image);
  const before = process.threadCpuUsage();
  const segmentation = segment(image);
  const { user, system } = process.threadCpuUsage(before);
  return { ...segmentation, cpuMs: (user + system) / 1000 };
}

function writeMask(path: string, { intrinsics: { width, height } }: RgbdImage, { labels, count }: Segmentation): void {
  const png = encodePng({ width, height, channels: 1, data: count < 256 ? new Uint8Array(labels) : labels });
  onFile(path, "written", () => {
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeFileSync(path, png);
  }, "Choose another --out.");
}

export default defineSuite({
  name: "segmentation",
  summary: "Finds the objects in RGB-D frames, writes their masks, and scores those that have labels.",
  path: "a folder of RGB-D frames",
  report,

  cases: ({ path }) =>
    findFrames(path!).map(({ name, set, folder }) => ({
      name,
      method: "geometry and colour",
      // Frames such as learn07 and test12 are of different splits.
      factors: { frames: [set, ...name.match(/^\p{L}+(?=[-_]?\d+$)/u) ?? []].join(" ") },
      folder,
    })),

  async run({ name, folder }, { out }) {
    const { image, labels } = await readFrame(folder), result = timed(image);
    writeMask(join(out, "masks", `${name}.png`), image, result);
    const overlap = labels && overlapOf(labels, result.labels), missed = overlap ? overlap.objects - overlap.found : 0;
    const reason = !result.table
      ? "no table was found"
      : missed > 0
      ? `${missed} of its objects are not above 0.75`
      : undefined;
    const scores = overlap && {
      precision: 100 * overlap.precision,
      recall: 100 * overlap.recall,
      f: 100 * overlap.f,
      above75: 100 * overlap.found / overlap.objects,
      objects: overlap.objects,
      found: overlap.found,
    };
    const metrics = { ...scores, segments: result.count, cpuMs: result.cpuMs };
    return { status: reason ? "failed" : "done", reason, steps: 0, llmCalls: 0, planningMs: 0, metrics };
  },
});
