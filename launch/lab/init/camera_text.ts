import { HOW_TO_ALIGN, infoBeside } from "../../../perception/rgbd/settings.ts";
import { ownFirst } from "../arms.ts";
import { camerasIn, type FoundCamera } from "./cameras.ts";
import type { Discovery } from "./discovery.ts";
import { alternatives, type ProfileSection, yaml } from "./section.ts";

/** Those that are not another arm's, the likeliest first. */
export function ownCameras({ graph, cameraFrames, arms }: Discovery): FoundCamera[] {
  const cameras = camerasIn(graph, cameraFrames);
  return ownFirst(cameras.map(({ depth }) => depth), arms).map((own) => cameras.find(({ depth }) => depth === own)!);
}

/** What to do, if the camera's depth is not known to be aligned. */
export function alignmentDoubtOf({ depth, isAligned }: FoundCamera): string | undefined {
  if (isAligned) return undefined;
  return `${depth} ${isAligned === false ? "is not" : "may not be"} aligned to the colour. ${HOW_TO_ALIGN}.`;
}

const isThisMachine = (url: string): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

/** The keys under `perception`. Compression costs the robot's computer time, so it is only for a network. */
export function cameraSection({ graph, url }: Discovery, camera: FoundCamera, others: readonly FoundCamera[] = []) {
  const lineOf = (key: "depth" | "colour", suffix: string) => {
    const raw = camera[key], twin = raw + suffix;
    if (!graph.topics.has(twin)) return `  ${key}: ${yaml(raw)}`;
    if (!isThisMachine(url) || !graph.topics.has(raw)) return `  ${key}: ${yaml(twin)}`;
    return `  ${key}: ${yaml(raw)} # add ${suffix} if rosbridge is behind a tunnel`;
  };
  const doubt = alignmentDoubtOf(camera), several = others.length > 0;
  return {
    unmeasured: doubt || several ? ["perception.depth"] : [],
    lines: [
      ...doubt ? [`  # CHOOSE: ${doubt}`] : [],
      ...several
        ? [`  # CHOOSE: the camera that sees the table.${alternatives(others.map(({ depth }) => depth))}`]
        : [],
      lineOf("depth", "/compressedDepth"),
      lineOf("colour", "/compressed"),
      ...camera.info === infoBeside(camera.colour) ? [] : [`  camera_info: ${yaml(camera.info)}`],
    ],
  } satisfies ProfileSection;
}

/** A driver may publish its own frames on /tf, where they come and go as tags do. They bear the camera's name. */
export const isFrameOf = ({ namespace }: FoundCamera, frame: string): boolean =>
  namespace.split("/").some((name) => name !== "" && frame.startsWith(`${name}_`));
