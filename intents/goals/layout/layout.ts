import { type Area, planarDistance, type Point } from "../../geometry.ts";
import type { Rng } from "../../random.ts";
import type { Id, Scene, SceneObject } from "../../scene.ts";

/** A set of places for one object. Which of them it gets is decided when its turn comes. */
export interface PlacementRegion {
  /** Equal for regions that hold the same places. */
  readonly key: string;
  /** The objects that it is measured from, which must have come to their own places first. */
  readonly anchors: readonly Id[];
  /** The object that all its places are on or in. Without one they are on the table. */
  readonly host?: Id;
  /** A strict order, if it has one, in which its object comes after its anchors: a cycle in that is a contradiction. */
  readonly order?: string;
  /** Its places are on the table itself, so only the bottom of a tower can be in it. */
  readonly grounded?: boolean;
  /** Nothing is piled on what its host holds. */
  readonly oneLayer?: boolean;
  /** The objects that none of its places are on or in. */
  readonly shuns?: readonly Id[];
  /** An area that holds all its places, while its anchors stay where they are. */
  bounds?(scene: Scene): Area;
  /** Whether an object is at one of its places, with `margin` metres to spare. */
  accepts(scene: Scene, object: SceneObject, margin: number): boolean;
  /** A place that it is likely to accept, with the yaw if that matters. Attempt 0 is the best; later ones stray more. */
  propose(scene: Scene, object: SceneObject, rng: Rng, attempt: number): { point: Point; yaw?: number | undefined };
}

/** What a layout asks of one object: to rest centred on its supports, or to be in all of its regions. */
export interface PlacementConstraint {
  readonly supports: readonly Id[];
  readonly regions: readonly PlacementRegion[];
}

/** One way to satisfy a goal. An object that it leaves out may end anywhere. */
export type Layout = ReadonlyMap<Id, PlacementConstraint>;

/** The order of what rests on or in what. */
export const ABOVE = "above";

/** How far off centre an object may be and still be centred, in metres. */
const CENTRING_TOLERANCE = 0.01;

export function centreOf(objects: readonly SceneObject[]): Point {
  const mean = (axis: 0 | 1) => objects.reduce((sum, { pose }) => sum + pose.position[axis], 0) / objects.length;
  return [mean(0), mean(1)];
}

export function restsCentredOn(object: SceneObject, supports: readonly SceneObject[]): boolean {
  return supports.every(({ id }) => object.supports.includes(id)) &&
    planarDistance(object.pose.position, centreOf(supports)) <= CENTRING_TOLERANCE;
}

/** The objects that must be in their final places before a constraint can be met. */
export function prerequisitesOf({ supports, regions }: PlacementConstraint): readonly Id[] {
  return regions.length === 0 ? supports : regions.flatMap(({ anchors }) => anchors);
}
