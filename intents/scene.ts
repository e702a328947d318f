import {
  type Area,
  bottomOf,
  type Box,
  boxesOverlap,
  cornersOf,
  footprintArea,
  footprintsMeet,
  isCircular,
  isOver,
  type Point,
  type Pose,
  toBase,
  topOf,
  type Vec3,
} from "./geometry.ts";

/** Names one object of a scene. */
export type Id = string;

/** A container is open at the top. A zone is a flat mark on the table that nothing collides with. */
export type Form = "solid" | "container" | "zone";

export const HOW_TO_DECLARE = "If it is open, say so with `form: container`: in its entry of the scene file, or in " +
  "the profile, on its tag or as `perception.labels: { ITS_CLASS: { form: container } }`";

/** All that the agent knows of an object: a label and the upright box around it. */
export interface SceneObject extends Box {
  /** Unique in its scene. */
  readonly id: Id;
  /** What it is called, such as "red block". */
  readonly label: string;
  /** What else the detector has often called it. A rule for one of these holds for it too. */
  readonly otherLabels?: readonly string[];
  /** What the camera measured of it, such as "red can", where its label is a name that it was given. Goals may use both. */
  readonly measured?: string;
  /** Its mean red, green and blue, from 0 to 255, where it was found in pictures. */
  readonly colour?: Vec3;
  /** Whether things go on it, in it or over it. */
  readonly form: Form;
  /** Furniture, which goals may name but nothing moves. */
  readonly fixed?: boolean;
  /** The camera does not follow it: a fixture of the profile, or space that something unseen may fill. It is fixed. */
  readonly untracked?: boolean;
  /** What the lab last reported of it, and what a person stated of it at the start that no report has overruled. */
  readonly facts?: readonly string[];
  /** Those of its `facts` that the lab reported. It is there, if only empty, once the lab has reported on the object. */
  readonly reportedFacts?: readonly string[];
  /** Those of its `facts` that a skill brought about in this task, by a person's word on what it makes. */
  readonly madeFacts?: readonly string[];
  /** What it rests on or in. Empty on the table. */
  readonly supports: readonly Id[];
  /** Whether the camera shows it, the hand holds it, or it is only remembered. */
  readonly sighting: "seen" | "held" | "inferred";
  /** Seconds on the robot's clock. */
  readonly seenAt: number;
  /** Neither the camera nor what this task did shows that it is there. It is an obstacle, and no evidence for a goal. */
  readonly unconfirmed?: boolean;
  /** How far off its measured sides may be, in metres. Places and walls get that much more room. Default 0. */
  readonly error?: number;
  /** The camera is seen to have the arm or another object in front of it. */
  readonly occluded?: boolean;
  /** A container that may hold more than is known, or hold it elsewhere. The arm stays above its rim. */
  readonly unknownFill?: boolean;
  /** It is held, and has tilted in the fingers. It would drag or tip whatever it were lowered onto. */
  readonly leans?: boolean;
  /** The grasps that have missed it or let it slip in this task. */
  readonly failedGrasps?: readonly FailedGrasp[];
}

/** A grasp that missed its object or let it slip. */
export interface FailedGrasp {
  /** The fingers' heading. */
  readonly yaw: number;
  /** Of the tool over the object's bottom. */
  readonly height: number;
  /** From the object's centre to the tool, along the axes of the base frame. Default: none. */
  readonly offset?: Point;
}

/** The surface that everything stands on. */
export interface Table {
  /** The z of its surface. */
  readonly height: number;
  /** Where the agent puts things, and what "corner" and "edge" refer to. */
  readonly area: Area;
}

/** The objects on the table now. */
export interface Scene {
  /** What the objects stand on. */
  readonly table: Table;
  /** Those that are hidden or held included. */
  readonly objects: readonly SceneObject[];
  /** When perception last reported, in seconds on the robot's clock. */
  readonly time: number;
  /** Where the depth camera that found the objects looks from. */
  readonly viewpoint?: Vec3;
  /** Objects that the robot knows of and has no place for. Any of them may be on the table. */
  readonly unseen?: readonly Pick<SceneObject, "id" | "label">[];
  /** Objects that an earlier task put into a container, and that have not been seen since. */
  readonly putAway?: readonly Id[];
}

/** The thickness taken for a container's walls and floor, in metres. */
export const WALL = 0.005;

/** The most by which two faces that touch may seem to be apart, in metres. */
const CONTACT_TOLERANCE = 0.012;

/** A centre that is seen nearer to a rim than this may truly be above it. In metres. */
const RIM_MARGIN = 0.004;

/** Boxes that share less than this, in metres, only touch. */
const OVERLAP_TOLERANCE = 0.0005;

/** How long an object may go unseen and still be taken to be where it was, in seconds. */
const MAX_AGE = 2;

export function findObject(scene: Scene, id: Id): SceneObject | undefined {
  return scene.objects.find((object) => object.id === id);
}

/** As {@linkcode findObject}, for an id that must be there. */
export function objectOf(scene: Scene, id: Id): SceneObject {
  const object = findObject(scene, id);
  if (!object) throw new Error(`The scene has no object ${JSON.stringify(id)}`);
  return object;
}

export function heldObject(scene: Scene): SceneObject | undefined {
  return scene.objects.find((object) => object.sighting === "held");
}

/** The objects that rest directly on or in one. */
export function loadOf(scene: Scene, id: Id): SceneObject[] {
  return scene.objects.filter((object) => object.supports.includes(id));
}

/** Everything that bears an object, from its supports down to the table. */
export function beneath(scene: Scene, { supports }: Pick<SceneObject, "supports">): SceneObject[] {
  return supports.flatMap((id) => {
    const support = objectOf(scene, id);
    return [support, ...beneath(scene, support)];
  });
}

/** The innermost container that bears an object, directly or by way of others. */
export function containerOf(scene: Scene, object: Pick<SceneObject, "supports">): SceneObject | undefined {
  return beneath(scene, object).find(({ form }) => form === "container");
}

/** Whether an object only stands for space that something unseen may fill. */
export const isNameless = ({ untracked, sighting }: Pick<SceneObject, "untracked" | "sighting">): boolean =>
  untracked === true && sighting === "inferred";

/** The zones that a box on the table, or above it, covers a part of. */
export function zonesUnder(scene: Scene, box: Box): SceneObject[] {
  return scene.objects.filter((other) => other.form === "zone" && footprintsMeet(other, box));
}

/** Whether an object is narrow enough that it may go into a container. A wider one would lie on its rim. */
export function mayEnter({ size }: Pick<Box, "size">, container: Box): boolean {
  return Math.min(size[0], size[1]) < Math.min(container.size[0], container.size[1]) - 2 * WALL;
}

/** Whether an object has gone unseen for a while, with no cover or container in sight to explain it. */
export function isLost(scene: Scene, object: SceneObject): boolean {
  const isInSight = ({ sighting, untracked, occluded, seenAt }: SceneObject) =>
    sighting !== "inferred" || untracked || occluded || scene.time - seenAt <= MAX_AGE;
  // Contents are no cover: they would stand in the same place if their container had been taken away.
  const showsAbove = (other: SceneObject): boolean =>
    isInSight(other) || (other.form !== "container" && loadOf(scene, other.id).some(showsAbove));
  return !showsAbove(object) && !beneath(scene, object).some((other) => other.form === "container" && isInSight(other));
}

/** Whether a point lies over the opening of a container, at least `inset` from its walls. */
export function isOverOpening(container: Box, point: Point, inset = 0): boolean {
  return isOver(container.round === "unknown" ? { ...container, round: true } : container, point, WALL + inset);
}

/** Whether the whole footprint of a box lies over the opening of a container. */
export function fitsOpening(container: Box, box: Box): boolean {
  if (isCircular(box)) return isOverOpening(container, box.pose.position, box.size[0] / 2);
  return cornersOf(box).every((corner) => isOverOpening(container, corner));
}

/** A round container of at most this width, and longer by this much, may be a mug with a handle. In metres. */
const MUG = { width: 0.12, leastHandle: 0.01, mostHandle: 0.05 };

/** The two places that a mug's round body may have in its box, with the handle at the positive end first. */
export function mugBodiesOf({ pose, size: [x, y, height], round }: Box): Box[] {
  const width = Math.min(x, y), handle = Math.abs(x - y);
  if (!round || width > MUG.width || handle < MUG.leastHandle || handle > MUG.mostHandle) return [];
  return [0, Math.PI].map((turn) => {
    const yaw = pose.yaw + turn + (x > y ? 0 : Math.PI / 2), [a, b] = toBase({ ...pose, yaw }, [-handle / 2, 0]);
    return { pose: { position: [a, b, pose.position[2]], yaw }, size: [width, width, height], round: true };
  });
}

/** Whether an object that a container bears is in it: on its floor, or with its centre below the rim. */
export function isBelowRim(container: Box, object: Box): boolean {
  // A real floor may be thick or curved, so the lowest quarter counts as the floor.
  const floor = bottomOf(container) + Math.max(container.size[2] / 4, WALL + CONTACT_TOLERANCE);
  return object.pose.position[2] < topOf(container) - RIM_MARGIN ||
    bottomOf(object) < Math.min(floor, topOf(container) - WALL / 2);
}

/** The pose in which an object rests at a point: on its supports, on the floor of one that is a container, or on the table. */
export function restingPose(
  table: Table,
  { size }: Pick<Box, "size">,
  { point, yaw }: { readonly point: Point; readonly yaw: number },
  supports: readonly SceneObject[],
): Pose {
  const surfaces = supports.map((support) =>
    support.form === "container" && mayEnter({ size }, support) ? bottomOf(support) + WALL : topOf(support)
  );
  return { position: [point[0], point[1], Math.max(table.height, ...surfaces) + size[2] / 2], yaw };
}

/** The objects, other than zones and the containers around it, whose space an object would share. */
export function overlapping(scene: Scene, object: SceneObject): SceneObject[] {
  const isAround = (other: SceneObject) =>
    other.form === "container" && beneath(scene, object).includes(other) && fitsOpening(other, object);
  return scene.objects.filter((other) =>
    other.id !== object.id && other.form !== "zone" && boxesOverlap(object, other, OVERLAP_TOLERANCE) &&
    !(object.supports.includes(other.id) && other.form === "solid") && !isAround(other)
  );
}

/** Whether an object is well within a solid's box. Then that is hollow after all, though nobody has said so. */
export function isSunkIn(object: Box, solid: Box): boolean {
  return Math.min(topOf(solid) - bottomOf(object), topOf(object) - bottomOf(solid)) > CONTACT_TOLERANCE &&
    (isOver({ ...solid, round: true }, object.pose.position) || cornersOf(object).every((it) => isOver(solid, it)));
}

/** A depth camera, which alone gives objects a colour, cannot tell a mark on the table from a sheet of paper. */
export const mayBeSheet = ({ form, colour, fixed }: SceneObject): boolean => form === "zone" && !!colour && !fixed;

/** Works out what supports each object, from the boxes alone. */
export function withSupports(objects: readonly Omit<SceneObject, "supports">[]): SceneObject[] {
  const bodies = objects.filter(({ form, sighting }) => form !== "zone" && sighting !== "held");
  return objects.map((object) => ({ ...object, supports: bodies.includes(object) ? supportsOf(object, bodies) : [] }));
}

function supportsOf(object: Omit<SceneObject, "supports">, bodies: readonly Omit<SceneObject, "supports">[]): Id[] {
  // Comparing bottoms orders the objects strictly, so supports can form no cycle however noisy the boxes are.
  const below = bodies.filter((other) =>
    other.pose.position[2] < object.pose.position[2] && bottomOf(other) < bottomOf(object) &&
    Math.abs(bottomOf(object) - topOf(other)) <= Math.min(CONTACT_TOLERANCE, other.size[2] / 2) &&
    footprintsMeet(object, other, -WALL)
  );
  const around = bodies.filter((other) =>
    footprintArea(other) > footprintArea(object) &&
    bottomOf(object) < topOf(other) && bottomOf(object) > bottomOf(other) - CONTACT_TOLERANCE &&
    object.pose.position[2] > bottomOf(other) &&
    (other.form === "container"
      ? isOverOpening(other, object.pose.position)
      : !isNameless(other) && isSunkIn(object, other))
  );
  // Something thin, such as a container's floor, may lie between and still leave the gap within the tolerance.
  const isBuried = (other: Box) =>
    around.some((container) => bottomOf(container) > other.pose.position[2]) ||
    below.some((thin) => thin.pose.position[2] > topOf(other) && footprintsMeet(thin, other, -WALL));
  const solids = below.filter((other) => other.form === "solid" && !isBuried(other));
  if (solids.length > 0) return solids.map(({ id }) => id);

  const innermost = around.toSorted((a, b) => footprintArea(a) - footprintArea(b)).slice(0, 1);
  return (innermost.length > 0 ? innermost : below).map(({ id }) => id);
}
