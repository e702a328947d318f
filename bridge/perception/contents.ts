import {
  bottomOf,
  type Box,
  boxesOverlap,
  footprintsMeet,
  isOver,
  planarDistance,
  type Pose,
} from "../../intents/geometry.ts";
import { toBase, toLocal, topOf } from "../../intents/geometry.ts";
import { containerOf, type Id, mayEnter, type Scene, type SceneObject, WALL } from "../../intents/scene.ts";
import { type Body, IMPOSSIBLE_OVERLAP, namelessBody } from "./bodies.ts";
import type { Remembered } from "./memory.ts";

type Container = NonNullable<Remembered["container"]>;

/**
 * What earlier tasks left out of sight in containers. A person may have taken it out since, so it has no name that a
 * goal could use. It takes up room until it is seen elsewhere, or a person says that its container was emptied.
 */
export class Leftovers {
  #all: readonly Remembered[] = [];
  #present: readonly Remembered[] = [];

  constructor(private readonly steadyIds: boolean) {}

  /** Also those whose container is not on the table, since it may come back. */
  get all(): readonly Remembered[] {
    return this.#all;
  }

  get bodies(): Body[] {
    return this.#present.map((box, index) => namelessBody(`leftover_${index + 1}`, "leftover", box));
  }

  add({ id, label, pose, size }: Remembered, container: Container | undefined): void {
    const leftover = { id, label, pose, size, sighting: "inferred", isLeftover: true, container } as const;
    this.#all = [...this.#all, leftover];
    this.#present = [...this.#present, leftover];
  }

  forget(container: Id): void {
    const stays = (leftover: Remembered) => leftover.container?.id !== container;
    [this.#all, this.#present] = [this.#all.filter(stays), this.#present.filter(stays)];
  }

  /** Moves each along with its container, and forgets those that are seen again or whose place something seen fills. */
  follow(bodies: readonly Body[]): void {
    const solids = bodies.filter(({ form, sighting }) => form === "solid" && sighting === "seen");
    const containers = bodies.filter(({ form }) => form === "container");
    const isSeen = (leftover: Remembered) =>
      this.steadyIds && solids.some(({ id, label }) => id === leftover.id && label === leftover.label);
    const absent: Remembered[] = [];
    this.#present = this.#all.filter((leftover) => !isSeen(leftover)).flatMap((leftover) => {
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
    this.#all = [...this.#present, ...absent];
  }

  #containerOf({ container: was, pose }: Remembered, containers: readonly Body[]): Body | undefined {
    if (!was) return containers.find((container) => isOver(container, pose.position));
    const gap = (container: Body) => planarDistance(container.pose.position, was.pose.position);
    return containers.filter(({ id, label, fixed }) => fixed || this.steadyIds ? id === was.id : label === was.label)
      .toSorted((a, b) => gap(a) - gap(b))[0];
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
