import { ROS_TYPE, STANDARD_NAME } from "../../../bridge/rosbridge/messages.ts";
import { lookUp } from "../../../intents/catalogue.ts";
import { LIMITS } from "../../../intents/input/limits.ts";
import { wrongTypeOf } from "../graph.ts";
import { cameraSection, isFrameOf, ownCameras } from "./camera_text.ts";
import type { Discovery } from "./discovery.ts";
import { alternatives, type ProfileSection, yaml } from "./section.ts";
import { tfOf } from "./sources.ts";

export function perceptionSection(found: Discovery): ProfileSection {
  const { topics, prefixes: [prefix = "", ...otherPrefixes], looseFrames } = tfOf(found);
  const { lines, unmeasured = [] } = sourceOf(found, looseFrames), isUnsure = otherPrefixes.length > 0;
  return {
    unmeasured: [...unmeasured, ...isUnsure ? ["perception.frame_prefix"] : [], "perception.correction"],
    lines: [
      "perception:",
      ...topics.some((topic) => topic !== STANDARD_NAME.tf) ? [`  tf: ${yaml(topics)}`] : [],
      ...isUnsure ? ["  # CHOOSE: TF has the arm's links under several prefixes."] : [],
      ...prefix || isUnsure ? [`  frame_prefix: ${yaml(prefix)}${alternatives(otherPrefixes)}`] : [],
      ...lines,
      "  # MEASURE with `afford calibrate`: the camera's error.",
      "  correction: { xyz: [0, 0, 0], rpy: [0, 0, 0] }",
    ],
  };
}

/** A lab that runs a detector has chosen it, so a depth camera is then only mentioned. */
function sourceOf(found: Discovery, looseFrames: readonly string[]): ProfileSection {
  const cameras = ownCameras(found), [camera, ...others] = cameras;
  const tags = looseFrames.filter((frame) => !cameras.some((each) => isFrameOf(each, frame)));
  if (!camera) return posesSection(found, tags);
  const images = cameraSection(found, camera, others);
  if (found.detections.length + tags.length === 0) return images;
  const poses = posesSection(found, tags);
  const note = "  # A depth camera was found too. To use it instead, give only these:";
  return { ...poses, lines: [...poses.lines, note, ...images.lines.map((line) => `  # ${line.trim()}`)] };
}

function posesSection({ graph, detections, classes }: Discovery, looseFrames: readonly string[]): ProfileSection {
  const [topic, ...others] = detections;
  if (topic) {
    const labels = labelsSection([...classes.get(topic) ?? []]);
    return { ...labels, lines: [`  detections: ${yaml(topic)}${alternatives(others)}`, ...labels.lines] };
  }
  if (looseFrames.length === 0) {
    const note = "  # CHOOSE: no depth camera or Detection3DArray topic was found, and no tag in TF. " +
      "Name the topic, list `tags`, or give `depth` and `colour`.";
    const suspects = [...graph.topics].filter(([name, type]) =>
      /detect|marker|pose_?array|tag/i.test(type) || /detect/i.test(name)
    );
    const unusable = suspects.flatMap(([name]) => wrongTypeOf(graph, name, ROS_TYPE.detections) ?? []).slice(0, 5);
    return {
      unmeasured: ["perception.detections"],
      lines: [note, ...unusable.map((line) => `  # ${line}`), `  detections: ${STANDARD_NAME.detections}`],
    };
  }
  const tagLine = (frame: string) => {
    const id = frame.replaceAll(/\W+/g, "_");
    return `    - { frame: ${yaml(frame)}, id: ${yaml(id)}, label: object, size: [0.04, 0.04, 0.04], form: solid }`;
  };
  return {
    unmeasured: ["perception.tags"],
    lines: [
      "  # MEASURE: the id, label and size of the object under each tag that was seen. Delete frames that are no tags.",
      "  # A tag lies flat on the middle of its object's top, unless `offset: { xyz, rpy }` places it.",
      FORMS,
      "  tags:",
      ...looseFrames.slice(0, LIMITS.objects).map(tagLine),
    ],
  };
}

const FORMS = "  # `form` is solid, container (open at the top; add `round: true` or `false`) or zone (a flat mark).";

/** The forms are guesses, but one that is solid is a safe guess and need not hold up the first run. */
function labelsSection(classes: readonly string[]): ProfileSection {
  const proposals = classes.filter((id) => id.length <= LIMITS.labelCharacters).toSorted().slice(0, LIMITS.objects)
    .map((id) => ({ ...lookUp(id), id }));
  const isSafe = proposals.every(({ form = "solid" }) => form === "solid");
  return {
    unmeasured: isSafe ? [] : ["perception.labels"],
    lines: [
      ...isSafe ? [] : ["  # CHOOSE: check each form against the thing itself. It is only what its name suggests."],
      FORMS,
      '  # A class that is not listed is solid. Give `label` to one that is no word, as in "39": { label: bottle }.',
      `  labels:${proposals.length === 0 ? " {}" : ""}`,
      ...proposals.map(({ id, form = "solid", round = false }) =>
        `    ${yaml(id)}: { form: ${form}${form === "container" ? `, round: ${round}` : ""} }`
      ),
    ],
  };
}
