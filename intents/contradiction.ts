import type { Goal, Stage } from "./goal.ts";
import type { Guard } from "./guard.ts";
import { Draft, type Layout } from "./layout.ts";
import { nameOf } from "./option.ts";
import type { Refusal } from "./ports.ts";
import { seeded } from "./random.ts";
import { fitsOpening, type Id, objectOf, type Scene, type SceneObject } from "./scene.ts";
import { Survey } from "./survey.ts";

/**
 * Why a goal contradicts itself or a rule. It speaks only where it has a proof, so it leaves out conditions that
 * involve a free choice.
 */
export function contradictionIn(goal: Goal, scene: Scene, guard: Guard): string | undefined {
  const reasons = goal.map((route) => route.map((stage) => contradictionOf(stage, scene, guard)).find(Boolean));
  return reasons.every(Boolean) ? [...new Set(reasons)].join(", and ") : undefined;
}

function contradictionOf(stage: Stage, scene: Scene, guard: Guard): string | undefined {
  const draftOf = (conditions: Stage) => {
    const draft = new Draft(scene, seeded(0));
    for (const condition of conditions) condition.layOut(draft);
    return draft;
  };
  const draft = draftOf(stage.filter((condition) => !draftOf([condition]).chose));
  const layout = draft.finish();
  if (!layout) return draft.conflict;

  for (const object of new Survey(scene, layout).unsettled) {
    const demand = layout.get(object.id);
    const bearers = [...demand?.supports ?? [], ...demand?.spots.flatMap(({ host }) => host ?? []) ?? []]
      .map((id) => objectOf(scene, id)).filter(({ form }) => form !== "zone");
    const tooSmall = bearers.find((bearer) => bearer.form === "container" && !couldFit(object, bearer));
    if (tooSmall) return `${nameOf(scene, object.id)} does not fit in ${nameOf(scene, tooSmall.id)}`;
    const refusal = guard.forbidsMoving(scene, object) ??
      bearers.map((bearer) => guard.forbidsLoading(scene, bearer)).find(Boolean) ??
      (demand?.supports.length ? guard.forbidsHeight(heightOf(object.id, layout, scene)) : undefined);
    if (refusal) return describeRefusal(refusal);
  }
}

export const describeRefusal = ({ rule, reason }: Refusal): string => `${reason} (${rule})`;

function couldFit({ size }: SceneObject, container: SceneObject): boolean {
  const { position, yaw } = container.pose;
  return [0, 1, 2].some((eighth) =>
    fitsOpening(container, { size, pose: { position, yaw: yaw + eighth * Math.PI / 4 } })
  );
}

/** The height of an object's top in a layout, if its tower stands on the table. */
function heightOf(id: Id, layout: Layout, scene: Scene): number {
  const support = layout.get(id)?.supports[0];
  return objectOf(scene, id).size[2] + (support === undefined ? 0 : heightOf(support, layout, scene));
}
