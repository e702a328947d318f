import {
  bottomOf,
  type Box,
  boxesOverlap,
  footprintsMeet,
  isOver,
  planarDistance,
  type Pose,
  toBase,
  toLocal,
  topOf,
} from "../../intents/geometry.ts";
import { containerOf, type Id, mayEnter, type Scene, type SceneObject, WALL } from "../../intents/scene.ts";
import { IMPOSSIBLE_OVERLAP } from "../boxes.ts";
import { namelessObject } from "../objects.ts";
import type { ChosenSource } from "../source.ts";

type Container = NonNullable<Remembered["container"]>;

export const LOST_LABEL = "object that was lost to sight";

const NOWHERE = { position: [0, 0, 0], yaw: 0 } as const;
/** The placeholder container of what was lost to sight on the open table. */
export const TABLE: Container = { id: "table", label: "table", pose: NOWHERE };
/** The placeholder container of a tagged object that a person has taken out of its real one. */
export const TAKEN_AWAY: Container = { id: "", label: "", pose: NOWHERE };

/**
 * What earlier tasks left out of sight, in containers or on the table. A person may have taken it out since, so it has no name that a
 * goal could use. It takes up room until it is seen elsewhere, or a person says that its container was emptied.
 */
export class Leftovers {
  /** Also those whose container is not on the table, since it may come back. */
  all: readonly Remembered[] = [];
  #present: readonly Remembered[] = [];

  constructor(private readonly source: ChosenSource) {}

  get objects(): SceneObject[] {
    return this.#present.map((box, index) =>
      namelessObject(`leftover_${index + 1}`, box.container?.id === TABLE.id ? LOST_LABEL : "leftover", box)
    );
  }

  /** The objects that went into containers, where ids tell them apart. */
  get putAway(): Id[] {
    return this.all.flatMap(({ id, container }) => this.source.steadyIds && container?.id !== TABLE.id ? id : []);
  }

  add({ id, label, pose, size }: Remembered, container: Container | undefined): void {
    const leftover = { id, label, pose, size, sighting: "inferred", isLeftover: true, container } as const;
    this.all = [...this.all, leftover];
    if (container?.id !== TAKEN_AWAY.id) this.#present = [...this.#present, leftover];
  }

  forget(container: Id): void {
    const stays = (leftover: Remembered) => leftover.container?.id !== container;
    const tagged = this.source.isExact ? this.all.filter((leftover) => !stays(leftover)) : [];
    this.all = [...this.all.filter(stays), ...tagged.map((leftover) => ({ ...leftover, container: TAKEN_AWAY }))];
    this.#present = this.#present.filter(stays);
  }

  /** Moves each along with its container, and forgets those that are seen again or whose place something seen fills. */
  follow(objects: readonly SceneObject[]): void {
    const solids = objects.filter(({ form, sighting }) => form === "solid" && sighting === "seen");
    const containers = objects.filter(({ form }) => form === "container");
    const isSeen = (leftover: Remembered) =>
      solids.some(({ id, label }) =>
        label === leftover.label && (this.source.steadyIds ? id === leftover.id : leftover.container?.id === TABLE.id)
      );
    const absent: Remembered[] = [];
    this.#present = this.all.filter((leftover) => !isSeen(leftover)).flatMap((leftover) => {
      const container = this.#containerOf(leftover, containers);
      if (!container) {
        absent.push(leftover);
        return [];
      }
      const { id, label, pose } = container;
      const moved = { ...leftover, pose: carried(leftover.pose, leftover.container?.pose ?? pose, pose) };
      const isReplaced = solids.some((solid) => boxesOverlap(moved, solid, IMPOSSIBLE_OVERLAP));
      return isReplaced ? [] : { ...moved, container: { id, label, pose } };
    });
    this.all = [...this.#present, ...absent];
  }

  #containerOf({ container: was, pose }: Remembered, containers: readonly SceneObject[]): Container | undefined {
    if (was?.id === TABLE.id) return was;
    if (!was) return containers.find((container) => isOver(container, pose.position));
    const gap = (container: SceneObject) => planarDistance(container.pose.position, was.pose.position);
    const isSame = ({ id, label, untracked }: SceneObject) =>
      untracked || this.source.steadyIds ? id === was.id : label === was.label;
    return containers.filter(isSame).toSorted((a, b) => gap(a) - gap(b))[0];
  }
}

/** The pose of something in a container, once that has gone from one pose to another. */
export function carried({ position, yaw }: Pose, from: Pose, to: Pose): Pose {
  // A box looks the same after half a turn, and detectors report either heading.
  const turn = Math.atan(Math.tan(to.yaw - from.yaw));
  const [x, y] = toBase({ ...to, yaw: from.yaw + turn }, toLocal(from, position));
  return { position: [x, y, position[2] + to.position[2] - from.position[2]], yaw: yaw + turn };
}

/** Where an object that is let go in or over a container comes to rest, if it falls straight down. */
export function restingIn(scene: Scene, object: Box & Pick<SceneObject, "id">): Pose | undefined {
  const { position: [x, y, z], yaw } = object.pose;
  const container = scene.objects
    .filter((it) => it.form === "container" && it.id !== object.id && isOver(it, [x, y]) && mayEnter(object, it))
    .toSorted((a, b) => bottomOf(b) - bottomOf(a))[0];
  if (!container) return undefined;
  const under = scene.objects.filter((other) =>
    other.id !== object.id && containerOf(scene, other) === container && other.pose.position[2] < z &&
    footprintsMeet(object, other, -WALL)
  );
  const floor = Math.max(bottomOf(container) + WALL, ...under.map(topOf));
  return { position: [x, y, Math.min(z, floor + object.size[2] / 2)], yaw };
}

/** How far a load that slips may end up from straight below, in metres. One that rolls further is not reckoned with. */
const BOUNCE = 0.02;

/** The space in which a load that slipped from the hand is likely to lie. */
export function landingOf(scene: Scene, object: Box & Pick<SceneObject, "id">): Box {
  const { size, pose: { position: [x, y, z], yaw } } = object, pose = restingIn(scene, object);
  if (pose) return { pose, size };
  const under = scene.objects.filter((it) => it.form === "solid" && topOf(it) < z && isOver(it, [x, y]));
  const floor = Math.max(scene.table.height, ...under.map(topOf));
  const position = [x, y, floor + size[2] / 2] as const;
  return { pose: { position, yaw }, size: [size[0] + 2 * BOUNCE, size[1] + 2 * BOUNCE, size[2]] };
}

/** An object as an earlier connection last knew it. */
export interface Remembered extends Pick<SceneObject, "id" | "label" | "pose" | "size" | "sighting"> {
  /** The oldest notes have none. */
  readonly form?: SceneObject["form"] | undefined;
  /** That connection had it only as a leftover. */
  readonly isLeftover?: boolean | undefined;
  /** What a leftover lies in. The oldest notes do not say. */
  readonly container?: Pick<SceneObject, "id" | "label" | "pose"> | undefined;
}
