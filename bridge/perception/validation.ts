/** Tells what is physically impossible in a detection from what may be used. */
import { norm, type Transform, translation } from "../../arm/transform.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { quoteAll } from "../../intents/parse.ts";
import type { Detection3DArray, Vector } from "../messages.ts";
import { fromRos, isNumeric } from "./frames.ts";

type Bbox = Detection3DArray["detections"][number]["bbox"];
type Pose = Bbox["center"];

/** Nothing on or beside a table is longer than this, or further from the arm. In metres. */
const LONGEST = 3;
export const FURTHEST = 10;
/** The least thickness of a box, in metres. Detectors give flat things none. */
const THINNEST = 0.001;

const FLAWS = {
  units: "a bbox that is not in metres (pixels, perhaps), so only the result's pose is used",
  size: "a size that is negative or not a number",
  orientation: "an orientation that is not a number",
  position: "no position (zero, behind the lens or not a number, as for missing depth), so it is left out",
  distance: `a position over ${FURTHEST} m from the arm (not in metres, perhaps), so it is left out`,
};
export type Flaw = keyof typeof FLAWS;

/** There are two places for a pose, and a producer may fill only one, or fill the box with the image's. */
export function soundPartsOf(
  { center, size: { x, y, z } }: Bbox,
  result: Pose | undefined,
  frame: string,
): { pose: Transform | undefined; size: Vec3 | undefined; flaws: Flaw[] } {
  const isPlaced = ({ position }: Pose) => isPossible(position, frame);
  const isFarOut = result && isPlaced(result) && lengthOf(center.position) > lengthOf(result.position) + FURTHEST;
  const isInImage = isOptical(frame) && center.position.z === 0 && lengthOf(center.position) > 0;
  const inOtherUnits = Math.max(x, y, z) > LONGEST || isFarOut || isInImage;
  const poses = [...inOtherUnits ? [] : [center], ...result ? [result] : []];

  const position = poses.find(isPlaced)?.position;
  const turned = [...poses.filter(isPlaced), ...poses.filter(({ orientation }) => Math.abs(orientation.w) < 1)]
    .find(({ orientation }) => isNumeric(orientation));
  const isSized = [x, y, z].every((side) => side >= 0);
  const found = { units: inOtherUnits, size: !isSized, orientation: position && !turned, position: !position };
  return {
    pose: position &&
      (turned ? fromRos(position, turned.orientation) : translation([position.x, position.y, position.z])),
    size: isSized && !inOtherUnits && x + y + z > 0
      ? [Math.max(x, THINNEST), Math.max(y, THINNEST), Math.max(z, THINNEST)]
      : undefined,
    flaws: Object.entries(found).flatMap(([flaw, isFound]) => isFound ? [flaw as Flaw] : []),
  };
}

const lengthOf = ({ x, y, z }: Vector): number => norm([x, y, z]);

/** By REP 103 such a frame has this word in its name, and looks along its z. */
const isOptical = (frame: string): boolean => frame.includes("optical");

function isPossible(position: Vector, frame: string): boolean {
  return isNumeric(position) && lengthOf(position) > 0 && !(isOptical(frame) && position.z <= 0);
}

const LABELS_NAMED = 5;

/** What was wrong with a source's detections. */
export class Flaws {
  readonly #labels = new Map<Flaw, Set<string>>();

  note(flaw: Flaw, label: string): void {
    const labels = this.#labels.get(flaw) ?? new Set();
    if (labels.size < LABELS_NAMED) this.#labels.set(flaw, labels.add(label.slice(0, 80)));
  }

  /** Whether a detection has been left out. */
  get hasDropped(): boolean {
    return this.#labels.has("position") || this.#labels.has("distance");
  }

  /** In sentences, or empty. */
  toString(): string {
    return [...this.#labels].map(([flaw, labels]) => `A detection of ${quoteAll(labels)} had ${FLAWS[flaw]}.`).join(
      " ",
    );
  }
}
