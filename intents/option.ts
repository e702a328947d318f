import { type Box, distance, isOver, planarDistance, type Pose } from "./geometry.ts";
import type { FactsByParameter, SkillCall } from "./lab_skills.ts";
import { beneath, containerOf, findObject, isBelowRim, objectOf } from "./scene.ts";
import type { Id, Scene, SceneObject } from "./scene.ts";
import type { Stage } from "./stages.ts";

/** One skill with its arguments: bring an object to a pose, or call one of the lab's own skills. */
export interface Option {
  /** The name of its skill. Default: pick and place. */
  readonly skill?: string;
  /** How the arm carries it out. Default: it picks the object and places it. */
  readonly stages?: readonly Stage[];
  /** What is moved. */
  readonly object: Id;
  /** Where it is to rest. A robot may add any turn that leaves the object's box the same. */
  readonly pose: Pose;
  /** What it is to rest on or in. Empty for the table. */
  readonly supports: readonly Id[];
  /** The other objects that a push may move or touch. The guard refuses one that may touch any more. */
  readonly disturbs?: readonly Id[];
  /** By how many attempts each style of grasp has failed this kind of object more than held it. Those rank lower. */
  readonly graspFailures?: Readonly<Record<string, number>>;
  /** Given for a lab's own skill. `object` is then the argument that it is called for, and stays where it is. */
  readonly call?: SkillCall;
  /** The facts that a call is expected to bring about. */
  readonly makes?: FactsByParameter;
}

/** The objects that an option is about: the one that it moves, or all that a lab's skill is given. */
export const argumentsOf = ({ object, call }: Option): Id[] => call ? Object.values(call.arguments) : [object];

/** The option that puts an object back where it is, for asking whether it can be picked. */
export const inPlace = ({ id, pose, supports }: SceneObject): Option => ({ object: id, pose, supports });

/** What an option led to. The last two are of a lab's own skills. */
export type Outcome =
  | "as intended"
  | "nothing moved"
  | "the object fell"
  | "the target toppled"
  | "nothing changed"
  | "something else changed";

/** How far an object may be from where it was expected and still count as there, in metres. */
export const POSITION_TOLERANCE = 0.015;

/** The option's intent: the scene in which its object is at the target and nothing else has moved. */
export function intendedScene(scene: Scene, { object: id, pose, supports }: Option): Scene {
  const uncovered = objectOf(scene, id).supports;
  const after = (object: SceneObject): SceneObject => {
    if (object.id === id) return { ...shown(object), pose, supports, ...object.leans && { leans: false } };
    return object.sighting === "inferred" && !object.untracked && uncovered.includes(object.id)
      ? shown(object)
      : object;
  };
  return { ...scene, objects: scene.objects.map(after) };
}

const shown = (object: SceneObject): SceneObject =>
  object.unconfirmed ? { ...object, sighting: "seen", unconfirmed: false } : { ...object, sighting: "seen" };

/** The container that an option fills: its own support, or the one that hides its support. */
export function filledBy(scene: Scene, option: Pick<Option, "supports">): SceneObject | undefined {
  const support = option.supports[0] === undefined ? undefined : findObject(scene, option.supports[0]);
  if (!support || support.form === "container") return support;
  const container = containerOf(scene, support);
  return support.sighting === "inferred" || container?.unknownFill ? container : undefined;
}

/** The option moved along with its supports, from where it expected them to where they are observed. */
export function realigned(option: Option, expected: Scene, observed: Scene): Option {
  const shifts = option.supports.map((id) => [objectOf(expected, id).pose, objectOf(observed, id).pose] as const);
  if (shifts.length === 0) return option;
  const shifted = (axis: 0 | 1 | 2) =>
    option.pose.position[axis] +
    shifts.reduce((sum, [from, to]) => sum + to.position[axis] - from.position[axis], 0) / shifts.length;
  return { ...option, pose: { ...option.pose, position: [shifted(0), shifted(1), shifted(2)] } };
}

/** How far an object has moved between two scenes, in metres. Undefined if one of them lacks it. */
export function displacement(before: Scene, after: Scene, id: Id): number | undefined {
  const from = findObject(before, id), to = findObject(after, id);
  return from && to && distance(from.pose.position, to.pose.position);
}

/** The objects that are not where `expected` has them, those that came or went included. */
export function differences(expected: Scene, observed: Scene): Id[] {
  const ids = new Set([...expected.objects, ...observed.objects].map(({ id }) => id));
  return [...ids].filter((id) => {
    const a = findObject(expected, id), b = findObject(observed, id);
    return !a || !b || (a.sighting === "held") !== (b.sighting === "held") ||
      a.supports.toSorted().join() !== b.supports.toSorted().join() ||
      distance(a.pose.position, b.pose.position) > POSITION_TOLERANCE;
  });
}

/** The objects of both scenes whose facts are not the same in them. */
export function changedFacts(expected: Scene, observed: Scene): Id[] {
  const wordsOf = ({ facts = [] }: SceneObject) => facts.toSorted().join();
  const hasChanged = (now: SceneObject) => wordsOf(now) !== wordsOf(findObject(expected, now.id) ?? now);
  return observed.objects.filter(hasChanged).map(({ id }) => id);
}

/** All that is not as expected, in its place or in its facts. */
export function surprisesIn(expected: Scene, observed: Scene): Id[] {
  return [...new Set([...differences(expected, observed), ...changedFacts(expected, observed)])];
}

/** Whether an object that stood taller than wide now leans or lies, which widens the upright box around it. */
export function hasTilted({ size: [x, y, height] }: Pick<Box, "size">, { size }: Pick<Box, "size">): boolean {
  return height > Math.max(x, y) && Math.max(size[0], size[1]) > Math.max(x, y) + POSITION_TOLERANCE;
}

/** The objects that stood in one scene, and lie in a later one. */
export function toppled(before: Scene, after: Scene): Id[] {
  return after.objects.filter((now) => {
    const stood = findObject(before, now.id);
    return stood && now.sighting !== "held" && hasTilted(stood, now) &&
      now.size[2] < stood.size[2] - POSITION_TOLERANCE;
  }).map(({ id }) => id);
}

/** What an option led to, judged from the scenes before and after it. */
export function outcomeOf(before: Scene, option: Option, after: Scene): Outcome {
  const misplaced = differences(intendedScene(before, option), after);
  const object = findObject(after, option.object);
  const hasMoved = ({ id, form }: SceneObject) =>
    form === "solid"
      ? misplaced.includes(id)
      : form === "container" && (displacement(before, after, id) ?? 0) > POSITION_TOLERANCE;
  if (beneath(before, option).some(hasMoved)) return "the target toppled";
  if (toppled(before, after).includes(option.object)) return "the object fell";
  if (!misplaced.includes(option.object) || (object && isOffByHandle(object, option))) return "as intended";
  // Things slide and roll in a container, and anywhere in it will do.
  const container = filledBy(before, option);
  if (object && container && restsIn(after, object, container)) return "as intended";
  return differences(before, after).includes(option.object) ? "the object fell" : "nothing moved";
}

/** A handle adds no more than this to a mug's box, in metres. */
const LONGEST_HANDLE = 0.05;

/** A mug that is taken by its rim may land with its body at the target, and so its box half a handle away. */
function isOffByHandle({ form, size, pose, supports }: SceneObject, option: Option): boolean {
  const handle = Math.abs(size[0] - size[1]);
  return form === "container" && handle <= LONGEST_HANDLE && supports.join() === option.supports.join() &&
    distance(pose.position, option.pose.position) <= (POSITION_TOLERANCE + handle) / 2;
}

/** How far from an option's target a falling object may plausibly knock another, in metres. */
const FALL_RADIUS = 0.2;

/** Whether something moved that the option cannot account for, so that its outcome may not be its own doing. */
export function isInterferedWith(before: Scene, option: Option, after: Scene): boolean {
  const fell = outcomeOf(before, option, after) !== "as intended";
  const involved = [option.object, ...option.disturbs ?? [], ...beneath(before, option).map(({ id }) => id)];
  return differences(intendedScene(before, option), after).some((id) => {
    const position = findObject(before, id)?.pose.position;
    return !involved.includes(id) &&
      !(fell && position && planarDistance(position, option.pose.position) <= FALL_RADIUS);
  });
}

const restsIn = (scene: Scene, object: SceneObject, container: SceneObject): boolean =>
  beneath(scene, object).some(({ id }) => id === container.id) && isBelowRim(container, object);

/** The option in plain words, such as "put the red block on the blue block". */
export function describeOption(scene: Scene, { object, pose, supports }: Option): string {
  const [x, y] = pose.position;
  const container = filledBy(scene, { supports });
  const under = supports.length > 0
    ? nameAll(scene, supports)
    : `${nameZonesAt(scene, pose) || "the table"} at (${x.toFixed(2)}, ${y.toFixed(2)})`;
  return `put ${nameOf(scene, object)} ${container ? `in ${nameOf(scene, container.id)}` : `on ${under}`}`;
}

/** The zones that a pose is on, in words. Empty if there are none. */
export function nameZonesAt(scene: Scene, { position }: Pose): string {
  return nameAll(scene, scene.objects.filter((it) => it.form === "zone" && isOver(it, position)).map(({ id }) => id));
}

/** An object as a person would name it: by its label, with its id where others share the label. */
export function nameOf(scene: Scene, id: Id): string {
  const label = findObject(scene, id)?.label;
  if (label === undefined) return JSON.stringify(id);
  const shared = scene.objects.some((other) => other.id !== id && other.label === label);
  return shared ? `the ${label} "${id}"` : `the ${label}`;
}

export function nameAll(scene: Scene, ids: readonly Id[]): string {
  const names = ids.map((id) => nameOf(scene, id));
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}
