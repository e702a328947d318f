import { Document, isSeq, visit } from "yaml";
import { lookUp } from "../../intents/catalogue.ts";
import { isNameless, isSunkIn, loadOf, type Scene, type SceneObject, withSupports } from "../../intents/scene.ts";
import { coordinates, degrees, rounded } from "../../intents/units.ts";
import { FLAT_MARK } from "../../perception/objects.ts";
import { LOST_LABEL } from "../../perception/tracking/contents.ts";
import { printable, printableLines } from "../../system/terminal.ts";

/** A scene as the lines of a table, for people. */
export function describeScene(scene: Scene): string[] {
  const rows = [
    ["id", "label", "centre", "yaw", "size", "form", "where"],
    ...scene.objects.map((object) => {
      const { id, label, pose: { position, yaw }, size, form } = object;
      return [id, label, coordinates(position), degrees(yaw), coordinates(size), form, placeOf(scene, object)];
    }),
  ].map((row) => row.map(printable));
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ").trimEnd());
}

function placeOf(scene: Scene, object: SceneObject): string {
  const { fixed, sighting, supports } = object;
  if (isNameless(object)) {
    if (object.label === LOST_LABEL) {
      return "where an earlier run last knew it; if it is gone, run `afford emptied table`";
    }
    return supports.length > 0
      ? "where an earlier run left something, which may have been taken out"
      : "under what seems to float";
  }
  if (fixed) return `a fixture of the profile${object.unknownFill ? ", whose contents are unknown" : ""}`;
  if (sighting === "held") return "in the hand";
  const isInside = scene.objects.some(({ id, form }) => form === "container" && supports.includes(id));
  const place = supports.length === 0 ? "on the table" : `${isInside ? "in" : "on"} ${supports.join(" and ")}`;
  return sighting === "inferred" ? `${place} (inferred)` : place;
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
      return { ...object, form, round };
    }
    return { ...object, round: object.round === "unknown" ? round : object.round ?? false };
  });
  const entries = withSupports(objects).map(({ id, label, pose, size, supports, form, round }) => ({
    id,
    label,
    at: pose.position.slice(0, 2).map(rounded),
    yaw: rounded(pose.yaw),
    size: size.map(rounded),
    form,
    round: form === "container" ? round : undefined,
    rests_on: supports[0],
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
