/** Tells what is physically impossible in a detection from what may be used. */
import { norm, ORIGIN, translation } from "../../arm/kinematics/transform.ts";
import { quoteAll } from "../../intents/errors.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import type { RawDetection } from "../detection.ts";
import type { PerceptionProfile, Stated } from "../settings.ts";
import type { ChosenSource } from "../source.ts";
import { frameName, linkFrameOf } from "./tf.ts";

/** Nothing on or beside a table is longer than this, or further from the arm. In metres. */
export const LONGEST = 3;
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
type Flaw = keyof typeof FLAWS;

/** The sound part of a raw detection, with what the profile states of it. */
export interface ValidDetection extends Pick<RawDetection, "label" | "score" | "pose" | "onTop" | "size" | "colour"> {
  readonly id: string;
  readonly frameId: string;
  /** A size with a side of zero, which is that of a flat thing, or else has a side missing. */
  readonly flatSize: Vec3 | undefined;
  readonly lacksHeading: boolean;
  readonly lacksHeight: boolean;
  readonly stated: Stated;
}

/** `flaws` is told of all that is physically impossible, and so is left out. */
export function validated(
  raw: RawDetection,
  profile: PerceptionProfile,
  source: ChosenSource,
  flaws: Flaws,
): ValidDetection | undefined {
  const { id = "", score, colour, onTop, size: sides = ORIGIN, pose: { position: [x, y, z], rotation } } = raw;
  const { labels, ids } = profile.perception, frameId = frameName(raw.frameId ?? linkFrameOf(profile));
  const stated = source.listed.find((object) => object.id === id) ??
    { ...source.measuredForms && raw.measured, ...entryOf(labels, raw.label), ...entryOf(ids, id) };
  const label = stated.label ?? raw.label, position: Vec3 = [x, y, z || 0];

  const inOtherUnits = raw.inOtherUnits || Math.max(...sides) > LONGEST, isSized = sides.every((side) => side >= 0);
  if (inOtherUnits) flaws.note("units", label);
  if (!isSized) flaws.note("size", label);
  const isPlaced = source.noOutliers ? position.every(Number.isFinite) : isPossible(position, frameId);
  if (!isPlaced) return void flaws.note("position", label);
  const lacksHeading = !rotation.every((axis) => axis.every(Number.isFinite)), lacksHeight = Number.isNaN(z);
  if (lacksHeading) flaws.note("orientation", label);
  if (lacksHeight) flaws.note("height", label);

  const given: Vec3 | undefined = isSized && !inOtherUnits && sides.some((side) => side > 0)
    ? [Math.max(sides[0], THINNEST), Math.max(sides[1], THINNEST), Math.max(sides[2], THINNEST)]
    : undefined;
  const [size = stated.size, flatSize] = sides.includes(0) ? [undefined, given] : [given, undefined];
  const pose = lacksHeading ? translation(position) : { position, rotation };
  return { id, label, score, colour, frameId, pose, onTop, size, flatSize, stated, lacksHeading, lacksHeight };
}

const entryOf = <T>(record: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** By REP 103 such a frame has this word in its name, and looks along its z. */
export const isOptical = (frameId: string): boolean => frameId.includes("optical");

export function isPossible(position: Vec3, frameId: string): boolean {
  return position.every(Number.isFinite) && norm(position) > 0 && !(isOptical(frameId) && position[2] <= NEAREST);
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
    return [...this.#labels].map(([flaw, of]) => `A detection of ${quoteAll(of)} had ${FLAWS[flaw]}.`).join(" ");
  }
}
