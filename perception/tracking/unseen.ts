import { bottomOf, type Box, boxesOverlap, topOf } from "../../intents/geometry.ts";
import { isBelowRim, mayEnter, type Scene, type SceneObject } from "../../intents/scene.ts";
import { coincide, IMPOSSIBLE_OVERLAP } from "../boxes.ts";
import { namelessObject } from "../objects.ts";

/** An object that is this far above the table stands on something. In metres. */
const FLOATING = 0.015;

const UNDER = "under ";

export const UNSEEN_LABEL = "unseen object";
export const OBSTACLE_LABEL = "unknown obstacle";

/** Space on the open table that something may fill, though no observation shows it. It is kept until the view is clear. */
export class UnseenObstacles {
  readonly #boxes = new Map<string, Box>();
  /** Around the depth that no object explained at the last look. */
  unexplained: readonly Box[] = [];

  get objects(): SceneObject[] {
    return [
      ...[...this.#boxes.values()].map((box, index) => namelessObject(`unseen_${index + 1}`, UNSEEN_LABEL, box)),
      ...this.unexplained.map((box, index) => namelessObject(`obstacle_${index + 1}`, OBSTACLE_LABEL, box)),
    ];
  }

  /** It replaces an earlier box with the same key. */
  add(key: string, box: Box): void {
    this.#boxes.set(key, box);
  }

  clear(): void {
    this.#boxes.clear();
  }

  /** Fills the space under each solid that is seen above the table, or on a rim, with nothing else under it. */
  support({ table, objects }: Scene): void {
    for (const object of objects.filter(({ form, sighting }) => form !== "zone" && sighting === "seen")) {
      const rim = objects.find((it) => liesOnRim(object, it));
      if (rim) this.#fill(`on the rim ${object.id}`, object, bottomOf(rim));
      else if (object.supports.length === 0) this.#fill(UNDER + object.id, object, table.height);
    }
  }

  /** Whether a box lies in the space under an object that seemed to float. */
  wasCovered(box: Box): boolean {
    return [...this.#boxes].some(([key, it]) => key.startsWith(UNDER) && boxesOverlap(box, it, IMPOSSIBLE_OVERLAP));
  }

  /** Drops those that an object with a name now stands for. */
  dropExplained(objects: readonly SceneObject[]): void {
    for (const [key, box] of this.#boxes) {
      // A container may bear what seemed to float. What was glimpsed within its hollow is another thing.
      const mayBe = (object: SceneObject) =>
        object.form === "solid" || (object.form === "container" && (key.startsWith(UNDER) || coincide(object, box)));
      const fills = (object: SceneObject) =>
        object.sighting !== "inferred" && mayBe(object) && topOf(object) >= topOf(box) - FLOATING &&
        boxesOverlap(object, box, Math.min(IMPOSSIBLE_OVERLAP, box.size[2] / 2));
      if (objects.some(fills)) this.#boxes.delete(key);
    }
  }

  #fill(key: string, above: Box, floor: number): void {
    const { pose: { position: [x, y], yaw }, size } = above, gap = bottomOf(above) - floor;
    if (gap <= FLOATING) return;
    this.add(key, { pose: { position: [x, y, floor + gap / 2], yaw }, size: [size[0], size[1], gap] });
  }
}

/** What is small enough to fall in seldom balances on a rim, so it may lie on something that it hides. */
function liesOnRim(object: SceneObject, container: SceneObject): boolean {
  return container.form === "container" && !container.unknownFill && object.supports.includes(container.id) &&
    mayEnter(object, container) && !isBelowRim(container, object);
}
