import type { SceneObject } from "../../intents/scene.ts";
import type { Entry, Wish } from "./wishes.ts";

const share = (a: readonly SceneObject[], b: readonly SceneObject[] = []): boolean =>
  a.some((object) => b.includes(object));

/** An object cannot be at two of one sort of destination at once. */
const isRival = (a: Wish, b: Wish): boolean =>
  a.sort === b.sort && a.sort !== undefined && share(a.subjects, b.subjects);

/**
 * Wishes as the stages of a goal. They are met in the order given, and each is kept up until a later one takes its
 * objects elsewhere. Wishes that concern each other's objects are met together, unless "then" stands between them.
 */
export function stagesOf(wishes: readonly (Wish | "then")[]): Entry[][] {
  const stages: Wish[][] = [];
  wishes.forEach((wish, i) => {
    if (wish === "then") return;
    const standing = stages.at(-1) ?? [], isAfterThen = wishes[i - 1] === "then";
    const isCarriedAlong = (earlier: Wish) =>
      earlier.isFigure && wish.sort === "place" && earlier.subjects.every((object) => wish.subjects.includes(object));
    const isConcerned = (earlier: Wish) => share(wish.subjects, [...earlier.subjects, ...earlier.anchors ?? []]);
    const isOver = (earlier: Wish) =>
      isRival(earlier, wish) || (isAfterThen && !isCarriedAlong(earlier) &&
        (earlier.sort === "support" ? share(wish.subjects, earlier.subjects) : isConcerned(earlier)));

    const kept = standing.filter((earlier) => !isOver(earlier));
    if (kept.length === standing.length && kept.some(isConcerned)) {
      const first = stages.findIndex((stage) =>
        stage.some((earlier) => kept.includes(earlier) && isConcerned(earlier))
      );
      const passed = stages.splice(first).filter((stage) => stage.some((earlier) => !kept.includes(earlier)));
      stages.push(...passed);
    }
    stages.push([...kept, wish]);
  });
  return stages.map((stage) => stage.flatMap(({ entries }) => entries));
}
