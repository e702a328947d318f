/** Tells what is physically impossible in a detection from what may be used. */
import { norm, type Transform, translation } from "../../arm/kinematics/transform.ts";
import type { Detection3DArray, Vector } from "../../bridge/rosbridge/messages.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { quoteAll } from "../../intents/input/parse.ts";
import { fromRos, isNumeric } from "./frames.ts";

type Bbox = Detection3DArray["detections"][number]["bbox"];
type Pose = Bbox["center"];

/** Nothing on or beside a table is longer than this, or further from the arm. In metres. */
const LONGEST = 3;
export const FURTHEST = 10;
/** No camera measures what is nearer to its lens, in metres. */
const NEAREST = 0.02;
/** The least thickness of a box, in metres. Detectors give flat things none. */
const THINNEST = 0.001;

const FLAWS = {
  units: "a bbox that is not in metres (pixels, perhaps), so only the result's pose is used",
  size: "a size that is zero, negative or not a number",
  height: "a z that is not a number, so it is taken to stand on the table",
  orientation: "an orientation that is not a number",
  position: "no position (zero, at the lens or not a number, as for missing depth), so it is left out",
  distance: `a position over ${FURTHEST} m from the arm (not in metres, perhaps), so it is left out`,
  depth: "a position far under the table and the other objects, so it is left out",
};
export type Flaw = keyof typeof FLAWS;

export interface SoundParts {
  readonly pose: Transform | undefined;
  readonly size: Vec3 | undefined;
  /** A size with a side of zero, which is that of a flat thing, or else has a side missing. */
  readonly flatSize: Vec3 | undefined;
  readonly flaws: readonly Flaw[];
}

/** There are two places for a pose, and a producer may fill only one, or fill the box with the image's. */
export function soundPartsOf(
  { center, size: { x, y, z } }: Bbox,
  result: Pose | undefined,
  frame: string,
): SoundParts {
  const isPlaced = ({ position }: Pose) => isPossible(position, frame);
  const isFarOut = result && isPlaced(result) && lengthOf(center.position) > lengthOf(result.position) + FURTHEST;
  const isInImage = isOptical(frame) && center.position.z === 0 && lengthOf(center.position) > 0;
  const inOtherUnits = Math.max(x, y, z) > LONGEST || isFarOut || isInImage;
  const poses = [...inOtherUnits ? [] : [center], ...result ? [result] : []];

  const placed = poses.filter(isPlaced);
  const level = poses.filter(({ position }) => Number.isNaN(position.z) && isPossible({ ...position, z: 0 }, frame));
  const usable = placed.length > 0 ? placed : level, position = usable[0]?.position;
  const turned = [...usable, ...poses.filter(({ orientation }) => Math.abs(orientation.w) < 1)]
    .find(({ orientation }) => isNumeric(orientation));
  const isSized = [x, y, z].every((side) => side >= 0), isFlat = x * y * z === 0;
  const size: Vec3 | undefined = isSized && !inOtherUnits && x + y + z > 0
    ? [Math.max(x, THINNEST), Math.max(y, THINNEST), Math.max(z, THINNEST)]
    : undefined;
  const found = {
    units: inOtherUnits,
    size: !isSized,
    orientation: position && !turned,
    height: position && placed.length === 0,
    position: !position,
  };
  const at = position && { ...position, z: position.z || 0 };
  return {
    pose: at && (turned ? fromRos(at, turned.orientation) : translation([at.x, at.y, at.z])),
    size: isFlat ? undefined : size,
    flatSize: isFlat ? size : undefined,
    flaws: Object.entries(found).flatMap(([flaw, isFound]) => isFound ? [flaw as Flaw] : []),
  };
}

const lengthOf = ({ x, y, z }: Vector): number => norm([x, y, z]);

/** By REP 103 such a frame has this word in its name, and looks along its z. */
const isOptical = (frame: string): boolean => frame.includes("optical");

function isPossible(position: Vector, frame: string): boolean {
  return isNumeric(position) && lengthOf(position) > 0 && !(isOptical(frame) && position.z <= NEAREST);
}

const LABELS_NAMED = 5;

/** What was wrong with a source's detections. */
export class Flaws {
  readonly #labels = new Map<Flaw, Set<string>>();

  readonly #placed = new Set<string>();

  note(flaw: Flaw, label: string): void {
    const labels = this.#labels.get(flaw) ?? new Set();
    if (labels.size < LABELS_NAMED) this.#labels.set(flaw, labels.add(label.slice(0, 80)));
  }

  notePlaced(label: string): void {
    if (this.#labels.size > 0 && this.#placed.size < LIMITS.objects) this.#placed.add(label.slice(0, 80));
  }

  /** Whether something has been left out that no other frame has placed. */
  get hasDropped(): boolean {
    const dropped = (["position", "distance", "depth"] as const).flatMap((flaw) => [...this.#labels.get(flaw) ?? []]);
    return dropped.some((label) => !this.#placed.has(label));
  }

  /** In sentences, or empty. */
  toString(): string {
    return [...this.#labels].map(([flaw, labels]) => `A detection of ${quoteAll(labels)} had ${FLAWS[flaw]}.`).join(
      " ",
    );
  }
}
