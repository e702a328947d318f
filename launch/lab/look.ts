import { Document, isSeq, visit } from "yaml";
import { lookUp } from "../../intents/catalogue.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import {
  beneath,
  isNameless,
  isSunkIn,
  loadOf,
  type Scene,
  type SceneObject,
  withSupports,
} from "../../intents/scene.ts";
import { coordinates, degrees, millimetres, rounded } from "../../intents/units.ts";
import { FLAT_MARK, isFormKnown } from "../../perception/objects.ts";
import { LOST_LABEL } from "../../perception/tracking/contents.ts";
import { OBSTACLE_LABEL } from "../../perception/tracking/unseen.ts";
import { writeNewFile } from "../../system/files.ts";
import { StopSignals } from "../../system/signals.ts";
import { columns, printable, printableLines, say, toJson, warnOfBlockedView } from "../../system/terminal.ts";
import type { ModelFlags } from "../flags.ts";
import { hasPictures } from "../robot/names.ts";
import { connectProfile } from "../robot/profiles.ts";
import { loadSkills } from "../robot/skills.ts";
import { lookJson } from "./look_json.ts";

interface LookFlags extends ModelFlags {
  readonly robot: string;
  readonly skills?: string;
  readonly save?: string;
  readonly picture?: string;
  readonly json?: true;
}

/** Prints the scene as `run` would see it, and where the fingertips are. */
export async function look({ robot: name, save, picture: file, json, skills, ...models }: LookFlags): Promise<void> {
  using stops = new StopSignals();
  const { signal } = stops;
  await using robot = await connectProfile(name, { signal, watchOnly: true, skills: await loadSkills(skills) });
  const pictured = hasPictures(robot) ? await import("./named_look.ts") : undefined;
  if (!pictured && (file ?? models.visionModel ?? "none") !== "none") {
    throw new InputError("--picture and --vision-model need a robot that finds its objects in pictures.");
  }
  const naming = await pictured?.namingOf(robot, models, signal);
  const scene = await (naming ?? robot).observe(signal), seen = await lookJson(robot, scene, signal);
  const { profile } = robot.io, { unmeasured, base } = profile;
  if (save !== undefined) {
    if (scene.objects.length === 0) throw new InputError("No object is seen, so there is no scene to save.");
    // A form that was measured is never taken from a name.
    const isStated = (object: SceneObject) => naming !== undefined || isFormKnown(profile, object);
    writeNewFile(save, sceneFileText(scene, isStated));
    const guessed = scene.objects.filter((it) => !isStated(it) && lookUp(it.label)?.form === "container");
    if (guessed.length > 0) {
      const ids = quoteAll(guessed.map(({ id }) => id));
      say(
        `The profile states no form for ${ids}, so the robot takes each for solid. Check the forms in ${save}.`,
        "yellow",
      );
    }
  }
  warnOfBlockedView(robot);
  if (unmeasured.length > 0) say(`This rests on values that are not measured yet: ${unmeasured.join(", ")}.`, "yellow");
  const picture = naming && await pictured?.showLook(robot, naming, scene, file);

  if (json) return console.log(toJson({ ...seen, picture }));
  say(`In metres, in the frame of ${base}. The table's surface is at z = ${scene.table.height}.`, "dim");
  console.log(describeScene(scene).join("\n"));
  console.log(`\nThe fingertips are at ${coordinates(seen.fingertips)}, ${millimetres(seen.width)} apart.`);
}

/** A scene as the lines of a table, for people. */
export function describeScene(scene: Scene): string[] {
  const hasFacts = scene.objects.some(({ facts }) => facts?.length);
  return columns([
    ["id", "label", "centre", "yaw", "size", "form", "where", ...hasFacts ? ["facts"] : []],
    ...scene.objects.map((object) => {
      const { id, label, pose: { position, yaw }, size, form } = object;
      const row = [id, label, coordinates(position), degrees(yaw), coordinates(size), form, placeOf(scene, object)];
      return hasFacts ? [...row, factsOf(object)] : row;
    }),
  ]);
}

const factsOf = ({ facts = [], reportedFacts = [] }: SceneObject): string =>
  facts.map((fact) => reportedFacts.includes(fact) ? fact : `${fact} (stated)`).join(", ");

function placeOf(scene: Scene, object: SceneObject): string {
  const { fixed, untracked, sighting, supports } = object;
  if (isNameless(object)) {
    if (object.label === OBSTACLE_LABEL) return "where the camera sees depth that no object explains";
    if (object.label === LOST_LABEL) {
      return "where an earlier run last knew it; if it is gone, run `afford emptied table`";
    }
    return supports.length > 0
      ? "where an earlier run left something, which may have been taken out"
      : "under what seems to float";
  }
  if (untracked) return `a fixture of the profile${object.unknownFill ? ", whose contents are unknown" : ""}`;
  if (sighting === "held") return "in the hand";
  const isInside = scene.objects.some(({ id, form }) => form === "container" && supports.includes(id));
  const place = supports.length === 0 ? "on the table" : `${isInside ? "in" : "on"} ${supports.join(" and ")}`;
  return `${place}${fixed ? ", fixed" : ""}${sighting === "inferred" ? " (inferred)" : ""}`;
}

/**
 * A scene as a file that `--scene` reads. What the hand holds has no place in one. An object whose form nobody has
 * stated is given the one that its label has in such a file, unless something stands on top of it.
 */
export function sceneFileText(scene: Scene, isStated: (object: SceneObject) => boolean = () => true): string {
  const objects = scene.objects.filter(({ sighting }) => sighting !== "held").map((object) => {
    const { form = "solid", round = false } = lookUp(object.label) ?? {};
    const isBelied = form === "zone" && object.size[2] > FLAT_MARK;
    if (!isStated(object) && !isBelied && loadOf(scene, object.id).every((load) => isSunkIn(load, object))) {
      return { ...object, form, round: form === "container" ? round : object.round ?? false };
    }
    return { ...object, round: object.round === "unknown" ? round : object.round ?? false };
  });
  const saved = { ...scene, objects: withSupports(objects) };
  const isFurniture = (object: SceneObject) => object.fixed && !isNameless(object);
  const entries = saved.objects.map(({ id, label, pose, size, supports, form, round, facts }, index) => ({
    id,
    label,
    at: pose.position.slice(0, 2).map(rounded),
    yaw: rounded(pose.yaw),
    size: size.map(rounded),
    form,
    round: form === "container" ? round : round || undefined,
    fixed: [saved.objects[index]!, ...beneath(saved, { supports })].every(isFurniture) || undefined,
    rests_on: supports[0],
    facts: facts?.length ? facts : undefined,
  }));
  const document = new Document({ objects: [] }), list = document.get("objects");
  if (isSeq(list)) list.items = entries.map((entry) => document.createNode(entry, { flow: true }));
  // The library leaves some control characters raw, and only in double quotes can they be escaped.
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "string" && printable(node.value) !== node.value) node.type = "QUOTE_DOUBLE";
    },
  });
  return printableLines(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}
